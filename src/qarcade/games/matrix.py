"""R matrices: states joined by edges. A state's actions are its edges, in column order."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from qarcade.agents.base import Learner
from qarcade.errors import InputError
from qarcade.games.table import OUTCOME, Table, TableLevel, make_table
from qarcade.rules import ARRIVED, GOING, LOST, Array
from qarcade.settings import MOST_REWARD, Settings, whole

NO_EDGE = -1.0
MOST_STATES = 2000


@dataclass(frozen=True, eq=False, kw_only=True)
class MatrixLevel(TableLevel):
    r: Array  # square, float; NO_EDGE where there is no move
    goal: int
    start: int = 0  # where routes and human play begin; learning starts anywhere
    labels: tuple[str, ...] = ()
    positions: tuple[tuple[float, float], ...] = ()  # (x, y) of each state, for drawing

    default_agent: ClassVar[str] = "r-matrix"

    def __post_init__(self) -> None:
        states = whole("The number of states", len(self.r), 2, MOST_STATES)
        if self.r.shape != (states, states) or not (np.abs(self.r) <= MOST_REWARD).all():
            raise InputError(f"An R matrix must be square, with no reward beyond ±{MOST_REWARD:g}.")
        whole("The goal state", self.goal, 0, states - 1)
        whole("The start state", self.start, 0, states - 1)
        if {len(self.labels), len(self.positions)} - {0, states}:
            raise InputError(f"Give labels and positions for all {states} states, or for none.")

    def state_name(self, state: int) -> str:
        return self.labels[state] if self.labels else str(state)

    @cached_property
    def edges(self) -> Array:
        return self.r != NO_EDGE

    @property
    def _can_move(self) -> Array:
        return np.asarray(self.edges.any(axis=1))

    @property
    def action_names(self) -> tuple[str, ...]:
        return tuple(f"edge {action}" for action in range(self.shape[1]))

    @property
    def time_is_free(self) -> bool:
        return True

    @property
    def live_states(self) -> Array:
        return np.flatnonzero(self._can_move)

    @cached_property
    def legal(self) -> Array:
        # A dead end keeps one action, never taken, so that its best value is 0.
        counts = np.maximum(self.edges.sum(axis=1), 1)
        return np.arange(counts.max()) < counts[:, None]

    @cached_property
    def table(self) -> Table:
        can_move = self._can_move
        outcomes = np.zeros((*self.legal.shape, 1), OUTCOME)
        outcomes["after"], outcomes["status"] = np.arange(len(self.r))[:, None, None], LOST
        after = np.nonzero(self.edges)[1]
        moves = np.empty(len(after), OUTCOME)
        moves["after"], moves["reward"] = after, self.r[self.edges]
        moves["status"] = np.select([after == self.goal, ~can_move[after]], [ARRIVED, LOST], GOING)
        outcomes[self.legal & can_move[:, None], 0] = moves
        return make_table(outcomes, [], [self.start])

    def square(self, q: Array) -> Array:
        """A table of action values laid out like R, with 0 where there is no edge."""
        matrix = np.zeros(self.r.shape)
        matrix[self.edges] = q[self.legal & self._can_move[:, None]]
        return matrix

    def base_settings(self, agent: Learner, given: Mapping[str, Any]) -> Settings:
        return Settings(alpha=1.0, gamma=0.8, epsilon=0.5)
