"""Snake: eat, grow, and keep clear of the walls and yourself."""

from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from qarcade.errors import InputError
from qarcade.rules import CUT, GOING, LOST, WON, Array, constant, draw, record, roll, rule

ACTIONS = ("left", "straight", "right")
BLOCKED, CUT_OFF, FREE = range(3)
# For each move: blocked, cut off from the tail, or free. Then the food's bearing; whether the food is
# joined to the tail; and whether the snake has gone hungry for long.
SIGHT = (3, 3, 3, 3, 3, 2, 2)
STATES = int(np.prod(SIGHT))
CAP = 10_000_000
STARVED = 800
DOWN, RIGHT = (-1, 0, 1, 0), (0, 1, 0, -1)  # by heading, clockwise from up
FOOD, DEATH, NEARER = 1.0, -100.0, 0.1


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    size: Annotated[int, msgspec.Meta(ge=6, le=40)] = 20
    speed: Annotated[float, msgspec.Meta(ge=1, le=30)] = 9.0
    rocks: tuple[tuple[int, int], ...] = ()

    def __post_init__(self) -> None:
        for row, column in self.rocks:
            on_snake = row == self.size // 2 and 1 <= column <= 4
            if on_snake or not (0 <= row < self.size and 0 <= column < self.size):
                raise InputError(f"The rock at {row},{column} is off the board or on the snake's start")
        if len(self.rocks) > self.size**2 // 2:
            raise InputError("Rocks may cover half of the board at most")


class World(NamedTuple):
    """Rows and columns count from 1 here: a border of wall lies around the board."""

    now: Array
    body: Array  # a ring of (row, column), from `tail` to the head
    free: Array  # for each row, a bit for each empty column
    reach: Array  # likewise, the empty cells that are joined to the tail
    board: Array  # likewise, the cells without wall or rock
    size: int
    cells: int
    starves: bool


def build(rules: Rules, human: bool) -> World:
    board = np.zeros(rules.size + 2, np.int64)
    board[1:-1] = (1 << rules.size) - 1 << 1
    for row, column in rules.rocks:
        board[row + 1] &= ~(2 << column)
    now = record(course=int, tail=int, length=int, heading=int, food_row=int, food_column=int, hunger=int)
    cells = rules.size**2 - len(set(rules.rocks))
    body = np.ones((cells, 2), np.int64)
    return World(now, body, board.copy(), board.copy(), constant(board), rules.size, cells, not human)


def pace(rules: Rules, human: bool) -> float:
    return rules.speed


@rule
def segment(world: World, index: int) -> tuple[int, int]:
    """The cell of the body that is `index` from the tail."""
    place = (world.now[0].tail + index) % world.cells
    return world.body[place, 0], world.body[place, 1]


@rule
def grow(world: World, row: int, column: int) -> None:
    now = world.now[0]
    place = (now.tail + now.length) % world.cells
    world.body[place, 0], world.body[place, 1] = row, column
    world.free[row] &= ~(1 << column)
    now.length += 1


@rule
def place_food(world: World) -> None:
    now = world.now[0]
    luck, attempt = draw(now.course, now.length), 0
    while True:
        now.food_row = 1 + roll(luck, 2 * attempt, world.size)
        now.food_column = 1 + roll(luck, 2 * attempt + 1, world.size)
        if world.free[now.food_row] >> now.food_column & 1:
            return
        attempt += 1


@rule
def spread(seeds: int, room: int) -> int:
    """All the bits of `room` that a run of bits joins to `seeds`."""
    up, down, up_room, down_room = seeds, seeds, room, room
    for shift in (1, 2, 4, 8, 16, 32):
        up, up_room = up | (up_room & up << shift), up_room & up_room << shift
        down, down_room = down | (down_room & down >> shift), down_room & down_room >> shift
    return up | down


@rule
def flood_from_tail(world: World) -> None:
    reach, free = world.reach, world.free
    tail_row, tail_column = segment(world, 0)
    for row in range(len(reach)):
        reach[row] = 0
    reach[tail_row] = spread(1 << tail_column, free[tail_row] | 1 << tail_column)
    way, grew = 1, True
    while grew:
        grew = False
        for index in range(world.size):
            row = 1 + index if way > 0 else world.size - index
            seeds = (reach[row - 1] | reach[row + 1]) & free[row] & ~reach[row]
            if seeds:
                reach[row] |= spread(seeds, free[row])
                grew = True
        way = -way


@rule
def observe(world: World) -> int:
    now = world.now[0]
    flood_from_tail(world)
    row, column = segment(world, now.length - 1)
    state = 0
    for turn in range(3):
        way = (now.heading + turn + 3) % 4
        to_row, to_column = row + DOWN[way], column + RIGHT[way]
        empty, joined = world.free[to_row] >> to_column & 1, world.reach[to_row] >> to_column & 1
        state = state * 3 + (FREE if joined else CUT_OFF if empty else BLOCKED)
    down, right = now.food_row - row, now.food_column - column
    ahead = down * DOWN[now.heading] + right * RIGHT[now.heading]
    aside = right * -DOWN[now.heading] + down * RIGHT[now.heading]
    state = (state * 3 + np.sign(ahead) + 1) * 3 + np.sign(aside) + 1
    state = state * 2 + (world.reach[now.food_row] >> now.food_column & 1)
    return int(state * 2 + (now.hunger > now.length + 2 * world.size))


@rule
def reset(world: World, luck: int) -> int:
    now = world.now[0]
    now.course, now.tail, now.length, now.heading, now.hunger = luck, 0, 0, 1, 0
    for row in range(len(world.free)):
        world.free[row] = world.board[row]
    for column in range(2, 5):
        grow(world, world.size // 2 + 1, column)
    place_food(world)
    return observe(world)


@rule
def step(world: World, state: int, action: int, luck: int) -> tuple[int, float, int]:
    now = world.now[0]
    now.heading = (now.heading + action + 3) % 4
    row, column = segment(world, now.length - 1)
    was = abs(now.food_row - row) + abs(now.food_column - column)
    row, column = row + DOWN[now.heading], column + RIGHT[now.heading]
    distance = abs(now.food_row - row) + abs(now.food_column - column)
    tail_row, tail_column = segment(world, 0)
    if not (world.free[row] >> column & 1 or (row == tail_row and column == tail_column)):
        return state, DEATH, LOST
    if distance > 0:
        world.free[tail_row] |= 1 << tail_column
        now.tail, now.length = (now.tail + 1) % world.cells, now.length - 1
    grow(world, row, column)
    if now.length == world.cells:
        return state, FOOD, WON
    if distance == 0:
        place_food(world)
    now.hunger = now.hunger + 1 if distance else 0
    reward = FOOD if distance == 0 else NEARER * (was - distance)
    return observe(world), reward, CUT if world.starves and now.hunger >= STARVED else GOING


@rule
def score(world: World, total_reward: float) -> float:
    return world.now[0].length - 3.0


def is_sound(world: World) -> bool:
    now = world.now[0]
    places = np.append(world.body, [now.food_row or 1, now.food_column or 1])
    if not (((places >= 1) & (places <= world.size)).all() and 0 <= now.length <= world.cells):
        return False
    free = world.board.copy()
    for index in range(now.length):
        row, column = segment(world, index)
        free[row] ^= 1 << column
    return 0 <= now.heading < 4 and np.array_equal(free, world.free) and not (free & ~world.board).any()
