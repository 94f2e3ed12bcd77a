"""Agents written in plain Python, as subclasses of `Agent`."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, ClassVar

import numpy as np

from qarcade.agents import default_settings
from qarcade.agents.spec import AgentSpec, Transition, choose_epsilon_greedy
from qarcade.arrays import Array
from qarcade.errors import InputError
from qarcade.settings import Settings
from qarcade.user_code import blaming
from qarcade.values.base import ILLEGAL, Update, Values
from qarcade.values.policy import epsilon_greedy

_NOTHING_TO_SHOW = nullcontext()


class Agent:
    """Override `learn`, and `setup` and `choose` if you like. Numpy arrays on `self` are saved with the bot."""

    on_policy: ClassVar[bool] = False  # True: `move.next_action` is chosen before `learn`, and then taken
    settings: Settings
    _values: Values
    _q: Array
    _key = 0
    _random: np.random.Generator | None = None

    @property
    def q(self) -> Array:
        """The table, by state and action, to be changed in place. An illegal action holds -inf."""
        return self._q

    @property
    def random(self) -> np.random.Generator:
        """Draw from this, and the same seed gives the same table."""
        if self._random is None:
            self._random = np.random.default_rng(self._key)
        return self._random

    def setup(self) -> None:
        """Called once `self.q` exists, before the first move."""

    def choose(self, state: int, epsilon: float) -> int:
        """ε-greedy, with ties broken at random."""
        return epsilon_greedy(self._values, state, epsilon, self._key)

    def learn(self, move: Transition) -> None:
        raise NotImplementedError("the class needs a method learn(self, move)")


class SubclassMemory:
    """The loop's memory for such an agent is the `Agent` object itself."""

    def __init__(self, kind: type[Agent], q: Values) -> None:
        self._agent = kind()
        self._agent._values = q
        self._agent._q = q.as_rows(q.weights)
        self._agent.settings = default_settings()
        self._agent.setup()
        attributes = vars(self._agent).items()
        self._saved = [name for name, part in attributes if isinstance(part, np.ndarray) and name != "_q"]

    def _asdict(self) -> dict[str, Array]:
        """The arrays to save, as a named tuple would give them."""
        parts = {name: getattr(self._agent, name) for name in self._saved}
        return {name: part for name, part in parts.items() if not np.asarray(part).dtype.hasobject}

    def agent_for(self, key: int, settings: Settings) -> Agent:
        self._agent.settings = settings
        self._agent._key = key
        self._agent._random = None
        return self._agent


def _illegal_shown(q: Any, state: int, made: int | None = None) -> AbstractContextManager[None]:
    """Where the legal moves change as a game goes, `Agent.q` holds ILLEGAL for them only while the agent looks."""
    if q.allowed is None:
        return _NOTHING_TO_SHOW
    entries = [q.feature(state, action, 0) for action in range(q.action_count())]
    return _as_illegal(q.weights, [entry for entry in entries if not q.allowed[entry] and entry != made])


@contextmanager
def _as_illegal(weights: Array, entries: list[int]) -> Iterator[None]:
    values = weights[entries]
    weights[entries] = ILLEGAL
    try:
        yield
    finally:
        weights[entries] = values


def _choose(q: Values, state: int, epsilon: float, key: int, settings: Settings, memory: SubclassMemory) -> int:
    with _illegal_shown(q, state):
        action = memory.agent_for(key, settings).choose(int(state), epsilon)
    exists = isinstance(action, int | np.integer) and 0 <= action < q.action_count()
    if not exists or q.value(state, int(action)) == ILLEGAL:
        raise ValueError(f"choose gave {action!r}, which is not a legal action in state {state}")
    return int(action)


def _learn(q: Values, move: Transition, settings: Settings, memory: SubclassMemory) -> Update:
    agent = memory.agent_for(move.key, settings)
    old = agent.q[move.state, move.action]
    with _illegal_shown(q, move.after, made=q.feature(move.state, move.action, 0)):
        agent.learn(move)
    new = agent.q[move.state, move.action]
    if not math.isfinite(new):
        raise ValueError(f"learn left {new} in q[{move.state}, {move.action}]")
    return Update(old, math.nan, new)  # only the subclass knows its target


def spec_of_subclass(kind: type, name: str) -> AgentSpec:
    if not issubclass(kind, Agent):
        raise InputError(f"The class {name} must inherit from qarcade.Agent.")
    code = getattr(kind.learn, "__code__", None)
    file = code.co_filename if code and kind.learn is not Agent.learn else name
    return AgentSpec(
        name=name,
        title=kind.__name__,
        about="Your own agent.",
        learn=blaming(file, _learn),
        choose=choose_epsilon_greedy if kind.choose is Agent.choose else blaming(file, _choose),
        on_policy=kind.on_policy,
        memory=blaming(file, lambda q: SubclassMemory(kind, q)),
        needs_one_table=True,
        counts_exploring=kind.on_policy,
        compiled=False,
    )
