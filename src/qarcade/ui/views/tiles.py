"""The unchanging picture of a map."""

from functools import cache
from typing import NamedTuple

import numpy as np
import pygame

from qarcade.games.grid import CLIFF, GOAL, ICE, TRAP, WALL
from qarcade.games.table_levels import GridLevel
from qarcade.ui.drawing import assets
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import BLUE, GOLD, Colour


class Theme(NamedTuple):
    """The names of a map's sprites."""

    floor: str
    wall: str
    trap: str


THEMES = {
    "garden": Theme("grass", "bricks", "trap"),
    "cave": Theme("cave", "rock", "trap"),
    "cliff": Theme("sand", "rock", "trap"),
    "lake": Theme("ice", "rock", "hole"),
    "balls": Theme("board", "bricks", "trap"),
}
SMALLEST_TILE = 8  # pixels; below this a cell is one flat colour
MOST_TILES = 4000
MOST_MARKS = 900  # cells in view with arrows, gusts or flags
MOST_GUSTS = 3
GUST_OPACITY = 45
SPRITE_MIDDLE = (4, 4, 8, 8)


def area(visible: tuple[slice, slice]) -> Box:
    rows, columns = visible
    return Box(columns.start, rows.start, columns.stop - columns.start, rows.stop - rows.start)


def gusts(wind: int) -> int:
    """How many gusts stand for a wind of that strength."""
    return min(MOST_GUSTS, int(wind))


def paint_map(board: Canvas, level: GridLevel, visible: tuple[slice, slice]) -> None:
    if board.scale < SMALLEST_TILE or level.map.cells[visible].size > MOST_TILES:
        _paint_flat(board, level, visible)
        return
    rows, columns = visible
    for down, right in np.ndindex(level.map.cells[visible].shape):
        _paint_cell(board, level, rows.start + down, columns.start + right)


def _paint_flat(board: Canvas, level: GridLevel, visible: tuple[slice, slice]) -> None:
    theme = THEMES[level.map.theme]
    sprites = (f"{theme.floor}-0", theme.wall, theme.trap, "chasm", "ice-0")  # by kind of cell; the goal is last
    image = pygame.surfarray.make_surface(level.map.cells[visible].T)
    image.set_palette([*map(_average_colour, sprites), GOLD])
    board.image(image, area(visible))


@cache
def _average_colour(sprite: str) -> Colour:
    red, green, blue, _ = pygame.transform.average_color(assets.original(sprite), SPRITE_MIDDLE)
    return red, green, blue


def _paint_cell(board: Canvas, level: GridLevel, row: int, column: int) -> None:
    theme = THEMES[level.map.theme]
    kind = level.map.cells[row, column]
    box = Box(column, row, 1, 1)
    ground = "ice" if kind == ICE else theme.floor
    board.tile(f"{ground}-{(row + column) % 2}", box)
    if kind == CLIFF:
        below_cliff = row > 0 and level.map.cells[row - 1, column] == CLIFF
        board.tile("chasm" if below_cliff else "ledge", box)
    elif kind == WALL:
        board.tile(theme.wall, box)
    elif kind == TRAP:
        board.tile(theme.trap, box)
    elif kind != GOAL and (row, column) == level.map.start:
        board.tile("start", box.inset(0.1))
    if level.map.wind is not None and level.map.wind[row, column]:
        board.veil(box, BLUE, GUST_OPACITY * gusts(level.map.wind[row, column]))
