"""The view of 2048. A unit is a cell, and a thin rim lies around the board."""

import math
from typing import Any, ClassVar

import numpy as np

from qarcade.arrays import Array
from qarcade.games.game_2048 import rules
from qarcade.games.game_2048.lines import EMPTY, SIDE
from qarcade.games.sights import PLAIN
from qarcade.lanes.shown_step import NO_ACTION, ShownStep
from qarcade.ui.drawing.assets import TYPE_WIDTH
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, INK, MIST, RED
from qarcade.ui.views.base import View, lerp
from qarcade.ui.views.game_2048.afterstates import draw_afterstates, patches
from qarcade.ui.views.game_2048.moves import Move
from qarcade.ui.views.game_2048.numbers import NUMBER_HEIGHT, number_colour
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.views.value_bars import PANEL_WIDTH, draw_value_bars
from qarcade.ui.window.controls import WAYS, Pad
from qarcade.values.base import ILLEGAL

RIM = 0.06
BOARD_SIDE = SIDE + 2 * RIM
TILE_SIDE = 0.92
NUMBER_WIDTH = 0.78
NUMBER_LIFT = 0.03  # a tile's face is above its shaded edge
SLID_AT = 0.6  # the share of a step after which merged tiles swell, and new ones grow
SWELLING = 0.16
FIRST_SIZE = 0.4  # of a new tile
SIZE_STEP = 0.08  # a growing tile takes few sizes, so that their images can be kept
FIRST_LOUD_RANK = 7  # merging into 128 or more makes sparks
RIBBON = Box(0, 1.72, BOARD_SIDE, 0.68)
RIBBON_SECONDS = 1.6

# With the overlay, in the window's units.
GAP = 8
AFTERSTATES_SHARE = 0.34  # the width of their column, as a share of the board's
LEGEND_HEIGHT = 72  # where there is no room for it beside the board
PATCHES_A_SECOND = 1


def _centre(cell: int) -> Point:
    row, column = divmod(cell, SIDE)
    return RIM + column + 0.5, RIM + row + 0.5


