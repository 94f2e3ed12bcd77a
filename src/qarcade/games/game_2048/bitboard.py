"""A board as one 64-bit number, so that it can be mirrored, or a patch read off it, in a few steps.

Each cell has four bits, cell 0 the lowest. So a cell holds ranks up to 15, and a larger tile looks like 32,768.
"""

from qarcade.games.game_2048.lines import SIDE, Line, rank_at
from qarcade.jit import jitable

CELL_BITS = 4
ROW_BITS = SIDE * CELL_BITS
HIGHEST_SEEN = 2**CELL_BITS - 1


@jitable
def with_row(board: int, row: int, line: Line) -> int:
    """`board` with an empty row filled in."""
    for column in range(SIDE):
        board |= min(rank_at(line, column), HIGHEST_SEEN) << (row * ROW_BITS + column * CELL_BITS)
    return board


@jitable
def run_of_cells(board: int, first: int, count: int) -> int:
    """The ranks of `count` cells in reading order, as the digits of one number."""
    return (board >> (first * CELL_BITS)) & ((1 << (count * CELL_BITS)) - 1)


@jitable
def mirrored(board: int) -> int:
    """Left to right: neighbouring cells change places, and then neighbouring pairs."""
    board = _swapped(board, 0x0F0F_0F0F_0F0F_0F0F, CELL_BITS)
    return _swapped(board, 0x00FF_00FF_00FF_00FF, 2 * CELL_BITS)


@jitable
def flipped(board: int) -> int:
    """Top to bottom: neighbouring rows change places, and then the two halves."""
    board = _swapped(board, 0x0000_FFFF_0000_FFFF, ROW_BITS)
    return _swapped(board, 0x0000_0000_FFFF_FFFF, 2 * ROW_BITS)


@jitable
def transposed(board: int) -> int:
    """Rows to columns: within each 2x2 quarter, and then the quarters themselves."""
    board = _swapped(board, 0x0000_F0F0_0000_F0F0, ROW_BITS - CELL_BITS)
    return _swapped(board, 0x0000_0000_FF00_FF00, 2 * (ROW_BITS - CELL_BITS))


@jitable
def _swapped(board: int, mask: int, distance: int) -> int:
    """The bits of `mask` change places with those that are `distance` higher."""
    differences = (board ^ (board >> distance)) & mask
    return board ^ differences ^ (differences << distance)
