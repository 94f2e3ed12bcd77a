"""What an agent declares, and what its update rule is given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from qarcade.jit import jitable
from qarcade.settings import SHARED, Setting, Settings
from qarcade.values.base import Update, Values
from qarcade.values.policy import epsilon_greedy


class Transition(NamedTuple):
    """One move: s, a, r, s' and a'."""

    state: int
    action: int
    reward: float
    after: int  # s'
    next_action: int  # a', which is then really taken; only an on-policy agent is told it
    terminal: bool  # s' is worth 0
    truncated: bool  # the episode is cut off here, though s' is still worth something
    first: bool  # the episode's first move
    alpha: float  # α and ε as they stand for this move, after any decay
    epsilon: float
    key: int  # for any random numbers that the update needs


class NoMemory(NamedTuple):
    unused: int = 0  # compiled code cannot take an empty tuple


@jitable
def choose_epsilon_greedy(q: Values, state: int, epsilon: float, key: int, settings: Settings, memory: Any) -> int:
    return epsilon_greedy(q, state, epsilon, key)


@dataclass(frozen=True, kw_only=True)
class AgentSpec:
    """Other code asks this record what an agent can do, and never tests its name."""

    name: str = ""  # as it is typed; unless given, it is named after its file
    title: str
    about: str = ""
    learn: Callable[[Values, Transition, Settings, Any], Update]
    choose: Callable[[Values, int, float, int, Settings, Any], int] = choose_epsilon_greedy
    on_policy: bool = False  # a' is chosen before the update
    ahead: str = ""  # the term that γ multiplies, as the window writes it
    updated: str = "Q"  # likewise, what the update changes
    note: str = ""  # a line under its equation
    settings: tuple[Setting, ...] = ()  # its own, beside α, γ and ε
    fixed: Mapping[str, float] = field(default_factory=dict)  # settings that are part of its rule

    memory: Callable[[Values], Any] = lambda q: NoMemory()  # makes a named tuple of the arrays that it keeps
    is_valid: Callable[[Values, Any], bool] = lambda q, memory: True  # checks the indices in a memory from a file

    learns: bool = True
    needs_one_table: bool = False  # it remembers states by their numbers
    starts_anywhere: bool = False  # so it needs a transition table
    counts_exploring: bool = False  # its values are those of ε-greedy play, not of greedy play
    spreads_losses: bool = False  # a crash also lowers the values of moves that had a safe way on
    compiled: bool = True
    order: int = 99  # its place in lists

    @property
    def is_epsilon_greedy(self) -> bool:
        return self.choose is choose_epsilon_greedy

    def uses(self, setting: str) -> bool:
        if not self.learns:
            return setting == "max_steps"
        return any(declared.name == setting for declared in (*SHARED, *self.settings))
