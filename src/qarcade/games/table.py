"""The game that every grid, R matrix and published transition table is."""

import hashlib
import sys
from abc import abstractmethod
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from qarcade.games.level import Level
from qarcade.rules import Array, constant, fetch_ahead, rule, unsigned

OUTCOME = np.dtype([("after", np.uint32), ("status", np.uint32), ("reward", np.float64)])


class Table(NamedTuple):
    """A step draws a number from 0 to 1, and `edges` divide that range among a move's outcomes."""

    outcomes: Array  # OUTCOME, by state, action and band
    edges: Array  # one fewer than the bands; empty where no chance is involved
    starts: Array
    start_edges: Array  # the running total of the starts' probabilities, without the last

    @property
    def odds(self) -> Array:
        return np.diff(self.edges, prepend=0, append=1)

    @property
    def start_odds(self) -> Array:
        return np.diff(self.start_edges, prepend=0, append=1)


def make_table(outcomes: Array, edges: Any, starts: Any, start_odds: Any = None) -> Table:
    weights = np.ones(len(starts)) if start_odds is None else np.asarray(start_odds, float)
    start_edges = np.cumsum(weights)[:-1] / weights.sum()
    return Table(*map(constant, (outcomes, np.array(edges, float), np.array(starts, np.uint32), start_edges)))


@rule
def reset(world: Table, luck: int) -> int:
    low, high = 0, len(world.start_edges)
    while low < high:
        middle = (low + high) // 2
        if luck * 2.0**-63 < world.start_edges[middle]:
            high = middle
        else:
            low = middle + 1
    return int(world.starts[low])


@rule
def step(world: Table, state: int, action: int, luck: int) -> tuple[int, float, int]:
    band = 0
    for edge in range(len(world.edges)):
        band += luck * 2.0**-63 >= world.edges[edge]
    outcome = world.outcomes[state, action, unsigned(band)]
    after = unsigned(int(outcome["after"]))
    fetch_ahead(world.outcomes, state, after)
    return after, outcome["reward"], int(outcome["status"])


@rule
def score(world: Table, total_reward: float) -> float:
    return total_reward


def is_sound(world: Table) -> bool:
    return True  # nothing in a table changes during play


@dataclass(frozen=True, eq=False, kw_only=True)
class TableLevel(Level):
    """A level whose every transition is known, so that the solver can judge it."""

    @property
    @abstractmethod
    def table(self) -> Table: ...

    @property
    @abstractmethod
    def live_states(self) -> Array:
        """The states in which a move can be made."""

    def place(self, state: int) -> Any:
        """A state as users name it."""
        return int(state)

    @property
    def game(self) -> Any:
        return sys.modules[__name__]

    @property
    def shape(self) -> tuple[int, int]:
        states, actions, _ = self.table.outcomes.shape
        return states, actions

    @cached_property
    def allowed(self) -> Array:
        """`legal`, spelled out."""
        return constant(np.ones(self.shape, bool) if self.legal is None else self.legal.copy())

    @property
    def certain(self) -> bool:
        """Whether a route, once chosen, always plays out the same."""
        return len(self.table.edges) == 0 and len(self.table.starts) == 1

    @property
    def cap(self) -> int:
        return max(1000, 4 * self.shape[0])

    @property
    def steps_budget(self) -> int:
        # Learning a route by trial takes about its length times the size of the table.
        states, actions = self.shape
        return self.budget or int(max(200e6 / max(1, actions / 8), 40 * states**1.5))

    @property
    def race_steps(self) -> int:
        states, actions = self.shape
        return self.race or int(max(20_000, states**1.5 * actions) * (20 if len(self.table.edges) else 1))

    @cached_property
    def identity(self) -> str:
        digest = hashlib.sha256(repr(self.shape).encode())
        for part in self.table:
            digest.update(part.reshape(-1).view(np.uint8).data)
        return digest.hexdigest()

    def world(self, *, human: bool = False, anywhere: bool = False) -> Table:
        starts = self.live_states if anywhere else ()
        return make_table(self.table.outcomes, self.table.edges, starts) if len(starts) else self.table
