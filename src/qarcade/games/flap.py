"""Flap: keep a bird in the air, through gap after gap. Distances are pixels, and y points down."""

from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from qarcade.rules import ARRIVED, GOING, LOST, Array, record, roll, rule

ACTIONS = ("glide", "flap")
WIDTH, HEIGHT, FLOOR = 288, 512, 404
BIRD_X, BIRD_WIDTH, BIRD_HEIGHT = 57, 34, 24
GRAVITY, FLAP, FASTEST_FALL = 1, -9, 10
PIPE_WIDTH, PIPE_SPEED, FIRST_PIPE = 52, 4, WIDTH + 48
MIDDLE, SWING = 201, 71  # a gap's centre is at most SWING from MIDDLE
TICKS_A_SECOND, BOT_TICKS = 30, 3
LAST_PIPE = 10_000
CAP = 1_000_000
# The distance to the end of the pipe, the height against its gap, the speed, and the next gap's offset.
SIGHT = (17, 100, 7, 8)
STATES = int(np.prod(SIGHT))
DISTANCE_BIN, HEIGHT_BIN, SPEED_BIN, OFFSET_BIN = 12, 4, 3, 40


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    gap: Annotated[int, msgspec.Meta(ge=60, le=200)] = 100
    spacing: Annotated[int, msgspec.Meta(ge=120, le=300)] = 144


class World(NamedTuple):
    now: Array
    gap: int
    spacing: int
    ticks: int  # in one step: a person may flap on any tick, and a bot decides on every third


def build(rules: Rules, human: bool) -> World:
    now = record(course=int, flown=int, y=int, speed=int, passed=int)
    return World(now, rules.gap, rules.spacing, 1 if human else BOT_TICKS)


def pace(rules: Rules, human: bool) -> float:
    return TICKS_A_SECOND / (1 if human else BOT_TICKS)


@rule
def gap_top(world: World, pipe: int) -> int:
    return MIDDLE - SWING + roll(world.now[0].course, pipe, 2 * SWING) - world.gap // 2


@rule
def pipe_x(world: World, pipe: int) -> int:
    return FIRST_PIPE + pipe * world.spacing - world.now[0].flown


@rule
def observe(world: World) -> int:
    now = world.now[0]
    top = gap_top(world, now.passed)
    distance = (pipe_x(world, now.passed) + PIPE_WIDTH - BIRD_X) // DISTANCE_BIN
    height = (now.y - top - world.gap // 2) // HEIGHT_BIN + SIGHT[1] // 2
    state = max(0, min(distance, SIGHT[0] - 1)) * SIGHT[1] + max(0, min(height, SIGHT[1] - 1))
    state = state * SIGHT[2] + (now.speed - FLAP) // SPEED_BIN
    return int(state * SIGHT[3] + (gap_top(world, now.passed + 1) - top + 150) // OFFSET_BIN)


@rule
def reset(world: World, luck: int) -> int:
    now = world.now[0]
    now.course, now.flown, now.y, now.speed, now.passed = luck, 0, MIDDLE - BIRD_HEIGHT // 2, FLAP // 2, 0
    return observe(world)


@rule
def step(world: World, state: int, action: int, luck: int) -> tuple[int, float, int]:
    now = world.now[0]
    for tick in range(world.ticks):
        now.speed = FLAP if action and tick == 0 else min(now.speed + GRAVITY, FASTEST_FALL)
        now.y += now.speed
        now.flown += PIPE_SPEED
        if pipe_x(world, now.passed) + PIPE_WIDTH <= BIRD_X:
            now.passed += 1
        in_pipe = pipe_x(world, now.passed) < BIRD_X + BIRD_WIDTH
        top = gap_top(world, now.passed) if in_pipe else 0
        if now.y < top or now.y + BIRD_HEIGHT > (top + world.gap if in_pipe else FLOOR):
            return state, -1.0, LOST
    return observe(world), 0.0, ARRIVED if now.passed >= LAST_PIPE else GOING


@rule
def score(world: World, total_reward: float) -> float:
    return float(world.now[0].passed)


def is_sound(world: World) -> bool:
    return bool(FLAP <= world.now[0].speed <= FASTEST_FALL)
