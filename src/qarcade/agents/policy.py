"""Choosing actions from a table. An illegal action's value is -inf, so no maximum counts it.

Rows are searched in fours, because the compiler unrolls only a loop whose length it can see.
"""

import numpy as np

from qarcade.rules import Array, rule

ANY_LEGAL = float(np.finfo(float).min)


@rule
def leader(q: Array, state: int) -> tuple[int, float, float]:
    """The first best action, its value, and the runner-up's value."""
    first, best, second = 0, q[state, 0], -np.inf
    for block in range(0, q.shape[1], 4):
        for offset in range(4):
            action = block + offset
            if 0 < action < q.shape[1]:
                value = q[state, action]
                first = action if value > best else first
                best, second = max(best, value), max(second, min(best, value))
    return first, best, second


@rule
def best_value(q: Array, state: int) -> float:
    return leader(q, state)[1]


@rule
def pick(q: Array, state: int, at_least: float, luck: int) -> int:
    """One of the actions worth `at_least`, each as likely."""
    count, chosen = 0, 0
    for block in range(0, q.shape[1], 4):
        for offset in range(4):
            if block + offset < q.shape[1]:
                count += q[state, block + offset] >= at_least
    skip = (luck >> 32) * count >> 31
    for block in range(0, q.shape[1], 4):
        for offset in range(4):
            if block + offset < q.shape[1] - 1:
                skip -= q[state, block + offset] >= at_least
                chosen += skip >= 0
    return int(chosen)


@rule
def greedy(q: Array, state: int, luck: int) -> int:
    first, best, second = leader(q, state)
    return first if best > second else pick(q, state, best, luck)


@rule
def epsilon_greedy(q: Array, state: int, epsilon: float, luck: int) -> tuple[int, bool]:
    """An action, and whether it was chosen to explore."""
    if luck & 0xFFFFFFFF < int(epsilon * 2.0**32):
        return pick(q, state, ANY_LEGAL, luck), True
    return greedy(q, state, luck), False
