"""Dyna-Q (Sutton and Barto, section 8.2): Q-Learning, and then more of it on remembered moves."""

from typing import NamedTuple

import numpy as np

from qarcade.agents import q_learning
from qarcade.agents.spec import AgentSpec, Transition
from qarcade.arrays import Array, record
from qarcade.jit import jitable
from qarcade.randomness import randint
from qarcade.settings import Setting, Settings
from qarcade.values.base import Update, Values

REMEMBERED_MOVE = record(state=np.uint32, action=np.uint32, after=np.uint32, terminal=bool, reward=float).dtype


class Model(NamedTuple):
    moves: Array  # the latest outcome of each move that was tried, in the order first tried
    places: Array  # by entry of the table: that move's place in `moves`, counting from 1
    known: Array  # how many moves it holds


@jitable
def learn(q: Values, move: Transition, settings: Settings, model: Model) -> Update:
    update = q_learning.learn(q, move, settings, model)
    remember(q, move, model)
    for replay in range(settings.planning):
        remembered = model.moves[randint(move.key, replay, model.known[0])]
        imagined = Transition(
            state=int(remembered.state),
            action=int(remembered.action),
            reward=remembered.reward,
            after=int(remembered.after),
            next_action=move.next_action,
            terminal=remembered.terminal,
            truncated=False,
            first=False,
            alpha=move.alpha,
            epsilon=move.epsilon,
            key=move.key,
        )
        q_learning.learn(q, imagined, settings, model)
    return update


@jitable
def remember(q: Values, move: Transition, model: Model) -> None:
    """Model(s,a) ← r, s'"""
    entry = q.feature(move.state, move.action, 0)
    if model.places[entry] == 0:
        model.known[0] += 1
        model.places[entry] = model.known[0]
    remembered = model.moves[model.places[entry] - 1]
    remembered.state = move.state
    remembered.action = move.action
    remembered.reward = move.reward
    remembered.after = move.after
    remembered.terminal = move.terminal


def new_model(q: Values) -> Model:
    entries = len(q.weights)
    return Model(np.zeros(entries, REMEMBERED_MOVE), np.zeros(entries, np.int64), np.zeros(1, np.int64))


def is_valid(q: Values, model: Model) -> bool:
    states, actions = q.as_rows(q.weights).shape
    limits = {"state": states, "after": states, "action": actions}
    in_range = all((model.moves[name] < limit).all() for name, limit in limits.items())
    numbered = np.count_nonzero(model.places) == model.known[0] == model.places.max()
    if not (in_range and numbered and model.places.min() >= 0):
        return False
    known = model.moves[: model.known[0]]
    values = q.as_rows(q.weights)[known["state"], known["action"]]
    return bool(np.isfinite(values).all() and np.isfinite(known["reward"]).all())


AGENT = AgentSpec(
    name="dyna-q",
    title="Dyna-Q",
    about="Q-Learning that replays remembered moves.",
    learn=learn,
    ahead=q_learning.AGENT.ahead,
    settings=(Setting("planning", 10, "replayed moves a step, for dyna-q", high=10_000),),
    memory=new_model,
    is_valid=is_valid,
    needs_one_table=True,
    order=6,
)
