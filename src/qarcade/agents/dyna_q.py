"""Dyna-Q (Sutton and Barto, section 8.2): Q-Learning, and then more of it on remembered moves."""

from typing import NamedTuple

import numpy as np

from qarcade.agents import q_learning
from qarcade.agents.base import Learner, NoMemory, Transition, Update
from qarcade.rules import Array, record, roll, rule
from qarcade.settings import Settings

MEMORY = record(state=np.uint32, action=np.uint32, after=np.uint32, terminal=bool, reward=float).dtype


class Model(NamedTuple):
    moves: Array  # the latest outcome of each pair that was tried, in the order first tried
    places: Array  # by state and action: its place in `moves`, counting from 1
    known: Array


@rule
def learn(q: Array, memory: Model, settings: Settings, move: Transition) -> Update:
    update = q_learning.learn(q, NoMemory(0), settings, move)
    if memory.places[move.state, move.action] == 0:
        memory.known[0] += 1
        memory.places[move.state, move.action] = memory.known[0]
    seen = memory.moves[memory.places[move.state, move.action] - 1]
    seen.state, seen.action, seen.reward = move.state, move.action, move.reward
    seen.after, seen.terminal = move.after, move.terminal
    for plan in range(settings.planning):
        seen = memory.moves[roll(move.luck, plan, memory.known[0])]
        imagined = Transition(
            int(seen.state), int(seen.action), seen.reward, int(seen.after), move.next_action,
            seen.terminal, move.first, move.alpha, move.epsilon, move.luck,
        )  # fmt: skip
        q_learning.learn(q, NoMemory(0), settings, imagined)
    return update


def is_sound(q: Array, memory: Model) -> bool:
    states, actions = q.shape
    limits = {"state": states, "after": states, "action": actions}
    numbered = np.count_nonzero(memory.places) == memory.known[0] == memory.places.max()
    return numbered and memory.places.min() >= 0 and all((memory.moves[n] < limits[n]).all() for n in limits)


AGENT = Learner(
    "dyna-q",
    "Dyna-Q",
    "Q-Learning that replays remembered moves.",
    learn,
    ahead=q_learning.AGENT.ahead,
    memory=lambda q: Model(np.zeros(q.size, MEMORY), np.zeros(q.shape, np.int64), np.zeros(1, np.int64)),
    is_sound=is_sound,
    order=6,
)
