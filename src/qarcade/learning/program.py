"""The loop for one game, sight and agent: plain Python at first, and machine code once it is compiled."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from types import SimpleNamespace
from typing import Any, cast

from qarcade.agents.spec import AgentSpec
from qarcade.arrays import record
from qarcade.errors import InputError
from qarcade.games.game import Game
from qarcade.games.sights import Sight
from qarcade.jit import jitable
from qarcade.learning import compiler
from qarcade.learning.log import Log
from qarcade.learning.loop import Stop, build_loop
from qarcade.settings import Settings
from qarcade.user_code import explain
from qarcade.values.base import ILLEGAL, Update, Values


class Program:
    def __init__(self, game: Game, sight: Sight, agent: AgentSpec) -> None:
        self.can_compile = game.compiled and agent.compiled
        if compiler.is_users(agent.choose):
            agent = replace(agent, choose=_checked(agent.choose))
        self._loop = build_loop(game, sight, agent)
        self._plain_loop = self._loop
        if compiler.is_users(agent.learn):
            self._plain_loop = build_loop(game, sight, replace(agent, learn=_giving_update(agent.learn)))
        self.users_files = compiler.users_files(self._loop)
        self._kernel: compiler.Kernel | None = None
        self._settings: Settings | None = None
        self._settings_record: Any = None

    @property
    def is_ready(self) -> bool:
        """Whether it is as fast as it will get."""
        return self._kernel is not None or not self.can_compile

    def compile(self, world: Any, q: Values, memory: Any, settings: Settings, log: Log) -> None:
        self._kernel = compiler.kernel(self._loop, (world, q, memory, _as_record(settings), log, Stop(0, 0)))

    def run(self, world: Any, q: Values, memory: Any, settings: Settings, log: Log, stop: Stop) -> None:
        try:
            if self._kernel is None:
                with _quick_to_read(log) as quick_log:
                    self._plain_loop(world, q, memory, settings, quick_log, stop)
                return
            if settings is not self._settings:
                self._settings = settings
                self._settings_record = _as_record(settings)
            self._kernel(world, q, memory, self._settings_record, log, stop)
        except Exception as error:
            if not self.users_files or isinstance(error, InputError):
                raise
            raise InputError(explain(error, self.users_files)) from error


@contextmanager
def _quick_to_read(log: Log) -> Iterator[Log]:
    """In plain Python a numpy record's fields are slow, so the loop keeps its progress in an object meanwhile."""
    names = log.progress.dtype.names or ()
    progress = SimpleNamespace(**dict(zip(names, log.progress.item(0), strict=True)))
    try:
        yield log._replace(progress=cast(Any, [progress]))
    finally:
        log.progress[0] = tuple(vars(progress).values())


def _as_record(settings: Settings) -> Any:
    """The numbers among the settings, in a form that compiled code can read."""
    numbers = {name: value for name, value in settings.items() if not isinstance(value, str)}
    array = record(**{name: type(value) for name, value in numbers.items()})
    array[0] = tuple(numbers.values())
    return array[0]


def _giving_update(learn: Callable[..., Any]) -> Callable[..., Update]:
    def checked_learn(*arguments: Any) -> Update:
        update = learn(*arguments)
        if not isinstance(update, Update):
            raise TypeError("learn must return what q.move_toward gives it")
        return update

    return checked_learn


@cache
def _checked(choose: Callable[..., int]) -> Callable[..., int]:
    """Compiled code would follow a wrong action outside its arrays."""

    @jitable
    def checked_choose(q: Values, state: int, epsilon: float, key: int, settings: Settings, memory: Any) -> int:
        action = choose(q, state, epsilon, key, settings, memory)
        if not 0 <= action < q.action_count() or q.value(state, action) == ILLEGAL:
            raise ValueError("choose gave an action that is not legal")
        return action

    return checked_choose
