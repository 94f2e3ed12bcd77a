"""The exact optimum of a transition table, by value iteration. It judges tables and never fills one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from qarcade.arrays import Array, constant
from qarcade.errors import HopelessError, InputError
from qarcade.games.level import Level
from qarcade.games.routes import Route, Ways, shortest_route, ways_to_finish
from qarcade.games.transitions import Transitions
from qarcade.jit import jitable
from qarcade.learning import compiler

MOST_WORK = 2e9  # outcomes looked at, after which the solver gives up
SWEEP_OVERHEAD = 2000  # what a sweep costs beyond its outcomes, in the same unit
SETTLED = 1e-15  # the largest change in a sweep, as a share of the largest value
ROUGHLY_SETTLED = 1e-10


class TooHardError(InputError):
    """The values did not settle within the solver's limit."""


class DivergesError(HopelessError):
    def __init__(self) -> None:
        super().__init__("The values would diverge: at γ 1, a loop that pays is worth more each time round.")


class Problem(NamedTuple):
    outcomes: Array
    probabilities: Array
    legal: Array
    order: Array  # of the states in a sweep
    gamma: float
    epsilon: float  # the share of moves that are made at random; 0 for the optimum


def sweep(problem: Problem, values: Array, q: Array) -> float:
    """Back up each state once, in place. Gives the largest change, as a share of the largest value."""
    largest_change = 0.0
    largest_value = 1e-300
    for state in problem.order:
        value = backed_up(problem, values, q, state)
        if value != values[state]:
            largest_change = max(largest_change, abs(value - values[state]))
        if value > -np.inf:
            largest_value = max(largest_value, abs(value))
        values[state] = value
    return largest_change / largest_value


@jitable
def backed_up(problem: Problem, values: Array, q: Array, state: int) -> float:
    """V(s) = max Q(s,·), or its mix with the mean where moves explore."""
    best = -np.inf
    total = 0.0
    legal = 0
    for action in range(q.shape[1]):
        if problem.legal[state, action]:
            q[state, action] = action_value(problem, values, state, action)
            best = max(best, q[state, action])
            total += q[state, action]
            legal += 1
    if problem.epsilon == 0:
        return best
    return (1 - problem.epsilon) * best + problem.epsilon * total / legal


@jitable
def action_value(problem: Problem, values: Array, state: int, action: int) -> float:
    """Q(s,a) = Σ p [r + γ V(s')]"""
    total = 0.0
    for index in range(len(problem.probabilities)):
        outcome = problem.outcomes[state, action, index]
        ahead = 0.0 if outcome["terminated"] else values[outcome["next_state"]]
        total += problem.probabilities[index] * (outcome["reward"] + problem.gamma * ahead)
    return total


@dataclass(frozen=True, eq=False)
class Solution:
    level: Level
    transitions: Transitions
    gamma: float
    q: Array  # the optimal action values
    values: Array
    ways: Ways  # the fewest moves to the goal, whatever they pay

    @property
    def value(self) -> float:
        return float(self.values[self.transitions.starts] @ self.transitions.start_probabilities)

    @property
    def tolerance(self) -> float:
        """Values that differ by less than this share are taken as equal."""
        return 1e-9 if self.transitions.has_chance else 1e-12

    @cached_property
    def best_actions(self) -> Array:
        floor = self.values - self.tolerance * np.abs(self.values)
        return constant(self.transitions.legal & (self.q >= floor[:, None]))

    @cached_property
    def fewest(self) -> Route | None:
        return shortest_route(self.transitions, self.transitions.legal, self.ways)

    @cached_property
    def best_way(self) -> Route | None:
        """The shortest way that best play can take to the goal; None if it never gets there."""
        ways = ways_to_finish(self.transitions, self.best_actions)
        return shortest_route(self.transitions, self.best_actions, ways)

    @property
    def route(self) -> Route | None:
        return self.best_way if self.transitions.is_certain else None

    @property
    def moves(self) -> int | None:
        return len(self.route) - 1 if self.route else None


def solve(level: Level, gamma: float) -> Solution:
    transitions = level.transitions
    if not transitions:
        raise InputError(f"{level.name} has no transition table, so it cannot be solved. Use train and evaluate.")
    ways = ways_to_finish(transitions)
    values = _first_guess(level, transitions, gamma)
    q = np.where(transitions.legal, 0.0, -np.inf)
    for sweeps, change in enumerate(_sweeps(_problem(transitions, ways, gamma), values, q)):
        if change <= SETTLED:
            return Solution(level, transitions, gamma, q, values, ways)
        # With no chance involved, only a loop that pays can still be raising values by now.
        if gamma == 1 and sweeps > len(values) and not transitions.has_chance:
            raise DivergesError
    raise TooHardError(f"The values of {level.name} did not settle within the solver's limit. Try a lower --gamma.")


def exploring_values(solution: Solution, epsilon: float) -> Array | None:
    """The action values of the best ε-greedy play, which Sarsa learns. None if they are not found soon."""
    problem = _problem(solution.transitions, solution.ways, solution.gamma)._replace(epsilon=float(epsilon))
    values = solution.values.copy()
    q = solution.q.copy()
    for change in _sweeps(problem, values, q, MOST_WORK / 10):
        if change <= ROUGHLY_SETTLED:
            return q
    return None


def can_succeed(transitions: Transitions, ways: Ways, at_least: float) -> bool:
    """False only if the safest play reaches the goal less often than `at_least`."""
    paid_for_success = transitions.outcomes.copy()
    paid_for_success["reward"] = paid_for_success["success"]
    problem = _problem(transitions, ways, 1.0)._replace(outcomes=constant(paid_for_success))
    values = np.zeros(len(paid_for_success))
    for change in _sweeps(problem, values, np.zeros(transitions.legal.shape)):
        if values[transitions.start] >= at_least:
            break
        if change <= ROUGHLY_SETTLED:
            return False
    return True


def _problem(transitions: Transitions, ways: Ways, gamma: float) -> Problem:
    # Nearest the goal first: then one sweep settles a whole maze.
    live = transitions.live_states
    order = np.concatenate([ways.order, live[~ways.can_finish(live)]]).astype(np.uint32)
    return Problem(transitions.outcomes, transitions.probabilities, transitions.legal, order, float(gamma), 0.0)


def _sweeps(problem: Problem, values: Array, q: Array, most_work: float = MOST_WORK) -> Iterator[float]:
    for _ in range(int(most_work / (problem.outcomes.size + SWEEP_OVERHEAD))):
        yield compiler.call(sweep, problem, values, q)


def _first_guess(level: Level, transitions: Transitions, gamma: float) -> Array:
    """What never finishing is worth, where that is known: sweeps then only have to carry good news."""
    outcomes = transitions.outcomes
    live = transitions.live_states
    values = np.zeros(len(outcomes))
    rewards_on_the_way = outcomes["reward"][~outcomes["terminated"] & transitions.legal[:, :, None]]
    if len(rewards_on_the_way) == 0:
        return values
    if gamma < 1:
        if level.map:
            values[live] = level.map.rewards.step / (1 - gamma)
    elif rewards_on_the_way.min() > 0 and level.map:
        raise DivergesError
    elif rewards_on_the_way.max() < 0 and not transitions.has_chance:
        values[live] = -np.inf
    elif rewards_on_the_way.max() < 0:
        can_end = ways_to_finish(transitions, finish="terminated").can_finish(live)
        values[live[~can_end]] = -np.inf
    return values
