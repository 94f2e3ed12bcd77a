"""Paddle: bat the ball past your opponent. The player is on the left, and an episode is one point."""

import math
from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from qarcade.agents.policy import greedy
from qarcade.rules import GOING, LOST, WON, Array, chance, constant, record, rule

ACTIONS = ("stay", "up", "down")
WIDTH, HEIGHT = 400.0, 300.0
FACE = 20.0  # from each end of the court to where the ball's centre meets a paddle
BALL = 4.0  # its radius
PADDLE_SPEED, GAIN, STEEPEST, STEEPEST_SERVE = 8.0, 1.05, 0.95, 0.45
TICKS_A_SECOND = 30
CAP = 20_000
# The ball's offset from the paddle, its vertical speed, the time until it arrives, and its height.
SIGHT = (25, 13, 8, 5)
STATES = int(np.prod(SIGHT))
OFFSET_BIN, CLIMB_BIN = 8.0, 2.5
POINT, HIT, MISSED_BY = 1.0, 0.5, 0.005


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    paddle: Annotated[float, msgspec.Meta(ge=16, le=150)] = 48.0  # the player's paddle
    rival: Annotated[float, msgspec.Meta(ge=16, le=150)] = 48.0
    ball_speed: Annotated[float, msgspec.Meta(ge=3, le=20)] = 8.0


class World(NamedTuple):
    now: Array
    rival_table: Array  # a bot's table that plays the right side; empty for the opponent that follows
    reach: float
    rival_reach: float
    serve: float


def build(rules: Rules, human: bool) -> World:
    now = record(x=float, y=float, dx=float, dy=float, left=float, right=float, hits=int, won=bool)
    nobody = constant(np.zeros((0, len(ACTIONS))))
    return World(now, nobody, rules.paddle / 2 + BALL, rules.rival / 2 + BALL, float(rules.ball_speed))


def facing(world: World, table: Array) -> World:
    """The same court with a bot on the right. It sees the mirror image, and has the player's paddle."""
    return world._replace(rival_table=constant(table.copy()), rival_reach=world.reach)


def pace(rules: Rules, human: bool) -> float:
    return TICKS_A_SECOND


@rule
def binned(value: float, size: float, bins: int) -> int:
    """Which of `bins` ranges of `size`, centred on 0, holds `value`."""
    return max(0, min(int(value / size + bins / 2), bins - 1))


@rule
def sight(x: float, y: float, dx: float, dy: float, paddle: float) -> int:
    """What the player on the left sees."""
    coming = int(math.sqrt(max(0.0, (x - FACE) / -dx) * 1.5)) if dx < 0 else SIGHT[2]
    state = binned(y - paddle, OFFSET_BIN, SIGHT[0]) * SIGHT[1] + binned(dy, CLIMB_BIN, SIGHT[1])
    state = state * SIGHT[2] + max(0, min(coming, SIGHT[2] - 1))
    return state * SIGHT[3] + binned(y - HEIGHT / 2, HEIGHT / SIGHT[3], SIGHT[3])


@rule
def slide(paddle: float, by: float, reach: float) -> float:
    return max(reach - BALL, min(paddle + max(-PADDLE_SPEED, min(by, PADDLE_SPEED)), HEIGHT - reach + BALL))


@rule
def push(action: int) -> float:
    return PADDLE_SPEED * (0 if action == 0 else 2 * action - 3)


@rule
def reset(world: World, luck: int) -> int:
    now = world.now[0]
    angle = (2 * chance(luck, 0) - 1) * STEEPEST_SERVE
    now.x, now.y = WIDTH / 2, HEIGHT * (0.25 + chance(luck, 1) / 2)
    now.dx = world.serve * math.cos(angle) * (1 if chance(luck, 2) < 0.5 else -1)
    now.dy = world.serve * math.sin(angle)
    now.left, now.right, now.hits, now.won = HEIGHT / 2, HEIGHT / 2, 0, False
    return sight(now.x, now.y, now.dx, now.dy, now.left)


@rule
def step(world: World, state: int, action: int, luck: int) -> tuple[int, float, int]:
    now = world.now[0]
    wish = now.y - now.right
    if len(world.rival_table):
        wish = push(greedy(world.rival_table, sight(WIDTH - now.x, now.y, -now.dx, now.dy, now.right), luck))
    now.left = slide(now.left, push(action), world.reach)
    now.right = slide(now.right, wish, world.rival_reach)

    face = FACE if now.dx < 0 else WIDTH - FACE
    part = min(1.0, (face - now.x) / now.dx)  # the ball rests at a paddle, so that no speed skips past it
    now.x, now.y = now.x + now.dx * part, now.y + now.dy * part
    if not BALL <= now.y <= HEIGHT - BALL:
        now.y, now.dy = 2 * max(BALL, min(now.y, HEIGHT - BALL)) - now.y, -now.dy
    reward = 0.0
    if part < 1:
        mine = now.dx < 0
        offset = (now.y - now.left) / world.reach if mine else (now.y - now.right) / world.rival_reach
        if abs(offset) > 1:
            now.won = not mine
            return (state, -POINT - MISSED_BY * abs(now.y - now.left), LOST) if mine else (state, POINT, WON)
        speed = min(GAIN * math.sqrt(now.dx * now.dx + now.dy * now.dy), HEIGHT / 2)
        now.dx = speed * math.cos(offset * STEEPEST) * (1 if mine else -1)
        now.dy = speed * math.sin(offset * STEEPEST)
        now.hits += 1
        reward = HIT if mine else 0.0
    return sight(now.x, now.y, now.dx, now.dy, now.left), reward, GOING


@rule
def score(world: World, total_reward: float) -> float:
    return 1.0 if world.now[0].won else 0.0


def is_sound(world: World) -> bool:
    return bool(np.isfinite(world.now[0].item()).all())
