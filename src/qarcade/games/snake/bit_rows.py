"""A set of cells as one integer a row, with a bit for each column. A whole row is then searched in a few steps."""

from qarcade.arrays import Array
from qarcade.jit import jitable


@jitable
def has_bit(rows: Array, row: int, column: int) -> bool:
    return (rows[row] >> column) & 1 == 1


@jitable
def set_bit(rows: Array, row: int, column: int) -> None:
    rows[row] |= 1 << column


@jitable
def clear_bit(rows: Array, row: int, column: int) -> None:
    rows[row] &= ~(1 << column)


@jitable
def flood(reached: Array, room: Array, row: int, column: int) -> None:
    """Fill `reached` with one cell and all the cells of `room` that are joined to it. The outer rows are empty."""
    for each in range(len(reached)):
        reached[each] = 0
    reached[row] = spread(1 << column, room[row] | (1 << column))
    last_row = len(room) - 2
    downward = True
    grew = True
    while grew:
        grew = False
        for index in range(last_row):
            each = 1 + index if downward else last_row - index
            seeds = (reached[each - 1] | reached[each + 1]) & room[each] & ~reached[each]
            if seeds:
                reached[each] |= spread(seeds, room[each])
                grew = True
        downward = not downward


@jitable
def spread(seeds: int, room: int) -> int:
    """All the bits of `room` that an unbroken run joins to `seeds`. Each round goes twice as far as the last."""
    higher = lower = seeds
    room_higher = room_lower = room
    for shift in (1, 2, 4, 8, 16, 32):
        higher |= room_higher & (higher << shift)
        room_higher &= room_higher << shift
        lower |= room_lower & (lower >> shift)
        room_lower &= room_lower >> shift
    return higher | lower
