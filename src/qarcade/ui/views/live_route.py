"""The route to draw while a bot is still learning."""

from graphlib import CycleError, TopologicalSorter

import numpy as np

from qarcade.games.routes import Route, learned_route
from qarcade.games.table import TableLevel
from qarcade.rules import ENDS, SUCCESS, Array
from qarcade.ui.views.knowledge import tied_for_best


class LiveRoute:
    """Traces the route again only when the policy or the level has changed."""

    def __init__(self) -> None:
        self._level: TableLevel | None = None
        self._policy = np.zeros(0, bool)
        self._route: Route | None = None

    def of(self, level: TableLevel, q: Array) -> Route | None:
        q = q.copy()  # another thread may be learning
        policy = tied_for_best(q)
        if level is not self._level or not np.array_equal(policy, self._policy):
            self._level = level
            self._policy = policy
            self._route = live_route(level, q)
        return self._route


def live_route(level: TableLevel, q: Array) -> Route | None:
    """A greedy route, but none that reaches the goal only by luck in breaking ties."""
    route = learned_route(level, q)
    if route and _every_tie_succeeds(level, q, start=route[0]):
        return route
    return None


def _every_tie_succeeds(level: TableLevel, q: Array, start: int) -> bool:
    """Whether greedy play reaches the goal, with no crash and no loop, whichever best moves it takes."""
    next_states = level.table.outcomes["after"]
    statuses = level.table.outcomes["status"]
    onward: dict[int, list[int]] = {}
    pending = [start]
    while pending:
        state = pending.pop()
        if state in onward:
            continue
        onward[state] = []
        values = q[state].tolist()
        best = max(values)
        for action, value in enumerate(values):
            if value < best:
                continue
            status = statuses.item(state, action, 0)
            if not status & ENDS:
                onward[state].append(next_states.item(state, action, 0))
            elif not status & SUCCESS:
                return False
        pending += onward[state]
    try:
        TopologicalSorter(onward).prepare()
    except CycleError:
        return False
    return True
