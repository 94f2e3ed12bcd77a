"""One agent on one level: all the arrays of the loop, and the way into it."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from qarcade.agents import random_play
from qarcade.agents.base import Learner
from qarcade.errors import InputError
from qarcade.games.level import Level
from qarcade.games.matrix import MatrixLevel
from qarcade.games.table import TableLevel
from qarcade.learning import compiler
from qarcade.learning.loop import UNDECIDED, WINS, build_loop, new_progress
from qarcade.rules import CUT, ENDS, Array, changing
from qarcade.settings import Settings, checked_seed

ENDLESS = 2**62
HISTORY_ROWS = 2**20
WIDEST_UNROLLED = 8


class Run:
    def __init__(
        self, level: Level, agent: Learner, settings: Settings, seed: int, *,
        rows: int = HISTORY_ROWS, human: bool = False, hurried: bool = False,
    ) -> None:  # fmt: skip
        """`rows` bounds the history: once it is full, neighbouring episodes are summed in pairs.

        A `hurried` run plays uncompiled, to the same result, until someone calls `prepare`.
        """
        if agent.starts_anywhere and not isinstance(level, TableLevel):
            raise InputError(f"{agent.name} starts in any state, so it needs a map or an R matrix. Try q-learning.")
        self.level, self.agent = level, agent
        self.settings = settings.changed(agent.fixed)
        self.human = human
        self.compiled, self.hurried, self.prepared = level.compiled and agent.compiled, hurried, False
        self._loop = build_loop(level.game, agent, 0)
        self.world = self._new_world()
        self.q = np.empty(level.shape)
        self.visits = np.empty(level.shape, np.int64)
        self.history = np.zeros((rows, WINS + 1))
        self.progress = new_progress()
        self.now = self.progress[0]
        self.forget(checked_seed(seed))

    @classmethod
    def playing(cls, level: Level, q: Array | None, seed: int, **options: Any) -> "Run":
        """A run that plays `q` with no exploring and no learning; with no table, at random."""
        run = cls(level, random_play.AGENT, Settings(), seed, **options)
        if q is not None:
            run.q, run.settings = q, Settings(epsilon=0.0)
        return run

    def _new_world(self) -> Any:
        learns = self.agent is not random_play.AGENT
        anywhere = self.agent.starts_anywhere or (learns and isinstance(self.level, MatrixLevel))
        return self.level.world(human=self.human, anywhere=anywhere)

    def forget(self, seed: int) -> None:
        """Start again from an empty table."""
        self.q.fill(self.settings.initial)
        if self.level.legal is not None:
            self.q[~self.level.legal] = -np.inf
        self.visits.fill(0)
        self.memory = self.agent.memory(self.q)
        self.rewind(seed)

    def rewind(self, seed: int) -> None:
        """Start again from the first episode, with what has been learned."""
        self.history[: self.rows_used + 1] = 0
        self.progress[0] = 0
        self.progress[["seed", "cap", "status"]] = seed, self.level.cap, CUT

    def adjust(self, changes: Mapping[str, Any]) -> None:
        """Change settings while it learns."""
        self.settings = self.settings.changed(changes).changed(self.agent.fixed)

    def abandon_episode(self) -> None:
        self.now["status"], self.now["waiting"] = CUT, False

    def move_to(self, level: Level) -> None:
        """Carry on in an edited level that has the same states and legal actions."""
        assert level.shape == self.level.shape
        self.level = level
        self.world = self._new_world()

    @property
    def seed(self) -> int:
        return int(self.now["seed"])

    @property
    def steps(self) -> int:
        return int(self.now["steps"])

    @property
    def episodes(self) -> int:
        return int(self.now["episodes"])

    @property
    def ended(self) -> bool:
        return bool(self.now["status"] & ENDS)

    @property
    def span(self) -> int:
        """How many episodes a row of the history sums."""
        return 1 << int(self.now["shift"])

    @property
    def rows_used(self) -> int:
        return -(-self.episodes // self.span)

    def curves(self) -> Array:
        """Mean return, steps, score and wins, for each `span` episodes."""
        span, episodes = self.span, self.episodes  # read once: another thread may be learning
        rows = self.history[: -(-episodes // span)]
        return rows / np.minimum(span, episodes - span * np.arange(len(rows)))[:, None]

    def take_history(self, history: Array) -> None:
        """Take over the rows that belong to the present `progress`, summing pairs until they fit."""
        while len(history) > len(self.history):
            history = np.add.reduceat(history, np.arange(0, len(history), 2))
            self.now["shift"] += 1
        self.history = np.zeros(self.history.shape)
        self.history[: len(history)] = history

    def arrays(self) -> dict[str, Array]:
        """All that changes in a run, but its history."""
        arrays = {"q": self.q, "visits": self.visits, "progress": self.progress}
        for prefix, parts in (("world", self.world), ("memory", self.memory)):
            arrays |= {f"{prefix}.{name}": part for name, part in changing(parts).items()}
        return arrays

    def prepare(self) -> None:
        """Compile the loop, or load it from the cache. Unless `hurried`, the first step does this."""
        if self.compiled and not self.prepared:
            actions = self.level.shape[1]
            width = actions if actions <= WIDEST_UNROLLED and not isinstance(self.level, MatrixLevel) else 0
            game, agent = (f.__module__.rpartition(".")[2] for f in (self.level.game.step, self.agent.learn))
            loop, example = build_loop(self.level.game, self.agent, width), self._arguments(0, 0, UNDECIDED, False)
            self._loop = compiler.kernel(f"{game}-{agent}-{width}", loop, example)
        self.prepared = True

    def _call(self, *control: Any) -> None:
        if not (self.prepared or self.hurried):
            self.prepare()
        self._loop(*self._arguments(*control))

    def _arguments(self, *control: Any) -> tuple[Any, ...]:
        return self.world, self.q, self.visits, self.memory, self.settings, self.progress, self.history, *control

    def advance(self, steps: int = ENDLESS, episodes: int = ENDLESS) -> int:
        """Play `steps` more steps or `episodes` more episodes, whichever ends first. Gives the steps played."""
        before = self.steps
        stop_steps, stop_episodes = before + steps, self.episodes + episodes
        while self.steps < stop_steps and self.episodes < stop_episodes:
            self._call(stop_steps, min(stop_episodes, self._room()), UNDECIDED, False)
        return self.steps - before

    def begin_episode(self) -> None:
        """If an episode has just ended, set up the next so that it can be seen before its first move."""
        self._call(self.steps, self._room(), UNDECIDED, False)

    @property
    def committed(self) -> bool:
        """Whether the agent has learned from its next move already, and so must make it."""
        return self.now["action"] != UNDECIDED and not self.ended

    def steer(self, action: int) -> bool:
        """Make a person's move, or the agent's if it is `committed`. False if the move is illegal."""
        self.begin_episode()
        if not (0 <= action < self.q.shape[1] and (self.committed or self.q[self.now["state"], action] > -np.inf)):
            return False
        self._call(self.steps + 1, self._room(), int(action), True)
        return True

    def _room(self) -> int:
        """The episode count at which the history will be full, after making room if it is."""
        rows = len(self.history)
        if self.episodes >= rows * self.span:
            self.now["shift"] += 1
            self.take_history(self.history[0::2] + self.history[1::2])
        return rows * self.span
