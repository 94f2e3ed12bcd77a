"""Many seeds of several agents, on all cores, and whether the difference is more than luck."""

import itertools
import os
import threading
import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from qarcade.agents import find_agent
from qarcade.agents.base import Learner
from qarcade.errors import InputError
from qarcade.games.level import Level
from qarcade.games.table import TableLevel
from qarcade.learning.diagnosis import examine
from qarcade.learning.loop import RETURN, SCORE, STEPS
from qarcade.learning.run import ENDLESS, Run
from qarcade.learning.significance import Finding, judge, margin
from qarcade.learning.training import EXAM_SEEDS, Progress, check_counts
from qarcade.notation import parse_assignments
from qarcade.rules import Array
from qarcade.settings import Settings, checked_seed, whole

MOST_RUNS = 1_000_000
MOST_CONTENDERS = 12
CURVE_EPISODES = 100_000  # curves show at most this many; the verdict counts them all
EXAM_EPISODES = 10
BATCHES = 32  # of each contender's runs: fixed, so that sums come out the same on any number of cores
SLICE_STEPS, SLOW_SLICE_STEPS = 1_000_000, 2000


class Contender(NamedTuple):
    label: str
    agent: Learner
    settings: Settings


def contenders(
    level: Level, agents: Iterable[str | type | Learner], given: Mapping[str, Any],
    sweep: Mapping[str, Sequence[float]] | None = None,
) -> list[Contender]:  # fmt: skip
    """Each agent at each combination of the swept settings. `sarsa,alpha=0.1` has a setting of its own."""
    found, seen = [], Counter[str]()
    for entry in agents:
        name, _, extras = entry.partition(",") if isinstance(entry, str) else (entry, "", "")
        agent = find_agent(name)
        for values in itertools.islice(itertools.product(*(sweep or {}).values()), MOST_CONTENDERS + 1):
            own = (parse_assignments(extras) if extras else {}) | dict(zip(sweep or {}, values, strict=True))
            settings = level.settings(agent, {**given, **own})
            label = " ".join([agent.name, *(f"{setting}={value:g}" for setting, value in own.items())])
            seen[label] += 1
            found.append(Contender(label + f" #{seen[label]}" * (seen[label] > 1), agent, settings))
    whole("The number of agents and settings to compare", len(found), 1, MOST_CONTENDERS)
    return found


@dataclass(frozen=True)
class Results:
    """One contender's. The curves have a number for each episode that all of its runs finished."""

    mean_return: Array
    mean_steps: Array
    return_margin: Array  # half the width of the mean's 95% confidence band
    steps_margin: Array
    learning: Array  # for each run, its mean reward while learning: an episode, or per 100 steps where time is free
    final: Array  # for each run, its mean score in greedy play afterwards


@dataclass(frozen=True)
class Comparison:
    level: Level
    agents: dict[str, Results]
    learning: Finding
    final: Finding
    runs: int
    steps: int
    seconds: float

    @property
    def winner(self) -> str | None:
        """By reward while learning; None when the difference is within chance."""
        return self.learning.winner


class Batch(NamedTuple):
    sums: Array  # by episode: of return and steps, and of their squares
    learning: list[float]
    final: list[float]
    steps: int


