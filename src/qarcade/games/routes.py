"""Searches through a transition table: which states can finish, and by what route."""

from random import Random
from typing import NamedTuple

import numpy as np

from qarcade.games.table import TableLevel
from qarcade.rules import ENDS, SUCCESS, Array

Route = list[int]  # states, from the start to the goal


class Ways(NamedTuple):
    order: Array  # the states that can finish, the nearest first
    onward: Array  # for each state, the next on a shortest way; past the last state at the finish; or negative


def ways_to_finish(level: TableLevel, usable: Array, finish: int = SUCCESS) -> Ways:
    """Search backward, by `usable` actions, from every move whose status has the flag `finish`."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import breadth_first_order

    outcomes, end = level.table.outcomes, level.shape[0]
    finishes = outcomes["status"] & finish != 0
    taken = usable[:, :, None] & (finishes | (outcomes["status"] & ENDS == 0))
    targets = np.where(finishes[taken], end, outcomes["after"][taken]).astype(np.int32)
    firsts = np.pad(np.cumsum(taken.sum(axis=(1, 2)), dtype=np.int32), (1, 0))
    links = csr_array((np.ones(len(targets), bool), targets, np.append(firsts, firsts[-1])), (end + 1, end + 1))
    order, onward = breadth_first_order(links.T, end)
    return Ways(order[1:], onward)


def shortest_route(level: TableLevel, usable: Array, ways: Ways) -> Route | None:
    """The fewest moves from the start to the goal, if luck is kind."""
    route, end = [int(level.table.starts[0])], level.shape[0]
    if ways.onward[route[0]] < 0:
        return None
    while (state := int(ways.onward[route[-1]])) != end:
        route.append(state)
    last = level.table.outcomes[route[-1]][usable[route[-1]]]
    return [*route, int(last["after"][last["status"] & SUCCESS != 0][0])]


class Walk(NamedTuple):
    states: Route
    actions: list[int]
    status: int  # of the last move


def greedy_walk(level: TableLevel, q: Array) -> Walk:
    """Follow a table's best moves until the episode ends or a state repeats. Ties break at random, seeded."""
    after, statuses = level.table.outcomes["after"], level.table.outcomes["status"]
    states, actions, seen, status = [int(level.table.starts[0])], list[int](), set(), 0
    random = Random(0)
    while (state := states[-1]) not in seen and not status & ENDS:
        seen.add(state)
        values = q[state].tolist()
        best = max(values)
        actions.append(random.choice([action for action, value in enumerate(values) if not value < best]))
        status = int(statuses[state, actions[-1], 0])
        states.append(int(after[state, actions[-1], 0]))
    return Walk(states, actions, status)


def learned_route(level: TableLevel, q: Array) -> Route | None:
    walk = greedy_walk(level, q) if level.certain else None
    return walk.states if walk and walk.status & SUCCESS else None
