"""Paddle: bat the ball past your opponent. The player is on the left, and an episode is one point.

Actions      stay, up or down
Observation  the ball's offset from the paddle, its vertical speed, the time until it arrives, and its height
Rewards      1 for a point won and 0.5 for a hit; -1 for a point lost, and more off for a wider miss
Endings      terminated when the ball passes a paddle
Score        1 for a point won
"""

import math
from typing import Annotated, NamedTuple

import msgspec

from qarcade.arrays import Array, constant, record
from qarcade.games.game import Game, Match, Outcome
from qarcade.games.sights import Policy, TableSight
from qarcade.jit import jitable
from qarcade.randomness import uniform
from qarcade.values.policy import greedy
from qarcade.values.table import Table, new_table

ACTIONS = ("stay", "up", "down")
STAY, UP, DOWN = range(3)
WIDTH = 400.0
HEIGHT = 300.0
FACE = 20.0  # from each end of the court to where the ball's centre meets a paddle
BALL = 4.0  # its radius
PADDLE_SPEED = 8.0
GAIN = 1.05  # in the ball's speed, at each hit
FASTEST_BALL = HEIGHT / 2
STEEPEST = 0.95  # in radians, off a paddle's tip
STEEPEST_SERVE = 0.45
TICKS_A_SECOND = 30
POINT_REWARD = 1.0
HIT_REWARD = 0.5
MISS_COST = 0.005  # for each pixel

OFFSET_BINS, OFFSET_BIN = 25, 8.0
CLIMB_BINS, CLIMB_BIN = 13, 2.5
ARRIVAL_BINS = 8
ARRIVAL_SCALE = 1.5  # a bin is the square root of this many times the ticks, so they are finer as the ball comes near
FAR_OFF = ARRIVAL_BINS - 1  # or moving away
HEIGHT_BINS = 5
HEIGHT_BIN = HEIGHT / HEIGHT_BINS
OBSERVATION_SHAPE = (OFFSET_BINS, CLIMB_BINS, ARRIVAL_BINS, HEIGHT_BINS)

# The baseline rule's numbers.
LEAD = 0.7  # the share of the ball's coming climb that it allows for
TIP = 18.0  # how far from the paddle's centre it tries to meet the ball
NEAR_ENOUGH = 5.0


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    paddle: Annotated[float, msgspec.Meta(ge=16, le=150)] = 48.0  # the player's paddle
    rival: Annotated[float, msgspec.Meta(ge=16, le=150)] = 48.0
    ball_speed: Annotated[float, msgspec.Meta(ge=3, le=20)] = 8.0


class World(NamedTuple):
    state: Array  # the ball, and the heights of the `left` and `right` paddles
    rival: Table  # of a bot that plays the right side; empty for the opponent that follows the ball
    reach: float  # how far from its paddle's centre the player can hit the ball
    rival_reach: float
    serve_speed: float


def new_world(rules: Rules, human: bool) -> World:
    state = record(x=float, y=float, dx=float, dy=float, left=float, right=float, hits=int, won=bool)
    nobody = new_table(0, len(ACTIONS), 0.0)
    constant(nobody.weights)
    return World(state, nobody, rules.paddle / 2 + BALL, rules.rival / 2 + BALL, float(rules.ball_speed))


def with_rival(world: World, policy: Policy) -> World:
    """The same court with a bot on the right. It sees the mirror image, and has the player's paddle."""
    rival = world.rival.with_weights(constant(policy.weights.copy()))
    return world._replace(rival=rival, rival_reach=world.reach)


@jitable
def reset(world: World, key: int) -> None:
    court = world.state[0]
    angle = (2 * uniform(key, 0) - 1) * STEEPEST_SERVE
    direction = 1 if uniform(key, 2) < 0.5 else -1
    court.x = WIDTH / 2
    court.y = HEIGHT * (0.25 + uniform(key, 1) / 2)
    court.dx = world.serve_speed * math.cos(angle) * direction
    court.dy = world.serve_speed * math.sin(angle)
    court.left = HEIGHT / 2
    court.right = HEIGHT / 2
    court.hits = 0
    court.won = False


@jitable
def step(world: World, action: int, key: int) -> Outcome:
    court = world.state[0]
    # Move.
    court.right = slide(court.right, rival_push(world, key), world.rival_reach)
    court.left = slide(court.left, push(action), world.reach)
    at_paddle = move_ball(world)
    if not at_paddle:
        return 0.0, False, False
    # Hit or miss.
    if court.dx < 0:
        offset = (court.y - court.left) / world.reach
        if abs(offset) > 1:
            return -POINT_REWARD - MISS_COST * abs(court.y - court.left), True, False
        hit(world, offset, 1)
        return HIT_REWARD, False, False
    offset = (court.y - court.right) / world.rival_reach
    if abs(offset) > 1:
        court.won = True
        return POINT_REWARD, True, False
    hit(world, offset, -1)
    return 0.0, False, False


@jitable
def push(action: int) -> float:
    if action == STAY:
        return 0.0
    return -PADDLE_SPEED if action == UP else PADDLE_SPEED


@jitable
def rival_push(world: World, key: int) -> float:
    court = world.state[0]
    if len(world.rival.weights) == 0:
        return court.y - court.right
    mirrored = seen_from_left(WIDTH - court.x, court.y, -court.dx, court.dy, court.right)
    return push(greedy(world.rival, mirrored, key))


