"""Training a bot to the end, and what came of it."""

import time
from dataclasses import dataclass
from typing import Any, get_args

import numpy as np

from qarcade.arrays import Array
from qarcade.checks import whole
from qarcade.errors import HopelessError, InputError
from qarcade.learning.bot import Bot
from qarcade.learning.diagnosis import check_within_reach, examine
from qarcade.learning.evaluation import Examiner, Performance
from qarcade.learning.log import RETURN, STEPS
from qarcade.learning.pacing import SLICE_SECONDS, Pacer, Progress, no_progress
from qarcade.learning.referee import Referee, Until
from qarcade.learning.run import ENDLESS, Run
from qarcade.learning.solver import Solution
from qarcade.learning.tuning import ample_steps
from qarcade.learning.verdict import Verdict, verdict_on


@dataclass(frozen=True)
class Training:
    """A bot after training, and how that went."""

    bot: Bot
    stopped: str  # optimal, settled, limit or interrupted
    seconds: float
    solution: Solution | None
    verdict: Verdict | None  # only where there is a transition table
    performance: Performance  # of its best policy

    @classmethod
    def of(cls, bot: Bot, stopped: str, seconds: float, referee: Referee | None) -> "Training":
        if referee:
            verdict = verdict_on(bot.run, referee)
            return cls(bot, stopped, seconds, referee.solution, verdict, verdict.performance)
        performance = Examiner(bot.run.level).measure(bot.best_policy, bot.run.seed)
        return cls(bot, stopped, seconds, None, None, performance)

    @property
    def q(self) -> Array:
        """The table: by state and action, or laid out like R for an R matrix. Tables of a sum follow one another."""
        return self.bot.run.level.laid_out(self.bot.run.table)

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
        if not (self.verdict and self.verdict.route):
            return None
        return [self.bot.run.level.place(state) for state in self.verdict.route]

    @property
    def optimal_moves(self) -> int | None:
        return self.solution.moves if self.solution else None

    @property
    def score(self) -> float:
        return self.performance.score

    @property
    def success(self) -> float | None:
        return self.performance.success

    @property
    def value_error(self) -> float | None:
        return self.verdict.value_error if self.verdict else None


def train(
    bot: Bot,
    *,
    steps: int | None = None,
    episodes: int | None = None,
    until: Until | None = None,
    anyway: bool = False,
    progress: Progress = no_progress,
) -> Training:
    """Learn for exactly that many more steps or episodes; with neither, until converged or out of budget."""
    check_counts(steps, episodes)
    run = bot.run
    solution = examine(run.level, run.settings.gamma, anyway=anyway)
    referee = Referee.for_run(run, solution)
    has_count = steps is not None or episodes is not None
    if not (anyway or has_count):
        check_within_reach(run.level, run.agent, run.settings, run.steps + bot.budget)
    if until is not None:
        check_until(until, referee, has_count)

    # Compile before the clock starts.
    bot.compile()
    if referee and not has_count:
        referee.inspect(run.table)
    began = time.perf_counter()
    if has_count:
        stopped = learn(bot, steps=steps, episodes=episodes, progress=progress)
    else:
        budget = last_step(bot, solution) - run.steps
        stopped = learn(bot, steps=budget, referee=referee, until=until or "route", progress=progress)
    seconds = time.perf_counter() - began

    _check_finite(run)
    return Training.of(bot, stopped, seconds, referee)


def learn(
    bot: Bot,
    *,
    steps: int | None = None,
    episodes: int | None = None,
    referee: Referee | None = None,
    until: Until = "route",
    progress: Progress = no_progress,
) -> str:
    """Go on for that many steps or episodes, unless the referee or `progress` stops it. Gives why it stopped."""
    run = bot.run
    final_step = run.steps + (steps or ENDLESS)
    final_episode = run.episodes + (episodes or ENDLESS)
    total = episodes or steps or ENDLESS

    def work(effort: int) -> int:
        steps_left = final_step - run.steps
        if referee:
            steps_left = min(steps_left, referee.steps_to_check(run.steps))
        return bot.work(effort, steps_left, final_episode - run.episodes)

    pacer = Pacer()
    while True:
        pacer.spend(SLICE_SECONDS, work)
        left = final_episode - run.episodes if episodes else final_step - run.steps
        interrupted = progress(total - left, total)
        if referee and (converged := referee.check(run, until)):
            return converged
        if left == 0 and not bot.on_trial:
            return "limit"
        if interrupted:
            return "interrupted"


def last_step(bot: Bot, solution: Solution | None) -> int:
    """Where training gives up unasked. A resumed bot finishes the budget that it was in, or takes another."""
    run = bot.run
    budget = bot.budget
    if solution and solution.route and bot.is_quick and not solution.level.budget:
        # A winding maze takes far longer than its size suggests: about its route's length for every move in it.
        moves = len(solution.transitions.live_states) * run.q.action_count()
        budget = max(budget, 2 * len(solution.route) * moves, ample_steps(run.level, run.agent, run.settings))
    return (run.steps // budget + 1) * budget


def check_counts(steps: int | None, episodes: int | None) -> None:
    if steps is not None and episodes is not None:
        raise InputError("Give a number of steps or of episodes, not both.")
    for name, count in (("steps", steps), ("episodes", episodes)):
        if count is not None:
            whole(name, count)


def check_until(until: str, referee: Referee | None, has_count: bool = False) -> None:
    if until not in get_args(Until):
        raise InputError(f"until is route or values, not {until!r}.", fields=("until",))
    if has_count:
        raise InputError("Give --until, or a number of steps or episodes, not both.", fields=("until",))
    if until == "values" and (referee is None or referee.true_values is None):
        problem = "--until values needs the true values, and the solver cannot find them here. Leave it out."
        raise InputError(problem, fields=("until",))


def _check_finite(run: Run) -> None:
    table = run.table[run.level.transitions.legal] if run.level.transitions else run.table
    if not np.isfinite(table).all():
        raise HopelessError("The values diverged. Train again with a lower --alpha.")
