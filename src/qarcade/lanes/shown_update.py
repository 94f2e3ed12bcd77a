"""The update that a lane is showing: every number of its equation, as it was when the update was made."""

from enum import Enum, auto
from typing import NamedTuple


class Choice(Enum):
    """How a move came to be made."""

    GREEDY = auto()
    EXPLORED = auto()
    STEERED = auto()


class ShownUpdate(NamedTuple):
    """new = (1 - alpha) old + alpha (reward + gamma ahead)"""

    move: str  # its state and action, in words
    choice: Choice
    is_waiting: bool  # an on-policy update needs the next move, which a person has yet to make
    in_one_of_two_tables: bool  # `old` and `new` are that table's, and the bot plays by the mean of the two
    terminated: bool
    reward: float
    alpha: float
    gamma: float
    old: float
    ahead: float
    new: float
