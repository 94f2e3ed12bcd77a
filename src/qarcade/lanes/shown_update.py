"""The update that a lane is showing: every number of its equation, as it was when the update was made."""

from enum import Enum, auto
from typing import NamedTuple


class Choice(Enum):
    """How a move came to be made."""

    GREEDY = auto()
    EXPLORED = auto()
    STEERED = auto()
    OWN_RULE = auto()  # by an agent that does not choose ε-greedily


class ShownUpdate(NamedTuple):
    """new = (1 - alpha) old + alpha (reward + gamma ahead)"""

    move: str  # its state and action, in words
    choice: Choice
    is_waiting: bool  # an on-policy update needs the next move, which a person has yet to make
    terminated: bool
    reward: float
    alpha: float
    gamma: float
    old: float
    target: float
    new: float

    @property
    def ahead(self) -> float | None:
        """None at γ 0, where the target does not show it."""
        return (self.target - self.reward) / self.gamma if self.gamma else None
