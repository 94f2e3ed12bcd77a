"""Numbered lines of a user's file, so that every complaint can say where."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from qarcade.errors import InputError
from qarcade.games.grid import Cell, check_size
from qarcade.rules import Array

Item = TypeVar("Item")
UNKNOWN = 255


class Line(NamedTuple):
    number: int
    text: str
    what: str = "Line"
    margin: int = 0  # the columns that were cut from its left

    def error(self, column: int, problem: str) -> InputError:
        return InputError(f"{self.what} {self.number}, column {self.margin + column + 1}: {problem}")


def between_titles(items: Sequence[Item], is_data: Callable[[Item], bool]) -> Sequence[Item]:
    """From the first item that is data to the last. Anything odd between them stays, to be complained of."""
    first = next((index for index, item in enumerate(items) if is_data(item)), len(items))
    last = next((index for index in range(len(items) - 1, first, -1) if is_data(items[index])), first)
    return items[first : last + 1]


def span(lines: Sequence[Line]) -> str:
    return f"lines {lines[0].number} to {lines[-1].number}"


def read_marks(lines: Sequence[Line], kinds: Mapping[str, int], start_mark: str = "") -> tuple[Array, Cell | None]:
    """Rows of characters, in either case, as kinds of cell; and where the start is marked."""
    width = len(lines[0].text)
    check_size(len(lines), max(len(line.text) for line in lines))
    for line in lines:
        if len(line.text) != width:
            problem = f"this row has {len(line.text)} cells and the first has {width}. Make them equal."
            raise line.error(min(width, len(line.text)), problem)
    codes = np.frombuffer("".join(line.text for line in lines).encode("ascii", "replace"), np.uint8)
    lookup = np.full(256, UNKNOWN, np.uint8)
    for mark, kind in kinds.items():
        lookup[[ord(mark), ord(mark.lower())]] = kind
    cells = lookup[codes].reshape(len(lines), width)
    for row, column in np.argwhere(cells == UNKNOWN)[:1]:
        known = " ".join(mark for mark in kinds if mark != " ")
        raise lines[row].error(column, f"{lines[row].text[column]!r} is not a known mark. Use {known}")
    starts = np.flatnonzero(np.isin(codes, list((start_mark + start_mark.lower()).encode())))
    if len(starts) > 1:
        raise lines[starts[1] // width].error(starts[1] % width, "a second start. Keep only one.")
    return cells, divmod(int(starts[0]), width) if len(starts) else None
