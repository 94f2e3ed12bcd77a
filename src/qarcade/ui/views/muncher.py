"""Muncher's view."""

from typing import Any

import numpy as np

from qarcade.games import muncher
from qarcade.games.muncher_maze import NO_WAY, POWER
from qarcade.lanes.shown_step import ShownStep
from qarcade.rules import WON
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import CYAN, GOLD, INK, LIME, ORANGE, RED, WHITE
from qarcade.ui.views.base import View, lerp
from qarcade.ui.window.controls import WAYS, Pad


class MuncherView(View):
    icon = "muncher-1"
    sight = "Each exit is red if deadly, orange or gold if short, and blue if deep. The ring is the nearest pellet."

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.maze = muncher.maze_of(level.rules.map)
        self.size = self.maze.walls.shape[1], self.maze.walls.shape[0] + 1

    def _centre(self, cell: int) -> Point:
        row, column = self.maze.places[cell].tolist()
        return column + 0.5, row + 0.5

    def _moving(self, was: int, cell: int, blend: float) -> Point:
        share = blend if self.maze.distances[was, cell] <= 1 else 1.0
        (x0, y0), (x1, y1) = self._centre(was), self._centre(cell)
        return lerp(x0, x1, share), lerp(y0, y1, share)

    def _paint_maze(self, board: Canvas) -> None:
        for row, column in np.argwhere(self.maze.walls):
            board.tile("block", Box(column, row, 1, 1))

    def paint(self, board: Canvas, step: ShownStep) -> None:
        self.backdrop.draw(board, self._paint_maze)
        world, before, now = step.world, step.before, step.world.now[0]
        pellets = (before if step.blend < 0.6 else world).pellets
        for cell in np.flatnonzero(pellets).tolist():
            name, size = ("power", 0.6 + 0.15 * self.beat(4)) if pellets[cell] == POWER else ("pellet", 0.3)
            board.sprite(name, self._centre(cell), size)
        player = self._moving(before.now[0].cell, now.cell, step.blend)
        board.sprite(f"muncher-{self.beat(8)}", player, 1, mirrored=bool(now.heading == 3))
        for index, (was, ghost) in enumerate(zip(before.ghosts, world.ghosts, strict=True)):
            fading = ghost.resting or (0 < ghost.scared <= muncher.SCARE_WARNING and self.beat(6))
            look = "fading" if fading else "scared" if ghost.scared else index % 3
            board.sprite(f"ghost-{look}-{self.beat(5)}", self._moving(was.cell, ghost.cell, step.blend), 1)
        for life in range(now.lives):
            board.sprite("heart", (0.6 + life * 0.8, self.size[1] - 0.5), 0.7)
        board.headline(str(now.points), (self.size[0] - 0.3, self.size[1] - 0.45), 0.65, WHITE, "midright")

    def paint_sight(self, board: Canvas, step: ShownStep) -> None:
        now = step.world.now[0]
        for cell, seen in zip(self.maze.exits[now.cell], np.unravel_index(step.state, muncher.SIGHT), strict=False):
            if cell != NO_WAY:
                x, y = self._centre(cell)
                board.frame(Box(x - 0.5, y - 0.5, 1, 1), (INK, RED, ORANGE, GOLD, CYAN)[seen], 0.1)
        x, y = self._centre(now.nearest)
        board.frame(Box(x - 0.3, y - 0.3, 0.6, 0.6), WHITE, 0.06, 0.3)

    def steer(self, pad: Pad, step: ShownStep) -> int:
        """A turn asked for early is kept until there is an opening for it."""
        now = step.world.now[0]
        if (way := pad.take()) in WAYS:
            pad.wish = WAYS.index(way)
        if pad.wish is not None and self.maze.exits[now.cell, pad.wish] != NO_WAY:
            turn, pad.wish = pad.wish, None
            return int(turn)
        return int(now.heading)

    def react(self, step: ShownStep) -> str | None:
        at, points = self._centre(step.before.now[0].cell), step.gained("points")
        if step.gained("lives"):
            self.burst(at, LIME, shake=True)
            self.freeze = 1.0
            return "crash"
        if points > muncher.PELLET_POINTS:
            self.burst(at, CYAN)
        return (
            "win" if step.status == WON else "power" if points > muncher.PELLET_POINTS else "nibble" if points else None
        )

    def points(self, world: Any) -> int:
        return int(world.now[0].points)


VIEW = MuncherView
