"""Greedy play's exact score and chance of success, by following every tie and every slip with its probability."""

from typing import NamedTuple

import numpy as np

from qarcade.arrays import Array
from qarcade.games.transitions import Transitions
from qarcade.jit import jitable
from qarcade.learning import compiler

NEGLIGIBLE = 1e-16  # a chance of being in a state
DIGITS = 12  # beyond these, sums of many probabilities are only rounding
SCORE, SUCCESS, STEPS = range(3)  # in the order of `ExactPlay`


class ExactPlay(NamedTuple):
    score: float
    success: float
    steps: float


class Whereabouts(NamedTuple):
    """Where an episode may be after some number of steps, if it is still going."""

    chances: Array  # by state
    states: Array  # those with any chance, as many as `length` says
    length: Array


def exact_play(transitions: Transitions, table: Array, max_steps: int, most_work: int) -> ExactPlay | None:
    """None if it would take looking at more than `most_work` values and outcomes."""
    now = _nowhere(len(table))
    now.chances[transitions.starts] = transitions.start_probabilities
    now.states[: len(transitions.starts)] = transitions.starts
    now.length[0] = len(transitions.starts)
    table = np.require(table, float, ["C", "W"])
    sums = np.zeros(len(ExactPlay._fields))
    model = transitions.outcomes, transitions.probabilities
    if not compiler.call(_play, *model, table, now, _nowhere(len(table)), sums, max_steps, most_work):
        return None
    return ExactPlay(*(float(f"{total:.{DIGITS}g}") for total in sums))


def _nowhere(states: int) -> Whereabouts:
    return Whereabouts(np.zeros(states), np.empty(states, np.uint32), np.zeros(1, np.int64))


def _play(
    outcomes: Array,
    probabilities: Array,
    table: Array,
    now: Whereabouts,
    later: Whereabouts,
    sums: Array,
    max_steps: int,
    most_work: int,
) -> bool:
    work = 0
    for _ in range(max_steps):
        if now.length[0] == 0:
            break
        work += now.length[0] * (table.shape[1] + len(probabilities))
        if work > most_work:
            return False
        for state in now.states[: now.length[0]]:
            if now.chances[state] > NEGLIGIBLE:
                _move_on(outcomes[state], probabilities, table[state], now.chances[state], later, sums)
            now.chances[state] = 0.0
        now.length[0] = 0
        now, later = later, now
    return True


@jitable
def _move_on(moves: Array, probabilities: Array, values: Array, chance: float, later: Whereabouts, sums: Array) -> None:
    """Share the chance of being in one state among its best actions, and then among their outcomes."""
    best = -np.inf
    ties = 0
    for value in values:
        if value > best:
            best = value
            ties = 0
        if value == best:
            ties += 1
    sums[STEPS] += chance
    for action in range(len(values)):
        if values[action] != best:
            continue
        for index in range(len(probabilities)):
            outcome = moves[action, index]
            share = chance / ties * probabilities[index]
            sums[SCORE] += share * outcome["reward"]
            if outcome["success"]:
                sums[SUCCESS] += share
            if not (outcome["terminated"] or outcome["truncated"]):
                _add(later, outcome["next_state"], share)


@jitable
def _add(whereabouts: Whereabouts, state: int, chance: float) -> None:
    if whereabouts.chances[state] == 0 and chance > 0:
        whereabouts.states[whereabouts.length[0]] = state
        whereabouts.length[0] += 1
    whereabouts.chances[state] += chance