class Tournament:
    def __init__(
        self, level: Level, field: Sequence[Contender], runs: int, seed: int,
        steps: int | None = None, episodes: int | None = None,
    ) -> None:  # fmt: skip
        check_counts(steps, episodes)
        if steps is None and episodes is None:
            raise InputError("Say how long each run is, with --episodes N or --steps N.")
        self.level, self.field, self.seed = level, field, checked_seed(seed)
        self.runs, self.steps, self.episodes = (
            whole("runs", runs, 1, MOST_RUNS),
            steps or ENDLESS,
            episodes or ENDLESS,
        )
        self.stop = threading.Event()
        self._rows = min(CURVE_EPISODES, self.episodes + self.episodes % 2, self.steps + self.steps % 2)
        self._finished = itertools.count(1)
        self.done, self.total = 0, runs * len(field)

    def examine(self) -> None:
        """Raise HopelessError if any contender could never reach the goal."""
        for gamma in {entry.settings.gamma for entry in self.field}:
            examine(self.level, gamma)

    def pair(self, contender: Contender) -> tuple[Run, Run]:
        """A run that learns, and one that plays its table."""
        run = Run(self.level, contender.agent, contender.settings, self.seed, rows=self._rows)
        return run, Run.playing(self.level, run.q, self.seed, rows=EXAM_EPISODES)

    def play(self, progress: Progress = lambda done, total: False, cores: int | None = None) -> Comparison | None:
        """None if it was stopped."""
        compiled = True
        for run in itertools.chain.from_iterable(map(self.pair, self.field)):
            run.prepare()
            compiled &= run.compiled
        shares = np.array_split(np.arange(self.runs), min(BATCHES, self.runs))
        began = time.perf_counter()
        with ThreadPoolExecutor(whole("cores", cores or os.cpu_count() or 1, 1, 1024) if compiled else 1) as pool:
            try:
                jobs = [[pool.submit(self._batch, entry, share) for share in shares] for entry in self.field]
                while wait(itertools.chain(*jobs), 0.1, "FIRST_EXCEPTION").not_done:
                    for job in itertools.chain(*jobs):
                        job.done() and job.result()
                    if progress(self.done, self.total):
                        self.stop.set()
                batches = [[job.result() for job in row] for row in jobs]
                stopped = self.stop.is_set()
            finally:
                self.stop.set()
        if stopped:
            return None
        seconds = time.perf_counter() - began
        agents = {entry.label: self._results(row) for entry, row in zip(self.field, batches, strict=True)}
        unit = " (per 100 steps)" * self.level.time_is_free
        learning = judge({label: results.learning for label, results in agents.items()}, f"reward while learning{unit}")
        final = judge({label: results.final for label, results in agents.items()}, f"final greedy play{unit}")
        steps = sum(batch.steps for row in batches for batch in row)
        return Comparison(self.level, agents, learning, final, self.runs, steps, seconds)

    def _batch(self, contender: Contender, share: Array) -> Batch:
        run, exam = self.pair(contender)
        trials = 1 if isinstance(self.level, TableLevel) and self.level.certain else EXAM_EPISODES
        sums, learning, final, steps = np.zeros((2, self._rows, 2)), [], [], 0
        for index in share.tolist():
            if self.stop.is_set():
                break
            seed = (self.seed + index) % 2**63
            run.forget(seed)
            self._advance(run, self.steps, min(self.episodes, sums.shape[1]))
            sums = sums[:, : run.episodes]
            curves = run.history[: run.episodes, RETURN : STEPS + 1]
            sums[0] += curves
            sums[1] += curves * curves
            self._advance(run, self.steps, self.episodes)
            total = run.history[: run.rows_used, RETURN].sum() if run.episodes else run.now["episode_return"]
            learning.append(self._mean(total, run))
            exam.rewind(seed ^ EXAM_SEEDS)
            self._advance(exam, ENDLESS, trials)
            final.append(self._mean(exam.history[:, SCORE].sum(), exam))
            steps, self.done = steps + run.steps, next(self._finished)
        return Batch(sums, learning, final, steps)

    def _mean(self, total: float, run: Run) -> float:
        return 100 * total / max(1, run.steps) if self.level.time_is_free else total / max(1, run.episodes)

    def _advance(self, run: Run, steps: int, episodes: int) -> None:
        most = SLICE_STEPS if run.compiled else SLOW_SLICE_STEPS
        while run.steps < steps and run.episodes < episodes and not self.stop.is_set():
            run.advance(min(most, steps - run.steps), episodes - run.episodes)

    def _results(self, batches: Sequence[Batch]) -> Results:
        episodes = min(batch.sums.shape[1] for batch in batches)
        mean, squares = np.sum([batch.sums[:, :episodes] for batch in batches], axis=0) / self.runs
        spread = np.sqrt(np.maximum(squares - mean * mean, 0) * self.runs / max(1, self.runs - 1))
        learning, final = (np.concatenate(part) for part in zip(*(batch[1:3] for batch in batches), strict=True))
        return Results(*mean.T, *margin(spread, self.runs).T, learning, final)  # type: ignore[call-arg]
