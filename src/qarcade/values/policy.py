"""Choosing actions by their values. Ties break at random, and an illegal action is never chosen."""

import numpy as np

from qarcade.jit import jitable
from qarcade.randomness import below
from qarcade.values.base import ILLEGAL, Values

LOWEST_LEGAL_VALUE = float(np.finfo(float).min)


@jitable
def epsilon_greedy(q: Values, state: int, epsilon: float, key: int) -> int:
    if explores(epsilon, key):
        return any_worth(q, state, LOWEST_LEGAL_VALUE, key)
    return greedy(q, state, key)


@jitable
def explores(epsilon: float, key: int) -> bool:
    """The key's low 32 bits decide this, which leaves its high bits to pick the action."""
    return key & 0xFFFFFFFF < int(epsilon * 2.0**32)


@jitable
def greedy(q: Values, state: int, key: int) -> int:
    action, best, runner_up = first_best(q, state)
    if best > runner_up:
        return action
    return any_worth(q, state, best, key)


@jitable
def best_value(q: Values, state: int) -> float:
    """max Q(s,·)"""
    _, best, _ = first_best(q, state)
    return best


@jitable
def first_best(q: Values, state: int) -> tuple[int, float, float]:
    """The first of the best actions, its value, and the next best value."""
    best_action = 0
    best = q.value(state, 0)
    runner_up = ILLEGAL
    for action in range(1, q.action_count()):
        value = q.value(state, action)
        if value > best:
            best_action = action
        runner_up = max(runner_up, min(best, value))
        best = max(best, value)
    return best_action, best, runner_up


@jitable
def any_worth(q: Values, state: int, at_least: float, key: int) -> int:
    """One of the actions that are worth `at_least`, each as likely."""
    candidates = 0
    for action in range(q.action_count()):
        if q.value(state, action) >= at_least:
            candidates += 1
    to_pass = below(key, candidates)
    # The loop runs to its end, since the processor could not foresee where it would stop.
    chosen = 0
    for action in range(q.action_count() - 1):
        if q.value(state, action) >= at_least:
            to_pass -= 1
        if to_pass >= 0:
            chosen += 1
    return chosen
