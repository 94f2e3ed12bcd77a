"""Crossing: hop over eight lanes of traffic. Lengths are in lane widths, and row 0 is the near kerb."""

import math
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from qarcade.rules import CUT, GOING, LOST, WON, Array, chance, constant, draw, record, rule

ACTIONS = ("wait", "forward", "back")
LANES = 8
TICKS_A_SECOND, HOP_TICKS, LAST_TICK = 30, 5, 1800
SLOT, CAR, LORRY, HALF_WIDTH = 4.5, 1.5, 2.75, 0.3  # a lane is a row of slots, with one vehicle at most
SPEEDS = (2.4, 3.6, 2.9, 4.6, 4.1, 2.6, 5.2, 3.2)  # a second
CAP = LAST_TICK
# The hops until traffic arrives or, if it is there, whether it is gone after one: for the lane behind,
# this one and two ahead. Then the row.
FURTHEST_HOPS = 7
SIGHT = (*[FURTHEST_HOPS + 2] * 4, LANES + 1)
STATES = int(np.prod(SIGHT))
ACROSS, DEATH, LANE, DAWDLING = 1.0, -3.0, 0.1, -0.02


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    traffic: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.5  # the share of slots with a vehicle
    speed: Annotated[float, msgspec.Meta(ge=0.25, le=3)] = 1.0


class World(NamedTuple):
    now: Array
    speeds: Array  # by row, a tick
    traffic: float
    ticks: int  # in one step: a person may start a hop on any tick, and a bot decides once a hop


def build(rules: Rules, human: bool) -> World:
    speeds = constant(np.array([0, *SPEEDS]) * rules.speed / TICKS_A_SECOND)
    now = record(course=int, tick=int, row=int, came_from=int, landing=int)
    return World(now, speeds, float(rules.traffic), 1 if human else HOP_TICKS)


def pace(rules: Rules, human: bool) -> float:
    return TICKS_A_SECOND / (1 if human else HOP_TICKS)


@rule
def vehicle(world: World, row: int, slot: int) -> tuple[float, float]:
    """Where a slot's vehicle begins, along its lane, and its length: 0 if the slot is empty."""
    luck = draw(draw(world.now[0].course, row), slot)
    if chance(luck, 0) >= world.traffic:
        return 0.0, 0.0
    length = LORRY if chance(luck, 1) < 0.25 else CAR
    return slot * SLOT + chance(luck, 2) * (SLOT - length - 0.25), length


@rule
def crossing_point(world: World, row: int, tick: float) -> float:
    """The point of a lane that is at the crossing. It starts far enough along for slots to be seen behind."""
    return (10 + chance(world.now[0].course, LANES + row)) * SLOT + world.speeds[row] * tick


@rule
def clear_ticks(world: World, row: int, tick: int, most: int) -> int:
    """For how many ticks after `tick`, up to `most`, nothing is at the crossing."""
    if not 1 <= row <= LANES:
        return most
    here = crossing_point(world, row, tick + 1.0)
    furthest = here + HALF_WIDTH + world.speeds[row] * most
    for slot in range(int((here - HALF_WIDTH) / SLOT), int(furthest / SLOT) + 1):
        front, length = vehicle(world, row, slot)
        if length and front + length > here - HALF_WIDTH:
            return max(0, min(math.ceil((front - here - HALF_WIDTH) / world.speeds[row]), most))
    return most


@rule
def observe(world: World) -> int:
    now, state = world.now[0], 0
    for row in range(now.row - 1, now.row + 3):
        hops = clear_ticks(world, row, now.tick, FURTHEST_HOPS * HOP_TICKS) // HOP_TICKS
        stays = hops == 0 and clear_ticks(world, row, now.tick + HOP_TICKS, HOP_TICKS) < HOP_TICKS
        state = state * SIGHT[0] + (0 if stays else hops + 1)
    return int(state * SIGHT[4] + min(now.row, LANES))


@rule
def reset(world: World, luck: int) -> int:
    now = world.now[0]
    now.course, now.tick, now.row, now.came_from, now.landing = luck, 0, 0, 0, 0
    return observe(world)


@rule
def step(world: World, state: int, action: int, luck: int) -> tuple[int, float, int]:
    now = world.now[0]
    was = now.row
    to = max(0, was + (0 if action == 0 else 3 - 2 * action))
    if to != was and now.tick >= now.landing:
        now.came_from, now.row, now.landing = was, to, now.tick + HOP_TICKS
    clear = clear_ticks(world, now.row, now.tick, world.ticks)
    now.tick += min(clear + 1, world.ticks)
    if clear < world.ticks:
        return state, DEATH, LOST
    if now.row > LANES:
        return state, ACROSS, WON
    reward = LANE * (now.row - was) + DAWDLING * world.ticks / HOP_TICKS
    return observe(world), reward, CUT if now.tick >= LAST_TICK else GOING


@rule
def score(world: World, total_reward: float) -> float:
    return 1.0 if world.now[0].row > LANES else 0.0


def is_sound(world: World) -> bool:
    return bool(0 <= world.now[0].tick <= LAST_TICK + HOP_TICKS and 0 <= world.now[0].row <= LANES + 1)
