"""Piles, a game small enough to reimplement, whose legal actions change from step to step.

Actions   add to the left or the right pile, unless it is full; or sell one from each, unless either is empty
Chance    after a move, one of the piles may grow
Rewards   a sale pays the size of the left pile, and adding costs 0.25
Endings   terminated once the piles hold 7 between them
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

import qarcade as qa
from qarcade.games.arcade import ArcadeLevel

LEFT, RIGHT, SELL = range(3)
FULL = 4
SIZES = FULL + 1


class World(NamedTuple):
    piles: np.ndarray


@qa.jitable
def reset(world, key):
    world.piles[LEFT] = qa.randint(key, 0, 3)
    world.piles[RIGHT] = qa.randint(key, 1, 3)


@qa.jitable
def is_legal(world, action):
    if action == SELL:
        return world.piles[LEFT] > 0 and world.piles[RIGHT] > 0
    return world.piles[action] < FULL


@qa.jitable
def moved(world, action):
    """The two piles after a move, and its reward."""
    left = world.piles[LEFT]
    right = world.piles[RIGHT]
    if action == LEFT:
        return left + 1, right, -0.25
    if action == RIGHT:
        return left, right + 1, -0.25
    return left - 1, right - 1, float(left)


@qa.jitable
def step(world, action, key):
    world.piles[LEFT], world.piles[RIGHT], reward = moved(world, action)
    growing = qa.randint(key, 0, 3)
    if growing != SELL and world.piles[growing] < FULL:
        world.piles[growing] += 1
    return reward, world.piles[LEFT] + world.piles[RIGHT] >= 7, False


@qa.jitable
def see_both(world):
    return world.piles[LEFT] * SIZES + world.piles[RIGHT]


@qa.jitable
def see_each(world, rows):
    rows[0] = world.piles[LEFT]
    rows[1] = world.piles[RIGHT]


@qa.jitable
def see_after(world, action, rows):
    """Both piles share the first table, so equal piles read one weight twice."""
    left, right, reward = moved(world, action)
    rows[0] = left
    rows[1] = right
    rows[2] = left * SIZES + right
    return reward


PILES = qa.Game(
    name="piles",
    actions=("left", "right", "sell"),
    new_world=lambda rules, human: World(np.zeros(2, np.int64)),
    reset=reset,
    step=step,
    is_legal=is_legal,
    sights=(
        qa.TableSight(name="table", observe=see_both, states=SIZES**2),
        qa.SumSight(name="sum", observe=see_each, tables=lambda rules: [SIZES, SIZES]),
        qa.AfterstateSight(name="after", observe=see_after, tables=lambda rules: [SIZES, SIZES**2], reads=(0, 0, 1)),
    ),
    max_steps=12,
    is_valid=lambda world: bool(((world.piles >= 0) & (world.piles <= FULL)).all()),
)


def level_of(game, **changes):
    """In plain Python unless asked, since compiling takes seconds."""
    game = replace(game, **{"compiled": False, **changes})
    return ArcadeLevel(name=game.name, declared=game, rules=game.rules())
