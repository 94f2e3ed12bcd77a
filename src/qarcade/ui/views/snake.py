"""Snake's view."""

from typing import Any

import numpy as np

from qarcade.games import snake
from qarcade.lanes.shown_step import ShownStep
from qarcade.rules import LOST, Array
from qarcade.ui.drawing import assets
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import CYAN, GOLD, LIME, ORANGE, RED
from qarcade.ui.views.base import View, lerp
from qarcade.ui.window.controls import WAYS, Pad, Way

QUEUED_TURNS = 2


def body(world: snake.World) -> Array:
    """The centres of its cells as (x, y), from tail to head."""
    now = world.now[0]
    return world.body[(now.tail + np.arange(now.length)) % world.cells, ::-1] + 0.5


class SnakeView(View):
    unit, icon, points_are_score = "apples", "snake-head-1", True
    hint = ("Arrows", "Turn")
    sight = "Red is blocked, orange is cut off from its tail, and blue is free. It also sees which way the apple lies."

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = (level.rules.size + 2,) * 2

    def _paint_garden(self, board: Canvas) -> None:
        size = self.level.rules.size
        for row, column in np.ndindex(size + 2, size + 2):
            inside = 0 < row <= size and 0 < column <= size
            board.tile(f"lawn-{(row + column) % 2}" if inside else "bricks", Box(column, row, 1, 1))
        for row, column in self.level.rules.rocks:
            board.tile("rock", Box(column + 1, row + 1, 1, 1))

    def paint(self, board: Canvas, step: ShownStep) -> None:
        self.backdrop.draw(board, self._paint_garden)
        now, cells, was = step.world.now[0], body(step.world), body(step.before)
        eaten = step.before.now[0] if step.blend < 0.7 else now
        board.sprite("apple", (eaten.food_column + 0.5, eaten.food_row + 0.5), 1.1 + 0.12 * self.beat(3))
        # Only the head and the tail slide; the cells between them stay filled.
        line = np.vstack([lerp(was[0], cells[0], step.blend), cells[:-1], lerp(was[-1], cells[-1], step.blend)])
        side = board.length(0.95)
        beads = np.vstack([(line[1:] + line[:-1]) / 2, line[:-1]]) * board.scale + board.origin - side / 2
        looks = [assets.sprite(f"snake-body-{look}", (side, side)) for look in (0, 1)]
        spotted = len(line) - 1
        board.surface.blits([(looks[n >= spotted], at) for n, at in enumerate(beads.round().tolist())], False)
        head = f"snake-head-{int(self.beat(6, 8) == 0 or step.status == LOST)}"
        board.sprite(head, tuple(line[-1]), 1.3, angle=90 * now.heading)

    def paint_sight(self, board: Canvas, step: ShownStep) -> None:
        now, (x, y) = step.world.now[0], body(step.world)[-1]
        board.lines([(x, y), (now.food_column + 0.5, now.food_row + 0.5)], GOLD, 0.06)
        for turn, seen in enumerate(np.unravel_index(step.state, snake.SIGHT)[:3]):
            down, right = WAYS[(now.heading + turn + 3) % 4]
            board.frame(Box(x + right - 0.5, y + down - 0.5, 1, 1), (RED, ORANGE, CYAN)[seen], 0.14)

    def steer(self, pad: Pad, step: ShownStep) -> int:
        heading, turns = WAYS[step.world.now[0].heading], list[Way]()
        for way in pad.taps:
            last = turns[-1] if turns else heading
            if way in WAYS and way[0] * last[0] + way[1] * last[1] == 0 and len(turns) < QUEUED_TURNS:
                turns.append(way)
        pad.taps.clear()
        pad.taps.extend(turns[1:])
        return (WAYS.index(turns[0]) - WAYS.index(heading) + 1) % 4 if turns else snake.ACTIONS.index("straight")

    def react(self, step: ShownStep) -> str | None:
        head = tuple(body(step.world)[-1])
        if step.status == LOST:
            self.burst(head, LIME, shake=True)
            return "crash"
        if step.gained("length"):
            self.burst(head, RED)
            return "score"
        return None


VIEW = SnakeView
