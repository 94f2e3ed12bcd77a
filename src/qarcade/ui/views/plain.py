"""The view of a game that has none of its own: the numbers in its world, and the last move."""

from typing import Any

from qarcade.arrays import changing
from qarcade.lanes.shown_step import NO_ACTION, ShownStep
from qarcade.ui.drawing.canvas import Canvas
from qarcade.ui.drawing.palette import GOLD, MIST, NIGHT, WHITE
from qarcade.ui.views.base import View
from qarcade.ui.window.controls import DOWN, LEFT, RIGHT, UP, Pad
from qarcade.wording import brief

WIDTH = 600
HEIGHT = 400
WAYS_BY_NAME = {"up": UP, "right": RIGHT, "down": DOWN, "left": LEFT}
WAYS_BY_NUMBER = (LEFT, DOWN, RIGHT, UP, (-1, -1), (-1, 1), (1, -1), (1, 1))
KEYS_BY_NUMBER = "ASDWQEZC"
MOST_NUMBERS = 8
ROW_HEIGHT = 32


class PlainView(View):
    icon = "node"

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = WIDTH, HEIGHT
        names = level.game.actions
        self._actions = {WAYS_BY_NAME[name]: action for action, name in enumerate(names) if name in WAYS_BY_NAME}
        unnamed = [action for action, name in enumerate(names) if name not in WAYS_BY_NAME]
        self._waiting_action = unnamed[0] if unnamed else 0
        arrows_suffice = len(unnamed) <= (1 if level.game.real_time else 0)
        if not (self._actions and arrows_suffice):
            self._actions = dict(zip(WAYS_BY_NUMBER, range(len(names)), strict=False))
            self.hint = KEYS_BY_NUMBER[: len(names)], f"Actions 0 to {len(self._actions) - 1}"

    def paint(self, board: Canvas, step: ShownStep) -> None:
        board.surface.fill(NIGHT)
        board.sprite(self.robot_sprite(step), (130, 170), 128)
        numbers = _numbers(step.world)[:MOST_NUMBERS]
        top = 170 - ROW_HEIGHT * (len(numbers) - 1) / 2
        for row, (name, value) in enumerate(numbers):
            y = top + ROW_HEIGHT * row
            board.text(name, (260, y), 22, MIST, width=190)
            board.text(value, (WIDTH - 50, y), 22, WHITE, "midright", bold=True)
        if step.action != NO_ACTION:
            move = f"{self.level.game.actions[step.action]}, for a reward of {brief(step.reward)}"
            board.text(move, (WIDTH / 2, HEIGHT - 40), 22, GOLD, "center", width=WIDTH - 40)

    def steer(self, pad: Pad, step: ShownStep) -> int | None:
        if self.level.game.real_time:
            way = pad.take()
            return self._actions.get(way, self._waiting_action) if way else self._waiting_action
        return self._actions.get(pad.taps.popleft()) if pad.taps else None


def _numbers(world: Any) -> list[tuple[str, str]]:
    records = [array[0] for array in changing(world).values() if array.dtype.names and len(array) == 1]
    return [(name, brief(float(each[name]))) for each in records for name in each.dtype.names if not each[name].shape]
