"""Tables as people type, paste and export them: lines, then rows of fields, and then numbers."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from qarcade.arrays import Array
from qarcade.checks import MOST_REWARD
from qarcade.errors import InputError
from qarcade.formats.lines import Line
from qarcade.games.grid import MOST_SIDE
from qarcade.games.matrix import MOST_STATES, NO_EDGE

MOST_LINES = 10_000  # that are not empty
MOST_FIELDS = MOST_STATES + 50  # with room for labels
LONGEST_QUOTED_FIELD = 20  # in a complaint

SEPARATORS = "\t;|,"  # a comma is last, since beside another it is a decimal comma
PADDING = " \t,;"  # what a spreadsheet leaves after a row's last field
QUOTES = " \t\"'"

LINE = re.compile(r"([^\n]+)")
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|-inf(inity)?", re.IGNORECASE | re.ASCII)
ACCOUNTANTS_MINUS = re.compile(r"\((\d{1,12}(?:[.,]\d{1,9})?)\)|(?<![\d.])([\d.]{1,20})-(?![^,;\t])")  # (1) or 1-
DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d)")
MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


class Row(NamedTuple):
    line: Line
    fields: list[str]


def too_big() -> InputError:
    return InputError(
        f"The table is too big: maps go up to {MOST_SIDE}x{MOST_SIDE}, and R matrices to {MOST_STATES:,} states."
    )


def numbered_lines(text: str) -> list[Line]:
    """Those that are not empty."""
    return numbered_matches(LINE, text, MOST_LINES)


def numbered_matches(pattern: re.Pattern[str], text: str, most: int, first_line: int = 1) -> list[Line]:
    """The first group of each match, with the number of the line on which the match begins."""
    lines = []
    line_number = first_line
    counted_up_to = 0
    for match in pattern.finditer(text):
        line_number += text.count("\n", counted_up_to, match.start())
        counted_up_to = match.start()
        lines.append(Line(line_number, match[1]))
        if len(lines) > most:
            raise too_big()
    return lines


def split_rows(lines: Sequence[Line]) -> list[Row]:
    rows = [Row(line, split_fields(line)) for line in lines]
    return [row for row in rows if row.fields]


def split_fields(line: Line) -> list[str]:
    text = _with_leading_minus(line.text.rstrip(PADDING))
    separator = _separator(text)
    if text.count(separator or ",") > MOST_FIELDS:
        raise too_big()
    if separator in ("\t", ";") and "," in text:
        text = _with_decimal_points(text, line)
    if separator == "|":
        text = text.strip("| ")
    fields = text.split(separator, MOST_FIELDS)
    if len(fields) > MOST_FIELDS:
        raise too_big()
    if _may_need_stripping(text, separator):
        fields = [field.strip(QUOTES) for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _separator(text: str) -> str | None:
    """None where there are only spaces between the fields."""
    unindented = text.lstrip("\t")
    return next((mark for mark in SEPARATORS if mark in unindented), None)


def _with_leading_minus(text: str) -> str:
    # The pattern is slow, so it is spared the rows that it could not change.
    has_trailing_minus = text.endswith("-") or "-," in text or "-;" in text or "-\t" in text
    if has_trailing_minus or ")" in text:
        return ACCOUNTANTS_MINUS.sub(r"-\1\2", text)
    return text


def _with_decimal_points(text: str, line: Line) -> str:
    unclear = MAYBE_THOUSANDS.search(text)
    if unclear and "0,0" not in text:  # nobody writes thousands as 0,0
        raise line.error(unclear.start(), f"{unclear[0]} may be a decimal or thousands. Write it with no comma.")
    return DECIMAL_COMMA.sub(".", text).replace(",", "")


def _may_need_stripping(text: str, separator: str | None) -> bool:
    """Most rows of a big table do not, and stripping each field takes long."""
    if '"' in text or "'" in text:
        return True
    if separator is None:
        return False
    return " " in text or (separator != "\t" and "\t" in text)


def is_number(field: str) -> bool:
    return NUMBER.fullmatch(field) is not None


def read_numbers(rows: Sequence[Row], letters: Mapping[str, float] | None = None) -> Array:
    """`letters` may stand for numbers. Columns in complaints count fields, as a spreadsheet's do."""
    if not rows:
        raise InputError("The table has no numbers in it.")
    _check_widths(rows)
    values: dict[str, float] = {}  # a big table has few different fields, so each is read once
    numbers = np.empty((len(rows), len(rows[0].fields)))
    for index, row in enumerate(rows):
        for field in set(row.fields).difference(values):
            values[field] = _value(field, letters or {})
        numbers[index] = list(map(values.__getitem__, row.fields))
        is_unusable = np.isnan(numbers[index])
        if is_unusable.any():
            raise _not_a_number(row, int(is_unusable.argmax()))
    return numbers


def _check_widths(rows: Sequence[Row]) -> None:
    width = len(rows[0].fields)
    for line, fields in rows:
        if len(fields) != width:
            problem = f"this row has {len(fields)} values and line {rows[0].line.number} has {width}. Make them equal."
            raise line.error(min(width, len(fields)), problem)


def _value(field: str, letters: Mapping[str, float]) -> float:
    """NaN if it cannot be used."""
    if not is_number(field):
        return letters.get(field.upper(), np.nan)
    value = float(field)
    if value == -np.inf or abs(value) <= MOST_REWARD:
        return value
    return np.nan


def _not_a_number(row: Row, column: int) -> InputError:
    field = row.fields[column][:LONGEST_QUOTED_FIELD]
    problem = f"{field!r} is not a number that can be used" if field else "it is empty"
    return row.line.error(column, f"{problem}. Put a number there.")


def square_matrix(numbers: Array) -> Array:
    rows, columns = numbers.shape
    if rows != columns:
        raise InputError(f"An R matrix must be square, and this has {rows} rows of {columns}. Add what is missing.")
    return np.where(numbers == -np.inf, NO_EDGE, numbers)
