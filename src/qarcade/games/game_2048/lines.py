"""A line of four cells as one number, with a byte for each rank. The lowest is the cell at the wall.

Sliding then changes one number, which compiled code can do with no jumps for the processor to guess at.
"""

from qarcade.jit import jitable

SIDE = 4
EMPTY = 0
RANK_BITS = 8

Line = int


@jitable
def slide(line: Line) -> tuple[Line, int]:
    """The line after sliding toward the wall, and the points of its merges."""
    # Close the gaps, furthest first.
    for place in range(SIDE - 2, -1, -1):
        if rank_at(line, place) == EMPTY:
            line = without(line, place)
    # Merge pairs, nearest first. A tile that has just been made does not merge again.
    points = 0
    for place in range(SIDE - 1):
        rank = rank_at(line, place)
        if (rank != EMPTY) & (rank == rank_at(line, place + 1)):
            line = without(line, place) + placed(1, place)
            points += 2 << rank
    return line, points


@jitable
def placed(rank: int, place: int) -> Line:
    """A line with just that one tile."""
    return rank << (place * RANK_BITS)


@jitable
def rank_at(line: Line, place: int) -> int:
    return (line >> (place * RANK_BITS)) & (2**RANK_BITS - 1)


@jitable
def without(line: Line, place: int) -> Line:
    """The cells behind `place` each move one nearer the wall."""
    nearer = placed(1, place) - 1
    return (line & nearer) | ((line >> RANK_BITS) & ~nearer)
