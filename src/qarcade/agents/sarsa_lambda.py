"""Sarsa(λ) with replacing traces (Sutton and Barto, section 12.7).

Only recent moves have a trace worth following, so a step's cost does not depend on the table's size.
"""

from typing import NamedTuple

import numpy as np

from qarcade.agents.base import Learner, Transition, Update, move_toward
from qarcade.rules import Array, rule
from qarcade.settings import Settings

HORIZON = 1024
FAINTEST = 1e-4


class Trail(NamedTuple):
    moves: Array  # a ring of the episode's latest (state, action) pairs
    alphas: Array  # beside each, its own α, which differ where α decays with visits
    latest: Array  # by state and action: when in its episode that pair was last played
    length: Array


@rule
def learn(q: Array, memory: Trail, settings: Settings, move: Transition) -> Update:
    now = 0 if move.first else memory.length[0]
    memory.moves[now % HORIZON, 0], memory.moves[now % HORIZON, 1] = move.state, move.action
    memory.alphas[now % HORIZON] = move.alpha
    memory.latest[move.state, move.action], memory.length[0] = now, now + 1
    update = move_toward(q, move, settings.gamma, q[move.after, move.next_action])
    error, trace = move.reward + settings.gamma * update.ahead - update.old, 1.0
    for then in range(now - 1, max(-1, now - HORIZON), -1):
        trace *= settings.gamma * settings.trace_decay
        if trace < FAINTEST:
            break
        state, action = memory.moves[then % HORIZON, 0], memory.moves[then % HORIZON, 1]
        if memory.latest[state, action] == then:
            q[state, action] += memory.alphas[then % HORIZON] * error * trace
    return update


AGENT = Learner(
    "sarsa-lambda",
    "Sarsa(λ)",
    "Sarsa that shares each lesson with its recent moves.",
    learn,
    ahead="Q(s',a')",
    on_policy=True,
    memory=lambda q: Trail(
        np.zeros((HORIZON, 2), np.uint32), np.zeros(HORIZON), np.zeros(q.shape, np.int64), np.zeros(1, np.int64)
    ),
    is_sound=lambda q, memory: bool((memory.moves < q.shape).all()),
    spreads_losses=True,
    order=5,
)
