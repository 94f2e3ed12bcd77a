"""Finding a table of numbers among titles, and taking off the headers that a spreadsheet put around it."""

import re
from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

from qarcade.arrays import Array
from qarcade.formats.lines import Line, between_titles, check_drawn_size, span
from qarcade.formats.tables import Row, is_number, read_numbers, split_rows, too_big
from qarcade.games.matrix import MOST_STATES

START_NUMBER = 2.0
GOAL_NUMBER = 3.0
LETTERS = dict.fromkeys("SA", START_NUMBER) | dict.fromkeys("GEFB", GOAL_NUMBER)

PACKED = re.compile(r"(?=.*[01])[0-3SAGEFB]{2,}", re.IGNORECASE)  # a row with nothing between its cells, as 20103
LEAST_DIGIT_SHARE = 0.6  # of a packed row that has a slip of the finger in it
SAMPLE_FIELDS = 40  # enough to tell what a row is
LONGEST_COUNT_OF_CELLS = 4  # 0, 1, 2, 3 may be a row of a grid


class NumberTable(NamedTuple):
    rows: list[Row]
    numbers: Array  # with a letter for the start or the goal as its number
    where: str  # in words, the part of the file that it is


def find_number_table(lines: Sequence[Line]) -> NumberTable | None:
    rows = _data_rows(split_rows(lines))
    if not rows:
        return None
    rows, removed = _without_headers(rows)
    if len(rows) > MOST_STATES:
        raise too_big()
    where = span([row.line for row in rows])
    if removed:
        where += f", less {' and '.join(removed)}"
    return NumberTable(rows, read_numbers(rows, LETTERS), where)


def _data_rows(rows: list[Row]) -> list[Row]:
    """The rows that hold the table, with any header row and index column; none if it is not one of numbers."""
    packed = [row.fields[0] for row in rows if len(row.fields) == 1 and PACKED.fullmatch(row.fields[0])]
    widths = [len(row.fields) for row in rows if _is_numeric(row)]
    if packed and len(packed) >= len(widths) / 2:
        check_drawn_size(len(packed), max(map(len, packed)))
        packed_rows = between_titles(rows, lambda row: _is_packed(row, len(packed[0])))
        return [Row(line, list("".join(fields))) for line, fields in packed_rows]
    if not widths:
        return []
    usual_width = median_high(widths)
    return between_titles(rows, lambda row: _is_data(row, usual_width))


def _is_packed(row: Row, width: int) -> bool:
    if len(row.fields) != 1:
        return False
    text = row.fields[0]
    if PACKED.fullmatch(text):
        return True
    digits = sum(map(text.count, "0123"))
    return len(text) == width and digits > LEAST_DIGIT_SHARE * width


def _is_numeric(row: Row) -> bool:
    sample = [field for field in row.fields[:SAMPLE_FIELDS] if field]
    numbers = [field for field in sample if is_number(field)]
    letters = [field for field in sample if field.upper() in LETTERS]
    if len(row.fields) < 2 or not numbers:
        return False
    return len(numbers) + len(letters) > len(sample) / 2


def _is_data(row: Row, usual_width: int) -> bool:
    """A short row of numbers that is not cells, such as the table's size or a date, is a title."""
    if not _is_numeric(row):
        return False
    is_short = len(row.fields) <= usual_width / 2
    return not is_short or set(row.fields) <= {"0", "1", "-1", ""}


def _without_headers(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """The table itself, and in words what was taken off it."""
    rows = _without_columns(rows, min(map(_leading_blanks, rows)))
    removed = []
    had_a_corner = False
    if _has_header_row(rows):
        had_a_corner = _has_corner(rows)
        rows = rows[1:]
        removed.append("a header row")
    if _has_index_column(rows, had_a_corner):
        rows = _without_columns(rows, 1)
        removed.append("an index column")
    return rows, removed


def _leading_blanks(row: Row) -> int:
    return next(column for column, field in enumerate(row.fields) if field)


def _without_columns(rows: list[Row], count: int) -> list[Row]:
    return [Row(line._replace(margin=line.margin + count), fields[count:]) for line, fields in rows]


def _has_header_row(rows: list[Row]) -> bool:
    if len(rows) <= 2:
        return False
    top = rows[0].fields
    after_corner = top if is_number(top[0]) else top[1:]
    if _has_corner(rows) and _is_a_count(after_corner):
        return True
    return _are_labels(top, [row.fields for row in rows[1:]])


def _has_corner(rows: list[Row]) -> bool:
    """Whether the top row leaves room for an index column: it starts with a blank or a word, or is one short."""
    top = rows[0].fields
    starts_with_a_cell = is_number(top[0]) or top[0].upper() in LETTERS
    return not starts_with_a_cell or len(top) == len(rows[1].fields) - 1


def _has_index_column(rows: list[Row], had_a_corner: bool) -> bool:
    left = [row.fields[0] for row in rows]
    all_differ = len(set(left)) == len(left)
    if len(left) > 2 and all_differ and not any(map(is_number, left)):  # the states' names
        return True
    if had_a_corner and _is_a_count(left):
        return True
    return _are_labels(left, [row.fields[1:] for row in rows])


def _are_labels(fields: list[str], rest: list[list[str]]) -> bool:
    """A short count could be cells, unless the rest of the table marks a start or is an R matrix."""
    if not _is_a_count(fields):
        return False
    if len(fields) > LONGEST_COUNT_OF_CELLS:
        return True
    return any(field.upper() in ("2", "S", "A") or field.startswith("-") for row in rest for field in row)


def _is_a_count(fields: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2... or 1, 2, 3..."""
    if len(fields) < 2 or not is_number(fields[0]):
        return False
    first = float(fields[0])
    if first not in (0, 1):
        return False
    return all(is_number(field) and float(field) == first + index for index, field in enumerate(fields))
