"""Visits every move that greedy play can make, and holds each against the solver."""

from typing import NamedTuple

import numpy as np

from qarcade.arrays import Array
from qarcade.games.transitions import Transitions
from qarcade.learning import compiler
from qarcade.randomness import random_bits
from qarcade.values.policy import best_value, greedy
from qarcade.values.table import Table

EVERY_TIE = 0  # in place of a key that breaks ties


class Truth(NamedTuple):
    best_actions: Array  # by state and action
    q: Array


class Findings(NamedTuple):
    all_best: bool  # every move is an optimal one
    can_win: bool
    signature: int  # a number that stands for the set of moves
    value_error: float  # the largest gap between a learned value and its true one
    largest_value: float  # of the true ones, whatever its sign


def follow_greedy_moves(transitions: Transitions, table: Array, truth: Truth, tie_key: int) -> Findings:
    weights = np.require(table, float, ["C", "W"]).reshape(-1)
    q = Table(weights, np.zeros(0, np.int64), np.arange(table.shape[1]))
    seen = np.zeros(len(table), bool)
    seen[transitions.starts] = True
    pending = np.empty(len(table), np.uint32)
    pending[: len(transitions.starts)] = transitions.starts
    found = compiler.call(_follow, transitions.outcomes, q, truth, tie_key, seen, pending, len(transitions.starts))
    return Findings(*found)


def _follow(
    outcomes: Array, q: Table, truth: Truth, tie_key: int, seen: Array, pending: Array, pending_count: int
) -> tuple[bool, bool, int, float, float]:
    all_best = True
    can_win = False
    signature = 0
    value_error = 0.0
    largest_value = 0.0
    while pending_count:
        pending_count -= 1
        state = int(pending[pending_count])
        best = best_value(q, state)
        chosen = greedy(q, state, random_bits(tie_key, state))
        for action in range(q.action_count()):
            if action != chosen and not (tie_key == EVERY_TIE and q.value(state, action) == best):
                continue
            all_best = all_best and truth.best_actions[state, action]
            signature ^= random_bits(state, action)
            value_error = max(value_error, abs(best - truth.q[state, action]))
            largest_value = max(largest_value, abs(truth.q[state, action]))
            for outcome in outcomes[state, action]:
                can_win = can_win or outcome["success"]
                if not (outcome["terminated"] or outcome["truncated"] or seen[outcome["next_state"]]):
                    seen[outcome["next_state"]] = True
                    pending[pending_count] = outcome["next_state"]
                    pending_count += 1
    return all_best, can_win, signature, value_error, largest_value
