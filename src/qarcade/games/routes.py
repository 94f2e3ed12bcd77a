"""Searches through a transition table: which states can finish, and by what route."""

from random import Random
from typing import NamedTuple

import numpy as np

from qarcade.arrays import Array
from qarcade.games.transitions import Transitions, ends

Route = list[int]  # states, from the start to the goal


class Ways(NamedTuple):
    order: Array  # the states that can finish, the nearest first
    onward: Array  # for each state, the next on a shortest way; past the last state at the finish; or negative

    def can_finish(self, states: Array | int) -> Array:
        return np.asarray(self.onward[states] >= 0)


def ways_to_finish(transitions: Transitions, usable: Array | None = None, finish: str = "success") -> Ways:
    """Search backward from every outcome that has the flag `finish`, by the `usable` actions or else all legal ones."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    outcomes = transitions.outcomes
    usable = transitions.legal if usable is None else usable
    finishes = outcomes[finish]
    followed = usable[:, :, None] & (finishes | ~ends(outcomes))

    # A graph of the states and one more node, to which every finishing move leads.
    finish_node = len(outcomes)
    targets = np.where(finishes[followed], finish_node, outcomes["next_state"][followed]).astype(np.int32)
    links_out = np.append(followed.sum(axis=(1, 2)), 0)
    first_links = np.pad(np.cumsum(links_out, dtype=np.int32), (1, 0))
    links = csr_array((np.ones(len(targets), bool), targets, first_links), (finish_node + 1, finish_node + 1))
    order, onward = breadth_first_order(links.T, finish_node)
    return Ways(order[1:], onward)


def shortest_route(transitions: Transitions, usable: Array, ways: Ways) -> Route | None:
    """The fewest moves from the start to the goal, if chance is kind."""
    if not ways.can_finish(transitions.start):
        return None
    route = [transitions.start]
    finish_node = len(transitions.outcomes)
    while ways.onward[route[-1]] != finish_node:
        route.append(int(ways.onward[route[-1]]))
    last_moves = transitions.outcomes[route[-1]][usable[route[-1]]]
    goal = last_moves["next_state"][last_moves["success"]][0]
    return [*route, int(goal)]


class Walk(NamedTuple):
    states: Route
    actions: list[int]
    ended: bool  # if not, it came back to a state that it had been in
    success: bool


def greedy_walk(transitions: Transitions, table: Array) -> Walk:
    """Follow a table's best moves, with no slips, until the episode ends or a state repeats. Ties break at random."""
    next_states = transitions.outcomes["next_state"][:, :, 0]
    terminated = transitions.outcomes["terminated"][:, :, 0]
    truncated = transitions.outcomes["truncated"][:, :, 0]
    random = Random(0)
    states = [transitions.start]
    actions: list[int] = []
    seen = set()
    while states[-1] not in seen:
        state = states[-1]
        seen.add(state)
        values = table[state].tolist()
        best = max(values)
        action = random.choice([action for action, value in enumerate(values) if not value < best])
        actions.append(action)
        states.append(int(next_states[state, action]))
        if terminated[state, action] or truncated[state, action]:
            return Walk(states, actions, True, bool(transitions.outcomes["success"][state, action, 0]))
    return Walk(states, actions, False, False)


def learned_route(transitions: Transitions, table: Array) -> Route | None:
    """None where chance is involved, or where greedy play does not reach the goal."""
    if not transitions.is_certain:
        return None
    walk = greedy_walk(transitions, table)
    return walk.states if walk.success else None
