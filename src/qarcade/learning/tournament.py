"""Runs many seeds of each contender, on all cores."""

import copy
import itertools
import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import NamedTuple

import numpy as np

from qarcade.arrays import Array
from qarcade.checks import SEEDS, checked_seed, whole
from qarcade.errors import InputError
from qarcade.games.level import Level
from qarcade.learning.comparison import Comparison, Results
from qarcade.learning.contenders import Contender, labels
from qarcade.learning.diagnosis import check_within_reach, examine
from qarcade.learning.evaluation import Examiner
from qarcade.learning.log import RETURN, SCORE, STEPS, WINS
from qarcade.learning.pacing import Progress, no_progress
from qarcade.learning.program import Program
from qarcade.learning.run import ENDLESS, Run
from qarcade.learning.significance import margin
from qarcade.learning.training import check_counts

MOST_RUNS = 1_000_000
MOST_CORES = 1024
CURVE_EPISODES = 100_000  # curves show at most this many; the verdict counts them all
FINAL_EPISODES = 10
MOST_EXACT_WORK = 2_000_000  # for each run's final play
BATCHES = 32  # of each contender's runs: fixed, so that sums come out the same on any number of cores
SLICE_STEPS = 1_000_000
SLOW_SLICE_STEPS = 2000
POLL_SECONDS = 0.1


class Outcome(NamedTuple):
    """Of one run."""

    learning_score: float
    learning_success: float
    final_score: float
    final_success: float
    cut_off: int
    final_was_cut_off: bool
    steps: int


class Batch(NamedTuple):
    """Some of one contender's runs."""

    sums: Array  # by episode, of the history's columns
    sums_of_squares: Array
    outcomes: list[Outcome]


