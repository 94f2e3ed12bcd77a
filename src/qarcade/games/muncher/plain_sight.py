"""Muncher's plain sight: what is on the screen around the player, with no search of the maze.

Each table goes by the player's own cell, and by one thing that it sees from there:

    corridors  which of the four show a pellet, and the way that the player is heading
    pellet     the nearest pellet's place in a square window around the player
    ghost      a ghost's place in that window, its heading and whether it is scared; read for the nearest three

"Nearest" counts rows and columns, straight through any walls. What lies beyond the window is seen at its edge.
"""

import hashlib
import math
from typing import NamedTuple, SupportsInt

import numpy as np

from qarcade.arrays import Array
from qarcade.games.muncher.maze import NO_WAY, read_maze
from qarcade.games.muncher.rules import Rules, World
from qarcade.games.sights import SumSight
from qarcade.jit import jitable

Offset = tuple[int, int]  # rows down and columns right, from the player

REACH = 5  # cells from the player to the window's edge
SIDE = 2 * REACH + 1
GHOSTS_SEEN = 3

# The tables, and the shape of the rows that each has for one cell.
CORRIDORS, PELLET, GHOST = range(3)
CORRIDORS_SHAPE = (2, 2, 2, 2, 4)
PELLET_SHAPE = (SIDE, SIDE)
GHOST_SHAPE = (SIDE, SIDE, 4, 2)
CORRIDORS_ROWS = math.prod(CORRIDORS_SHAPE)
PELLET_ROWS = math.prod(PELLET_SHAPE)
NO_GHOST = math.prod(GHOST_SHAPE)  # from here, a row for each ghost that it could see and the maze does not have
GHOST_ROWS = NO_GHOST + GHOSTS_SEEN
READS = (CORRIDORS, PELLET) + (GHOST,) * GHOSTS_SEEN


def tables(rules: Rules) -> list[int]:
    cells = len(read_maze(rules.map).places)
    return [cells * CORRIDORS_ROWS, cells * PELLET_ROWS, cells * GHOST_ROWS]


def walls_of(rules: Rules) -> str:
    """What a bot has learned of its cells holds only between the same walls."""
    return hashlib.sha256(read_maze(rules.map).places.astype(np.uint8).tobytes()).hexdigest()


@jitable
def observe(world: World, rows: Array) -> None:
    player = world.state[0]
    corridors = 0
    for way in range(4):
        corridors = corridors * 2 + int(shows_pellet(world, way))
    rows[CORRIDORS] = player.cell * CORRIDORS_ROWS + corridors * 4 + player.heading

    down, right = in_window(world, nearest_pellet(world))
    rows[PELLET] = player.cell * PELLET_ROWS + numbered(down, right)

    for rank in range(GHOSTS_SEEN):
        rows[GHOST + rank] = player.cell * GHOST_ROWS + NO_GHOST + rank
    for index in range(len(world.ghosts)):
        rank = ghosts_nearer(world, index)
        if rank < GHOSTS_SEEN:
            ghost = world.ghosts[index]
            down, right = in_window(world, ghost.cell)
            seen = (numbered(down, right) * 4 + ghost.heading) * 2 + int(ghost.scared > 0)
            rows[GHOST + rank] = player.cell * GHOST_ROWS + seen


@jitable
def shows_pellet(world: World, way: int) -> bool:
    """Whether there is one straight along that corridor."""
    cell = world.maze.exits[world.state[0].cell, way]
    while cell != NO_WAY:
        if world.pellets[cell]:
            return True
        cell = world.maze.exits[cell, way]
    return False


@jitable
def nearest_pellet(world: World) -> int:
    """Its cell; or the player's own, on a clear board."""
    here = int(world.state[0].cell)
    for index in range(len(world.pellets)):
        cell = world.maze.by_cells_apart[here, index]
        if world.pellets[cell]:
            return int(cell)
    return here


@jitable
def ghosts_nearer(world: World, index: int) -> int:
    """How many ghosts are nearer to the player than this one. Of two as near, the earlier counts as nearer."""
    own = cells_away(world, world.ghosts[index].cell)
    count = 0
    for other in range(len(world.ghosts)):
        away = cells_away(world, world.ghosts[other].cell)
        if away < own or (away == own and other < index):
            count += 1
    return count


@jitable
def offset(world: World, cell: int) -> Offset:
    places = world.maze.places
    here = world.state[0].cell
    return places[cell, 0] - places[here, 0], places[cell, 1] - places[here, 1]


@jitable
def cells_away(world: World, cell: int) -> int:
    down, right = offset(world, cell)
    return abs(down) + abs(right)


@jitable
def in_window(world: World, cell: int) -> Offset:
    down, right = offset(world, cell)
    return max(-REACH, min(down, REACH)), max(-REACH, min(right, REACH))


@jitable
def numbered(down: int, right: int) -> int:
    return (down + REACH) * SIDE + right + REACH


class SeenGhost(NamedTuple):
    offset: Offset
    heading: int
    scared: bool


class Seen(NamedTuple):
    """All that an observation holds."""

    cell: int
    heading: int
    corridors: list[int]  # the ways that show a pellet
    pellet: Offset
    ghosts: list[SeenGhost]  # the nearest first


def seen_in(world: World) -> Seen:
    """The observation, read back from its rows, so that what is drawn of it is what the bot has."""
    rows = np.zeros(len(READS), np.int64)
    observe(world, rows)
    cell, row = divmod(int(rows[CORRIDORS]), CORRIDORS_ROWS)
    *has_pellet, heading = np.unravel_index(row, CORRIDORS_SHAPE)
    pellet = _unnumbered(*np.unravel_index(rows[PELLET] % PELLET_ROWS, PELLET_SHAPE))
    ghosts = [_seen_ghost(row) for row in rows[GHOST:] % GHOST_ROWS if row < NO_GHOST]
    return Seen(cell, int(heading), np.flatnonzero(has_pellet).tolist(), pellet, ghosts)


def _seen_ghost(row: int) -> SeenGhost:
    window_row, window_column, heading, scared = np.unravel_index(row, GHOST_SHAPE)
    return SeenGhost(_unnumbered(window_row, window_column), int(heading), bool(scared))


def _unnumbered(window_row: SupportsInt, window_column: SupportsInt) -> Offset:
    return int(window_row) - REACH, int(window_column) - REACH


SIGHT = SumSight(observe=observe, tables=tables, reads=READS, scope=walls_of, dtype=np.float32)
