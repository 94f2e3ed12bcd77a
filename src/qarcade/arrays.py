"""The arrays that worlds and agents' memories are made of. Compiled code changes them in place."""

from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]


def record(**fields: Any) -> Array:
    """Named numbers, all zero, as an array of length 1: `record(x=int, speed=float)[0].x` is 0."""
    layout = np.dtype(list(fields.items()), align=True)
    return np.zeros(1, np.dtype((np.record, layout)))


def constant(array: Array) -> Array:
    """Mark an array as part of the level, so that it is shared and never copied or saved."""
    array.flags.writeable = False
    return array


def changing(arrays: Any) -> dict[str, Array]:
    """The arrays of a named tuple that change during play."""
    parts = arrays._asdict().items()
    return {name: part for name, part in parts if isinstance(part, np.ndarray) and part.flags.writeable}


def copied(arrays: Any) -> Any:
    """A named tuple with its own copies of the arrays that change."""
    copies = {name: part.copy() for name, part in changing(arrays).items()}
    return arrays._replace(**copies)
