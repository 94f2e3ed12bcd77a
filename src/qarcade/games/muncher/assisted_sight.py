"""Muncher's assisted sight, in which searches of the maze do much of the playing.

It sees how deep an escape each exit offers, and which exit is on the shortest way to the nearest pellet.
It is paid by that way too: ±0.5 for a step toward or away from the pellet, -0.1 a step, and -10 for being caught.
"""

import math

from qarcade.games.game import Outcome
from qarcade.games.muncher import rules
from qarcade.games.muncher.maze import NO_WAY
from qarcade.games.muncher.rules import World
from qarcade.games.sights import TableSight
from qarcade.jit import jitable

WALLED, DEADLY, SHALLOW, MIDDLING, DEEP = range(5)
MIDDLING_MOVES = 4
DEEP_MOVES = 10
OBSERVATION_SHAPE = (5, 5, 5, 5, 4)
NEARER_REWARD = 0.5
STEP_REWARD = -0.1
DEATH_REWARD = -10.0


@jitable
def step(world: World, action: int, key: int) -> Outcome:
    player = world.state[0]
    old_lives = player.lives
    old_distance = world.maze.distances[player.cell, player.nearest]
    _, terminated, truncated = rules.step(world, action, key)
    if player.lives < old_lives:
        return DEATH_REWARD, terminated, truncated
    is_nearer = world.maze.distances[player.cell, player.nearest] < old_distance
    return STEP_REWARD + (NEARER_REWARD if is_nearer else -NEARER_REWARD), terminated, truncated


@jitable
def observe(world: World) -> int:
    state = 0
    for way in range(4):
        state = state * 5 + escape(world, way)
    return state * 4 + way_to_pellet(world)


@jitable
def way_to_pellet(world: World) -> int:
    """It also notes the pellet as `nearest`, for the next step's reward."""
    player = world.state[0]
    distances = world.maze.distances
    for cell in world.maze.by_distance[player.cell]:
        if world.pellets[cell]:
            player.nearest = cell
            break
    toward = 0
    for way in range(4):
        cell = world.maze.exits[player.cell, way]
        if cell != NO_WAY and distances[cell, player.nearest] < distances[player.cell, player.nearest]:
            toward = way
    return toward


@jitable
def escape(world: World, way: int) -> int:
    first = world.maze.exits[world.state[0].cell, way]
    if first == NO_WAY:
        return WALLED
    if not is_safe(world, first, 1):
        return DEADLY
    if is_safe(world, first, DEEP_MOVES):
        return DEEP
    moves = longest_run(world, first)
    if moves >= DEEP_MOVES:
        return DEEP
    return MIDDLING if moves >= MIDDLING_MOVES else SHALLOW


@jitable
def longest_run(world: World, first: int) -> int:
    """How far the player could run by way of `first`, always ahead of the ghosts. One deep way is enough."""
    world.stack[0] = first
    world.depths[0] = 1
    waiting = 1
    deepest = 1
    while waiting:
        waiting -= 1
        here = world.stack[waiting]
        depth = world.depths[waiting] + 1
        for way in range(4):
            cell = world.maze.exits[here, way]
            if cell == NO_WAY or cell == world.state[0].cell:
                continue
            leads_away = world.maze.distances[first, cell] == depth - 1
            if leads_away and is_safe(world, cell, depth):
                if depth == DEEP_MOVES:
                    return depth
                deepest = max(deepest, depth)
                world.stack[waiting] = cell
                world.depths[waiting] = depth
                waiting += 1
    return deepest


@jitable
def is_safe(world: World, cell: int, moves: int) -> bool:
    """Whether no dangerous ghost can be at `cell` after `moves` moves."""
    for index in range(len(world.ghosts)):
        ghost = world.ghosts[index]
        if ghost.scared <= moves and world.maze.distances[ghost.cell, cell] <= moves:
            return False
    return True


SIGHT = TableSight(
    name="assisted",
    about="searches of the maze tell it which exits are safe, and the way to a pellet",
    observe=observe,
    step=step,
    states=math.prod(OBSERVATION_SHAPE),
)
