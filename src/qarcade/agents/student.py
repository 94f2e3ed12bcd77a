"""Agents written in plain Python, as subclasses of `Agent`."""

import runpy
import traceback
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from qarcade.agents.base import Learner, Transition, Update
from qarcade.agents.policy import epsilon_greedy
from qarcade.errors import InputError
from qarcade.rules import Array
from qarcade.settings import Settings


class Agent:
    """Override `learn`, and `setup` and `choose` if you like. Numpy arrays on `self` are saved with the bot."""

    on_policy: ClassVar[bool] = False  # True: `move.next_action` is chosen before `learn`, and then taken
    settings = Settings()
    _q: Array
    _luck = 0
    _random: np.random.Generator | None = None

    @property
    def q(self) -> Array:
        """The table, by state and action, to be changed in place. An illegal action holds -inf."""
        return self._q

    @property
    def random(self) -> np.random.Generator:
        """Draw from this, and the same seed gives the same table."""
        self._random = self._random or np.random.default_rng(self._luck)
        return self._random

    def setup(self) -> None:
        """Called once `self.q` exists, before the first move."""

    def choose(self, state: int, epsilon: float) -> int:
        """ε-greedy, with ties broken at random."""
        return epsilon_greedy(self.q, state, epsilon, self._luck)[0]

    def learn(self, move: Transition) -> None:
        raise NotImplementedError("the class needs a method learn(self, move)")


class Pupil:
    """An `Agent`, as the loop's memory."""

    def __init__(self, kind: type[Agent], q: Array) -> None:
        self.agent = kind()
        self.agent._q = q
        self.agent.setup()
        arrays = vars(self.agent).items()
        self._saved = [name for name, part in arrays if isinstance(part, np.ndarray) and name != "_q"]

    def _asdict(self) -> dict[str, Array]:
        parts = {name: getattr(self.agent, name) for name in self._saved}
        return {name: part for name, part in parts.items() if not np.asarray(part).dtype.hasobject}

    def with_luck(self, luck: int) -> Agent:
        self.agent._luck, self.agent._random = luck, None
        return self.agent


def _choose(q: Array, pupil: Pupil, state: int, epsilon: float, luck: int) -> tuple[int, bool]:
    action = pupil.with_luck(luck).choose(int(state), epsilon)
    if not (isinstance(action, int | np.integer) and 0 <= action < q.shape[1] and q[state, action] != -np.inf):
        raise ValueError(f"choose gave {action!r}, which is not a legal action in state {state}")
    return int(action), bool(q[state, action] < q[state].max())


def _learn(q: Array, pupil: Pupil, settings: Settings, move: Transition) -> Update:
    agent, old = pupil.with_luck(move.luck), q[move.state, move.action]
    agent.settings = settings
    agent.learn(move)
    if not np.isfinite(new := q[move.state, move.action]):
        raise ValueError(f"learn left {new} in q[{move.state}, {move.action}]")
    return Update(old, 0.0, new)


def _blaming(file: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, with any error in it turned into a message that points at the student's line."""

    @wraps(function)
    def guarded(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
            line, source, problem = (frames[-1].lineno, frames[-1].line, error) if frames else (None, "", error)
            if isinstance(error, SyntaxError) and error.filename == file:
                line, source, problem = error.lineno, (error.text or "").strip(), error.msg  # type: ignore[assignment]
            where = f"{file}, line {line}" if line else file
            raise InputError(f"{where}: {type(error).__name__}: {problem}\n    {source}".rstrip()) from error

    return guarded


def student_agent(source: str | type) -> Learner:
    if isinstance(source, str):
        file, _, title = source.rpartition(":")
        if not (file.endswith(".py") and Path(file).is_file()):
            raise InputError(f"There is no agent at {source}. Give an existing file and a class, as FILE.py:Class.")
        kind = _blaming(file, runpy.run_path)(file).get(title)
    else:
        kind, title = source, source.__name__
        file = getattr(getattr(getattr(kind, "learn", None), "__code__", None), "co_filename", title)
    if not (isinstance(kind, type) and issubclass(kind, Agent)):
        raise InputError(f"{file} needs a class {title} that inherits from qarcade.Agent.")
    return Learner(
        name=f"{Path(file).name}:{title}" if isinstance(source, str) else title,
        title=title,
        about="Your own agent.",
        learn=_blaming(file, _learn),
        on_policy=kind.on_policy,
        choose=_blaming(file, _choose),
        memory=_blaming(file, lambda q: Pupil(kind, q)),
        compiled=False,
    )
