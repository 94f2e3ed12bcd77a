"""Double Q-Learning (Sutton and Barto, section 6.7). It plays by the mean of its two tables."""

from typing import NamedTuple

import numpy as np

from qarcade.agents.base import Learner, Transition, Update, move_toward
from qarcade.agents.policy import greedy
from qarcade.rules import Array, draw, roll, rule
from qarcade.settings import Settings


class Tables(NamedTuple):
    first: Array
    second: Array


@rule
def learn(q: Array, memory: Tables, settings: Settings, move: Transition) -> Update:
    one, other = (memory.first, memory.second) if roll(move.luck, 0, 2) else (memory.second, memory.first)
    favourite = greedy(one, move.after, draw(move.luck, 1))
    update = move_toward(one, move, settings.gamma, other[move.after, favourite])
    q[move.state, move.action] = (update.new + other[move.state, move.action]) / 2
    return update


AGENT = Learner(
    "double-q",
    "Double Q",
    "One table picks the next move, the other values it.",
    learn,
    ahead="Q2(s',argmax Q1)",
    memory=lambda q: Tables(q.copy(), q.copy()),
    is_sound=lambda q, memory: all(np.array_equal(np.isfinite(q), np.isfinite(table)) for table in memory),
    spreads_losses=True,
    order=4,
)
