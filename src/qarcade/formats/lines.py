"""Numbered lines of a user's file, so that every complaint can say where, and the cells that they draw."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from qarcade.arrays import Array
from qarcade.errors import InputError, mended_by
from qarcade.games.grid import Cell, check_size

Item = TypeVar("Item")
BYTE_VALUES = 256
UNKNOWN_KIND = 255


class Line(NamedTuple):
    number: int
    text: str
    what: str = "Line"
    margin: int = 0  # the columns that were cut from its left

    def with_text(self, text: str) -> "Line":
        return self._replace(text=text)

    def error(self, column: int, problem: str, *, fields: tuple[str, ...] = ()) -> InputError:
        return InputError(f"{self.what} {self.number}, column {self.margin + column + 1}: {problem}", fields=fields)


def between_titles(items: Sequence[Item], is_data: Callable[[Item], bool]) -> list[Item]:
    """From the first item that is data to the last. Anything odd between them stays, to be complained of."""
    start = 0
    while start < len(items) and not is_data(items[start]):
        start += 1
    end = len(items)
    while end > start and not is_data(items[end - 1]):
        end -= 1
    return list(items[start:end])


def span(lines: Sequence[Line]) -> str:
    return f"lines {lines[0].number} to {lines[-1].number}"


def size_text(cells: Array) -> str:
    rows, columns = cells.shape
    return f"{rows}x{columns}"


def check_drawn_size(rows: int, columns: int) -> None:
    with mended_by():  # no option changes the size that a file draws
        check_size(rows, columns)


def cells_where(mask: Array, most: int) -> list[Cell]:
    """The first few cells of a map at which `mask` is true, in reading order."""
    width = mask.shape[1]
    return [divmod(index, width) for index in np.flatnonzero(mask)[:most].tolist()]


def first_cell(mask: Array) -> Cell | None:
    cells = cells_where(mask, most=1)
    return cells[0] if cells else None


def read_marks(lines: Sequence[Line], kinds: Mapping[str, int], start_mark: str = "") -> tuple[Array, Cell | None]:
    """Rows of characters, in either case, as kinds of cell; and where the start is marked."""
    _check_rectangle(lines)
    all_marks = "".join(line.text for line in lines)
    codes = np.frombuffer(all_marks.encode("ascii", "replace"), np.uint8).reshape(len(lines), -1)

    kind_by_code = np.full(BYTE_VALUES, UNKNOWN_KIND, np.uint8)
    for mark, kind in kinds.items():
        kind_by_code[_codes_of(mark)] = kind
    cells = kind_by_code[codes]
    stray = first_cell(cells == UNKNOWN_KIND)
    if stray is not None:
        row, column = stray
        known = " ".join(mark for mark in kinds if mark != " ")
        raise lines[row].error(column, f"{lines[row].text[column]!r} is not a known mark. Use {known}")

    starts = cells_where(np.isin(codes, _codes_of(start_mark)), most=2)
    if len(starts) > 1:
        row, column = starts[1]
        raise lines[row].error(column, "a second start. Keep only one.")
    start = starts[0] if starts else None
    return cells, start


def _codes_of(mark: str) -> list[int]:
    """In either case."""
    return [ord(character) for character in mark + mark.lower()]


def _check_rectangle(lines: Sequence[Line]) -> None:
    check_drawn_size(len(lines), max(len(line.text) for line in lines))
    width = len(lines[0].text)
    for line in lines:
        if len(line.text) != width:
            problem = f"this row has {len(line.text)} cells and the first has {width}. Make them equal."
            raise line.error(min(width, len(line.text)), problem)
