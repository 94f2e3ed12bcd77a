"""Snake's plain sight: the cells within two of its head, and the food's bearing. Nothing is searched.

A cell is empty, wall, or body that was laid down in one of four directions. The tail's counts as empty, since it
moves on. A move's value is the sum of three tables:

    ring   the five cells beside and before the head, and the move
    patch  the cell that the move enters, the two beside that and the three beyond
    food   the food's bearing, or that it is in that cell; among rocks, also whether the snake has long gone hungry

The last two are seen as if facing the way of the move, so what is learned of one move holds for all three.
"""

from qarcade.arrays import Array
from qarcade.games.sights import ActionSight
from qarcade.games.snake.rules import (
    ACTIONS,
    BODY,
    DOWN,
    RIGHT,
    WALL,
    World,
    distance_to_food,
    food_bearing,
    head,
    turned,
)
from qarcade.jit import jitable, unsigned

# What is seen in a cell, after EMPTY and WALL: body, by the way that the head was going when it came there.
BODY_AHEAD, BODY_RIGHT, BODY_BACK, BODY_LEFT = range(BODY, BODY + 4)
KINDS = 6
BEARINGS = 9
NEXT_CELL = 4  # in place of the bearing that is level and in line, which food never has
HUNGRY = 300  # steps with no food

# Cells ahead of the head, and to its right.
RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1))
PATCH = ((1, -1), (1, 0), (1, 1), (2, -1), (2, 0), (2, 1))

RING_TABLE, PATCH_TABLE, FOOD_TABLE = range(3)
TABLE_ROWS = (KINDS ** len(RING) * len(ACTIONS), KINDS ** len(PATCH), 2 * BEARINGS)


@jitable
def observe(world: World, action: int, rows: Array) -> None:
    heading = world.state[0].heading
    way = turned(heading, action)
    rows[RING_TABLE] = numbered(world, heading, RING) * len(ACTIONS) + action
    rows[PATCH_TABLE] = numbered(world, way, PATCH)
    rows[FOOD_TABLE] = food_seen(world, way)
    if feels_hunger(world):
        rows[FOOD_TABLE] += BEARINGS


@jitable
def food_seen(world: World, facing: int) -> int:
    row, column = cell_at(world, facing, 1, 0)
    if distance_to_food(world, row, column) == 0:
        return NEXT_CELL
    return food_bearing(world, facing)


@jitable
def feels_hunger(world: World) -> bool:
    """Without this a bot circles for ever rather than risk food by a rock. In an open garden it does better without."""
    has_rocks = world.cells < world.size**2
    return has_rocks and world.state[0].hunger > HUNGRY


@jitable
def numbered(world: World, facing: int, cells: tuple[tuple[int, int], ...]) -> int:
    """One number for all that is seen in those cells, with a digit for each."""
    number = 0
    for ahead, aside in cells:
        number = number * KINDS + seen_at(world, facing, ahead, aside)
    return number


@jitable
def seen_at(world: World, facing: int, ahead: int, aside: int) -> int:
    row, column = cell_at(world, facing, ahead, aside)
    if not is_in_picture(world, row, column):
        return WALL
    mark = int(world.marks[unsigned(row), unsigned(column)])
    if mark < BODY:
        return mark
    return BODY + (mark - BODY - facing) % 4


@jitable
def is_in_picture(world: World, row: int, column: int) -> bool:
    """On the board or its border."""
    side = len(world.marks)
    return 0 <= row < side and 0 <= column < side


@jitable
def cell_at(world: World, facing: int, ahead: int, aside: int) -> tuple[int, int]:
    row, column = head(world)
    row += ahead * DOWN[facing] + aside * RIGHT[facing]
    column += ahead * RIGHT[facing] - aside * DOWN[facing]
    return row, column


def seen_cells(world: World) -> dict[tuple[int, int], int]:
    """By row and column, the marks that go into an observation. What lies beyond the border is left out."""
    heading = world.state[0].heading
    cells = [cell_at(world, heading, *place) for place in RING]
    for action in range(len(ACTIONS)):
        cells += [cell_at(world, turned(heading, action), *place) for place in PATCH]
    return {cell: int(world.marks[cell]) for cell in cells if is_in_picture(world, *cell)}


SIGHT = ActionSight(
    about="the cells within two of its head, and the food's bearing",
    observe=observe,
    tables=lambda rules: TABLE_ROWS,
)
