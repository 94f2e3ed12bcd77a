"""Whether a level that is being edited can be won, worked out off the window's thread."""

from functools import partial
from typing import NamedTuple

from qarcade.errors import InputError
from qarcade.games.level import Level
from qarcade.games.routes import Route, shortest_route, ways_to_finish
from qarcade.lanes.jobs import Latest
from qarcade.learning.diagnosis import solve_or_explain
from qarcade.learning.solver import TooHardError
from qarcade.learning.tuning import usual_gamma
from qarcade.ui.drawing.palette import LIME, MIST, ORANGE, RED, Colour


class Note(NamedTuple):
    words: str
    colour: Colour


class Finding(NamedTuple):
    level: Level
    note: Note
    route: Route | None = None


def _find_route(level: Level) -> Finding:
    transitions = level.edited().transitions  # of a copy, so that undo does not keep them
    assert transitions
    route = shortest_route(transitions, transitions.legal, ways_to_finish(transitions))
    if not route:
        return Finding(level, Note("There is no route to a goal.", RED))
    proviso = "" if transitions.is_certain else ", if no move slips"
    return Finding(level, Note(f"There is a route: {len(route) - 1:,} moves{proviso}.", LIME), route)


def _find_trouble(level: Level) -> Finding | None:
    try:
        solve_or_explain(level.edited(), usual_gamma(level), for_training=True)
    except TooHardError:
        return None
    except InputError as error:
        return Finding(level, Note(str(error), ORANGE))
    return None


class RouteCheck:
    """First whether there is a route, which is quick, and then whether the rewards make it worth taking."""

    def __init__(self) -> None:
        self.level: Level | None = None
        self.route: Route | None = None
        self.note = Note("Looking for a route", MIST)
        self._routing = Latest[Finding]()
        self._examining = Latest[Finding | None]()

    def start(self, level: Level) -> None:
        self.level = level
        self.route = None
        self._routing.request(partial(_find_route, level))

    def poll(self) -> None:
        if found := self._routing.poll():
            self.route = found.route
            self.note = found.note
            if found.route:
                self._examining.request(partial(_find_trouble, found.level))
        trouble = self._examining.poll()
        if trouble and trouble.level is self.level:
            self.note = trouble.note
