"""Choosing actions from a table. An illegal action's value is -inf, so no maximum counts it."""

import numpy as np

from qarcade.rules import Array, rule

ANY_LEGAL = float(np.finfo(float).min)


@rule
def best_value(q: Array, state: int) -> float:
    best = q[state, 0]
    for action in range(1, q.shape[1]):
        best = q[state, action] if q[state, action] > best else best
    return best


@rule
def pick(q: Array, state: int, at_least: float, luck: int) -> int:
    """One of the actions worth `at_least`, each as likely."""
    count, chosen = 0, 0
    for action in range(q.shape[1]):
        if q[state, action] >= at_least:
            count, chosen = count + 1, action
    if count > 1:
        skip = (luck >> 32) * count >> 31
        for action in range(q.shape[1]):
            if q[state, action] >= at_least:
                chosen = action if skip == 0 else chosen
                skip -= 1
    return chosen


@rule
def greedy(q: Array, state: int, luck: int) -> int:
    return pick(q, state, best_value(q, state), luck)


@rule
def epsilon_greedy(q: Array, state: int, epsilon: float, luck: int) -> tuple[int, bool]:
    """An action, and whether it was chosen to explore."""
    if luck & 0xFFFFFFFF < epsilon * 2.0**32:
        return pick(q, state, ANY_LEGAL, luck), True
    return greedy(q, state, luck), False
