"""What a bot sees of 2048: patches of five cells, on the board as its move would leave it.

    table 0    table 1    table 2    table 3
    # # # #    . . . .    # # # .    . . . .
    # . . .    # # # #    # # . .    # # # .
    . . . .    # . . .    . . . .    # # . .
    . . . .    . . . .    . . . .    . . . .

A table has an entry for every way of filling its patch. A board is as good turned or mirrored, so each table is read
in all eight such views of it, and a value is the sum of 32 entries.
"""

import numpy as np

from qarcade.arrays import Array
from qarcade.games.game_2048.bitboard import CELL_BITS, flipped, mirrored, run_of_cells, transposed, with_row
from qarcade.games.game_2048.lines import SIDE, slide
from qarcade.games.game_2048.rules import World, read_line
from qarcade.games.sights import AfterstateSight
from qarcade.jit import jitable

PATCHES = ((0, 1, 2, 3, 4), (4, 5, 6, 7, 8), (0, 1, 2, 4, 5), (4, 5, 6, 8, 9))  # the cells that `read_patches` reads
TABLES = len(PATCHES)
PATCH_CELLS = 5
VIEWS = 8


@jitable
def observe(world: World, action: int, rows: Array) -> float:
    # Each line that slides becomes a row. That turns the board, which changes only the order of its eight views.
    board = 0
    total = 0
    for index in range(SIDE):
        line, points = slide(read_line(world.ranks, action, index))
        board = with_row(board, index, line)
        total += points
    read_mirror_images(board, rows, 0)
    read_mirror_images(transposed(board), rows, VIEWS // 2)
    return float(total)


@jitable
def read_mirror_images(board: int, rows: Array, first_view: int) -> None:
    read_patches(board, rows, first_view)
    read_patches(mirrored(board), rows, first_view + 1)
    read_patches(flipped(board), rows, first_view + 2)
    read_patches(flipped(mirrored(board)), rows, first_view + 3)


@jitable
def read_patches(board: int, rows: Array, view: int) -> None:
    first = view * TABLES
    rows[first] = run_of_cells(board, 0, PATCH_CELLS)
    rows[first + 1] = run_of_cells(board, SIDE, PATCH_CELLS)
    rows[first + 2] = three_over_two(board, 0)
    rows[first + 3] = three_over_two(board, SIDE)


@jitable
def three_over_two(board: int, corner: int) -> int:
    return run_of_cells(board, corner, 3) | run_of_cells(board, corner + SIDE, 2) << (3 * CELL_BITS)


SIGHT = AfterstateSight(
    observe=observe,
    tables=lambda rules: [2 ** (PATCH_CELLS * CELL_BITS)] * TABLES,
    reads=tuple(range(TABLES)) * VIEWS,
    dtype=np.float32,
)
