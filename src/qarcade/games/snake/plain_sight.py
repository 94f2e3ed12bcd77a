"""Snake's plain sight: the cells within two of its head, and the food's bearing. Nothing is searched.

A cell is empty, wall, or body that was laid down in one of four directions. The tail's counts as empty, since it
moves on. A move's value is the sum of three tables:

    ring   the five cells beside and before the head, and the move
    patch  the cell that the move enters, the two beside that and the three beyond
    food   the food's bearing

The last two are seen as if facing the way of the move, so what is learned of one move holds for all three.
"""

from qarcade.arrays import Array
from qarcade.games.sights import ActionSight
from qarcade.games.snake.rules import ACTIONS, BODY, DOWN, RIGHT, WALL, World, food_bearing, head, turned
from qarcade.jit import jitable, unsigned

# What is seen in a cell, after EMPTY and WALL: body, by the way that the head was going when it came there.
BODY_AHEAD, BODY_RIGHT, BODY_BACK, BODY_LEFT = range(BODY, BODY + 4)
KINDS = 6
BEARINGS = 9

# Cells ahead of the head, and to its right.
RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1))
PATCH = ((1, -1), (1, 0), (1, 1), (2, -1), (2, 0), (2, 1))

RING_TABLE, PATCH_TABLE, FOOD_TABLE = range(3)
TABLE_ROWS = (KINDS ** len(RING) * len(ACTIONS), KINDS ** len(PATCH), BEARINGS)


@jitable
def observe(world: World, action: int, rows: Array) -> None:
    heading = world.state[0].heading
    way = turned(heading, action)
    rows[RING_TABLE] = numbered(world, heading, RING) * len(ACTIONS) + action
    rows[PATCH_TABLE] = numbered(world, way, PATCH)
    rows[FOOD_TABLE] = food_bearing(world, way)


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