class Tournament:
    def __init__(
        self,
        level: Level,
        field: Sequence[Contender],
        runs: int,
        seed: int,
        steps: int | None = None,
        episodes: int | None = None,
    ) -> None:
        check_counts(steps, episodes)
        if steps is None and episodes is None:
            raise InputError("Say how long each run is, with --episodes N or --steps N.")
        self.level = level
        self.field = field
        self.labels = labels(field)
        self.runs = whole("runs", runs, 1, MOST_RUNS)
        self.seed = checked_seed(seed)
        self.steps = steps or ENDLESS
        self.episodes = episodes or ENDLESS
        self.stop = threading.Event()
        self.done = 0
        self.total = self.runs * len(field)
        self._finished_runs = itertools.count(1)
        self._curve_length = min(CURVE_EPISODES, self.episodes, self.steps)

    def examine(self) -> None:
        """Raise HopelessError if any contender could never reach the goal."""
        for gamma in {contender.settings.gamma for contender in self.field}:
            examine(self.level, gamma)
        steps = 0 if self.steps == ENDLESS else self.steps
        for contender in self.field:
            check_within_reach(self.level, contender.agent, contender.settings, steps)

    def play(self, progress: Progress = no_progress, cores: int | None = None) -> Comparison | None:
        """None if it was stopped."""
        cores = whole("cores", cores or os.cpu_count() or 1, 1, MOST_CORES)
        programs = [self._compiled_program(contender) for contender in self.field]
        if not all(program.can_compile for program in programs):
            cores = 1  # more threads would only slow plain Python
        began = time.perf_counter()
        batches = self._play_batches(programs, cores, progress)
        seconds = time.perf_counter() - began
        if batches is None:
            return None
        agents = {}
        for contender, label, own in zip(self.field, self.labels, batches, strict=True):
            agents[contender.name] = self._results(contender, label, own)
        steps = sum(outcome.steps for own in batches for batch in own for outcome in batch.outcomes)
        return Comparison.of(self.level, self.field, agents, steps, seconds)

    def _compiled_program(self, contender: Contender) -> Program:
        """Compile all that its runs need, before the clock starts."""
        run = self._new_run(contender)
        run.compile()
        Examiner(self.level, episodes=1, most_work=MOST_EXACT_WORK).measure(run.policy, self.seed)
        return run.program

    def _new_run(self, contender: Contender) -> Run:
        return Run(self.level, contender.agent, contender.settings, self.seed, rows=self._curve_length + 1)

    def _play_batches(self, programs: list[Program], cores: int, progress: Progress) -> list[list[Batch]] | None:
        shares = np.array_split(np.arange(self.runs), min(BATCHES, self.runs))
        with ThreadPoolExecutor(cores) as pool:
            try:
                jobs = []
                for contender, program in zip(self.field, programs, strict=True):
                    jobs.append([pool.submit(self._batch, contender, program, share.tolist()) for share in shares])
                self._wait_for(list(itertools.chain(*jobs)), progress)
                batches = [[job.result() for job in own] for own in jobs]
                return None if self.stop.is_set() else batches
            finally:
                self.stop.set()

    def _wait_for(self, jobs: list[Future[Batch]], progress: Progress) -> None:
        waiting = set(jobs)
        while waiting:
            finished, waiting = wait(waiting, POLL_SECONDS, "FIRST_EXCEPTION")
            for job in finished:
                job.result()  # raises what the job raised
            if waiting and progress(self.done, self.total):
                self.stop.set()

    def _batch(self, contender: Contender, program: Program, numbers: list[int]) -> Batch:
        run = self._new_run(contender)
        run.program = copy.copy(program)  # looking up its machine code again would cost as much as several runs
        examiner = Examiner(self.level, FINAL_EPISODES, MOST_EXACT_WORK)
        sums = np.zeros((self._curve_length, WINS + 1))
        sums_of_squares = np.zeros((self._curve_length, WINS + 1))
        outcomes = []
        for number in numbers:
            if self.stop.is_set():
                break
            run.forget((self.seed + number) % SEEDS)
            self._advance(run, min(self.episodes, len(sums)))
            curves = run.history[: run.episodes]
            sums = sums[: run.episodes]
            sums += curves
            sums_of_squares = sums_of_squares[: run.episodes]
            sums_of_squares += curves * curves
            self._advance(run, self.episodes)
            outcomes.append(self._outcome(run, examiner))
            self.done = next(self._finished_runs)
        return Batch(sums, sums_of_squares, outcomes)

    def _advance(self, run: Run, episodes: int) -> None:
        """To that many episodes in all, or to the last step."""
        slice_steps = SLICE_STEPS if run.program.can_compile else SLOW_SLICE_STEPS
        while run.steps < self.steps and run.episodes < episodes and not self.stop.is_set():
            run.advance(min(slice_steps, self.steps - run.steps), episodes - run.episodes)

    def _outcome(self, run: Run, examiner: Examiner) -> Outcome:
        totals = run.totals()
        episodes = max(1, run.episodes)
        total_score = totals[SCORE] if run.episodes else run.score
        final = examiner.measure(run.policy, run.seed)
        learning_score = total_score / episodes
        final_score = final.score
        if self.level.time_is_free:
            learning_score = 100 * total_score / max(1, run.steps)
            final_score = 100 * final.score / final.steps
        cut_off = int(run.progress["cut_off"])
        return Outcome(
            learning_score=learning_score,
            learning_success=totals[WINS] / episodes,
            final_score=final_score,
            final_success=final.success or 0.0,
            cut_off=cut_off,
            final_was_cut_off=final.cut_off_at > 0,
            steps=run.steps,
        )

    def _results(self, contender: Contender, label: str, batches: Sequence[Batch]) -> Results:
        episodes = min(len(batch.sums) for batch in batches)
        means = np.sum([batch.sums[:episodes] for batch in batches], axis=0) / self.runs
        mean_squares = np.sum([batch.sums_of_squares[:episodes] for batch in batches], axis=0) / self.runs
        variances = np.maximum(mean_squares - means * means, 0) * self.runs / max(1, self.runs - 1)
        margins = margin(np.sqrt(variances), self.runs)
        outcomes = np.array([outcome for batch in batches for outcome in batch.outcomes])
        by_run = dict(zip(Outcome._fields, outcomes.T, strict=True))
        has_goal = bool(self.level.game.goal)
        return Results(
            label=label,
            settings=contender.settings,
            mean_return=means[:, RETURN],
            mean_steps=means[:, STEPS],
            mean_score=means[:, SCORE],
            return_margin=margins[:, RETURN],
            steps_margin=margins[:, STEPS],
            score_margin=margins[:, SCORE],
            learning=by_run["learning_score"],
            learning_success=by_run["learning_success"] if has_goal else None,
            final=by_run["final_score"],
            final_success=by_run["final_success"] if has_goal else None,
            cut_off=int(by_run["cut_off"].sum()),
            finals_cut_off=int(by_run["final_was_cut_off"].sum()),
        )
