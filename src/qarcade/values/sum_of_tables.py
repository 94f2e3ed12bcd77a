"""A sum of tables: Q(s,a) adds up one entry from each of several small tables (Sutton and Barto, section 9.5).

There are too many states to number. So a "state" here is a slot, 0 or 1, into which a sight has written which
entries make up each action's value. The two slots take turns to hold s and s'.
"""

from collections.abc import Sequence, Sized
from typing import Any, NamedTuple

import numpy as np

from qarcade.arrays import Array, constant
from qarcade.jit import jitable_method
from qarcade.values.base import Update, sized_for

SLOTS = 2


class SumOfTables(NamedTuple):
    """See `Values` for what the methods do."""

    weights: Array  # all of the tables, one after another
    visits: Array  # by entry of the first table; or one count of all moves, where the tables have one column
    actions: Sized
    features: Array  # by slot, action and feature: a place in `weights`
    known: Array  # by slot and action: what is added to the sum. An afterstate's reward, else 0; or ILLEGAL
    first_rows: Array  # by feature: the row at which its table begins
    row_counts: Array  # by feature: how many rows its table has
    columns: int  # one for each action; or just one, where each action has rows of its own

    @jitable_method
    def value(self, state: int, action: int) -> float:
        total = self.known[state, action]
        for index in range(self.feature_count()):
            total += self.weights[self.features[state, action, index]]
        return total

    @jitable_method
    def move_toward(self, state: int, action: int, target: float, alpha: float) -> Update:
        old = self.value(state, action)
        change = alpha * (target - old)
        share = change / self.feature_count()
        for index in range(self.feature_count()):
            self.weights[self.features[state, action, index]] += share
        return Update(old, target, old + change)

    @jitable_method
    def action_count(self) -> int:
        return len(self.actions)

    @jitable_method
    def visit(self, state: int, action: int) -> int:
        entry = self.feature(state, action, 0) if len(self.visits) > 1 else 0
        earlier = self.visits[entry]
        self.visits[entry] = earlier + 1
        return earlier

    @jitable_method
    def feature_count(self) -> int:
        return len(self.first_rows)

    @jitable_method
    def feature(self, state: int, action: int, index: int) -> int:
        return int(self.features[state, action, index])

    @jitable_method
    def with_weights(self, weights: Array) -> "SumOfTables":
        return SumOfTables(
            weights,
            self.visits,
            self.actions,
            self.features,
            self.known,
            self.first_rows,
            self.row_counts,
            self.columns,
        )

    def as_rows(self, numbers: Array) -> Array:
        return numbers.reshape(-1, self.columns)


def new_sum(
    sizes: Sequence[int], reads: Sequence[int], actions: int, initial: float, *, one_column: bool, dtype: Any = float
) -> SumOfTables:
    """`sizes` has the rows of each table. `reads` has each feature's table, beginning with table 0."""
    columns = 1 if one_column else actions
    first_rows = np.cumsum(sizes) - sizes
    return SumOfTables(
        weights=np.full(sum(sizes) * columns, initial / len(reads), dtype),
        visits=np.zeros(1 if one_column else sizes[0] * columns, np.int64),
        actions=sized_for(actions),
        features=np.zeros((SLOTS, actions, len(reads)), np.uint32),
        known=np.zeros((SLOTS, actions)),
        first_rows=constant(first_rows[list(reads)].astype(np.uint32)),
        row_counts=constant(np.array(sizes, np.uint32)[list(reads)]),
        columns=columns,
    )
