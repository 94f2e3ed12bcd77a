"""The unchanging picture of a map."""

from functools import cache

import numpy as np
import pygame

from qarcade.games.grid import CLIFF, GOAL, ICE, TRAP, WALL, GridLevel
from qarcade.ui.drawing import assets
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import BLUE, GOLD, Colour

# Floor, wall and trap.
THEMES = {
    "garden": ("grass", "bricks", "trap"),
    "cave": ("cave", "rock", "trap"),
    "cliff": ("sand", "rock", "trap"),
    "lake": ("ice", "rock", "hole"),
    "balls": ("board", "bricks", "trap"),
}
SMALLEST_TILE = 8  # pixels; below this a cell is one flat colour
MOST_TILES = 4000


@cache
def _tone(name: str) -> Colour:
    red, green, blue, _ = pygame.transform.average_color(assets.original(name), (4, 4, 8, 8))
    return red, green, blue


def area(visible: tuple[slice, slice]) -> Box:
    rows, columns = visible
    return Box(columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)


def paint_map(board: Canvas, level: GridLevel, visible: tuple[slice, slice]) -> None:
    floor, wall, trap = THEMES[level.theme]
    cells, (rows, columns) = level.cells[visible], visible
    if board.scale < SMALLEST_TILE or cells.size > MOST_TILES:
        image = pygame.surfarray.make_surface(cells.T)
        image.set_palette([*map(_tone, (f"{floor}-0", wall, trap, "chasm", "ice-0")), GOLD])
        board.image(image, area(visible))
        return
    for (down, right), kind in np.ndenumerate(cells):
        row, column = rows.start + down, columns.start + right
        box = Box(column, row, 1, 1)
        board.tile(f"{'ice' if kind == ICE else floor}-{(row + column) % 2}", box)
        if kind == CLIFF:
            board.tile("chasm" if row and level.cells[row - 1, column] == CLIFF else "ledge", box)
        elif kind in (WALL, TRAP):
            board.tile(wall if kind == WALL else trap, box)
        elif kind != GOAL and (row, column) == level.start:
            board.tile("start", box.inset(0.1))
        if level.wind is not None and level.wind[row, column]:
            board.veil(box, BLUE, 45 * min(3, int(level.wind[row, column])))
