"""The baseline rule of Blocks: no learning, only fixed weights on the counts that plain sight shows."""

import math

from qarcade.games.blocks.pieces import ACTIONS
from qarcade.games.blocks.rules import FALLING, World, is_legal
from qarcade.games.blocks.sights import count
from qarcade.games.blocks.well import TOPPED_OUT, drop, landing_row
from qarcade.jit import jitable

ACTION_COUNT = len(ACTIONS)
LAST_RESORT = 1e9


@jitable
def cost_of(world: World, action: int) -> float:
    """The terms are those of Pierre Dellacherie's player, and the rows with holes."""
    piece = world.pieces[FALLING]
    lines = drop(world.columns, piece, action, world.after)
    if lines == TOPPED_OUT:
        return LAST_RESORT
    after = count(world.after)
    roughness = 1.5 * after.row_gaps + 3 * after.roofs + 0.8 * after.pit_depths
    return landing_row(world.columns, piece, action) - lines + roughness + after.holes + 2 * after.rows_with_holes


@jitable
def baseline(world: World) -> int:
    best_action = 0
    lowest_cost = math.inf
    for action in range(ACTION_COUNT):
        if is_legal(world, action):
            cost = cost_of(world, action)
            if cost < lowest_cost:
                best_action = action
                lowest_cost = cost
    return best_action
