"""Muncher: clear a maze of pellets while ghosts give chase."""

from functools import lru_cache
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from qarcade.games.muncher_maze import NO_WAY, POWER, Maze, read_maze
from qarcade.rules import GOING, LOST, WON, Array, chance, record, roll, rule

ACTIONS = ("up", "right", "down", "left")
WALLED, DEADLY, SHALLOW, MIDDLING, DEEP = range(5)
SIGHT = (5, 5, 5, 5, 4)  # how deep an escape each exit offers, and which way the nearest pellet lies
STATES = int(np.prod(SIGHT))
CAP = 5000
SHALLOW_MOVES, DEEP_MOVES = 4, 10
SCARE_STEPS, SCARE_WARNING, GHOST_REST = 24, 6, 8
PELLET_POINTS, POWER_POINTS, GHOST_POINTS = 10, 50, 200
NEARER, DAWDLING, DEATH = 0.5, -0.1, -10.0
GHOST = record(cell=int, heading=int, scared=int, resting=int).dtype


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    map: str  # as in a .lay file
    chase: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.8
    lives: Annotated[int, msgspec.Meta(ge=1, le=9)] = 3
    speed: Annotated[float, msgspec.Meta(ge=1, le=20)] = 5.5

    def __post_init__(self) -> None:
        maze_of(self.map)


class World(NamedTuple):
    """Cells are the maze's open cells, by number."""

    now: Array
    ghosts: Array
    pellets: Array
    stack: Array  # room for a search
    depths: Array
    maze: Maze
    chase: float
    lives: int


maze_of = lru_cache(8)(read_maze)


def build(rules: Rules, human: bool) -> World:
    maze = maze_of(rules.map)
    now = record(cell=int, heading=int, lives=int, left=int, points=int, nearest=int)
    ghosts, room = np.zeros(len(maze.dens), GHOST), np.zeros(4 * DEEP_MOVES, np.int64)
    return World(now, ghosts, maze.pellets.copy(), room, room.copy(), maze, float(rules.chase), rules.lives)


def pace(rules: Rules, human: bool) -> float:
    return rules.speed


@rule
def is_safe(world: World, cell: int, moves: int) -> bool:
    """Whether no dangerous ghost can be at `cell` after `moves` moves."""
    for index in range(len(world.ghosts)):
        ghost = world.ghosts[index]
        if ghost.scared <= moves and world.maze.distances[ghost.cell, cell] <= moves:
            return False
    return True


@rule
def escape(world: World, way: int) -> int:
    """How far the player could run through an exit, always ahead of the ghosts."""
    stack, depths, here = world.stack, world.depths, world.now[0].cell
    first = world.maze.exits[here, way]
    if first == NO_WAY:
        return WALLED
    if not is_safe(world, first, 1):
        return DEADLY
    if is_safe(world, first, DEEP_MOVES):
        return DEEP
    # Depth first, since one deep way is enough.
    stack[0], depths[0], waiting, deepest = first, 1, 1, 1
    while waiting:
        waiting -= 1
        at, depth = stack[waiting], depths[waiting] + 1
        for onward in range(4):
            cell = world.maze.exits[at, onward]
            fresh = cell != NO_WAY and cell != here and world.maze.distances[first, cell] == depth - 1
            if fresh and is_safe(world, cell, depth):
                if depth == DEEP_MOVES:
                    return DEEP
                stack[waiting], depths[waiting], deepest = cell, depth, max(deepest, depth)
                waiting += 1
    return MIDDLING if deepest >= SHALLOW_MOVES else SHALLOW


@rule
def observe(world: World) -> int:
    now, distances = world.now[0], world.maze.distances
    for cell in world.maze.by_distance[now.cell]:
        if world.pellets[cell]:
            now.nearest = cell
            break
    state, toward = 0, 0
    for way in range(4):
        state = state * SIGHT[0] + escape(world, way)
        cell = world.maze.exits[now.cell, way]
        if cell != NO_WAY and distances[cell, now.nearest] < distances[now.cell, now.nearest]:
            toward = way
    return state * 4 + toward


@rule
def send_home(world: World, index: int, resting: int) -> None:
    ghost = world.ghosts[index]
    ghost.cell, ghost.heading, ghost.scared, ghost.resting = world.maze.dens[index], 0, 0, resting


@rule
def take_places(world: World) -> None:
    world.now[0].cell, world.now[0].heading = world.maze.start, 1
    for index in range(len(world.ghosts)):
        send_home(world, index, 0)


@rule
def move_ghost(world: World, index: int, luck: int) -> None:
    """A ghost turns back only in a dead end. A scared one flees, at half speed."""
    ghost, player = world.ghosts[index], world.now[0].cell
    ghost.scared, ghost.resting = max(0, ghost.scared - 1), max(0, ghost.resting - 1)
    if ghost.resting or ghost.scared % 2:
        return
    urge = (-1 if ghost.scared else 1) * (chance(luck, 8 * index) < world.chase)
    best, heading = np.inf, ghost.heading
    for way in range(4):
        cell = world.maze.exits[ghost.cell, way]
        if cell != NO_WAY:
            back = 1e6 * (way == (ghost.heading + 2) % 4)
            cost = back + urge * int(world.maze.distances[cell, player]) + roll(luck, 8 * index + 1 + way, 999) / 1e3
            if cost < best:
                best, heading = cost, way
    if best < np.inf:
        ghost.cell, ghost.heading = world.maze.exits[ghost.cell, heading], heading


@rule
def is_caught(world: World) -> bool:
    """Settle any meeting: a scared ghost is eaten, and any other catches the player."""
    caught = False
    for index in range(len(world.ghosts)):
        if world.ghosts[index].cell == world.now[0].cell:
            if world.ghosts[index].scared:
                world.now[0].points += GHOST_POINTS
                send_home(world, index, GHOST_REST)
            elif not world.ghosts[index].resting:
                caught = True
    return caught


@rule
def reset(world: World, luck: int) -> int:
    now = world.now[0]
    now.lives, now.left, now.points = world.lives, 0, 0
    for cell in range(len(world.pellets)):
        world.pellets[cell] = world.maze.pellets[cell]
        now.left += world.pellets[cell] > 0
    take_places(world)
    return observe(world)


@rule
def step(world: World, state: int, action: int, luck: int) -> tuple[int, float, int]:
    now, distances = world.now[0], world.maze.distances
    was = now.cell
    if world.maze.exits[was, action] != NO_WAY:
        now.cell, now.heading = world.maze.exits[was, action], action
    reward = DAWDLING + (NEARER if distances[now.cell, now.nearest] < distances[was, now.nearest] else -NEARER)
    caught = is_caught(world)
    if not caught:
        pellet, world.pellets[now.cell] = world.pellets[now.cell], 0
        if pellet:
            now.left, now.points = now.left - 1, now.points + (POWER_POINTS if pellet == POWER else PELLET_POINTS)
        if now.left == 0:
            return state, reward, WON
        for index in range(len(world.ghosts)):
            if pellet == POWER:
                world.ghosts[index].scared = SCARE_STEPS
            move_ghost(world, index, luck)
        caught = is_caught(world)
    if caught:
        now.lives, reward = now.lives - 1, DEATH
        if now.lives <= 0:
            return state, reward, LOST
        take_places(world)
    return observe(world), reward, GOING


@rule
def score(world: World, total_reward: float) -> float:
    return 1.0 if world.now[0].left == 0 else 0.0


def is_sound(world: World) -> bool:
    cells = np.append(world.ghosts["cell"], [world.now[0].cell, world.now[0].nearest])
    return bool(((cells >= 0) & (cells < len(world.pellets))).all())
