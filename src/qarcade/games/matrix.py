"""R matrices: states joined by edges.

Actions      the edges out of a state, in column order
Observation  the state that the agent is in
Rewards      R[state, next state]
Endings      arriving at the goal succeeds and truncates, so its update still looks ahead; a dead end terminates
"""

import hashlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qarcade.arrays import Array
from qarcade.checks import MOST_REWARD, whole
from qarcade.errors import InputError
from qarcade.games.transitions import OUTCOME, Transitions, new_transitions

NO_EDGE = -1.0
MOST_STATES = 2000
USUAL_GOAL_REWARD = 100.0


@dataclass(frozen=True, eq=False, kw_only=True)
class Graph:
    r: Array  # square, float; NO_EDGE where there is no move
    goal: int
    start: int = 0  # where routes and a person's play begin; learning starts anywhere
    labels: tuple[str, ...] = ()
    positions: tuple[tuple[float, float], ...] = ()  # (x, y) of each state, for drawing

    def __post_init__(self) -> None:
        states = whole("The number of states", len(self.r), 2, MOST_STATES)
        if self.r.shape != (states, states) or not (np.abs(self.r) <= MOST_REWARD).all():
            raise InputError(f"An R matrix must be square, with no reward beyond ±{MOST_REWARD:g}.")
        for name, state in (("goal", self.goal), ("start", self.start)):
            whole(name, state, 0, states - 1)
        if {len(self.labels), len(self.positions)} - {0, states}:
            raise InputError(f"Give labels and positions for all {states} states, or for none.")

    def state_name(self, state: int) -> str:
        return self.labels[state] if self.labels else str(state)

    @cached_property
    def edges(self) -> Array:
        return np.asarray(self.r != NO_EDGE)

    def layout(self) -> str:
        """The same for two matrices with the same edges, whatever they pay."""
        return hashlib.sha256(self.edges.tobytes()).hexdigest()

    @cached_property
    def is_edge(self) -> Array:
        """By state and action: whether the state has that many edges."""
        counts = self.edges.sum(axis=1)
        return np.asarray(np.arange(max(1, counts.max())) < counts[:, None])

    @cached_property
    def transitions(self) -> Transitions:
        can_move = np.asarray(self.edges.any(axis=1))
        next_states = np.nonzero(self.edges)[1]
        arrives = next_states == self.goal
        moves = np.zeros(len(next_states), OUTCOME)
        moves["next_state"] = next_states
        moves["reward"] = self.r[self.edges]
        moves["success"] = arrives
        moves["truncated"] = arrives
        moves["terminated"] = ~arrives & ~can_move[next_states]

        outcomes = np.zeros((*self.is_edge.shape, 1), OUTCOME)
        outcomes["next_state"] = np.arange(len(self.r))[:, None, None]
        outcomes["terminated"] = True
        outcomes[self.is_edge, 0] = moves

        legal = self.is_edge.copy()
        legal[:, 0] = True  # a dead end keeps one action, which pays nothing, so that its best value is 0
        return new_transitions(outcomes, [], [self.start], legal=legal, live_states=np.flatnonzero(can_move))

    def square(self, table: Array) -> Array:
        """A table of action values laid out like R, with 0 where there is no edge."""
        matrix = np.zeros(self.r.shape)
        matrix[self.edges] = table[self.is_edge]
        return matrix


def with_goal(r: Array, old_goal: int | None, new_goal: int, reward: float | None) -> Array:
    """`r` with the goal's reward moved from the edges into the old goal to those into the new one."""
    if reward == NO_EDGE:
        raise InputError("In an R matrix -1 means no edge, so it cannot be the goal's reward.", fields=("rewards",))
    r = r.copy()
    old_reward = 0.0 if old_goal is None else r[:, old_goal].max()
    paid = r[:, new_goal] != NO_EDGE
    if old_reward > 0:
        was_paid = r[:, old_goal] == old_reward
        r[was_paid, old_goal] = 0
        if old_goal == new_goal:
            paid = was_paid
    if reward is None:
        reward = old_reward if old_reward > 0 else USUAL_GOAL_REWARD
    r[paid, new_goal] = reward
    return r
