"""The checks that keep bad numbers away from compiled code."""

from numbers import Integral, Real
from typing import Any

from qarcade.errors import InputError

MOST_STEPS = 10**15
MOST_REWARD = 1e12
SEEDS = 2**63


def number(name: str, value: Any, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= value <= high:  # type: ignore[operator]
        raise InputError(f"{name} must be a number from {low:g} to {high:g}, not {value}.", fields=(name,))
    return float(value)


def whole(name: str, value: Any, low: int = 1, high: int = MOST_STEPS) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value}.", fields=(name,))
    return int(value)


def checked_seed(seed: Any) -> int:
    return whole("seed", seed, 0, SEEDS - 1)
