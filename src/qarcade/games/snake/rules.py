"""Snake's rules."""

from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from qarcade.arrays import Array, constant, record
from qarcade.errors import InputError
from qarcade.games.game import Outcome
from qarcade.games.snake.bit_rows import clear_bit, has_bit, set_bit
from qarcade.jit import jitable
from qarcade.randomness import randint, random_bits

ACTIONS = ("left", "straight", "right")
TURN_LEFT, STRAIGHT, TURN_RIGHT = range(len(ACTIONS))
# By heading, clockwise from up.
DOWN = (-1, 0, 1, 0)
RIGHT = (0, 1, 0, -1)
# A cell's mark. The body's is BODY plus the heading with which the head came there.
# The tail's is EMPTY, since the tail will have moved on before the head can get there.
EMPTY, WALL, BODY = range(3)
FIRST_HEADING = 1
FIRST_LENGTH = 3
STARVED = 800  # steps with no food
FOOD_REWARD = 1.0
DEATH_REWARD = -100.0
NEARER_REWARD = 0.1


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    size: Annotated[int, msgspec.Meta(ge=6, le=40)] = 20
    speed: Annotated[float, msgspec.Meta(ge=1, le=30)] = 9.0
    rocks: tuple[tuple[int, int], ...] = ()

    def __post_init__(self) -> None:
        for row, column in self.rocks:
            on_board = 0 <= row < self.size and 0 <= column < self.size
            on_snake = row == self.size // 2 and 1 <= column <= FIRST_LENGTH + 1
            if on_snake or not on_board:
                raise InputError(f"The rock at {row},{column} is off the board or on the snake's start")
        if len(self.rocks) > self.size**2 // 2:
            raise InputError("Rocks may cover half of the board at most")


class World(NamedTuple):
    """Rows and columns count from 1 here: a border of wall lies around the board."""

    state: Array
    body: Array  # a ring of (row, column), from `tail` to the head
    free: Array  # bit rows: the empty cells
    reach: Array  # bit rows: room for the assisted sight's search
    board: Array  # bit rows: the cells with no wall or rock
    marks: Array  # by row and column: EMPTY, WALL or body
    size: int
    cells: int
    starves: bool  # a person may take their time


def new_world(rules: Rules, human: bool) -> World:
    board = np.zeros(rules.size + 2, np.int64)
    whole_row = ((1 << rules.size) - 1) << 1
    board[1:-1] = whole_row
    for row, column in rules.rocks:
        clear_bit(board, row + 1, column + 1)
    cells = rules.size**2 - len(set(rules.rocks))
    return World(
        state=record(course=int, tail=int, length=int, heading=int, food_row=int, food_column=int, hunger=int),
        body=np.ones((cells, 2), np.int64),
        free=board.copy(),
        reach=board.copy(),
        board=constant(board),
        marks=bare_marks(board),
        size=rules.size,
        cells=cells,
        starves=not human,
    )


def bare_marks(board: Array) -> Array:
    """With no snake."""
    columns = np.arange(len(board))
    is_floor = (board[:, None] >> columns) & 1
    return np.where(is_floor, EMPTY, WALL).astype(np.uint8)


def marks_of(world: World) -> Array:
    """`world.marks`, made afresh from the body."""
    marks = bare_marks(world.board)
    ways = list(zip(DOWN, RIGHT, strict=True))
    for index in range(1, world.state[0].length):
        down, right = np.subtract(segment(world, index), segment(world, index - 1))
        marks[segment(world, index)] = BODY + ways.index((down, right))
    return marks


