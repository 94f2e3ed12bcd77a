"""The route to draw while a bot is still learning."""

from graphlib import CycleError, TopologicalSorter

import numpy as np

from qarcade.arrays import Array
from qarcade.games.routes import Route, learned_route
from qarcade.games.transitions import Transitions
from qarcade.ui.views.knowledge import tied_for_best


class LiveRoute:
    """Traces the route again only when the policy or the level has changed."""

    def __init__(self) -> None:
        self._transitions: Transitions | None = None
        self._policy = np.zeros(0, bool)
        self._route: Route | None = None

    def of(self, transitions: Transitions, q: Array) -> Route | None:
        q = q.copy()  # another thread may be learning
        policy = tied_for_best(q)
        if transitions is not self._transitions or not np.array_equal(policy, self._policy):
            self._transitions = transitions
            self._policy = policy
            self._route = live_route(transitions, q)
        return self._route


def live_route(transitions: Transitions, q: Array) -> Route | None:
    """A greedy route, but none that reaches the goal only by luck in breaking ties."""
    route = learned_route(transitions, q)
    if route and _every_tie_succeeds(transitions, q, start=route[0]):
        return route
    return None


def _every_tie_succeeds(transitions: Transitions, q: Array, start: int) -> bool:
    """Whether greedy play reaches the goal, with no crash and no loop, whichever best moves it takes."""
    outcomes = transitions.outcomes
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
            next_state, terminated, truncated, success, _ = outcomes.item(state, action, 0)
            if not (terminated or truncated):
                onward[state].append(next_state)
            elif not success:
                return False
        pending += onward[state]
    try:
        TopologicalSorter(onward).prepare()
    except CycleError:
        return False
    return True
