"""What a Blocks bot sees of the well, and how it rates the drops that it has. A unit is a cell."""

import numpy as np

from qarcade.arrays import Array
from qarcade.games.blocks.pieces import CELLS, WIDTH
from qarcade.games.blocks.well import holes_in
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, INK, MIST, RED, STEEL, WHITE
from qarcade.ui.views.knowledge import legal_actions
from qarcade.ui.views.value_bars import in_words

HOLE_RADIUS = 0.22
SKYLINE_WIDTH = 0.16
LISTED_DROPS = 5
ROW_HEIGHT = 2.0
SMALL_CELL = 0.36
TEXT_SIZE = 0.85
BAR_WIDTH = 3.2
SHORTEST_BAR = 0.2


def paint_skyline_and_holes(board: Canvas, well: Box, columns: Array) -> None:
    skyline = []
    for x, column in enumerate(columns.tolist()):
        top = well.bottom - column.bit_length()
        skyline += [(well.x + x, top), (well.x + x + 1, top)]
        holes = holes_in(column)
        for row in range(holes.bit_length()):
            if holes >> row & 1:
                board.disc((well.x + x + 0.5, well.bottom - row - 0.5), HOLE_RADIUS, RED)
    board.lines(skyline, WHITE, SKYLINE_WIDTH)


def paint_key(board: Canvas, box: Box) -> None:
    upper = box.y + box.h / 4
    lower = box.bottom - box.h / 4
    board.lines([(box.x, upper), (box.x + 1, upper)], WHITE, SKYLINE_WIDTH)
    board.text("skyline", (box.x + 1.5, upper), TEXT_SIZE, MIST)
    board.disc((box.x + 0.5, lower), HOLE_RADIUS, RED)
    board.text("hole", (box.x + 1.5, lower), TEXT_SIZE, MIST)


def paint_ratings(board: Canvas, box: Box, piece: int, values: Array, chosen: int) -> None:
    """The best drops, each pictured across a small well. The `chosen` one is listed even if it is not among them."""
    legal = legal_actions(values).tolist()
    ranked = sorted(legal, key=lambda action: (-values[action], action != chosen))
    listed = ranked[:LISTED_DROPS]
    if chosen in ranked[LISTED_DROPS:]:
        listed[-1] = chosen
    board.text(f"Best of {len(legal)}", (box.x, box.y + 0.5), TEXT_SIZE, MIST)
    spread = np.ptp(values[listed]) if listed else 0
    for place, action in enumerate(listed):
        bottom = box.y + 1 + ROW_HEIGHT * (place + 1) - 0.2
        colour = GOLD if action == chosen else STEEL
        turn, left = divmod(action, WIDTH)
        board.fill(Box(box.x, bottom - 4.4 * SMALL_CELL, WIDTH * SMALL_CELL, 4.4 * SMALL_CELL), INK)
        for x, y in CELLS[piece][turn]:
            corner = box.x + (left + x) * SMALL_CELL, bottom - (y + 1) * SMALL_CELL
            board.fill(Box(*corner, SMALL_CELL, SMALL_CELL), colour)

        share = (values[action] - values[listed].min()) / spread if 0 < spread < np.inf else 0
        length = SHORTEST_BAR + (BAR_WIDTH - SHORTEST_BAR) * share
        board.fill(Box(box.right - BAR_WIDTH, bottom - 0.35, length, 0.35), colour)
        board.text(in_words(values[action]), (box.right, bottom - 1), TEXT_SIZE, WHITE, "midright")
