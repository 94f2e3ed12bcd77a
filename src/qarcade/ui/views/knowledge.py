"""What a bot knows. Views read its values through here alone."""

from typing import NamedTuple

import numpy as np

from qarcade.arrays import Array
from qarcade.games.sights import PLAIN
from qarcade.learning.referee import Referee
from qarcade.learning.solver import Solution
from qarcade.ui.views.overlays import Overlay
from qarcade.values.base import ILLEGAL, Values, action_values

States = int | Array | slice  # one state or many


class BotKnowledge(NamedTuple):
    """A bot's values and visits, what is known to be true, and which of it to draw."""

    q: Values
    visits: Array
    overlay: Overlay
    referee: Referee | None = None
    route: list[int] | None = None
    pointer: tuple[float, float] = (-1, -1)
    sight: str = PLAIN  # its name

    def values_of(self, state: int) -> Array:
        """One state's action values: a copy, since another thread may be learning."""
        return action_values(self.q, state)

    @property
    def table(self) -> Array:
        """Every state's action values. Only maps and R matrices ask for this."""
        return self.q.as_rows(self.q.weights)

    @property
    def solution(self) -> Solution | None:
        return self.referee.solution if self.referee else None

    def is_visited(self, states: States) -> Array:
        return np.asarray(self.visits[states].any(axis=-1))

    def favourites(self, states: States) -> Array:
        """By state and action, the moves that the bot rates best, in the states where it has been."""
        return tied_for_best(self.table[states]) & self.is_visited(states)[..., None]

    def mistakes(self, states: States) -> Array:
        """The favourites that are not optimal. Greedy play breaks ties at random, so it makes each of them."""
        favourites = self.favourites(states)
        if self.solution is None:
            return np.zeros_like(favourites)
        return favourites & ~self.solution.best_actions[states]


def tied_for_best(values: Array) -> Array:
    """Marks every best action, where `argmax` would pick only the first."""
    return np.asarray(values == values.max(axis=-1, keepdims=True))


def legal_actions(values: Array) -> Array:
    return np.flatnonzero(values != ILLEGAL)


def leading_actions(values: Array, most: int) -> list[int]:
    """The legal actions in order. Of more than `most`, the ones that are rated highest."""
    actions = legal_actions(values)
    best_first = actions[np.argsort(-values[actions], kind="stable")]
    return sorted(best_first[:most].tolist())


def left_out_in_words(values: Array, listed: list[int]) -> str:
    """What a list of `leading_actions` has no room for; empty if it has room for all."""
    others = np.setdiff1d(legal_actions(values), listed)
    if len(others) == 0:
        return ""
    tied = int(tied_for_best(values)[others].sum())
    if tied:
        return f"{tied:,} more tie"
    return f"{len(others):,} more, lower"
