"""The exact optimum of a transition table, by value iteration. It judges tables and never fills one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qarcade.errors import HopelessError, InputError
from qarcade.games.grid import GridLevel
from qarcade.games.level import Level
from qarcade.games.routes import Route, Ways, shortest_route, ways_to_finish
from qarcade.games.table import TableLevel
from qarcade.learning import compiler
from qarcade.rules import SUCCESS, TERMINAL, Array, constant, rule

MOST_WORK = 2e9  # outcomes looked at, after which the solver gives up
SWEEP_OVERHEAD = 2000  # what a sweep costs beyond its outcomes, in the same unit
SETTLED = 1e-15


class TooHardError(InputError):
    """The values did not settle within the solver's limit."""


@rule
def worth(outcomes: Array, odds: Array, gamma: float, values: Array, state: int, action: int) -> float:
    total = 0.0
    for band in range(len(odds)):
        outcome = outcomes[state, action, band]
        ahead = 0.0 if outcome["status"] & TERMINAL else values[outcome["after"]]
        total += odds[band] * (outcome["reward"] + gamma * ahead)
    return total


def sweep(outcomes: Array, odds: Array, allowed: Array, order: Array, gamma: float, values: Array, q: Array) -> float:
    """Back up each state once, in place. Gives the largest change, as a share of the largest value."""
    change, scale = 0.0, 1e-300
    for state in order:
        best = -np.inf
        for action in range(outcomes.shape[1]):
            if allowed[state, action]:
                q[state, action] = worth(outcomes, odds, gamma, values, state, action)
                best = max(best, q[state, action])
        if best != values[state]:
            change = max(change, abs(best - values[state]))
        values[state] = best
        if best > -np.inf:
            scale = max(scale, abs(best))
    return change / scale


@dataclass(frozen=True)
class Solution:
    level: TableLevel
    gamma: float
    q: Array  # the true action values
    values: Array
    ways: Ways  # the fewest moves to the goal, whatever they pay

    @property
    def value(self) -> float:
        table = self.level.table
        return float(self.values[table.starts] @ table.start_odds)

    @property
    def tolerance(self) -> float:
        return 1e-9 if len(self.level.table.edges) else 1e-12

    @cached_property
    def best_actions(self) -> Array:
        floor = self.values - self.tolerance * np.abs(self.values)
        return constant(self.level.allowed & (self.q >= floor[:, None]))

    @cached_property
    def fewest(self) -> Route | None:
        return shortest_route(self.level, self.level.allowed, self.ways)

    @cached_property
    def best_way(self) -> Route | None:
        """The shortest way that best play can take to the goal; None if it never gets there."""
        return shortest_route(self.level, self.best_actions, ways_to_finish(self.level, self.best_actions))

    @property
    def route(self) -> Route | None:
        return self.best_way if self.level.certain else None

    @property
    def moves(self) -> int | None:
        return len(self.route) - 1 if self.route else None


def solve(level: Level, gamma: float) -> Solution:
    if not isinstance(level, TableLevel):
        raise InputError(f"{level.name} has no transition table, so it cannot be solved. Use train and evaluate.")
    ways = ways_to_finish(level, level.allowed)
    values, q = _first_guess(level, gamma), np.where(level.allowed, 0.0, -np.inf)
    for count, change in enumerate(_sweeps(level, level.table.outcomes, ways, gamma, values, q)):
        if change <= SETTLED:
            return Solution(level, gamma, q, values, ways)
        # With no chance involved, only a loop that pays can still be raising values by now.
        if gamma == 1 and count > len(values) and len(level.table.edges) == 0:
            raise _diverges()
    raise TooHardError(f"The values of {level.name} did not settle within the solver's limit. Try a lower --gamma.")


def can_succeed(level: TableLevel, ways: Ways, at_least: float) -> bool:
    """False only if the safest play reaches the goal less often than `at_least`."""
    outcomes = level.table.outcomes.copy()
    outcomes["reward"] = outcomes["status"] & SUCCESS != 0
    values = np.zeros(level.shape[0])
    for change in _sweeps(level, constant(outcomes), ways, 1.0, values, np.zeros(level.shape)):
        if values[level.table.starts[0]] >= at_least:
            break
        if change <= 1e-9:
            return False
    return True


def _sweeps(level: TableLevel, outcomes: Array, ways: Ways, gamma: float, values: Array, q: Array) -> Iterator[float]:
    # Nearest the goal first: then one sweep settles a whole maze.
    live = level.live_states
    order = np.concatenate([ways.order, live[ways.onward[live] < 0]]).astype(np.uint32)
    odds = level.table.odds
    for _ in range(int(MOST_WORK / (outcomes.size + SWEEP_OVERHEAD))):
        yield compiler.call(sweep, outcomes, odds, level.allowed, order, float(gamma), values, q)


def _first_guess(level: TableLevel, gamma: float) -> Array:
    """What never finishing is worth, where that is known: sweeps then only have to carry good news."""
    outcomes, live = level.table.outcomes, level.live_states
    going = outcomes["reward"][(outcomes["status"] & TERMINAL == 0) & level.allowed[:, :, None]]
    values = np.zeros(level.shape[0])
    if len(going) == 0:
        return values
    if gamma < 1:
        if isinstance(level, GridLevel):
            values[live] = level.rewards.step / (1 - gamma)
    elif going.min() > 0 and isinstance(level, GridLevel):
        raise _diverges()
    elif going.max() < 0 and len(level.table.edges) == 0:
        values[live] = -np.inf
    elif going.max() < 0:
        values[live[ways_to_finish(level, level.allowed, TERMINAL).onward[live] < 0]] = -np.inf
    return values


def _diverges() -> HopelessError:
    return HopelessError(
        "The values would diverge: at γ 1, a loop that pays is worth more each time round. "
        "Use a lower γ (--gamma 0.9), or make every step cost something (--rewards step=-1)."
    )
