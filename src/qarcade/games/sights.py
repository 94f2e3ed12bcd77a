"""What an agent sees of a world. A sight also decides how the values are kept."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np

from qarcade.arrays import Array
from qarcade.jit import jitable, prefetch
from qarcade.values.base import ILLEGAL, Values
from qarcade.values.sum_of_tables import SumOfTables, new_sum
from qarcade.values.table import Table, new_table

Observe = Callable[..., Any]
IsLegal = Callable[[Any, int], bool]
PLAIN = "plain"  # the sight that shows only what a person reads off the screen
NO_LEGAL_ACTION = "no action is legal here, so step should have terminated the episode"
NO_STATE = 0  # stands for the previous state, at the start of an episode


@jitable
def always_legal(world: Any, action: int) -> bool:
    return True


@dataclass(frozen=True, kw_only=True)
class Sight(ABC):
    """A saved bot names its sight. Raise `version` whenever `observe` gives a number another meaning."""

    observe: Observe
    name: str = PLAIN
    version: int = 1
    about: str = ""
    also_plain: bool = False  # it has another name than PLAIN, but no more help
    step: Callable[[Any, int, int], Any] | None = None  # in place of the game's, to pay other rewards
    scope: Callable[[Any], str] = lambda rules: ""  # a bot can see two levels only if this is the same for both

    is_one_table: ClassVar[bool] = False  # its values are a `Table`, whose states have numbers that last
    shows_ending: ClassVar[bool] = False  # a world is observed even after its episode has terminated

    @property
    def in_words(self) -> str:
        """Empty for a sight that needs no label."""
        return f"{self.name}: {self.about}" if self.about else ""

    @property
    def is_plain(self) -> bool:
        return self.name == PLAIN or self.also_plain

    @property
    def alpha_decays_by(self) -> str:
        return "visits"

    def labelled(self, name: str) -> str:
        """A bot's name, which must say so if it has help."""
        return name if self.is_plain else f"{name}, {self.name} sight"

    @abstractmethod
    def new_values(self, rules: Any, actions: int, initial: float, is_legal: IsLegal) -> Values: ...

    @abstractmethod
    def look(self, is_legal: IsLegal) -> Callable[[Any, Any, Observe, IsLegal, int], int]:
        """The function by which the loop gets a state: `look(q, world, observe, is_legal, previous_state)`."""


class Policy(NamedTuple):
    """All that is needed to play greedily."""

    sight: Sight
    weights: Array


@dataclass(frozen=True, kw_only=True)
class TableSight(Sight):
    """`observe(world)` gives a number from 0 to `states` - 1."""

    states: int

    is_one_table: ClassVar[bool] = True

    def new_values(self, rules: Any, actions: int, initial: float, is_legal: IsLegal) -> Values:
        table = new_table(self.states, actions, initial)
        if is_legal is always_legal:
            return table
        return table._replace(allowed=np.ones(len(table.weights), bool))

    def look(self, is_legal: IsLegal) -> Callable[..., int]:
        return look_at_table if is_legal is always_legal else look_at_masked_table


@dataclass(frozen=True, kw_only=True)
class SumSight(Sight):
    """`observe(world, rows)` fills in a row of each table. Q(s,a) is the sum of those rows' entries for a."""

    tables: Callable[[Any], Sequence[int]]  # from a level's rules, the number of rows in each table
    reads: tuple[int, ...] = ()  # the table of each of `rows`, where one is read more than once
    dtype: Any = float

    has_one_column: ClassVar[bool] = False  # each action has rows of its own, rather than a column of the same rows

    @property
    def alpha_decays_by(self) -> str:
        return "steps" if self.has_one_column else "visits"

    def new_values(self, rules: Any, actions: int, initial: float, is_legal: IsLegal) -> Values:
        sizes = self.tables(rules)
        reads = self.reads or range(len(sizes))
        return new_sum(sizes, reads, actions, initial, one_column=self.has_one_column, dtype=self.dtype)

    def look(self, is_legal: IsLegal) -> Callable[..., int]:
        return look_at_sum


