"""A bot: a run, and the best table that it has had so far."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from qarcade.agents import find_agent, random_play
from qarcade.agents.base import Learner
from qarcade.games.arcade import ArcadeLevel
from qarcade.games.level import Level
from qarcade.learning.loop import SCORE
from qarcade.learning.run import ENDLESS, Run
from qarcade.rules import Array, record

TRIALS = 16  # in one budget, beside the early ones
TRIAL_SEEDS = 0x5EED_0000_0000_0000  # keeps a trial's courses apart from those that the bot learns on
SLOW_BUDGET = 500_000


class Bot:
    """In a game that the solver cannot judge, it stops now and then to try its table on episodes of its own."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.tries_itself = isinstance(run.level, ArcadeLevel) and run.agent is not random_play.AGENT
        self.best_q = run.q.copy() if self.tries_itself else np.zeros((0, 0))
        self.record = record(tried_at=np.int64, best_at=np.int64, best_score=float)
        self._trial: Run | None = None

    @classmethod
    def new(
        cls, level: Level, agent: str | type | Learner | None, given: Mapping[str, Any], seed: int, **options: Any
    ) -> "Bot":
        learner = find_agent(agent or level.default_agent)
        return cls(Run(level, learner, level.settings(learner, given), seed, **options))

    @property
    def show_table(self) -> Array:
        """The table to play with when it counts."""
        return self.best_q if self.record[0].best_at else self.run.q

    @property
    def is_quick(self) -> bool:
        """Whether a long training is worth it: it is compiled, and it learns."""
        return self.run.compiled and self.run.agent is not random_play.AGENT

    @property
    def budget(self) -> int:
        return self.run.level.steps_budget if self.is_quick else min(self.run.level.steps_budget, SLOW_BUDGET)

    def arrays(self) -> dict[str, Array]:
        return self.run.arrays() | {"best_q": self.best_q, "record": self.record}

    def restore(self, arrays: Mapping[str, Array], history: Array) -> None:
        for name, array in self.arrays().items():
            array[...] = arrays[name]
        self.run.take_history(history)
        self._trial = None

    def copy(self) -> "Bot":
        run = self.run
        twin = Bot(Run(run.level, run.agent, run.settings, run.seed, rows=len(run.history)))
        twin.restore(self.arrays(), run.history[: run.rows_used])
        return twin

    def forget(self, seed: int) -> None:
        self.run.forget(seed)
        self.record[0], self._trial = 0, None

    @property
    def next_trial(self) -> int:
        """The step of the next trial. They fall on fixed steps, so that resuming changes nothing."""
        if not self.tries_itself:
            return ENDLESS
        gap, last = max(1, self.budget // TRIALS), int(self.record[0].tried_at)
        return (last // gap + 1) * gap if 4 * last >= gap else max(1000, 4 * last)

    @property
    def on_trial(self) -> bool:
        return self.run.steps >= self.next_trial

    def work(self, effort: int, steps: int = ENDLESS, episodes: int = ENDLESS) -> int:
        """Spend up to `effort` steps on a trial that is due, or else on learning. Gives the steps spent."""
        if self.on_trial:
            return self._try(effort)
        return self.run.advance(min(effort, steps, self.next_trial - self.run.steps), episodes)

    def _try(self, effort: int) -> int:
        level, record = self.run.level, self.record[0]
        assert isinstance(level, ArcadeLevel)
        if self._trial is None:
            self._trial = Run.playing(level, self.run.q.copy(), self.run.seed ^ TRIAL_SEEDS, rows=2)
        trial = self._trial
        spent = trial.advance(effort, level.trial - trial.episodes)
        if trial.episodes == level.trial:
            score = trial.history[:, SCORE].sum() / level.trial
            if score >= record.best_score:
                self.best_q[...], record.best_score, record.best_at = trial.q, score, self.run.steps
            record.tried_at, self._trial = self.run.steps, None
        return spent

    def runs(self) -> list[Run]:
        """A run for each loop that this bot will need."""
        return [self.run, Run.playing(self.run.level, None, 0, rows=2)] if self.tries_itself else [self.run]
