"""Double Q-Learning (Sutton and Barto, section 6.7). It plays by the mean of its two sets of values."""

from typing import NamedTuple

import numpy as np

from qarcade.agents.spec import AgentSpec, Transition
from qarcade.arrays import Array
from qarcade.jit import jitable
from qarcade.randomness import randint, random_bits
from qarcade.settings import Settings
from qarcade.values.base import Update, Values
from qarcade.values.policy import greedy


class TwoWeights(NamedTuple):
    first: Array
    second: Array


@jitable
def learn(q: Values, move: Transition, settings: Settings, memory: TwoWeights) -> Update:
    """Q1(s,a) ← (1-α) Q1(s,a) + α [r + γ Q2(s', argmax Q1(s',·))], where a coin decides which is Q1."""
    heads = randint(move.key, 0, 2) == 1
    q1 = q.with_weights(memory.first if heads else memory.second)
    q2 = q.with_weights(memory.second if heads else memory.first)

    favourite = greedy(q1, move.after, random_bits(move.key, 1))
    ahead = 0.0 if move.terminal else q2.value(move.after, favourite)
    target = move.reward + settings.gamma * ahead
    update = q1.move_toward(move.state, move.action, target, move.alpha)

    for index in range(q.feature_count()):
        feature = q.feature(move.state, move.action, index)
        q.weights[feature] = (memory.first[feature] + memory.second[feature]) / 2
    return update


def new_memory(q: Values) -> TwoWeights:
    return TwoWeights(q.weights.copy(), q.weights.copy())


def is_valid(q: Values, memory: TwoWeights) -> bool:
    return all(np.array_equal(np.isfinite(q.weights), np.isfinite(weights)) for weights in memory)


AGENT = AgentSpec(
    name="double-q",
    title="Double Q",
    about="One table picks the next move, the other values it.",
    learn=learn,
    ahead="Q2(s',argmax Q1)",
    updated="Q1",
    note="Q1: one of 2 tables; it plays by their mean",
    memory=new_memory,
    is_valid=is_valid,
    spreads_losses=True,
    order=4,
)