@dataclass(frozen=True, kw_only=True)
class ActionSight(SumSight):
    """`observe(world, action, rows)` fills in a row of each table for that action, and Q(s,a) is their entries' sum.

    Two actions may be given the same row, so what is learned of one then holds for the other.
    """

    has_one_column: ClassVar[bool] = True

    def look(self, is_legal: IsLegal) -> Callable[..., int]:
        return look_at_actions


@dataclass(frozen=True, kw_only=True)
class AfterstateSight(SumSight):
    """`observe(world, action, rows)` describes the world as that action would leave it, before chance.

    It returns the action's reward, and Q(s,a) is that reward plus the rows' entries (Sutton and Barto, section 6.8).
    """

    has_one_column: ClassVar[bool] = True

    def look(self, is_legal: IsLegal) -> Callable[..., int]:
        return look_at_afterstates


@jitable
def look_at_table(q: Table, world: Any, observe: Observe, is_legal: IsLegal, previous: int) -> int:
    state = int(observe(world))
    if not 0 <= state * q.action_count() < len(q.weights):
        raise IndexError("observe gave a number outside the sight's states: it must be from 0 to states - 1")
    return state


@jitable
def look_at_masked_table(q: Any, world: Any, observe: Observe, is_legal: IsLegal, previous: int) -> int:
    state = look_at_table(q, world, observe, is_legal, previous)
    any_legal = False
    for action in range(q.action_count()):
        entry = q.feature(state, action, 0)
        q.allowed[entry] = is_legal(world, action)
        any_legal = any_legal or q.allowed[entry]
    if not any_legal:
        raise ValueError(NO_LEGAL_ACTION)
    return state


@jitable
def look_at_sum(q: SumOfTables, world: Any, observe: Observe, is_legal: IsLegal, previous: int) -> int:
    slot = 1 - previous
    observe(world, q.features[slot, 0])
    spread_over_actions(q, slot, world, is_legal)
    return slot


@jitable
def look_at_actions(q: SumOfTables, world: Any, observe: Observe, is_legal: IsLegal, previous: int) -> int:
    slot = 1 - previous
    for action in range(q.action_count()):
        observe(world, action, q.features[slot, action])
        count_from_first_table(q, q.features[slot, action])
    note_legal_actions(q, slot, world, is_legal)
    return slot


@jitable
def look_at_afterstates(q: SumOfTables, world: Any, observe: Observe, is_legal: IsLegal, previous: int) -> int:
    slot = 1 - previous
    for action in range(q.action_count()):
        q.known[slot, action] = ILLEGAL
        if is_legal(world, action):
            rows = q.features[slot, action]
            q.known[slot, action] = observe(world, action, rows)
            count_from_first_table(q, rows)
            for entry in rows:
                prefetch(q.weights, entry)  # large tables are slow to reach, and the next action need not wait
    check_some_action_is_legal(q, slot)
    return slot


@jitable
def spread_over_actions(q: SumOfTables, slot: int, world: Any, is_legal: IsLegal) -> None:
    """From the rows that were written under action 0, find every action's entries."""
    count_from_first_table(q, q.features[slot, 0])
    for index in range(q.feature_count()):
        first_entry = q.features[slot, 0, index] * q.action_count()
        for action in range(q.action_count()):
            q.features[slot, action, index] = first_entry + action
    note_legal_actions(q, slot, world, is_legal)


@jitable
def note_legal_actions(q: SumOfTables, slot: int, world: Any, is_legal: IsLegal) -> None:
    for action in range(q.action_count()):
        q.known[slot, action] = 0.0 if is_legal(world, action) else ILLEGAL
    check_some_action_is_legal(q, slot)


@jitable
def check_some_action_is_legal(q: SumOfTables, slot: int) -> None:
    best = ILLEGAL
    for action in range(q.action_count()):
        best = max(best, q.known[slot, action])
    if best == ILLEGAL:
        raise ValueError(NO_LEGAL_ACTION)


@jitable
def count_from_first_table(q: SumOfTables, rows: Array) -> None:
    """Turn rows of separate tables into rows of `q.weights`, where the tables lie one after another."""
    outside = False
    for index in range(len(rows)):
        outside |= rows[index] >= q.row_counts[index]
        rows[index] += q.first_rows[index]
    if outside:
        raise IndexError("observe gave a row outside its table: each must be from 0 to that table's size - 1")
