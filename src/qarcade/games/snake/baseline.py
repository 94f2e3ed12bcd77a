"""Snake's baseline rule, on what plain sight shows.

On meeting its own body it turns the way that the body came from, since that side leads to the tail. It keeps walls
on its right, so that they too have a way to turn. Otherwise it makes for the food.
"""

from qarcade.games.snake.plain_sight import BODY_BACK, BODY_LEFT, BODY_RIGHT, seen_at
from qarcade.games.snake.rules import ACTIONS, EMPTY, STRAIGHT, TURN_LEFT, TURN_RIGHT, WALL, World, food_bearing, turned
from qarcade.jit import jitable

# Each outweighs all that follow it.
CRASH_COST = 1000
AWAY_FROM_TAIL_COST = 100
WALL_ON_LEFT_COST = 50
INTO_CORNER_COST = 30
AWAY_FROM_FOOD_COST = 2
TURN_COST = 1
FIRST_BEARING_AHEAD = 6


@jitable
def baseline(world: World) -> int:
    best = STRAIGHT
    for action in range(len(ACTIONS)):
        if cost_of(world, action) < cost_of(world, best):
            best = action
    return best


@jitable
def cost_of(world: World, action: int) -> int:
    heading = world.state[0].heading
    way = turned(heading, action)
    in_front = seen_at(world, heading, 1, -1), seen_at(world, heading, 1, 0), seen_at(world, heading, 1, 1)
    cost = 0
    if seen_at(world, way, 1, 0) != EMPTY:
        cost += CRASH_COST
    if BODY_RIGHT in in_front and action != TURN_LEFT:
        cost += AWAY_FROM_TAIL_COST
    if BODY_LEFT in in_front and action != TURN_RIGHT:
        cost += AWAY_FROM_TAIL_COST
    if seen_at(world, way, 1, -1) == WALL:
        cost += WALL_ON_LEFT_COST
    if action != STRAIGHT and in_front[action] == BODY_BACK:
        cost += INTO_CORNER_COST
    if food_bearing(world, way) < FIRST_BEARING_AHEAD:
        cost += AWAY_FROM_FOOD_COST
    if action != STRAIGHT:
        cost += TURN_COST
    return cost
