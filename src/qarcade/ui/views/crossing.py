"""Crossing's view."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from qarcade.games import crossing
from qarcade.games.crossing import FURTHEST_HOPS, HOP_TICKS, LANES, SLOT
from qarcade.lanes.shown_step import ShownStep
from qarcade.rules import LOST, WON
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import CYAN, GOLD, INK, LIME, ORANGE, RED, WHITE, WINE
from qarcade.ui.views.base import View, lerp
from qarcade.ui.window.controls import DOWN, UP, Pad

ACROSS = 13
SEEN_WORDS = ("stop", *map(str, range(FURTHEST_HOPS)), f"{FURTHEST_HOPS}+")
SEEN_COLOURS = (WINE, RED, ORANGE, GOLD, LIME, CYAN)


class CrossingView(View):
    match, unit, icon, one_button = (25, 3), "crossings", "chick-0", True
    hint = ("↑↓", "Hop")
    sight = "Each box counts the hops until traffic arrives in that lane."

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = ACROSS, LANES + 2
        self._world: Any = None
        # Luck is slow to draw in plain Python, and the same vehicles are on screen for many frames.
        self._vehicle = lru_cache(128)(lambda course, row, slot: crossing.vehicle(self._world, row, slot))

    def _paint_road(self, board: Canvas) -> None:
        for row, column in np.ndindex(LANES + 2, ACROSS):
            board.tile("road" if 0 < row <= LANES else f"grass-{column % 2}", Box(column, row, 1, 1))
        for y in (1, LANES + 1):
            board.fill(Box(0, y - 0.05, ACROSS, 0.14), WHITE)

    def _chick(self, step: ShownStep) -> tuple[Point, float]:
        now = step.world.now[0]
        left = 0.0 if step.status and step.blend >= 1 else max(0.0, now.landing - step.between("tick")) / HOP_TICKS
        return (ACROSS / 2, LANES + 1.5 - lerp(now.row, now.came_from, min(1.0, left) ** 2)), math.sin(left * math.pi)

    def paint(self, board: Canvas, step: ShownStep) -> None:
        self.backdrop.draw(board, self._paint_road)
        self._world, tick = step.world, step.between("tick")
        for side in (-1, 1):
            board.sprite(f"flag-{self.beat(4)}", (ACROSS / 2 + side + 0.25, 0.45), 0.9)
        for row in range(1, LANES + 1):
            here, heading = crossing.crossing_point(step.world, row, tick), 1 if row % 2 else -1
            for slot in range(int((here - ACROSS / 2) / SLOT), int((here + ACROSS / 2) / SLOT) + 1):
                front, length = self._vehicle(step.world.now[0].course, row, slot)
                if length:
                    name = f"{'car' if length == crossing.CAR else 'lorry'}-{(3 * slot + row) % 4}"
                    centre = ACROSS / 2 - heading * (front + length / 2 - here), LANES + 1.5 - row
                    board.sprite(name, centre, length, 0.95, mirrored=heading < 0)
        at, height = self._chick(step)
        board.sprite(f"chick-{int(height > 0.1)}", at, 0.9 + round(height * 4) / 16, 0.5 * (step.status == LOST))

    def paint_sight(self, board: Canvas, step: ShownStep) -> None:
        *lanes, row = np.unravel_index(step.state, crossing.SIGHT)
        for lane, seen in enumerate(lanes, int(row) - 1):
            if 1 <= lane <= LANES:
                box = Box(ACROSS / 2 - 0.5, LANES + 1 - lane, 1, 1)
                board.frame(box.inset(0.03), SEEN_COLOURS[min(int(seen), len(SEEN_COLOURS) - 1)], 0.07)
                board.veil(Box(box.right, box.y + 0.25, 0.16 + 0.23 * len(SEEN_WORDS[seen]), 0.5), INK, 200)
                board.text(SEEN_WORDS[seen], (box.right + 0.08, box.centre[1]), 0.36, WHITE, bold=True)

    def steer(self, pad: Pad, step: ShownStep) -> int:
        now = step.world.now[0]
        way = pad.take() if now.tick >= now.landing and (pad.taps or pad.since_tap > 0.25) else None
        return crossing.ACTIONS.index("forward" if way == UP else "back" if way == DOWN else "wait")

    def react(self, step: ShownStep) -> str | None:
        if step.status in (WON, LOST):
            self.burst((ACROSS / 2, LANES + 1.5 - step.world.now[0].row), GOLD, shake=step.status == LOST)
            return "score" if step.status == WON else "crash"
        return "hop" if step.gained("row") else None


VIEW = CrossingView