class View2048(View):
    icon = "icon-2048"
    hint = ("Arrows", "Slide")
    legends: ClassVar = {
        PLAIN: "On the left, the board as each move would leave it; gold is rated best. "
        "A value is the move's points plus an entry for each of 32 patches, like the white one."
    }

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = BOARD_SIDE, BOARD_SIDE
        self._patches = patches()
        self._ribbon = ""
        self._ribbon_until = 0.0

    def paint(self, board: Canvas, step: ShownStep) -> None:
        self.backdrop.draw(board, _paint_sockets)
        if step.action == NO_ACTION or step.blend >= 1:
            for cell in np.flatnonzero(step.world.ranks).tolist():
                _paint_tile(board, step.world.ranks[cell], _centre(cell))
        elif step.blend < SLID_AT:
            _paint_sliding(board, Move.of(step), step.blend / SLID_AT)
        else:
            _paint_settling(board, Move.of(step), step.world.ranks, (step.blend - SLID_AT) / (1 - SLID_AT))
        if self.time < self._ribbon_until:
            board.veil(RIBBON, INK, 200)
            board.headline(self._ribbon, RIBBON.centre, 0.3, GOLD, "center", width=SIDE)

    def draw(self, canvas: Canvas, box: Box, step: ShownStep, knowledge: BotKnowledge | None = None) -> None:
        """Every tile matters, so the overlay lies beside the board and never over it."""
        if not (knowledge and knowledge.overlay.sight):
            super().draw(canvas, box, step)
            return
        aspect = 1 + AFTERSTATES_SHARE
        has_room_for_bars = box.w - PANEL_WIDTH - GAP >= box.h
        if has_room_for_bars:
            boards = box._replace(w=box.w - PANEL_WIDTH - GAP).fit(aspect)
        else:
            boards = box.inset(0, bottom=LEGEND_HEIGHT).fit(aspect)
        super().draw(canvas, Box(boards.right - boards.h, boards.y, boards.h, boards.h), step)

        legal = [rules.is_legal(step.world, action) for action in range(len(rules.ACTIONS))]
        values = np.where(legal, knowledge.values_of(step.state), ILLEGAL)
        patch = self._patches[self.beat(PATCHES_A_SECOND, len(self._patches))]
        draw_afterstates(canvas, boards._replace(w=boards.w - boards.h - GAP), step.world.ranks, values, patch)

        legend = Box(box.x, boards.bottom + GAP, box.w, box.bottom - boards.bottom - GAP)
        if has_room_for_bars:
            bars = draw_value_bars(canvas, (boards.right + GAP, boards.y), rules.ACTIONS, values)
            legend = Box(bars.x + 2, bars.bottom + GAP, bars.w, box.bottom - bars.bottom - GAP)
        canvas.paragraph(self.legends[knowledge.sight], legend, 13)

    def steer(self, pad: Pad, step: ShownStep) -> int | None:
        """A move for each tap. A held key does not repeat, since one move too many can spoil a game."""
        while pad.taps:
            way = pad.taps.popleft()
            if way in WAYS:
                return WAYS.index(way)
        return None

    def click(self, pad: Pad, step: ShownStep, point: Point) -> None:
        """Slide toward the nearest edge of the board."""
        if self.box.holds(point):
            right, down = np.subtract(point, self.box.centre)
            pad.tap(max(WAYS, key=lambda way: way[0] * down + way[1] * right))

    def react(self, step: ShownStep) -> str | None:
        move = Move.of(step)
        loud_merges = [cell for cell in move.merged if move.slid[cell] >= FIRST_LOUD_RANK]
        for cell in loud_merges:
            self.burst(_centre(cell), GOLD)
        if step.terminated:
            self.burst(self._middle, RED, shake=True)
            return "crash"
        if rules.has_goal_tile(step.world) and not rules.has_goal_tile(step.before):
            self._announce("2048! Keep going")
            return "win"
        if step.gained("rescues_left"):
            self._announce(f"Rescued! {step.world.state[0].rescues_left} left")
            self.burst(self._middle, MIST, shake=True)
            return "power"
        if loud_merges:
            return "score"
        return "hop" if move.merged else "step"

    @property
    def _middle(self) -> Point:
        return BOARD_SIDE / 2, BOARD_SIDE / 2

    def _announce(self, words: str) -> None:
        self._ribbon = words
        self._ribbon_until = self.time + RIBBON_SECONDS


def _paint_sockets(board: Canvas) -> None:
    for cell in range(rules.CELLS):
        board.sprite(f"tile-{EMPTY}", _centre(cell), TILE_SIDE)


def _paint_sliding(board: Canvas, move: Move, share: float) -> None:
    slowing = 1 - (1 - share) ** 2
    for rank, start, end in reversed(move.journeys):
        x, y = lerp(np.array(_centre(start)), np.array(_centre(end)), slowing)
        _paint_tile(board, rank, (x, y))


def _paint_settling(board: Canvas, move: Move, ranks: Array, share: float) -> None:
    for cell in np.flatnonzero(ranks).tolist():
        size = 1.0
        if cell in move.merged:
            size += SWELLING * math.sin(math.pi * share)
        elif move.slid[cell] == EMPTY:
            size = lerp(FIRST_SIZE, 1.0, share)
        _paint_tile(board, ranks[cell], _centre(cell), 1 + round((size - 1) / SIZE_STEP) * SIZE_STEP)


def _paint_tile(board: Canvas, rank: int, centre: Point, size: float = 1.0) -> None:
    board.sprite(f"tile-{rank}", centre, TILE_SIDE * size)
    number = str(2 ** int(rank))
    height = min(NUMBER_HEIGHT, NUMBER_WIDTH / (len(number) * TYPE_WIDTH))
    x, y = centre
    board.text(number, (x, y - NUMBER_LIFT), height * min(1.0, size), number_colour(rank), "center", bold=True)


VIEW = View2048