@jitable
def slide(paddle: float, by: float, reach: float) -> float:
    moved = paddle + max(-PADDLE_SPEED, min(by, PADDLE_SPEED))
    return max(reach - BALL, min(moved, HEIGHT - reach + BALL))


@jitable
def move_ball(world: World) -> bool:
    """True if it reached a paddle's face. It rests there, so that at no speed does it skip past."""
    court = world.state[0]
    face = FACE if court.dx < 0 else WIDTH - FACE
    share_of_tick = min(1.0, (face - court.x) / court.dx)
    court.x += court.dx * share_of_tick
    court.y += court.dy * share_of_tick
    if not BALL <= court.y <= HEIGHT - BALL:
        side = max(BALL, min(court.y, HEIGHT - BALL))
        court.y = 2 * side - court.y
        court.dy = -court.dy
    return share_of_tick < 1


@jitable
def hit(world: World, offset: float, direction: int) -> None:
    """`offset` is from -1 at the paddle's top to 1 at its bottom."""
    court = world.state[0]
    speed = min(GAIN * math.sqrt(court.dx * court.dx + court.dy * court.dy), FASTEST_BALL)
    court.dx = speed * math.cos(offset * STEEPEST) * direction
    court.dy = speed * math.sin(offset * STEEPEST)
    court.hits += 1


@jitable
def observe(world: World) -> int:
    court = world.state[0]
    return seen_from_left(court.x, court.y, court.dx, court.dy, court.left)


@jitable
def seen_from_left(x: float, y: float, dx: float, dy: float, paddle: float) -> int:
    state = binned(y - paddle, OFFSET_BIN, OFFSET_BINS)
    state = state * CLIMB_BINS + binned(dy, CLIMB_BIN, CLIMB_BINS)
    state = state * ARRIVAL_BINS + arrival_bin(x, dx)
    return state * HEIGHT_BINS + binned(y - HEIGHT / 2, HEIGHT_BIN, HEIGHT_BINS)


@jitable
def arrival_bin(x: float, dx: float) -> int:
    if dx >= 0:
        return FAR_OFF
    ticks = max(0.0, (x - FACE) / -dx)
    return max(0, min(int(math.sqrt(ticks * ARRIVAL_SCALE)), FAR_OFF))


@jitable
def binned(value: float, size: float, bins: int) -> int:
    """Which of `bins` ranges of `size`, centred on 0, holds `value`."""
    return max(0, min(int(value / size + bins / 2), bins - 1))


class Seen(NamedTuple):
    """An observation, with each of the ball's numbers at the middle of its bin."""

    offset: float
    climb: float
    arrival: int  # its bin
    height: float


@jitable
def seen_in(world: World) -> Seen:
    court = world.state[0]
    offset = middle_of_bin(court.y - court.left, OFFSET_BIN, OFFSET_BINS)
    climb = middle_of_bin(court.dy, CLIMB_BIN, CLIMB_BINS)
    height = HEIGHT / 2 + middle_of_bin(court.y - HEIGHT / 2, HEIGHT_BIN, HEIGHT_BINS)
    return Seen(offset, climb, arrival_bin(court.x, court.dx), height)


@jitable
def middle_of_bin(value: float, size: float, bins: int) -> float:
    return (binned(value, size, bins) - bins // 2) * size


@jitable
def baseline(world: World) -> int:
    """Wait in the middle. As the ball comes, go to where it will land, and meet it with the tip that steepens it."""
    ball = seen_in(world)
    target = HEIGHT / 2
    if ball.arrival != FAR_OFF:
        ticks = (ball.arrival + 0.5) ** 2 / ARRIVAL_SCALE
        landing = abs(ball.height + LEAD * ball.climb * ticks)  # off the top
        landing = min(landing, 2 * HEIGHT - landing)  # or off the bottom
        target = landing - math.copysign(TIP, ball.climb)
    to_go = target - (ball.height - ball.offset)
    if abs(to_go) <= NEAR_ENOUGH:
        return STAY
    return DOWN if to_go > 0 else UP


@jitable
def succeeded(world: World) -> bool:
    return bool(world.state[0].won)


@jitable
def score(world: World, episode_return: float) -> float:
    return 1.0 if succeeded(world) else 0.0


def is_valid(world: World) -> bool:
    court = world.state[0]
    is_on_court = 0 <= court.x <= WIDTH and all(0 <= y <= HEIGHT for y in (court.y, court.left, court.right))
    return is_on_court and court.dx != 0 and math.hypot(court.dx, court.dy) < 2 * FASTEST_BALL


GAME = Game(
    actions=ACTIONS,
    new_world=new_world,
    reset=reset,
    step=step,
    sights=(TableSight(observe=observe, states=math.prod(OBSERVATION_SHAPE)),),
    score=score,
    succeeded=succeeded,
    goal="win the point",
    max_steps=20_000,
    rules=Rules,
    is_valid=is_valid,
    baseline=baseline,
    pace=lambda rules, human: TICKS_A_SECOND,
    match=Match(wins=11, losses=11, has_opponent=True),
    with_rival=with_rival,
)
