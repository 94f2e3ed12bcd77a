"""Crossing: hop over eight lanes of traffic. Lengths are in lane widths, and row 0 is the near kerb.

Actions      wait, forward or back; a bot decides once a hop
Observation  the hops until traffic arrives in the lane behind, this one and two ahead; and the row
Rewards      1 for getting across, -3 for being hit, ±0.1 a lane, and -0.02 for each hop's time
Endings      terminated across the road or under a vehicle; truncated after a minute
Score        1 for getting across
"""

import math
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from qarcade.arrays import Array, constant, record
from qarcade.games.game import Game, Match, Outcome
from qarcade.games.sights import TableSight
from qarcade.jit import jitable
from qarcade.randomness import random_bits, uniform

ACTIONS = ("wait", "forward", "back")
WAIT, FORWARD, BACK = range(3)
ROWS_MOVED = (0, 1, -1)  # by action
LANES = 8
SPEEDS = (2.4, 3.6, 2.9, 4.6, 4.1, 2.6, 5.2, 3.2)  # a second
TICKS_A_SECOND = 30
HOP_TICKS = 5
LAST_TICK = 1800
SLOT = 4.5  # a lane is a row of slots of this length, each with one vehicle at most
CAR = 1.5
LORRY = 2.75
LORRY_SHARE = 0.25
LEAST_GAP = 0.25
HALF_WIDTH = 0.3  # of the player
ACROSS_REWARD = 1.0
DEATH_REWARD = -3.0
LANE_REWARD = 0.1
TIME_REWARD = -0.02

# A lane is seen as STAYS_BLOCKED, or as one more than the hops for which it is clear.
STAYS_BLOCKED = 0
FURTHEST_HOPS = 7
CLEAR_FOR_A_HOP = 2
STAYS_CLEAR = FURTHEST_HOPS + 1
LANE_BINS = STAYS_CLEAR + 1
OBSERVATION_SHAPE = (LANE_BINS, LANE_BINS, LANE_BINS, LANE_BINS, LANES + 1)


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    traffic: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.5  # the share of slots with a vehicle
    speed: Annotated[float, msgspec.Meta(ge=0.25, le=3)] = 1.0


class World(NamedTuple):
    state: Array
    speeds: Array  # by row, a tick
    traffic: float
    ticks: int  # in one step


def new_world(rules: Rules, human: bool) -> World:
    speeds = constant(np.array([0, *SPEEDS]) * rules.speed / TICKS_A_SECOND)
    state = record(course=int, tick=int, row=int, came_from=int, landing=int)
    return World(state, speeds, float(rules.traffic), 1 if human else HOP_TICKS)


def pace(rules: Rules, human: bool) -> float:
    return TICKS_A_SECOND if human else TICKS_A_SECOND / HOP_TICKS


@jitable
def reset(world: World, key: int) -> None:
    player = world.state[0]
    player.course = key
    player.tick = 0
    player.row = 0
    player.came_from = 0
    player.landing = 0


@jitable
def step(world: World, action: int, key: int) -> Outcome:
    player = world.state[0]
    # Hop, unless it is still in the air.
    old_row = player.row
    new_row = max(0, old_row + ROWS_MOVED[action])
    if new_row != old_row and player.tick >= player.landing:
        player.came_from = old_row
        player.row = new_row
        player.landing = player.tick + HOP_TICKS
    # Let the traffic move, until the step is over or a vehicle arrives.
    clear = clear_ticks(world, player.row, player.tick, world.ticks)
    player.tick += min(clear + 1, world.ticks)
    if clear < world.ticks:
        return DEATH_REWARD, True, False
    if succeeded(world):
        return ACROSS_REWARD, True, False
    reward = LANE_REWARD * (player.row - old_row) + TIME_REWARD * world.ticks / HOP_TICKS
    return reward, False, player.tick >= LAST_TICK


@jitable
def vehicle(world: World, row: int, slot: int) -> tuple[float, float]:
    """Where a slot's vehicle begins, along its lane, and its length: 0 if the slot is empty."""
    key = random_bits(random_bits(world.state[0].course, row), slot)
    if uniform(key, 0) >= world.traffic:
        return 0.0, 0.0
    length = LORRY if uniform(key, 1) < LORRY_SHARE else CAR
    return slot * SLOT + uniform(key, 2) * (SLOT - length - LEAST_GAP), length


@jitable
def crossing_point(world: World, row: int, tick: float) -> float:
    """The point of a lane that is at the crossing. It starts far enough along for slots to be seen behind."""
    first_point = (10 + uniform(world.state[0].course, LANES + row)) * SLOT
    return first_point + world.speeds[row] * tick


@jitable
def clear_ticks(world: World, row: int, tick: int, most: int) -> int:
    """For how many ticks after `tick`, up to `most`, nothing is at the crossing."""
    if not 1 <= row <= LANES:
        return most
    here = crossing_point(world, row, tick + 1.0)
    furthest = here + HALF_WIDTH + world.speeds[row] * most
    for slot in range(int((here - HALF_WIDTH) / SLOT), int(furthest / SLOT) + 1):
        front, length = vehicle(world, row, slot)
        if length > 0 and front + length > here - HALF_WIDTH:
            ticks = math.ceil((front - here - HALF_WIDTH) / world.speeds[row])
            return max(0, min(ticks, most))
    return most


@jitable
def observe(world: World) -> int:
    player = world.state[0]
    state = 0
    for row in range(player.row - 1, player.row + 3):
        state = state * LANE_BINS + seen_in_lane(world, row)
    return state * (LANES + 1) + min(player.row, LANES)


@jitable
def seen_in_lane(world: World, row: int) -> int:
    tick = world.state[0].tick
    hops = clear_ticks(world, row, tick, FURTHEST_HOPS * HOP_TICKS) // HOP_TICKS
    if hops == 0 and clear_ticks(world, row, tick + HOP_TICKS, HOP_TICKS) < HOP_TICKS:
        return STAYS_BLOCKED
    return hops + 1


@jitable
def baseline(world: World) -> int:
    """Go forward if the lane after that will be clear too. Otherwise wait, for as long as this lane is clear."""
    row = world.state[0].row
    ahead = seen_in_lane(world, row + 1)
    has_way_on = seen_in_lane(world, row + 2) > CLEAR_FOR_A_HOP
    if ahead == STAYS_CLEAR or (ahead >= CLEAR_FOR_A_HOP and has_way_on):
        return FORWARD
    if seen_in_lane(world, row) >= CLEAR_FOR_A_HOP:
        return WAIT
    return FORWARD if ahead >= max(CLEAR_FOR_A_HOP, seen_in_lane(world, row - 1)) else BACK


@jitable
def succeeded(world: World) -> bool:
    return world.state[0].row > LANES


@jitable
def score(world: World, episode_return: float) -> float:
    return 1.0 if succeeded(world) else 0.0


def is_valid(world: World) -> bool:
    player = world.state[0]
    return bool(0 <= player.tick <= LAST_TICK + HOP_TICKS and 0 <= player.row <= LANES + 1)


GAME = Game(
    actions=ACTIONS,
    new_world=new_world,
    reset=reset,
    step=step,
    sights=(TableSight(observe=observe, states=math.prod(OBSERVATION_SHAPE)),),
    score=score,
    succeeded=succeeded,
    goal="get across",
    max_steps=LAST_TICK,
    rules=Rules,
    is_valid=is_valid,
    baseline=baseline,
    pace=pace,
    match=Match(wins=25, losses=3, unit="crossings"),
)
