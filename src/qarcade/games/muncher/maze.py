"""Muncher's maze: from a drawing to numbered cells and the distances between them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from qarcade.arrays import Array, constant
from qarcade.errors import InputError

NO_WAY = -1
PELLET = 1
POWER = 2
MOST_SIDE = 50
MOST_GHOSTS = 8
WAYS = ((-1, 0), (0, 1), (1, 0), (0, -1))


class Maze(NamedTuple):
    walls: Array  # by row and column
    places: Array  # each open cell's row and column
    exits: Array  # by cell and way: the cell that it leads to
    distances: Array  # in moves, between any two cells
    by_distance: Array  # for each cell, all cells, the nearest first
    by_cells_apart: Array  # likewise, but counting rows and columns straight through any walls
    pellets: Array
    dens: Array  # where the ghosts start
    start: int


@lru_cache(8)
def read_maze(drawing: str) -> Maze:
    marks = _marks(drawing)
    walls = marks == "%"
    places = np.argwhere(~walls)
    items = marks[~walls]
    pellets = np.select([items == ".", items == "O"], [PELLET, POWER], 0)
    starts = np.flatnonzero(items == "P")
    dens = np.flatnonzero(items == "G")
    if len(starts) != 1 or len(dens) > MOST_GHOSTS or not pellets.any():
        raise InputError(f"A Muncher maze needs one P, some pellets, and at most {MOST_GHOSTS} ghosts")

    exits = _exits(walls, places)
    distances = _distances(exits)
    cut_off = places[(pellets > 0) & np.isinf(distances[starts[0]])]
    if len(cut_off):
        row, column = cut_off[0]
        raise InputError(f"Map row {row + 1}, column {column + 1}: no way leads to this pellet")
    out_of_reach = len(places) + 99
    distances = np.minimum(distances, out_of_reach)
    rows, columns = places.T.astype(np.int16)
    cells_apart = abs(rows - rows[:, None]) + abs(columns - columns[:, None])
    return Maze(
        walls=_shared(walls, bool),
        places=_shared(places, np.int64),
        exits=_shared(exits, np.int64),
        distances=_shared(distances, np.int16),
        by_distance=_shared(np.argsort(distances, axis=1, kind="stable"), np.int16),
        by_cells_apart=_shared(np.argsort(cells_apart, axis=1, kind="stable"), np.int16),
        pellets=_shared(pellets, np.int64),
        dens=_shared(dens, np.int64),
        start=int(starts[0]),
    )


def _marks(drawing: str) -> Array:
    lines = [line.rstrip().upper() for line in drawing.splitlines() if line.strip()]
    width = max(map(len, lines), default=0)
    if not (0 < len(lines) <= MOST_SIDE and width <= MOST_SIDE):
        raise InputError(f"A Muncher maze is at most {MOST_SIDE}x{MOST_SIDE}, not {len(lines)}x{width}")
    marks = np.array([list(line.ljust(width, "%")) for line in lines])
    unknown = np.argwhere(~np.isin(marks, list("%.OPG ")))
    if len(unknown):
        row, column = unknown[0]
        raise InputError(f"Map row {row + 1}, column {column + 1}: {lines[row][column]!r} is not one of % . o P G")
    return marks


def _exits(walls: Array, places: Array) -> Array:
    numbers = np.full(walls.shape, NO_WAY)
    numbers[~walls] = np.arange(len(places))
    bordered = np.pad(numbers, 1, constant_values=NO_WAY)
    rows, columns = places.T + 1
    return np.stack([bordered[rows + down, columns + right] for down, right in WAYS], axis=1)


def _distances(exits: Array) -> Array:
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import shortest_path

    cells, ways = np.nonzero(exits != NO_WAY)
    link_ends = (cells.astype(np.int32), exits[cells, ways].astype(np.int32))  # SciPy 1.13 takes no wider index
    links = coo_array((np.ones(len(cells)), link_ends), (len(exits), len(exits)))
    return np.asarray(shortest_path(links.tocsr(), unweighted=True))


def _shared(array: Array, dtype: type) -> Array:
    """Every maze's arrays have the same types, so that one compiled loop serves them all."""
    return constant(np.array(array, dtype, order="C"))
