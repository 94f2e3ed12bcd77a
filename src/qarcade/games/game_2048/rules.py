"""The rules of 2048. Cells are numbered in reading order, and each holds a rank: 0 if empty, else the tile 2**rank."""

from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from qarcade.arrays import Array, record
from qarcade.games.game import Outcome
from qarcade.games.game_2048.lines import EMPTY, SIDE, Line, placed, rank_at, slide
from qarcade.jit import jitable
from qarcade.randomness import randint, random_bits, uniform

ACTIONS = ("up", "right", "down", "left")
CELLS = SIDE * SIDE
TWO = 1
FOUR = 2
GOAL_RANK = 11
HIGHEST_RANK = 17  # 131,072: a larger tile would take more cells to build than there are
STARTING_TILES = 2
SWEPT_TILES = 6  # by one rescue
MAX_STEPS = 1_000_000  # more than any game can last

# By action, the cells of the four lines that it slides. Each line begins at the wall that its tiles move toward.
_ROWS = np.arange(CELLS, dtype=np.uint8).reshape(SIDE, SIDE)
LINES = np.array([_ROWS.T, _ROWS[:, ::-1], _ROWS.T[:, ::-1], _ROWS])


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    fours: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.1  # the share of new tiles that are a 4, and not a 2
    new_tiles: Annotated[int, msgspec.Meta(ge=1, le=3)] = 1  # after each move
    rescues: Annotated[int, msgspec.Meta(ge=0, le=9)] = 0  # how often a stuck board loses its smallest tiles


class World(NamedTuple):
    state: Array
    ranks: Array  # by cell
    fours: float
    new_tiles: int
    rescues: int


def new_world(rules: Rules, human: bool) -> World:
    state = record(score=int, rescues_left=int)
    return World(state, np.zeros(CELLS, np.int64), float(rules.fours), rules.new_tiles, rules.rescues)


@jitable
def reset(world: World, key: int) -> None:
    world.state[0].score = 0
    world.state[0].rescues_left = world.rescues
    for cell in range(CELLS):
        world.ranks[cell] = EMPTY
    add_tiles(world, STARTING_TILES, key)


@jitable
def step(world: World, action: int, key: int) -> Outcome:
    if not is_legal(world, action):
        return 0.0, False, True  # only a bot whose values have diverged asks for this, and it would ask for ever
    points = slide_board(world.ranks, action)
    world.state[0].score += points
    add_tiles(world, world.new_tiles, key)
    stuck = is_stuck(world)
    if stuck and world.state[0].rescues_left > 0:
        rescue(world)
        stuck = False
    return float(points), stuck, False


@jitable
def read_line(ranks: Array, action: int, index: int) -> Line:
    line = 0
    for place in range(SIDE):
        line += placed(int(ranks[LINES[action, index, place]]), place)
    return line


@jitable
def slide_board(ranks: Array, action: int) -> int:
    """Gives the points of the merges."""
    total = 0
    for index in range(SIDE):
        line, points = slide(read_line(ranks, action, index))
        for place in range(SIDE):
            ranks[LINES[action, index, place]] = rank_at(line, place)
        total += points
    return total


@jitable
def is_legal(world: World, action: int) -> bool:
    """Whether any tile has a gap or its twin next to it, on the side that it would slide to."""
    can_move = False
    for index in range(SIDE):
        for place in range(1, SIDE):
            tile = world.ranks[LINES[action, index, place]]
            ahead = world.ranks[LINES[action, index, place - 1]]
            can_move |= (tile != EMPTY) & ((ahead == EMPTY) | (ahead == tile))
    return bool(can_move)


@jitable
def is_stuck(world: World) -> bool:
    for action in range(len(ACTIONS)):  # noqa: SIM110 (numba cannot compile a generator)
        if is_legal(world, action):
            return False
    return True


@jitable
def add_tiles(world: World, count: int, key: int) -> None:
    for index in range(count):
        add_tile(world, random_bits(key, index))


@jitable
def add_tile(world: World, key: int) -> None:
    """In one of the empty cells, each as likely; if there is one."""
    gaps = 0
    for cell in range(CELLS):
        if world.ranks[cell] == EMPTY:
            gaps += 1
    if gaps == 0:
        return
    to_pass = randint(key, 0, gaps)
    # The loop runs to its end, since the processor could not foresee where it would stop.
    chosen = 0
    for cell in range(CELLS):
        if world.ranks[cell] == EMPTY:
            to_pass -= 1
        if to_pass >= 0:
            chosen += 1
    world.ranks[chosen] = FOUR if uniform(key, 1) < world.fours else TWO


@jitable
def rescue(world: World) -> None:
    """Sweep the smallest tiles off a full board."""
    world.state[0].rescues_left -= 1
    swept = 0
    for rank in range(TWO, HIGHEST_RANK + 1):
        for cell in range(CELLS):
            if world.ranks[cell] == rank and swept < SWEPT_TILES:
                world.ranks[cell] = EMPTY
                swept += 1


@jitable
def highest_rank(world: World) -> int:
    highest = EMPTY
    for cell in range(CELLS):
        highest = max(highest, int(world.ranks[cell]))
    return highest


@jitable
def has_goal_tile(world: World) -> bool:
    return highest_rank(world) >= GOAL_RANK


@jitable
def score(world: World, episode_return: float) -> float:
    return float(world.state[0].score)


def is_valid(world: World) -> bool:
    ranks_fit = world.ranks.min() >= EMPTY and world.ranks.max() <= HIGHEST_RANK
    return bool(ranks_fit and 0 <= world.state[0].rescues_left <= world.rescues and not is_stuck(world))
