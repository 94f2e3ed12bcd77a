"""Muncher's baseline rule, on what plain sight shows: keep away from ghosts, and otherwise make for pellets."""

import numpy as np

from qarcade.games.muncher.maze import NO_WAY, WAYS
from qarcade.games.muncher.plain_sight import GHOSTS_SEEN, ghosts_nearer, in_window, nearest_pellet, shows_pellet
from qarcade.games.muncher.rules import World
from qarcade.jit import jitable

# Each in cells of distance to the nearest pellet.
CORRIDOR_WORTH = 4.5
TURNING_BACK_COST = 1.9
GHOST_COST = 100.0  # of stepping onto one; it falls steeply with each cell between
GHOST_FALL = 5.0


@jitable
def baseline(world: World) -> int:
    player = world.state[0]
    best_way = 0
    least_cost = np.inf
    for way in range(4):
        if world.maze.exits[player.cell, way] == NO_WAY:
            continue
        cost = float(cells_left(world, way, nearest_pellet(world)))
        if shows_pellet(world, way):
            cost -= CORRIDOR_WORTH
        if way == (player.heading + 2) % 4:
            cost += TURNING_BACK_COST
        for index in range(len(world.ghosts)):
            ghost = world.ghosts[index]
            if not ghost.scared and ghosts_nearer(world, index) < GHOSTS_SEEN:
                cost += GHOST_COST / GHOST_FALL ** cells_left(world, way, ghost.cell)
        if cost < least_cost:
            best_way = way
            least_cost = cost
    return best_way


@jitable
def cells_left(world: World, way: int, cell: int) -> int:
    """Rows plus columns to where that cell is seen, from one step along `way`."""
    down, right = in_window(world, cell)
    return abs(down - WAYS[way][0]) + abs(right - WAYS[way][1])
