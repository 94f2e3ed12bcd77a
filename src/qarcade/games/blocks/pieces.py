"""The seven pieces, and the ways in which each can be dropped.

An action is a turn and a column: `turn * WIDTH + left`, where `left` is the column of the piece's leftmost cell.
"""

import numpy as np

from qarcade.arrays import Array, constant

WIDTH = 10  # of the well
TURNS = 4  # quarter turns, clockwise
LONGEST = 4  # cells in a piece's longest side

DRAWINGS = {
    "I": ["####"],
    "O": ["##", "##"],
    "T": [".#.", "###"],
    "S": [".##", "##."],
    "Z": ["##.", ".##"],
    "J": ["#..", "###"],
    "L": ["..#", "###"],
}
NAMES = "".join(DRAWINGS)
ACTIONS = tuple(f"column {left + 1}, turned {90 * turn}°" for turn in range(TURNS) for left in range(WIDTH))

Cell = tuple[int, int]  # columns to the right, rows up


def _different_turns(drawing: list[str]) -> list[list[Cell]]:
    """The cells of each turn, from its bottom left corner, until the turns begin to repeat."""
    picture = np.array([list(row) for row in drawing]) == "#"
    turns: list[list[Cell]] = []
    for turn in range(TURNS):
        turned = np.rot90(picture, -turn)
        cells = [(int(x), int(y)) for y, x in np.argwhere(turned[::-1])]
        if cells not in turns:
            turns.append(cells)
    return turns


CELLS = [_different_turns(drawing) for drawing in DRAWINGS.values()]  # by piece and turn


def _as_arrays() -> tuple[Array, Array, Array]:
    widths = np.zeros((len(NAMES), TURNS), int)
    columns = np.zeros((len(NAMES), TURNS, LONGEST), int)
    undersides = np.full((len(NAMES), TURNS, LONGEST), LONGEST)
    for piece, turns in enumerate(CELLS):
        for turn, cells in enumerate(turns):
            for x, y in cells:
                widths[piece, turn] = max(widths[piece, turn], x + 1)
                columns[piece, turn, x] |= 1 << y
                undersides[piece, turn, x] = min(undersides[piece, turn, x], y)
    return constant(widths), constant(columns), constant(undersides)


# The same for compiled code, by piece and turn: its width, which is 0 for a turn that repeats another; and for each
# of its columns, its cells as bits and the lowest of them.
WIDTHS, COLUMNS, UNDERSIDES = _as_arrays()
