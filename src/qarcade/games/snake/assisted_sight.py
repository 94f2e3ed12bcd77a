"""Snake's assisted sight, in which a flood fill from the tail does much of the playing.

For each move it sees blocked, cut off from the tail, or free. Then the food's bearing, whether the food is joined
to the tail, and whether the snake has gone hungry for long.
"""

import math

from qarcade.games.sights import TableSight
from qarcade.games.snake.bit_rows import flood, has_bit
from qarcade.games.snake.rules import ACTIONS, DOWN, RIGHT, World, food_bearing, head, segment, turned
from qarcade.jit import jitable

BLOCKED, CUT_OFF, FREE = range(3)
OBSERVATION_SHAPE = (3, 3, 3, 9, 2, 2)


@jitable
def observe(world: World) -> int:
    snake = world.state[0]
    tail_row, tail_column = segment(world, 0)
    flood(world.reach, world.free, tail_row, tail_column)
    food_is_joined = has_bit(world.reach, snake.food_row, snake.food_column)
    is_hungry = snake.hunger > snake.length + 2 * world.size

    state = 0
    for action in range(len(ACTIONS)):
        state = state * 3 + seen_by_moving(world, turned(snake.heading, action))
    state = state * 9 + food_bearing(world, snake.heading)
    state = state * 2 + int(food_is_joined)
    return state * 2 + int(is_hungry)


@jitable
def seen_by_moving(world: World, heading: int) -> int:
    row, column = head(world)
    row += DOWN[heading]
    column += RIGHT[heading]
    if has_bit(world.reach, row, column):
        return FREE
    if has_bit(world.free, row, column):
        return CUT_OFF
    return BLOCKED


SIGHT = TableSight(
    name="assisted",
    about="a flood fill tells it which moves keep a way to its tail",
    observe=observe,
    states=math.prod(OBSERVATION_SHAPE),
)
