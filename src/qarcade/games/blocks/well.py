"""The well, as a number for each column: bit 0 is the cell on the floor, and a bit is set if its cell is filled.

So a column's height is its `bit_length`, and one AND over all of the columns finds every full row.
"""

from qarcade.arrays import Array
from qarcade.games.blocks.pieces import COLUMNS, UNDERSIDES, WIDTH, WIDTHS
from qarcade.jit import bit_count, bit_length, jitable

HEIGHT = 20
WALL = (1 << HEIGHT) - 1  # a full column
TOPPED_OUT = -1  # in place of a number of lines


@jitable
def landing_row(columns: Array, piece: int, action: int) -> int:
    """The row on which the bottom of the piece comes to rest, when it drops straight down from above the well."""
    turn, left = divmod(action, WIDTH)
    row = 0
    for x in range(WIDTHS[piece, turn]):
        row = max(row, bit_length(int(columns[left + x])) - int(UNDERSIDES[piece, turn, x]))
    return row


@jitable
def drop(columns: Array, piece: int, action: int, after: Array) -> int:
    """Write into `after` the well as the piece leaves it. Gives the lines cleared, or TOPPED_OUT."""
    turn, left = divmod(action, WIDTH)
    row = landing_row(columns, piece, action)
    for x in range(WIDTH):
        after[x] = columns[x]
    sticks_out = False
    for x in range(WIDTHS[piece, turn]):
        cells = int(COLUMNS[piece, turn, x]) << row
        after[left + x] |= cells
        sticks_out |= cells > WALL
    if sticks_out:
        return TOPPED_OUT
    return clear_full_rows(after)


@jitable
def clear_full_rows(columns: Array) -> int:
    full = WALL
    for x in range(WIDTH):
        full &= int(columns[x])
    lines = bit_count(full)
    while full:
        row = bit_length(full) - 1
        below = (1 << row) - 1
        for x in range(WIDTH):
            columns[x] = (columns[x] & below) | (columns[x] >> (row + 1) << row)
        full &= below
    return lines


@jitable
def holes_in(column: int) -> int:
    """As bits, the empty cells that have a filled one somewhere above them."""
    return ((1 << bit_length(column)) - 1) ^ column
