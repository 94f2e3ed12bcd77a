"""One table, with a value for each state and action."""

from collections.abc import Sized
from typing import NamedTuple

import numpy as np

from qarcade.arrays import Array
from qarcade.jit import jitable, jitable_method, unsigned
from qarcade.values.base import ILLEGAL, Update, sized_for


class Table(NamedTuple):
    """See `Values` for what the methods do."""

    weights: Array  # the table, row after row
    visits: Array  # likewise
    actions: Sized
    allowed: Array | None = None  # where the legal moves change as a game goes: those of each state, as last seen

    @jitable_method
    def value(self, state: int, action: int) -> float:
        entry = self.feature(state, action, 0)
        return self.weights[entry] if _is_allowed(self.allowed, entry) else ILLEGAL

    @jitable_method
    def move_toward(self, state: int, action: int, target: float, alpha: float) -> Update:
        entry = self.feature(state, action, 0)
        old = self.weights[entry]
        new = (1 - alpha) * old + alpha * target
        self.weights[entry] = new
        return Update(old, target, new)

    @jitable_method
    def action_count(self) -> int:
        return len(self.actions)

    @jitable_method
    def visit(self, state: int, action: int) -> int:
        entry = self.feature(state, action, 0)
        earlier = self.visits[entry]
        self.visits[entry] = earlier + 1
        return earlier

    @jitable_method
    def feature_count(self) -> int:
        return 1

    @jitable_method
    def feature(self, state: int, action: int, index: int) -> int:
        return unsigned(state) * unsigned(len(self.actions)) + unsigned(action)

    @jitable_method
    def with_weights(self, weights: Array) -> "Table":
        return Table(weights, self.visits, self.actions, self.allowed)

    def as_rows(self, numbers: Array) -> Array:
        return numbers.reshape(-1, len(self.actions))


@jitable
def _is_allowed(allowed: Array | None, entry: int) -> bool:
    if allowed is None:  # the compiler settles this, so a table with no such mask pays nothing
        return True
    return bool(allowed[entry])


def new_table(states: int, actions: int, initial: float, legal: Array | None = None) -> Table:
    """`legal` says, by state and action, which moves the game ever allows."""
    weights = np.full((states, actions), initial, float)
    if legal is not None:
        weights[~legal] = ILLEGAL
    return Table(weights.reshape(-1), np.zeros(weights.size, np.int64), sized_for(actions))
