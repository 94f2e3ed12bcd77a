"""Marks for code that numba may compile into the learning loop, and hints that make it faster there.

Marked code is still plain Python, and gives the same numbers either way. It may not allocate arrays.
Nothing here imports numba: `learning/compiler/` reads the marks when it first compiles.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from qarcade.arrays import Array

Function = TypeVar("Function", bound=Callable[..., Any])

marked_functions: list[Callable[..., Any]] = []
marked_methods: dict[str, Callable[..., Any]] = {}


def jitable(function: Function) -> Function:
    """Let compiled code call `function`."""
    marked_functions.append(function)
    return function


def jitable_method(method: Function) -> Function:
    """Let compiled code call this method of a named tuple. Methods that share a name must share their parameters."""
    marked_methods[method.__name__] = method
    return method


@jitable
def unsigned(index: int) -> int:
    """The same index, but the compiler can see that it need not count from the end of an array."""
    return index & 0xFFFFFFFF


def low_64_bits(number: int) -> int:
    """Compiled, this is a cast to an unsigned integer, which wraps around by itself."""
    return int(number) & 0xFFFFFFFFFFFFFFFF


def signed(bits: int) -> int:
    """Compiled, this is a cast back to an ordinary integer."""
    return bits


def prefetch(array: Array, index: int) -> None:
    """Compiled, this starts fetching `array.flat[index]` from memory. An index out of range does no harm."""


def bit_count(bits: int) -> int:
    """How many bits are set. Compiled, this is one instruction."""
    return bits.bit_count()


def bit_length(bits: int) -> int:
    """One more than the place of the highest bit that is set; 0 if none is. Compiled, this is one instruction."""
    return bits.bit_length()
