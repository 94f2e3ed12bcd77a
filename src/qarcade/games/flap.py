"""Flap: keep a bird in the air, through gap after gap. Distances are pixels, and y points down.

Actions      glide or flap; a bot decides on every third tick
Observation  the distance to the end of the pipe, the height against its gap, the speed, and the next gap's offset
Rewards      -1 for a crash, else 0
Endings      terminated on a pipe, the floor or the ceiling; truncated after 10,000 pipes
Score        pipes passed
"""

import math
from typing import Annotated, NamedTuple

import msgspec

from qarcade.arrays import Array, record
from qarcade.games.game import Game, Match, Outcome
from qarcade.games.sights import TableSight
from qarcade.jit import jitable
from qarcade.randomness import randint

ACTIONS = ("glide", "flap")
GLIDE, FLAP = range(2)
WIDTH = 288
HEIGHT = 512
FLOOR = 404
BIRD_X = 57
BIRD_WIDTH = 34
BIRD_HEIGHT = 24
GRAVITY = 1
FLAP_SPEED = -9
FASTEST_FALL = 10
PIPE_WIDTH = 52
PIPE_SPEED = 4
FIRST_PIPE = WIDTH + 48
MIDDLE = 201
SWING = 71  # a gap's centre is at most this far from MIDDLE
LAST_PIPE = 10_000
TICKS_A_SECOND = 30
BOT_TICKS = 3
CRASH_REWARD = -1.0


class OffsetBins(NamedTuple):
    """For how far the next gap lies below this one."""

    number: int
    size: int
    lowest: int


# Each part of the observation is put in one of a number of bins, of a size in pixels.
DISTANCE_BINS, DISTANCE_BIN = 17, 12
HEIGHT_BINS, HEIGHT_BIN = 100, 4
SPEED_BINS, SPEED_BIN = 7, 3
OFFSETS = OffsetBins(number=4, size=100, lowest=-200)
FINE_OFFSETS = OffsetBins(number=8, size=40, lowest=-150)
OBSERVATION_SHAPE = (DISTANCE_BINS, HEIGHT_BINS, SPEED_BINS, OFFSETS.number)
FINE_OBSERVATION_SHAPE = (DISTANCE_BINS, HEIGHT_BINS, SPEED_BINS, FINE_OFFSETS.number)

# The baseline rule's numbers, in bins of height.
FLAP_BELOW = 51
SPEED_WEIGHT = 0.5
LEAN = 7  # for each bin of the next gap's offset


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    gap: Annotated[int, msgspec.Meta(ge=60, le=200)] = 100
    spacing: Annotated[int, msgspec.Meta(ge=120, le=300)] = 144


class World(NamedTuple):
    state: Array
    gap: int
    spacing: int
    ticks: int  # in one step


def new_world(rules: Rules, human: bool) -> World:
    state = record(course=int, flown=int, y=int, speed=int, passed=int)
    return World(state, rules.gap, rules.spacing, 1 if human else BOT_TICKS)


def pace(rules: Rules, human: bool) -> float:
    return TICKS_A_SECOND if human else TICKS_A_SECOND / BOT_TICKS


@jitable
def reset(world: World, key: int) -> None:
    bird = world.state[0]
    bird.course = key
    bird.flown = 0
    bird.y = MIDDLE - BIRD_HEIGHT // 2
    bird.speed = FLAP_SPEED // 2
    bird.passed = 0


@jitable
def step(world: World, action: int, key: int) -> Outcome:
    bird = world.state[0]
    for tick in range(world.ticks):
        # Move.
        if action == FLAP and tick == 0:
            bird.speed = FLAP_SPEED
        else:
            bird.speed = min(bird.speed + GRAVITY, FASTEST_FALL)
        bird.y += bird.speed
        bird.flown += PIPE_SPEED
        # Score.
        if pipe_x(world, bird.passed) + PIPE_WIDTH <= BIRD_X:
            bird.passed += 1
        # Collide.
        if hits_floor_or_ceiling(world) or hits_pipe(world):
            return CRASH_REWARD, True, False
    return 0.0, False, succeeded(world)


