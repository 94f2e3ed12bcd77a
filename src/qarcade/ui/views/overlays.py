"""What can be drawn over a game, to show what its bot knows."""

from dataclasses import dataclass
from enum import Enum, auto


class Shading(Enum):
    """What the colour and the number in a map's cell stand for."""

    NONE = auto()
    VALUES = auto()
    VISITS = auto()
    MISTAKES = auto()


class Arrows(Enum):
    """Which of the bot's best-rated moves get an arrow."""

    NONE = auto()
    ALL = auto()
    MISTAKES = auto()  # those that the solver says are not optimal
    TIES_ON_ROUTE = auto()  # where the route that is drawn is one choice of several


@dataclass(frozen=True)
class Overlay:
    name: str
    help: str = ""
    shading: Shading = Shading.NONE
    arrows: Arrows = Arrows.NONE
    live_route: bool = False  # the greedy route, while the bot is still learning
    sight: bool = False  # what an arcade bot sees, and its values there


NOTHING = Overlay("nothing")
SIGHT = Overlay("what it sees", sight=True)
VALUES_AND_POLICY = Overlay("values and policy", shading=Shading.VALUES, arrows=Arrows.ALL, live_route=True)
VALUES = Overlay("values", "The best value in each cell: blue is low and gold is high.", Shading.VALUES)
POLICY = Overlay("policy", "Several arrows or spokes in a cell are moves that tie.", arrows=Arrows.ALL, live_route=True)
VISITS = Overlay("visits", "How often it has been in each state: gold is the most.", Shading.VISITS)
MISTAKES = Overlay(
    "mistakes", "Red marks where a move that it rates best is not an optimal one.", Shading.MISTAKES, Arrows.MISTAKES
)
ROUTE = Overlay("route", arrows=Arrows.TIES_ON_ROUTE)
