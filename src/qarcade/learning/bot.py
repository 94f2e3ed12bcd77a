"""A bot: a run, and the best policy that it has had so far."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from qarcade.agents.finding import AgentLike, find_agent
from qarcade.arrays import Array, record
from qarcade.games.level import Level
from qarcade.games.sights import Policy
from qarcade.learning.evaluation import Performance, last_step_of_trial
from qarcade.learning.run import ENDLESS, Run
from qarcade.learning.tuning import budget_of, training_settings

TRIALS = 16  # in one budget, beside the early ones
FIRST_TRIAL = 1000  # steps
TRIAL_SEEDS = 0x5EED_0000_0000_0000  # keeps a trial's courses apart from those that the bot learns on
SLOW_BUDGET = 500_000


class Bot:
    """In a game that the solver cannot judge, it stops now and then to try its policy on episodes of its own."""

    def __init__(self, run: Run) -> None:
        self.run = run
        practice = run.level.practice
        self._trial_episodes = practice.trial if practice and run.agent.learns else 0
        self._trial_steps = max(1, last_step_of_trial(run.level) // TRIALS)
        self.best_weights = run.q.weights.copy() if self.tries_itself else np.zeros(0)
        self._trials = record(tried_at=int, best_at=int, best_score=float)
        self._trial: Run | None = None

    @classmethod
    def new(cls, level: Level, agent: AgentLike | None, given: Mapping[str, Any], seed: int, **options: Any) -> "Bot":
        """`options` are those of `Run`."""
        spec = find_agent(agent or level.default_agent)
        return cls(Run(level, spec, training_settings(level, spec, given), seed, **options))

    @property
    def tries_itself(self) -> bool:
        return self._trial_episodes > 0

    @property
    def trials(self) -> Any:
        """The steps of its last trial and of its best, 0 if there was none; and the best one's mean score."""
        return self._trials[0]

    @property
    def best_policy(self) -> Policy:
        """The policy to play with when it counts."""
        return Policy(self.run.sight, self.best_weights) if self.trials.best_at else self.run.policy

    @property
    def is_quick(self) -> bool:
        """Whether a long training is worth it: it is compiled, and it learns."""
        return self.run.program.can_compile and self.run.agent.learns

    @property
    def budget(self) -> int:
        budget = budget_of(self.run.level)
        return budget if self.is_quick else min(budget, SLOW_BUDGET)

    def arrays(self) -> dict[str, Array]:
        return self.run.arrays() | {"best_weights": self.best_weights, "trials": self._trials}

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
        self._trials.fill(0)
        self._trial = None

    def compile(self) -> None:
        """Compile every loop that `work` will need."""
        self.run.compile()
        if self.tries_itself:
            Run.playing(self.run.level, self.run.policy, 0, rows=2).compile()

    @property
    def next_trial(self) -> int:
        """The step of the next trial. They fall on fixed steps, so that resuming changes nothing."""
        if not self.tries_itself:
            return ENDLESS
        gap = max(1, self.budget // TRIALS)
        last = int(self.trials.tried_at)
        if 4 * last < gap:
            return max(FIRST_TRIAL, 4 * last)
        return (last // gap + 1) * gap

    @property
    def on_trial(self) -> bool:
        return self.run.steps >= self.next_trial

    def work(self, effort: int, steps: int = ENDLESS, episodes: int = ENDLESS) -> int:
        """Spend up to `effort` steps on a trial that is due, or else on learning. Gives the steps spent."""
        if self.on_trial:
            return self._work_on_trial(effort)
        return self.run.advance(min(effort, steps, self.next_trial - self.run.steps), episodes)

    def _work_on_trial(self, effort: int) -> int:
        run = self.run
        if self._trial is None:
            policy = Policy(run.sight, run.q.weights.copy())
            self._trial = Run.playing(run.level, policy, run.seed ^ TRIAL_SEEDS, rows=2)
        trial = self._trial
        spent = trial.advance(min(effort, self._trial_steps - trial.steps), self._trial_episodes - trial.episodes)
        if trial.episodes == self._trial_episodes or trial.steps == self._trial_steps:
            self._end_trial(trial)
        return spent

    def _end_trial(self, trial: Run) -> None:
        score = Performance.of_trial(trial).score
        # Policies whose first episode outlasts the trial cannot be told apart, so the latest is kept.
        outlasted_it = trial.episodes == 0
        if not self.trials.best_at or outlasted_it or score >= self.trials.best_score:
            self.best_weights[...] = trial.q.weights
            self.trials.best_score = score
            self.trials.best_at = self.run.steps
        self.trials.tried_at = self.run.steps
        self._trial = None
