"""Sarsa(λ) with replacing traces (Sutton and Barto, section 12.7).

Only recent moves have a trace worth following, so a step's cost does not depend on the number of states.
"""

from typing import NamedTuple

import numpy as np

from qarcade.agents import sarsa
from qarcade.agents.spec import AgentSpec, Transition
from qarcade.arrays import Array
from qarcade.jit import jitable
from qarcade.settings import Setting, Settings
from qarcade.values.base import Update, Values

HORIZON = 1024  # moves
FAINTEST_TRACE = 1e-4


class Trail(NamedTuple):
    """The episode's latest moves, in a ring. Time counts the moves of the episode."""

    features: Array  # of each move
    alphas: Array  # each move's own α, which differ where α decays with visits
    latest: Array  # by feature: the last time that it was part of a move
    length: Array


@jitable
def learn(q: Values, move: Transition, settings: Settings, trail: Trail) -> Update:
    """Sarsa's update; then the move made n steps ago gets (γλ)ⁿ of the same error."""
    now = remember(q, move, trail)
    update = sarsa.learn(q, move, settings, trail)
    error = update.target - update.old

    trace = 1.0
    for time in range(now - 1, max(-1, now - HORIZON), -1):
        trace *= settings.gamma * settings.trace_decay
        if trace < FAINTEST_TRACE:
            break
        change = trail.alphas[time % HORIZON] * error * trace / q.feature_count()
        for index in range(q.feature_count()):
            feature = trail.features[time % HORIZON, index]
            if trail.latest[feature] == time:  # a later visit replaces the trace
                q.weights[feature] += change
    return update


@jitable
def remember(q: Values, move: Transition, trail: Trail) -> int:
    """Add a move to the trail, and give its time."""
    now = 0 if move.first else trail.length[0]
    trail.length[0] = now + 1
    trail.alphas[now % HORIZON] = move.alpha
    for index in range(q.feature_count()):
        feature = q.feature(move.state, move.action, index)
        trail.features[now % HORIZON, index] = feature
        trail.latest[feature] = now
    return now


def new_trail(q: Values) -> Trail:
    return Trail(
        features=np.zeros((HORIZON, q.feature_count()), np.uint32),
        alphas=np.zeros(HORIZON),
        latest=np.zeros(len(q.weights), np.int64),
        length=np.zeros(1, np.int64),
    )


def is_valid(q: Values, trail: Trail) -> bool:
    are_alphas = (trail.alphas >= 0) & (trail.alphas <= 1)
    return bool((trail.features < len(q.weights)).all() and are_alphas.all())


AGENT = AgentSpec(
    name="sarsa-lambda",
    title="Sarsa(λ)",
    about="Sarsa that shares each lesson with its recent moves.",
    learn=learn,
    on_policy=True,
    ahead=sarsa.AGENT.ahead,
    settings=(Setting("trace_decay", 0.9, "lambda, for sarsa-lambda", symbol="λ", slider="trace", option="lambda"),),
    memory=new_trail,
    is_valid=is_valid,
    counts_exploring=True,
    spreads_losses=True,
    order=5,
)
