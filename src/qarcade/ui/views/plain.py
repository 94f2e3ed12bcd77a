"""The view of a game that has none of its own: the numbers in its world, and the last move."""

from collections.abc import Sequence
from typing import Any

from qarcade.arrays import changing
from qarcade.lanes.shown_step import NO_ACTION, ShownStep
from qarcade.ui.drawing.canvas import Canvas
from qarcade.ui.drawing.palette import GOLD, MIST, NIGHT, SLATE, WHITE
from qarcade.ui.views.base import View
from qarcade.ui.window.controls import DOWN, LEFT, RIGHT, UP, Pad, Way
from qarcade.wording import brief

WIDTH = 600
HEIGHT = 400
WAYS_BY_NAME = {"up": UP, "right": RIGHT, "down": DOWN, "left": LEFT}
KEYS = {LEFT: "←", DOWN: "↓", RIGHT: "→", UP: "↑", (-1, -1): "Q", (-1, 1): "E", (1, -1): "Z", (1, 1): "C"}
MOST_NUMBERS = 7
ROW_HEIGHT = 32
KEYS_A_ROW = 4


def _actions_by_way(names: Sequence[str]) -> dict[Way, int]:
    """An action that is named after an arrow gets that arrow. The others take the keys that are left, in order."""
    actions = {WAYS_BY_NAME[name]: action for action, name in enumerate(names) if name in WAYS_BY_NAME}
    free_ways = [way for way in KEYS if way not in actions]
    others = [action for action in range(len(names)) if action not in actions.values()]
    return actions | dict(zip(free_ways, others, strict=False))


class PlainView(View):
    icon = "node"

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = WIDTH, HEIGHT
        names = level.game.actions
        self._actions = _actions_by_way(names)
        self._waiting_action = next((action for action, name in enumerate(names) if name not in WAYS_BY_NAME), 0)
        self.hint = "".join(KEYS[way] for way in KEYS if way in self._actions), "Move"

    def paint(self, board: Canvas, step: ShownStep) -> None:
        board.surface.fill(NIGHT)
        board.sprite(self.robot_sprite(step), (130, 140), 128)
        numbers = _numbers(step.world)[:MOST_NUMBERS]
        top = 140 - ROW_HEIGHT * (len(numbers) - 1) / 2
        for row, (name, value) in enumerate(numbers):
            y = top + ROW_HEIGHT * row
            board.text(name, (260, y), 22, MIST, width=190)
            board.text(value, (WIDTH - 50, y), 22, WHITE, "midright", bold=True)
        if step.action != NO_ACTION:
            move = f"{self.level.game.actions[step.action]}, for a reward of {brief(step.reward)}"
            board.text(move, (WIDTH / 2, 280), 22, GOLD, "center", width=WIDTH - 40)
        self._paint_keys(board, step)

    def _paint_keys(self, board: Canvas, step: ShownStep) -> None:
        """An action that is not legal is dim."""
        game = self.level.game
        by_action = sorted(self._actions.items(), key=lambda pair: pair[1])
        column_width = WIDTH / min(KEYS_A_ROW, len(by_action))
        for index, (way, action) in enumerate(by_action):
            row, column = divmod(index, KEYS_A_ROW)
            colour = WHITE if step.ended or game.is_legal(step.world, action) else SLATE
            at = (column + 0.5) * column_width, 335 + ROW_HEIGHT * row
            board.text(f"{KEYS[way]} {game.actions[action]}", at, 20, colour, "center", width=column_width - 8)

    def steer(self, pad: Pad, step: ShownStep) -> int | None:
        if self.level.game.real_time:
            way = pad.take()
            return self._actions.get(way, self._waiting_action) if way else self._waiting_action
        return self._actions.get(pad.taps.popleft()) if pad.taps else None


def _numbers(world: Any) -> list[tuple[str, str]]:
    records = [array[0] for array in changing(world).values() if array.dtype.names and len(array) == 1]
    return [(name, brief(float(each[name]))) for each in records for name in each.dtype.names if not each[name].shape]
