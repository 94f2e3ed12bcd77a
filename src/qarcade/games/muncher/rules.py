"""Muncher's rules."""

from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from qarcade.arrays import Array, record
from qarcade.games.game import Outcome
from qarcade.games.muncher.maze import NO_WAY, POWER, Maze, read_maze
from qarcade.jit import jitable
from qarcade.randomness import randint, uniform

ACTIONS = ("up", "right", "down", "left")
FIRST_HEADING = ACTIONS.index("right")
SCARE_STEPS = 24
SCARE_WARNING = 6
GHOST_REST = 8  # steps for which an eaten ghost stays at home
PELLET_POINTS = 10
POWER_POINTS = 50
GHOST_POINTS = 200
PELLET_REWARD = 1.0
STEP_REWARD = -0.05
DEATH_REWARD = -50.0
TURNING_BACK_COST = 1e6
KEYS_A_GHOST = 8  # how many of a step's random numbers are set aside for each ghost
SEARCH_ROOM = 40
GHOST = record(cell=int, heading=int, scared=int, resting=int).dtype


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    map: str  # as in a .lay file
    chase: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.8
    lives: Annotated[int, msgspec.Meta(ge=1, le=9)] = 3
    speed: Annotated[float, msgspec.Meta(ge=1, le=20)] = 5.5

    def __post_init__(self) -> None:
        read_maze(self.map)  # which refuses a bad one


class World(NamedTuple):
    """Cells are the maze's open cells, by number."""

    state: Array  # the player's; `nearest` is the pellet that the assisted sight leads to
    ghosts: Array
    pellets: Array
    stack: Array  # room for the assisted sight's search
    depths: Array
    maze: Maze
    chase: float
    lives: int


def new_world(rules: Rules, human: bool) -> World:
    maze = read_maze(rules.map)
    return World(
        state=record(cell=int, heading=int, lives=int, left=int, points=int, nearest=int),
        ghosts=np.zeros(len(maze.dens), GHOST),
        pellets=maze.pellets.copy(),
        stack=np.zeros(SEARCH_ROOM, np.int64),
        depths=np.zeros(SEARCH_ROOM, np.int64),
        maze=maze,
        chase=float(rules.chase),
        lives=rules.lives,
    )


@jitable
def reset(world: World, key: int) -> None:
    player = world.state[0]
    player.lives = world.lives
    player.points = 0
    player.left = 0
    for cell in range(len(world.pellets)):
        world.pellets[cell] = world.maze.pellets[cell]
        if world.pellets[cell]:
            player.left += 1
    take_places(world)


@jitable
def step(world: World, action: int, key: int) -> Outcome:
    player = world.state[0]
    # The player moves.
    if world.maze.exits[player.cell, action] != NO_WAY:
        player.cell = world.maze.exits[player.cell, action]
        player.heading = action
    if meet_ghosts(world):
        return lose_life(world)
    # It eats.
    reward = STEP_REWARD
    if world.pellets[player.cell]:
        eat(world)
        reward += PELLET_REWARD
    if is_clear(world):
        return reward, True, False
    # The ghosts move.
    for index in range(len(world.ghosts)):
        move_ghost(world, index, key)
    if meet_ghosts(world):
        return lose_life(world)
    return reward, False, False


@jitable
def eat(world: World) -> None:
    player = world.state[0]
    pellet = world.pellets[player.cell]
    world.pellets[player.cell] = 0
    player.left -= 1
    player.points += POWER_POINTS if pellet == POWER else PELLET_POINTS
    if pellet == POWER:
        for index in range(len(world.ghosts)):
            world.ghosts[index].scared = SCARE_STEPS


@jitable
def move_ghost(world: World, index: int, key: int) -> None:
    """A ghost turns back only in a dead end. A scared one flees, at half speed."""
    ghost = world.ghosts[index]
    ghost.scared = max(0, ghost.scared - 1)
    ghost.resting = max(0, ghost.resting - 1)
    if ghost.resting or ghost.scared % 2:
        return

    urge = 0  # 1 to chase the player, -1 to flee, and 0 to wander
    if uniform(key, KEYS_A_GHOST * index) < world.chase:
        urge = -1 if ghost.scared else 1
    least_cost = np.inf
    heading = ghost.heading
    for way in range(4):
        cell = world.maze.exits[ghost.cell, way]
        if cell == NO_WAY:
            continue
        cost = TURNING_BACK_COST if way == (ghost.heading + 2) % 4 else 0.0
        cost += urge * int(world.maze.distances[cell, world.state[0].cell])
        cost += randint(key, KEYS_A_GHOST * index + 1 + way, 999) / 1000  # breaks ties
        if cost < least_cost:
            least_cost = cost
            heading = way
    if least_cost < np.inf:
        ghost.cell = world.maze.exits[ghost.cell, heading]
        ghost.heading = heading


@jitable
def meet_ghosts(world: World) -> bool:
    """Eat any scared ghost in the player's cell, and say whether another has caught the player."""
    player = world.state[0]
    caught = False
    for index in range(len(world.ghosts)):
        ghost = world.ghosts[index]
        if ghost.cell != player.cell:
            continue
        if ghost.scared:
            player.points += GHOST_POINTS
            send_home(world, index, GHOST_REST)
        elif not ghost.resting:
            caught = True
    return caught


@jitable
def lose_life(world: World) -> Outcome:
    player = world.state[0]
    player.lives -= 1
    if player.lives <= 0:
        return DEATH_REWARD, True, False
    take_places(world)
    return DEATH_REWARD, False, False


@jitable
def take_places(world: World) -> None:
    world.state[0].cell = world.maze.start
    world.state[0].heading = FIRST_HEADING
    for index in range(len(world.ghosts)):
        send_home(world, index, 0)


@jitable
def send_home(world: World, index: int, resting: int) -> None:
    ghost = world.ghosts[index]
    ghost.cell = world.maze.dens[index]
    ghost.heading = 0
    ghost.scared = 0
    ghost.resting = resting


@jitable
def is_clear(world: World) -> bool:
    return world.state[0].left == 0


@jitable
def score(world: World, episode_return: float) -> float:
    return 1.0 if is_clear(world) else 0.0


def is_valid(world: World) -> bool:
    player = world.state[0]
    cells = np.append(world.ghosts["cell"], [player.cell, player.nearest])
    headings = np.append(world.ghosts["heading"], player.heading)
    return bool(((cells >= 0) & (cells < len(world.pellets))).all() and ((headings >= 0) & (headings < 4)).all())
