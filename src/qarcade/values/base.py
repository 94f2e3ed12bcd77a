"""What every way of keeping Q(s,a) can do. No update rule knows which way it has been given."""

from collections.abc import Sized
from typing import NamedTuple, Protocol, Self

import numpy as np

from qarcade.arrays import Array, constant

ILLEGAL = -np.inf  # the value of an action that the game does not allow, so that no maximum counts it
MOST_UNROLLED_ACTIONS = 8


class Update(NamedTuple):
    """The numbers of one update, for showing its equation."""

    old: float
    target: float
    new: float


class Values(Protocol):
    """Most rules need only `value` and `move_toward`."""

    def value(self, state: int, action: int) -> float:
        """Q(s,a)."""

    def move_toward(self, state: int, action: int, target: float, alpha: float) -> Update:
        """Q(s,a) ← (1-α) Q(s,a) + α target."""

    def action_count(self) -> int: ...

    def visit(self, state: int, action: int) -> int:
        """Count one more visit, and give the number before it. α decays by that number."""

    # A value is a sum of weights. Its features say which (Sutton and Barto, section 9.4); one table has one.

    @property
    def weights(self) -> Array: ...

    @property
    def visits(self) -> Array: ...

    def feature_count(self) -> int: ...

    def feature(self, state: int, action: int, index: int) -> int:
        """The place in `weights` of one of the features of Q(s,a)."""

    def with_weights(self, weights: Array) -> Self:
        """Values of the same states, read from other weights."""

    def as_rows(self, numbers: Array) -> Array:
        """`weights` or `visits` in rows. For one table that is a row for each state. Not for compiled code."""


def action_values(q: Values, state: int) -> Array:
    """Q(s,·), for showing."""
    return np.array([q.value(state, action) for action in range(q.action_count())])


def sized_for(actions: int) -> Sized:
    """Something as long as the number of actions. A tuple's length is known to the compiler, which then unrolls."""
    if actions <= MOST_UNROLLED_ACTIONS:
        return tuple(range(actions))
    return constant(np.arange(actions))