@jitable
def gap_top(world: World, pipe: int) -> int:
    centre = MIDDLE - SWING + randint(world.state[0].course, pipe, 2 * SWING)
    return centre - world.gap // 2


@jitable
def pipe_x(world: World, pipe: int) -> int:
    return FIRST_PIPE + pipe * world.spacing - world.state[0].flown


@jitable
def hits_floor_or_ceiling(world: World) -> bool:
    bird = world.state[0]
    return bird.y < 0 or bird.y + BIRD_HEIGHT > FLOOR


@jitable
def hits_pipe(world: World) -> bool:
    bird = world.state[0]
    if pipe_x(world, bird.passed) >= BIRD_X + BIRD_WIDTH:
        return False
    top = gap_top(world, bird.passed)
    return bird.y < top or bird.y + BIRD_HEIGHT > top + world.gap


@jitable
def seen(world: World, offsets: OffsetBins) -> tuple[int, int, int, int]:
    """The bins of the distance, the height, the speed and the next gap's offset."""
    bird = world.state[0]
    top = gap_top(world, bird.passed)
    distance = (pipe_x(world, bird.passed) + PIPE_WIDTH - BIRD_X) // DISTANCE_BIN
    height = (bird.y - top - world.gap // 2) // HEIGHT_BIN + HEIGHT_BINS // 2
    speed = (bird.speed - FLAP_SPEED) // SPEED_BIN
    offset = (gap_top(world, bird.passed + 1) - top - offsets.lowest) // offsets.size
    return max(0, min(distance, DISTANCE_BINS - 1)), max(0, min(height, HEIGHT_BINS - 1)), speed, offset


@jitable
def numbered(world: World, offsets: OffsetBins) -> int:
    distance, height, speed, offset = seen(world, offsets)
    return ((distance * HEIGHT_BINS + height) * SPEED_BINS + speed) * offsets.number + offset


@jitable
def observe(world: World) -> int:
    return numbered(world, OFFSETS)


@jitable
def observe_finely(world: World) -> int:
    return numbered(world, FINE_OFFSETS)


@jitable
def baseline(world: World) -> int:
    """Flap when it is about to sink below a line in the gap. On its way out of a pipe, lean toward the next gap."""
    distance, height, speed, offset = seen(world, OFFSETS)
    line = float(FLAP_BELOW)
    if distance == 0:
        line += LEAN * (offset - (OFFSETS.number - 1) / 2)
    return FLAP if height + SPEED_WEIGHT * speed > line else GLIDE


@jitable
def score(world: World, episode_return: float) -> float:
    return float(world.state[0].passed)


@jitable
def succeeded(world: World) -> bool:
    return world.state[0].passed >= LAST_PIPE


def is_valid(world: World) -> bool:
    return bool(FLAP_SPEED <= world.state[0].speed <= FASTEST_FALL)


PLAIN_SIGHT = TableSight(observe=observe, version=2, states=math.prod(OBSERVATION_SHAPE))
FINE_SIGHT = TableSight(
    name="fine",
    about=f"like plain sight, but with the next gap's height to {FINE_OFFSETS.size} pixels rather than {OFFSETS.size}",
    also_plain=True,
    observe=observe_finely,
    states=math.prod(FINE_OBSERVATION_SHAPE),
)

GAME = Game(
    actions=ACTIONS,
    new_world=new_world,
    reset=reset,
    step=step,
    sights=(PLAIN_SIGHT, FINE_SIGHT),
    gym_sight=FINE_SIGHT,
    score=score,
    succeeded=succeeded,
    max_steps=1_000_000,
    rules=Rules,
    is_valid=is_valid,
    baseline=baseline,
    pace=pace,
    match=Match(unit="pipes"),
)
