"""Crossing's view. A unit is a lane's width, and the near kerb is at the bottom."""

import math
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np

from qarcade.games import crossing
from qarcade.games.crossing import BACK, FORWARD, FURTHEST_HOPS, HOP_TICKS, LANES, SLOT, WAIT
from qarcade.lanes.shown_step import ShownStep
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import CYAN, GOLD, INK, LIME, ORANGE, RED, WHITE, WINE
from qarcade.ui.views.base import View, lerp
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.window.controls import DOWN, UP, Pad

ACROSS = 13
MIDDLE = ACROSS / 2
VEHICLE_LOOKS = 4
ROW_LABEL_LEFT = 1.85
REPEAT_SECONDS = 0.25  # after which a held arrow hops again
# By what the bot sees of a lane. The last colour serves for all the rest.
SEEN_WORDS = ("stop", *map(str, range(FURTHEST_HOPS)), f"{FURTHEST_HOPS}+")
SEEN_COLOURS = (WINE, RED, ORANGE, GOLD, LIME, CYAN)


def _row_middle(row: float) -> float:
    return LANES + 1.5 - row


def _paint_label(board: Canvas, words: str, left: Point) -> None:
    x, y = left
    board.veil(Box(x, y - 0.25, 0.16 + 0.23 * len(words), 0.5), INK, 200)
    board.text(words, (x + 0.08, y), 0.36, WHITE, bold=True)


class CrossingView(View):
    icon = "chick-0"
    one_button = True
    hint = ("↑↓", "Hop")
    legends: ClassVar = {
        "plain": ("Each box counts the hops until traffic arrives in that lane. Stop means blocked for the next two.")
    }

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = ACROSS, LANES + 2
        self._world: Any = None
        # Random numbers are slow in plain Python, and the same vehicles are on screen for many frames.
        self._vehicle = lru_cache(128)(lambda course, row, slot: crossing.vehicle(self._world, row, slot))

    def paint(self, board: Canvas, step: ShownStep) -> None:
        self._world = step.world
        self.backdrop.draw(board, self._paint_road)
        for side in (-1, 1):
            board.sprite(f"flag-{self.beat(4)}", (MIDDLE + side + 0.25, 0.45), 0.9)
        for row in range(1, LANES + 1):
            self._paint_traffic(board, step, row)
        self._paint_chick(board, step)

    def _paint_road(self, board: Canvas) -> None:
        for row, column in np.ndindex(LANES + 2, ACROSS):
            board.tile("road" if 0 < row <= LANES else f"grass-{column % 2}", Box(column, row, 1, 1))
        for kerb in (1, LANES + 1):
            board.fill(Box(0, kerb - 0.05, ACROSS, 0.14), WHITE)

    def _paint_traffic(self, board: Canvas, step: ShownStep, row: int) -> None:
        here = crossing.crossing_point(step.world, row, step.between("tick"))
        heading = 1 if row % 2 else -1
        for slot in range(int((here - MIDDLE) / SLOT), int((here + MIDDLE) / SLOT) + 1):
            front, length = self._vehicle(step.world.state[0].course, row, slot)
            if length == 0:
                continue
            kind = "car" if length == crossing.CAR else "lorry"
            look = (3 * slot + row) % VEHICLE_LOOKS
            centre = MIDDLE - heading * (front + length / 2 - here), _row_middle(row)
            board.sprite(f"{kind}-{look}", centre, length, 0.95, mirrored=heading < 0)

    def _paint_chick(self, board: Canvas, step: ShownStep) -> None:
        chick = step.world.state[0]
        hop_left = max(0.0, chick.landing - step.between("tick")) / HOP_TICKS
        if step.ended and step.blend >= 1:
            hop_left = 0.0
        row = lerp(chick.row, chick.came_from, min(1.0, hop_left) ** 2)
        height = math.sin(hop_left * math.pi)
        name = "chick-1" if height > 0.1 else "chick-0"
        width = 0.9 + round(height * 4) / 16  # in few enough sizes that each is scaled only once
        flattened = 0.5 if step.crashed else None
        board.sprite(name, (MIDDLE, _row_middle(row)), width, flattened)

    def paint_sight(self, board: Canvas, step: ShownStep, knowledge: BotKnowledge) -> None:
        *lanes, row = np.unravel_index(step.state, crossing.OBSERVATION_SHAPE)
        _paint_label(board, f"row {row}", (MIDDLE - ROW_LABEL_LEFT, _row_middle(int(row))))
        for lane, seen in enumerate(lanes, start=int(row) - 1):
            if not 1 <= lane <= LANES:
                continue
            box = Box.around((MIDDLE, _row_middle(lane)), 1, 1)
            board.frame(box.inset(0.03), SEEN_COLOURS[min(int(seen), len(SEEN_COLOURS) - 1)], 0.07)
            _paint_label(board, SEEN_WORDS[seen], (box.right, box.centre[1]))

    def steer(self, pad: Pad, step: ShownStep) -> int:
        chick = step.world.state[0]
        if chick.tick < chick.landing:
            return WAIT
        if not pad.taps and pad.since_tap <= REPEAT_SECONDS:
            return WAIT
        way = pad.take()
        if way == UP:
            return FORWARD
        if way == DOWN:
            return BACK
        return WAIT

    def react(self, step: ShownStep) -> str | None:
        at = MIDDLE, _row_middle(step.world.state[0].row)
        if step.succeeded:
            self.burst(at, GOLD)
            return "score"
        if step.crashed:
            self.burst(at, GOLD, shake=True)
            return "crash"
        if step.gained("row"):
            return "hop"
        return None


VIEW = CrossingView
