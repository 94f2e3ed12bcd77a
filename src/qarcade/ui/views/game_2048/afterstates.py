"""What a bot sees of 2048: a small board for each move, with one of its patches outlined."""

import numpy as np

from qarcade.arrays import Array
from qarcade.games.game_2048 import plain_sight, rules
from qarcade.games.game_2048.lines import EMPTY, SIDE
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, SLATE, STEEL, WHITE
from qarcade.ui.views.game_2048.moves import afterstate
from qarcade.ui.views.game_2048.numbers import NUMBER_HEIGHT, number_colour, short_number
from qarcade.ui.views.knowledge import tied_for_best
from qarcade.values.base import ILLEGAL

GAP = 8
SMALLEST_NUMBERED_CELL = 14  # pixels


def patches() -> list[list[int]]:
    """The cells of every patch that a bot reads, in each of the board's eight views."""
    cells = np.arange(rules.CELLS).reshape(SIDE, SIDE)
    views = [np.rot90(image, turns).ravel() for image in (cells, cells.T) for turns in range(4)]
    return [view[list(patch)].tolist() for view in views for patch in plain_sight.PATCHES]


def draw_afterstates(canvas: Canvas, column: Box, ranks: Array, values: Array, patch: list[int]) -> None:
    spacing = (column.h + GAP) / len(values)
    side = spacing - GAP
    arrow_side = min(0.75 * (column.w - side), side / 4)
    for action, is_best in enumerate(tied_for_best(values)):
        box = Box(column.right - side, column.y + action * spacing, side, side)
        canvas.sprite("arrow", (box.x - 0.7 * arrow_side, box.centre[1]), arrow_side, angle=90 * action)
        if values[action] == ILLEGAL:
            canvas.frame(box.inset(-2), SLATE, 1)
            canvas.text("illegal", box.centre, min(13, side / 5), STEEL, "center")
            continue
        _paint_afterstate(canvas.within(box, SIDE), afterstate(ranks, action), patch)
        canvas.frame(box.inset(-2), GOLD if is_best else SLATE)


def _paint_afterstate(board: Canvas, ranks: Array, patch: list[int]) -> None:
    for cell, rank in enumerate(ranks.tolist()):
        row, column = divmod(cell, SIDE)
        box = Box(column, row, 1, 1)
        board.tile(f"tile-{rank}", box)
        if rank != EMPTY and board.scale >= SMALLEST_NUMBERED_CELL:
            board.text(short_number(rank), box.centre, NUMBER_HEIGHT, number_colour(rank), "center", bold=True)
        if cell in patch:
            board.frame(box, WHITE, 0.05)