@jitable
def reset(world: World, key: int) -> None:
    snake = world.state[0]
    snake.course = key
    snake.tail = 0
    snake.length = 0
    snake.heading = FIRST_HEADING
    snake.hunger = 0
    for row in range(len(world.free)):
        world.free[row] = world.board[row]
        for column in range(len(world.free)):
            world.marks[row, column] = EMPTY if has_bit(world.board, row, column) else WALL
    for column in range(2, 2 + FIRST_LENGTH):
        add_head(world, world.size // 2 + 1, column)
    world.marks[segment(world, 0)] = EMPTY
    place_food(world)


@jitable
def step(world: World, action: int, key: int) -> Outcome:
    snake = world.state[0]
    # Turn.
    snake.heading = turned(snake.heading, action)
    old_row, old_column = head(world)
    row = old_row + DOWN[snake.heading]
    column = old_column + RIGHT[snake.heading]
    # Collide. The tail's cell is safe, since the tail moves on.
    if not has_bit(world.free, row, column) and (row, column) != segment(world, 0):
        return DEATH_REWARD, True, False
    # Eat.
    if distance_to_food(world, row, column) == 0:
        add_head(world, row, column)
        snake.hunger = 0
        if fills_board(world):
            return FOOD_REWARD, True, False
        place_food(world)
        return FOOD_REWARD, False, False
    # Or just move.
    remove_tail(world)
    add_head(world, row, column)
    snake.hunger += 1
    nearer = distance_to_food(world, old_row, old_column) - distance_to_food(world, row, column)
    return NEARER_REWARD * nearer, False, world.starves and snake.hunger >= STARVED


@jitable
def turned(heading: int, action: int) -> int:
    return (heading + action + 3) % 4


@jitable
def segment(world: World, index: int) -> tuple[int, int]:
    """The cell of the body that is `index` from the tail."""
    place = (world.state[0].tail + index) % world.cells
    return world.body[place, 0], world.body[place, 1]


@jitable
def head(world: World) -> tuple[int, int]:
    return segment(world, world.state[0].length - 1)


@jitable
def add_head(world: World, row: int, column: int) -> None:
    snake = world.state[0]
    place = (snake.tail + snake.length) % world.cells
    world.body[place, 0] = row
    world.body[place, 1] = column
    clear_bit(world.free, row, column)
    world.marks[row, column] = BODY + snake.heading
    snake.length += 1


@jitable
def remove_tail(world: World) -> None:
    snake = world.state[0]
    row, column = segment(world, 0)
    set_bit(world.free, row, column)
    snake.tail = (snake.tail + 1) % world.cells
    snake.length -= 1
    world.marks[segment(world, 0)] = EMPTY


@jitable
def distance_to_food(world: World, row: int, column: int) -> int:
    snake = world.state[0]
    return abs(snake.food_row - row) + abs(snake.food_column - column)


@jitable
def food_bearing(world: World, facing: int) -> int:
    """One of nine: behind, level or ahead; and to the left, in line or to the right."""
    snake = world.state[0]
    row, column = head(world)
    down = snake.food_row - row
    right = snake.food_column - column
    ahead = down * DOWN[facing] + right * RIGHT[facing]
    aside = down * RIGHT[facing] - right * DOWN[facing]
    return (np.sign(ahead) + 1) * 3 + np.sign(aside) + 1


@jitable
def place_food(world: World) -> None:
    snake = world.state[0]
    key = random_bits(snake.course, snake.length)
    attempt = 0
    while True:
        snake.food_row = 1 + randint(key, 2 * attempt, world.size)
        snake.food_column = 1 + randint(key, 2 * attempt + 1, world.size)
        if has_bit(world.free, snake.food_row, snake.food_column):
            return
        attempt += 1


@jitable
def fills_board(world: World) -> bool:
    return world.state[0].length == world.cells


@jitable
def score(world: World, episode_return: float) -> float:
    return float(world.state[0].length - FIRST_LENGTH)


def is_valid(world: World) -> bool:
    snake = world.state[0]
    places = np.append(world.body, [snake.food_row, snake.food_column])
    on_board = ((places >= 1) & (places <= world.size)).all()
    if not (on_board and 0 < snake.length < world.cells and 0 <= snake.heading < 4):
        return False
    free = world.board.copy()
    for index in range(snake.length):
        row, column = segment(world, index)
        if not has_bit(free, row, column):
            return False
        clear_bit(free, row, column)
    cells = np.array([segment(world, index) for index in range(snake.length)])
    is_joined = (abs(np.diff(cells, axis=0)).sum(axis=1) == 1).all()
    return bool(is_joined) and np.array_equal(free, world.free)
