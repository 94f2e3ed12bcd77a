"""What an update rule is given, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from qarcade.agents.policy import epsilon_greedy
from qarcade.rules import Array, rule
from qarcade.settings import Settings


class Transition(NamedTuple):
    state: int
    action: int
    reward: float
    after: int
    next_action: int  # the action that is really taken next; known only to on-policy agents
    terminal: bool  # `after` is worth 0
    first: bool  # the episode's first move
    alpha: float  # α and ε as they stand now, after any decay
    epsilon: float
    luck: int


class Update(NamedTuple):
    """The numbers of one update, for showing its equation."""

    old: float
    ahead: float
    new: float


class NoMemory(NamedTuple):
    unused: int = 0


@rule
def move_toward(q: Array, move: Transition, gamma: float, ahead: float) -> Update:
    """Q(s,a) = (1-α) Q(s,a) + α [r + γ ahead]. The rules differ in what they take for `ahead`."""
    ahead = 0.0 if move.terminal else ahead
    old = q[move.state, move.action]
    new = (1 - move.alpha) * old + move.alpha * (move.reward + gamma * ahead)
    q[move.state, move.action] = new
    return Update(old, ahead, new)


@rule
def choose(q: Array, memory: Any, state: int, epsilon: float, luck: int) -> tuple[int, bool]:
    return epsilon_greedy(q, state, epsilon, luck)


@dataclass(frozen=True)
class Learner:
    """An agent. Each module of this package that defines `AGENT` is one."""

    name: str
    title: str
    about: str
    learn: Callable[[Array, Any, Settings, Transition], Update]
    ahead: str = ""  # its look-ahead term, as the window writes it
    on_policy: bool = False  # the next action is chosen before the update
    choose: Callable[[Array, Any, int, float, int], tuple[int, bool]] = choose
    memory: Callable[[Array], Any] = lambda q: NoMemory()  # a named tuple of what it keeps beside the table
    is_sound: Callable[[Array, Any], bool] = lambda q, memory: True  # for a memory read from a file
    fixed: Mapping[str, float] = field(default_factory=dict)  # settings that are part of its rule
    starts_anywhere: bool = False
    spreads_losses: bool = False  # a crash also lowers the values of moves that had a safe way on
    compiled: bool = True
    order: int = 99  # its place in lists
