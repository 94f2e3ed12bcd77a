"""Muncher's maze: from a drawing to numbered cells and the distances between them."""

from typing import NamedTuple

import numpy as np

from qarcade.errors import InputError
from qarcade.rules import Array, constant

NO_WAY = -1
PELLET, POWER = 1, 2
MOST_SIDE, MOST_GHOSTS = 50, 8
WAYS = ((-1, 0), (0, 1), (1, 0), (0, -1))


class Maze(NamedTuple):
    walls: Array  # by row and column
    places: Array  # each open cell's row and column
    exits: Array  # by cell and way: the cell that it leads to
    distances: Array  # in moves, between any two cells
    by_distance: Array  # for each cell, all cells, the nearest first
    pellets: Array
    dens: Array  # where the ghosts start
    start: int


def read_maze(drawing: str) -> Maze:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import shortest_path

    lines = [line.rstrip().upper() for line in drawing.splitlines() if line.strip()]
    width = max(map(len, lines), default=0)
    if not (0 < len(lines) <= MOST_SIDE and width <= MOST_SIDE):
        raise InputError(f"A Muncher maze is at most {MOST_SIDE}x{MOST_SIDE}, not {len(lines)}x{width}")
    marks = np.array([list(line.ljust(width, "%")) for line in lines])
    for row, column in np.argwhere(~np.isin(marks, list("%.OPG "))):
        raise InputError(f"Map row {row + 1}, column {column + 1}: {lines[row][column]!r} is not one of % . o P G")
    walls = marks == "%"
    places, items = np.argwhere(~walls), marks[~walls]
    pellets = np.select([items == ".", items == "O"], [PELLET, POWER], 0).astype(np.int64)
    starts, dens = np.flatnonzero(items == "P"), np.flatnonzero(items == "G")
    if len(starts) != 1 or len(dens) > MOST_GHOSTS or not pellets.any():
        raise InputError(f"A Muncher maze needs one P, some pellets, and at most {MOST_GHOSTS} ghosts")

    numbers = np.full((len(lines) + 2, width + 2), NO_WAY, np.int64)
    numbers[1:-1, 1:-1][~walls] = np.arange(len(places))
    exits = np.stack([numbers[tuple((places + 1 + way).T)] for way in WAYS], axis=1)
    cells, ways = np.nonzero(exits != NO_WAY)
    links = coo_array((np.ones(len(cells)), (cells, exits[cells, ways])), (len(places),) * 2)
    distances = shortest_path(links.tocsr(), unweighted=True)
    for row, column in places[(pellets > 0) & np.isinf(distances[starts[0]])]:
        raise InputError(f"Map row {row + 1}, column {column + 1}: no way leads to this pellet")
    distances = np.minimum(distances, len(places) + 99).astype(np.int16)
    by_distance = np.argsort(distances, axis=1, kind="stable").astype(np.int16)
    arrays = walls, places, exits, distances, by_distance, pellets, dens
    return Maze(*(constant(np.array(array, order="C")) for array in arrays), int(starts[0]))  # type: ignore[call-arg, arg-type]
