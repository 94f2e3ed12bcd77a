"""A square of numbers, such as R or Q, as shaded cells."""

import numpy as np
import pygame

from qarcade.arrays import Array
from qarcade.games.table_levels import MatrixLevel
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, INK, MIST, PANEL, SLATE, STEEL, WHITE
from qarcade.ui.views.heat import HEAT_COLOURS, SHADES
from qarcade.wording import brief

MOST_NUMBERED = 10  # states
LABEL_ROOM = 24
DARKEST_UNDER_INK = 100  # the shade above which dark text reads better than white


def cells_of(box: Box) -> Box:
    """The part of a matrix's box that is not its labels."""
    return Box(box.x + LABEL_ROOM, box.y + LABEL_ROOM, box.w - LABEL_ROOM, box.h - LABEL_ROOM)


def draw_matrix(canvas: Canvas, box: Box, level: MatrixLevel, title: str, values: Array, filled: Array) -> None:
    """Only the `filled` cells are shaded."""
    cells = cells_of(box)
    largest = max(1e-300, float(np.abs(values).max()))
    shades = np.nan_to_num(np.clip(values / largest, 0, 1) * (SHADES - 1)).astype(np.uint8)
    colours = np.where(filled[..., None], HEAT_COLOURS[shades], PANEL)
    canvas.image(pygame.surfarray.make_surface(colours.swapaxes(0, 1)), cells)
    canvas.frame(cells, SLATE, 1)
    corner = box.x + LABEL_ROOM / 2, box.y + LABEL_ROOM / 2
    canvas.text(title, corner, min(22, box.w / 11), GOLD, "center", bold=True)

    states = len(level.graph.r)
    if states > MOST_NUMBERED:
        return
    side = cells.w / states
    size = min(16, side * 0.36)
    for row in range(states):
        name = level.state_name(row)[:3]
        middle = (row + 0.5) * side
        canvas.text(name, (cells.x + middle, cells.y - 10), max(size, 10), MIST, "center")
        canvas.text(name, (cells.x - 11, cells.y + middle), max(size, 10), MIST, "center")
        for column, value in enumerate(values[row]):
            colour = STEEL
            if filled[row, column]:
                colour = INK if shades[row, column] > DARKEST_UNDER_INK else WHITE
            canvas.text(brief(value), (cells.x + (column + 0.5) * side, cells.y + middle), size, colour, "center")


def frame_cell(canvas: Canvas, box: Box, states: int, cell: tuple[int, int]) -> None:
    row, column = cell
    cells = cells_of(box)
    side = cells.w / states
    canvas.frame(Box(cells.x + column * side, cells.y + row * side, max(4, side), max(4, side)), WHITE)
