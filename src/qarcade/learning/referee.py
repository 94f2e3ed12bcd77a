"""Decides when training on a transition table has converged. It tells the play from the values."""

import math
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from qarcade.arrays import Array, constant
from qarcade.games.level import Level
from qarcade.games.routes import learned_route
from qarcade.learning.greedy_moves import EVERY_TIE, Findings, Truth, follow_greedy_moves
from qarcade.learning.run import Run
from qarcade.learning.schedules import final_epsilon
from qarcade.learning.solver import Solution, exploring_values

Until = Literal["route", "values"]

PATIENCE = 5_000_000  # the fewest steps after which greedy play may be called settled
SLOW_PATIENCE = 100_000  # the same, for a loop that is not compiled
SAMPLED_TIES = 100
MOST_STATES_FOR_EVERY_TIE = 1000
# Values have converged once they are within this share of the largest true one.
EXACT_TOLERANCE = 1e-4
NOISY_TOLERANCE = 1e-2  # where slips or exploring keep shaking them


class Inspection(NamedTuple):
    optimal: bool  # the solver confirms greedy play; for an R matrix, the whole Q matrix too
    can_win: bool
    signature: int  # it changes when greedy play does
    value_error: float | None  # among greedy play's moves; None with nothing true to compare with
    values_converged: bool


class Referee:
    def __init__(self, level: Level, solution: Solution | None, epsilon: float = 0.0) -> None:
        """`epsilon` is the exploring that the agent's values include, as Sarsa's do."""
        assert level.transitions
        self.level = level
        self.transitions = level.transitions
        self.solution = solution
        self.epsilon = epsilon
        self.restart()

    @classmethod
    def for_run(cls, run: Run, solution: Solution | None) -> "Referee | None":
        if not run.level.transitions:
            return None
        return cls(run.level, solution, final_epsilon(run.settings) if run.agent.counts_exploring else 0.0)

    @cached_property
    def true_values(self) -> Array | None:
        """What the agent's rule converges to: the optimal values, or those of the best ε-greedy play."""
        if self.solution and self.epsilon:
            return exploring_values(self.solution, self.epsilon)
        return self.solution.q if self.solution else None

    @cached_property
    def _truth(self) -> Truth:
        shape = self.transitions.legal.shape
        best_actions = self.solution.best_actions if self.solution else constant(np.zeros(shape, bool))
        return Truth(best_actions, np.zeros(shape) if self.true_values is None else self.true_values)

    def restart(self) -> None:
        self._due = 0
        self._signature = -1
        self._changed_at = 0

    def steps_to_check(self, steps: int) -> int:
        """Checks fall on fixed steps, so that a seed stops at the same one however its run is sliced."""
        while self._due <= steps:
            self._due += max(50, self.transitions.legal.size // 2, self._due // 16)
        return self._due - steps

    def check(self, run: Run, until: Until = "route") -> str | None:
        """`optimal` or `settled`, once a check is due and finds it so."""
        if run.steps < self._due:
            return None
        self.steps_to_check(run.steps)
        found = self.inspect(run.table, run.steps)
        if found.signature != self._signature:
            self._signature = found.signature
            self._changed_at = run.steps
        if until == "values" and not found.values_converged:
            return None
        if found.optimal:
            return "optimal"
        return "settled" if found.can_win and self._has_settled(run) else None

    def _has_settled(self, run: Run) -> bool:
        if self.level.graph and run.agent.starts_anywhere:
            return False  # an R matrix's values go on converging long after its policy has
        patience = PATIENCE if run.program.can_compile else SLOW_PATIENCE
        return run.steps >= max(patience, 4 * self._changed_at, 100 * run.table.size)

    def inspect(self, table: Array, steps: int = 0, *, thorough: bool = False) -> Inspection:
        """Unless `thorough`, the error in the values may leave out some ties while the play is not optimal."""
        findings: list[Findings] = []
        for tie_key in self._tie_keys(steps):
            findings.append(follow_greedy_moves(self.transitions, table, self._truth, tie_key))
            if not (thorough or findings[-1].all_best):
                break
        can_win = any(found.can_win for found in findings)
        all_best = all(found.all_best and found.can_win for found in findings)
        optimal = self._is_optimal(table, all_best)

        error = max(found.value_error for found in findings)
        if self.true_values is None or not math.isfinite(error):
            return Inspection(optimal, can_win, findings[0].signature, None, False)
        tolerance = NOISY_TOLERANCE if self.transitions.has_chance or self.epsilon else EXACT_TOLERANCE
        converged = error <= tolerance * max(found.largest_value for found in findings)
        return Inspection(optimal, can_win, findings[0].signature, error, converged)

    def _tie_keys(self, steps: int) -> range:
        # In a large maze, the outermost of the equally short routes take so many ties that no play meets them.
        # A smaller one can have such routes too, which shows once patience has run out.
        is_large = len(self.transitions.legal) > MOST_STATES_FOR_EVERY_TIE
        if self.transitions.is_certain and (is_large or steps >= PATIENCE):
            return range(1, SAMPLED_TIES + 1)
        return range(EVERY_TIE, EVERY_TIE + 1)

    def _is_optimal(self, table: Array, all_moves_best: bool) -> bool:
        if not self.solution:
            return False
        if self.level.graph:
            return all_moves_best and np.allclose(table, self.solution.q, rtol=1e-11, atol=0)
        if all_moves_best and self.transitions.is_certain:
            route = learned_route(self.transitions, table)
            return route is not None and len(route) - 1 == self.solution.moves
        return all_moves_best
