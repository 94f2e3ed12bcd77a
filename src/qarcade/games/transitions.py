"""A transition table: every outcome of every move. Maps, R matrices and some Gymnasium environments have one."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from qarcade.arrays import Array, constant, record
from qarcade.games.game import Game, Outcome
from qarcade.games.sights import IsLegal, Observe, TableSight
from qarcade.jit import jitable, prefetch, unsigned
from qarcade.values.base import Values
from qarcade.values.table import Table, new_table

OUTCOME = np.dtype(
    [("next_state", np.uint32), ("terminated", bool), ("truncated", bool), ("success", bool), ("reward", float)],
    align=True,
)
CACHED_ENTRIES = 50_000  # a table of no more entries stays in the processor's caches


@dataclass(frozen=True, eq=False)
class Transitions:
    """Every move has the same number of outcomes, with the same probabilities."""

    outcomes: Array  # OUTCOME, by state, action and outcome
    cumulative_probabilities: Array  # of the outcomes, without the final 1; so empty where no chance is involved
    starts: Array
    start_weights: Array  # in proportion to the starts' probabilities
    legal: Array  # by state and action
    live_states: Array  # those in which a move can be made

    @cached_property
    def probabilities(self) -> Array:
        return np.diff(self.cumulative_probabilities, prepend=0, append=1)

    @property
    def start_probabilities(self) -> Array:
        return np.asarray(self.start_weights / self.start_weights.sum())

    @cached_property
    def planes(self) -> Array:
        """`outcomes` by outcome, state and action. The action is known last in a step, so this is read sooner."""
        return constant(np.ascontiguousarray(self.outcomes.transpose(2, 0, 1)))

    @property
    def has_chance(self) -> bool:
        return len(self.cumulative_probabilities) > 0

    @property
    def is_certain(self) -> bool:
        """Whether a route, once chosen, always plays out the same."""
        return not self.has_chance and len(self.starts) == 1

    @property
    def start(self) -> int:
        return int(self.starts[0])

    @property
    def expected_rewards(self) -> Array:
        return np.asarray(self.outcomes["reward"] @ self.probabilities)

    @cached_property
    def identity(self) -> str:
        """Stored bots and scores are found by this digest, so the bytes that go into it may never change.

        They leave out `legal`, so a move that is forbidden counts the same as one that goes nowhere.
        """
        outcomes = self.outcomes
        packed = np.empty(outcomes.shape, [("next_state", np.uint32), ("flags", np.uint32), ("reward", float)])
        packed["next_state"] = outcomes["next_state"]
        packed["flags"] = ends(outcomes) + np.uint8(2) * outcomes["terminated"] + np.uint8(4) * outcomes["success"]
        packed["reward"] = outcomes["reward"]
        digest = hashlib.sha256(repr(self.legal.shape).encode())
        for part in (packed, self.cumulative_probabilities, self.starts, _cumulative(self.start_weights)):
            digest.update(part.reshape(-1).view(np.uint8).data)
        return digest.hexdigest()


def new_transitions(
    outcomes: Array,
    cumulative_probabilities: Sequence[float],
    starts: Any,
    *,
    start_weights: Any = None,
    legal: Array | None = None,
    live_states: Array | None = None,
) -> Transitions:
    """Unless told otherwise, the starts are equally likely, and every action is legal in every state."""
    states, actions, _ = outcomes.shape
    return Transitions(
        outcomes=constant(outcomes),
        cumulative_probabilities=constant(np.array(cumulative_probabilities, float)),
        starts=constant(np.array(starts, np.uint32)),
        start_weights=constant(np.ones(len(starts)) if start_weights is None else np.array(start_weights, float)),
        legal=constant(np.ones((states, actions), bool) if legal is None else legal),
        live_states=constant(np.arange(states) if live_states is None else live_states),
    )


def ends(outcomes: Any) -> Any:
    """Whether each outcome ends its episode."""
    return outcomes["terminated"] | outcomes["truncated"]


def _cumulative(weights: Array) -> Array:
    return constant(np.cumsum(weights)[:-1] / weights.sum())


class World(NamedTuple):
    state: Array
    planes: Array
    cumulative_probabilities: Array
    starts: Array
    cumulative_start_probabilities: Array


def new_world(transitions: Transitions, anywhere: bool = False) -> World:
    """With `anywhere`, episodes start in any live state."""
    starts = transitions.starts
    weights = transitions.start_weights
    if anywhere and len(transitions.live_states):
        starts = constant(transitions.live_states.astype(np.uint32))
        weights = np.ones(len(starts))
    state = record(number=int, success=bool)
    return World(state, transitions.planes, transitions.cumulative_probabilities, starts, _cumulative(weights))


@jitable
def reset(world: World, key: int) -> None:
    point = key * 2.0**-63
    # A binary search for the start in whose share of the range from 0 to 1 the point lies.
    low = 0
    high = len(world.cumulative_start_probabilities)
    while low < high:
        middle = (low + high) // 2
        if point < world.cumulative_start_probabilities[middle]:
            high = middle
        else:
            low = middle + 1
    world.state[0]["number"] = world.starts[low]
    world.state[0]["success"] = False


@jitable
def step(world: World, action: int, key: int) -> Outcome:
    state = world.state[0]
    drawn = 0
    for index in range(len(world.cumulative_probabilities)):
        if key * 2.0**-63 >= world.cumulative_probabilities[index]:
            drawn += 1
    outcome = world.planes[unsigned(drawn), unsigned(state["number"]), unsigned(action)]
    state["number"] = outcome["next_state"]
    state["success"] = outcome["success"]
    return outcome["reward"], outcome["terminated"], outcome["truncated"]


@jitable
def observe(world: World) -> int:
    return int(world.state[0]["number"])


@jitable
def succeeded(world: World) -> bool:
    return bool(world.state[0]["success"])


def is_valid(world: World) -> bool:
    return 0 <= observe(world) < world.planes.shape[1]


@jitable
def look_at_state(q: Table, world: World, observe: Observe, is_legal: IsLegal, previous: int) -> int:
    state = int(observe(world))
    if len(q.weights) > CACHED_ENTRIES:
        # On a large map a step mostly waits for memory. Guess that the walk goes straight on, and ask early.
        for moves in range(3):
            guess = state + moves * (state - previous)
            prefetch_row(q, world, guess * q.action_count())
    return state


@jitable
def prefetch_row(q: Table, world: World, first_entry: int) -> None:
    for entry in (first_entry, first_entry + q.action_count() - 1):
        prefetch(q.weights, entry)
        prefetch(q.visits, entry)
        prefetch(world.planes, entry)


@dataclass(frozen=True, kw_only=True)
class StateSight(TableSight):
    """It sees which state it is in. Its table holds ILLEGAL for each move that the level never allows."""

    transitions: Callable[[], Transitions]  # not called until needed, since a large map's table is slow to make

    shows_ending: ClassVar[bool] = True

    def new_values(self, rules: Any, actions: int, initial: float, is_legal: IsLegal) -> Values:
        return new_table(self.states, actions, initial, self.transitions().legal)

    def look(self, is_legal: IsLegal) -> Callable[..., int]:
        return look_at_state


def table_game(
    name: str,
    states: int,
    actions: tuple[str, ...],
    transitions: Callable[[], Transitions],
    scope: Callable[[], str],
    max_steps: int | None = None,
) -> Game:
    """The game of walking through a transition table."""
    sight = StateSight(observe=observe, states=states, transitions=transitions, scope=lambda rules: scope())
    return Game(
        name=name,
        actions=actions,
        new_world=lambda rules, human: new_world(transitions()),
        reset=reset,
        step=step,
        sights=(sight,),
        succeeded=succeeded,
        goal="reach the goal",
        max_steps=max_steps or max(1000, 4 * states),
        is_valid=is_valid,
    )
