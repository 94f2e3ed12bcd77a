"""Training and evaluating to the end, in slices short enough to report progress and be interrupted."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from qarcade.errors import HopelessError, InputError
from qarcade.games.level import Level
from qarcade.games.matrix import MatrixLevel
from qarcade.games.table import TableLevel
from qarcade.learning.bot import Bot
from qarcade.learning.diagnosis import examine
from qarcade.learning.loop import RETURN, SCORE, STEPS
from qarcade.learning.referee import Referee, Verdict
from qarcade.learning.run import ENDLESS, Run
from qarcade.learning.solver import Solution
from qarcade.rules import Array
from qarcade.settings import checked_seed, whole

SLICE_SECONDS = 0.05
EXAM_SEEDS = 0x0E8A_3000_0000_0000  # keeps an evaluation's courses apart from all that a bot has met
MOST_EXAM_EPISODES = 1_000_000

Progress = Callable[[int, int], object]  # told the work done and the total; a true answer stops the work


class Pacer:
    """Finds how many steps fit in a given time."""

    def __init__(self) -> None:
        self._rate, self.seconds = 2000.0, 0.0

    def spend(self, seconds: float, work: Callable[[int], int]) -> int:
        """Call `work` with about that much effort. It gives the steps that it took."""
        effort, began = max(1, int(self._rate * seconds)), time.perf_counter()
        done = work(effort)
        took = max(1e-6, time.perf_counter() - began)
        rate, self.seconds = done / took, self.seconds + took
        if 2 * done > effort or (done > 1000 and rate < self._rate):
            self._rate = min(rate, 8 * self._rate)
        return done


@dataclass(frozen=True)
class Training:
    """A bot after training, and how that went."""

    bot: Bot
    stopped: str  # optimal, settled, limit or interrupted
    seconds: float
    solution: Solution | None
    verdict: Verdict | None

    @property
    def q(self) -> Array:
        """The table: by state and action, or laid out like R for an R matrix."""
        level, q = self.bot.run.level, self.bot.run.q
        return level.square(q) if isinstance(level, MatrixLevel) else q

    @property
    def steps(self) -> int:
        return self.bot.run.steps

    @property
    def episodes(self) -> int:
        return self.bot.run.episodes

    @property
    def returns(self) -> Array:
        """One an episode. Past 2**20 episodes, neighbours are averaged."""
        return self.bot.run.curves()[:, RETURN]

    @property
    def lengths(self) -> Array:
        return self.bot.run.curves()[:, STEPS]

    @property
    def route(self) -> list[Any] | None:
        level = self.bot.run.level
        if not (self.verdict and self.verdict.route and isinstance(level, TableLevel)):
            return None
        return [level.place(state) for state in self.verdict.route]

    @property
    def optimal_moves(self) -> int | None:
        return self.solution.moves if self.solution else None


def check_counts(steps: int | None, episodes: int | None) -> None:
    if steps is not None and episodes is not None:
        raise InputError("Give a number of steps or of episodes, not both.")
    for name, count in (("steps", steps), ("episodes", episodes)):
        if count is not None:
            whole(name, count)


def last_step(bot: Bot, solution: Solution | None) -> int:
    """Where training gives up unasked. A resumed bot finishes the budget that it was in, or takes another."""
    budget = bot.budget
    if solution and solution.route and bot.is_quick and not solution.level.budget:
        # A winding maze takes far longer than its size suggests: about its route's length for every move in it.
        budget = max(budget, 2 * len(solution.route) * len(solution.level.live_states) * solution.level.shape[1])
    return (bot.run.steps // budget + 1) * budget


def train(
    bot: Bot, *, steps: int | None = None, episodes: int | None = None, anyway: bool = False,
    progress: Progress = lambda done, total: False,
) -> Training:  # fmt: skip
    """Learn for exactly that many more steps or episodes; with neither, until converged or out of budget."""
    check_counts(steps, episodes)
    run, pacer = bot.run, Pacer()
    solution = examine(run.level, run.settings.gamma, anyway=anyway)
    referee = Referee(run.level, solution) if isinstance(run.level, TableLevel) else None
    # Compile before the clock starts.
    for needed in bot.runs():
        needed.prepare()
    if referee:
        referee.play(run.q)

    judge = referee if steps is None and episodes is None else None
    counter = "episodes" if episodes else "steps"
    first = getattr(run, counter)
    total = episodes or steps or last_step(bot, solution) - run.steps
    stopped, began = None, time.perf_counter()

    def work(effort: int) -> int:
        left = first + total - getattr(run, counter)
        if judge:
            left = min(left, judge.steps_to_check(run.steps))
        return bot.work(effort, ENDLESS if episodes else left, left if episodes else ENDLESS)

    while not stopped:
        pacer.spend(SLICE_SECONDS, work)
        done = getattr(run, counter) - first
        stopped = judge.check(run) if judge else None
        if not stopped and done == total and not bot.on_trial:
            stopped = "limit"
        if progress(done, total) and not stopped:
            stopped = "interrupted"
    seconds = time.perf_counter() - began
    if not np.isfinite(run.q[... if run.level.legal is None else run.level.legal]).all():
        raise HopelessError("The values diverged. Lower --alpha, --gamma or --trace-decay.")
    return Training(bot, stopped, seconds, solution, referee.verdict(run) if referee else None)


def evaluate(
    level: Level, q: Array | None, episodes: int, seed: int, progress: Progress = lambda done, total: False
) -> Array:
    """The score of each episode, played greedily from `q`, or at random if there is none."""
    episodes = whole("episodes", episodes, 1, MOST_EXAM_EPISODES)
    run, pacer = Run.playing(level, q, checked_seed(seed) ^ EXAM_SEEDS, rows=episodes), Pacer()
    while run.episodes < episodes and not progress(run.episodes, episodes):
        pacer.spend(SLICE_SECONDS, lambda effort: run.advance(effort, episodes - run.episodes))
    return run.curves()[:, SCORE]
