"""Making an environment, and numbering its observations."""

import importlib
import math
import warnings
from typing import Any, NamedTuple

import numpy as np

from qarcade.errors import InputError


class Part(NamedTuple):
    """One discrete number of a space."""

    first: int
    size: int


def make_env(name: str, **options: Any) -> Any:
    try:
        import gymnasium
    except ImportError as error:
        raise InputError('gym: levels need Gymnasium. In the project, run: pip install ".[gym]"') from error
    importlib.import_module("qarcade.gym_registry")
    try:
        with warnings.catch_warnings(action="ignore"):
            return gymnasium.make(name.removeprefix("gym:"), **options)
    except Exception as error:
        raise InputError(f"{name}: {error}") from error


def observation_parts(space: Any, name: str) -> list[Part]:
    from gymnasium import spaces

    if isinstance(space, spaces.MultiDiscrete):
        return list(map(Part, space.start.ravel().tolist(), space.nvec.ravel().tolist()))
    if isinstance(space, spaces.Tuple):
        return [part for inner in space for part in observation_parts(inner, name)]
    return [discrete_part(space, name, "observations")]


def discrete_part(space: Any, name: str, what: str) -> Part:
    from gymnasium import spaces

    if not isinstance(space, spaces.Discrete):
        raise InputError(
            f"{name} has continuous or compound {what} ({type(space).__name__}), and a table needs them discrete. "
            "Try gym:Taxi-v4, or register a wrapper that puts them in bins."
        )
    return Part(int(space.start), int(space.n))


def state_count(parts: list[Part]) -> int:
    return math.prod(part.size for part in parts)


def state_of(observation: Any, parts: list[Part]) -> int:
    state = 0
    for value, part in zip(_flat(observation), parts, strict=True):
        state = state * part.size + int(value) - part.first
    return state


def _flat(observation: Any) -> list[Any]:
    if isinstance(observation, tuple):
        return [value for part in observation for value in _flat(part)]
    if isinstance(observation, np.ndarray):
        return observation.ravel().tolist()
    return [observation]
