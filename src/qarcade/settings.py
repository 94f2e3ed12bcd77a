"""Learning settings, and the checks that keep bad numbers away from compiled code."""

from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, NamedTuple

from qarcade.errors import InputError

MOST_STEPS = 10**15
MOST_REWARD = 1e12


class Settings(NamedTuple):
    """A decay is a half-life: α halves after that many visits to a pair, ε after that many steps."""

    alpha: float = 0.5
    gamma: float = 0.99
    epsilon: float = 0.1
    alpha_decay: float = 0.0  # 0 keeps α constant
    alpha_min: float = 0.0
    epsilon_decay: float = 0.0  # 0 keeps ε constant
    epsilon_min: float = 0.0
    initial: float = 0.0  # what a new table is filled with
    trace_decay: float = 0.9  # λ, for Sarsa(λ)
    planning: int = 10  # remembered moves that Dyna-Q replays after each real one

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """With `changes` checked and applied. An α or ε given without its decay is constant."""
        given = {name: checked(name, value) for name, value in changes.items() if value is not None}
        steady: dict[str, Any] = {f"{name}_decay": 0.0 for name in ("alpha", "epsilon") if name in given}
        return self._replace(**(steady | given))


RANGES: dict[str, tuple[float, float]] = {
    "alpha": (0, 1),
    "gamma": (0, 1),
    "epsilon": (0, 1),
    "alpha_decay": (0, MOST_STEPS),
    "alpha_min": (0, 1),
    "epsilon_decay": (0, MOST_STEPS),
    "epsilon_min": (0, 1),
    "initial": (-MOST_REWARD, MOST_REWARD),
    "trace_decay": (0, 1),
    "planning": (0, 10_000),
}


def checked(name: str, value: Any) -> Any:
    if name not in RANGES:
        raise InputError(f"There is no setting {name!r}. The settings are {', '.join(RANGES)}.")
    low, high = RANGES[name]
    if name == "planning":
        return whole(name, value, int(low), int(high))
    if name == "alpha" and not (isinstance(value, Real) and 0 < float(value) <= 1):
        raise InputError(f"alpha must be above 0 and at most 1, not {value}.")
    return number(name, value, low, high)


def number(name: str, value: Any, low: float, high: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= value <= high:  # type: ignore[operator]
        raise InputError(f"{name} must be a number from {low:g} to {high:g}, not {value}.", fields=(name,))
    return float(value)


def whole(name: str, value: Any, low: int = 1, high: int = MOST_STEPS) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value}.", fields=(name,))
    return int(value)


def checked_seed(seed: Any) -> int:
    return whole("seed", seed, 0, 2**63 - 1)
