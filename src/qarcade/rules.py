"""What every game and update rule is written with: `@rule`, episode statuses and luck."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Function = TypeVar("Function", bound=Callable[..., Any])

# A step's status is a set of these flags.
ENDS = 1  # the episode is over
TERMINAL = 2  # and nothing lies beyond it, so the next state is worth 0
SUCCESS = 4

GOING = 0
CUT = ENDS  # a time limit: the update still looks ahead
LOST = ENDS | TERMINAL
WON = ENDS | TERMINAL | SUCCESS
ARRIVED = ENDS | SUCCESS  # an R matrix's goal: the update still looks ahead

CACHED_STATES = 10_000  # a table of no more states stays in the processor's caches

unregistered: list[Callable[..., Any]] = []


def rule(function: Function) -> Function:
    """Let compiled code call `function`. It stays plain Python, and may not allocate arrays."""
    unregistered.append(function)
    return function


def record(**fields: Any) -> Array:
    """One zeroed record, as an array of length 1: named numbers that a rule can change in place."""
    return np.zeros(1, np.dtype((np.record, np.dtype(list(fields.items()), align=True))))


def constant(array: Array) -> Array:
    """Mark an array as part of the level, so that it is shared and never copied or saved."""
    array.flags.writeable = False
    return array


def changing(arrays: Any) -> dict[str, Array]:
    """The arrays of a named tuple that change during play."""
    parts = arrays._asdict().items()
    return {name: part for name, part in parts if isinstance(part, np.ndarray) and part.flags.writeable}


def copied(arrays: Any) -> Any:
    return arrays._replace(**{name: part.copy() for name, part in changing(arrays).items()})


def prefetch(array: Array, row: int, column: int) -> None:
    """Compiled, this starts fetching `array[row, column]` from memory, unchecked and harmless if out of range."""


@rule
def fetch_ahead(table: Array, state: int, after: int) -> None:
    """On a large map a step mostly waits for memory. Guess that the walk goes straight on, and ask early."""
    if len(table) > CACHED_STATES:
        for moves in range(3):
            prefetch(table, after + moves * (after - state), 0)
            prefetch(table, after + moves * (after - state), table.shape[1] - 1)


@rule
def unsigned(index: int) -> int:
    """The same index, but the compiler can see that it need not count from the end of an array."""
    return index & 0xFFFFFFFF


def low_bits(number: int) -> int:
    """The lowest 64 bits. Compiled, this is a cast to an unsigned integer, which wraps by itself."""
    return int(number) & 0xFFFFFFFFFFFFFFFF


@rule
def draw(luck: int, index: int) -> int:
    """The `index`-th 63 random bits of the stream `luck`, by SplitMix64 (Steele, Lea and Flood, 2014).

    It keeps no state, so any episode's luck can be had from the seed and the episode's number.
    """
    bits = low_bits(low_bits(luck) + low_bits(index) * 0x9E3779B97F4A7C15)
    bits = low_bits((bits ^ bits >> 30) * 0xBF58476D1CE4E5B9)
    bits = low_bits((bits ^ bits >> 27) * 0x94D049BB133111EB)
    return int(np.int64((bits ^ bits >> 31) >> 1))


@rule
def chance(luck: int, index: int) -> float:
    """A number from 0 up to, and not including, 1."""
    return (draw(luck, index) >> 10) * 2.0**-53


@rule
def roll(luck: int, index: int, sides: int) -> int:
    """A whole number from 0 to `sides` - 1."""
    return (draw(luck, index) >> 32) * sides >> 31
