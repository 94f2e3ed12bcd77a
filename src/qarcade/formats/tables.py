"""Tables as people type, paste and export them: rows of fields, and then of numbers."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qarcade.errors import InputError
from qarcade.formats.lines import Line
from qarcade.games.matrix import MOST_STATES, NO_EDGE
from qarcade.rules import Array
from qarcade.settings import MOST_REWARD

NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?|-inf(inity)?", re.IGNORECASE | re.ASCII)
ACCOUNTANTS_MINUS = re.compile(r"\((\d{1,12}(?:[.,]\d{1,9})?)\)|(?<![\d.])([\d.]{1,20})-(?![^,;\t])")
GROUPED = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
MOST_FIELDS = MOST_STATES + 50
QUOTES = " \t\"'"


class Row(NamedTuple):
    line: Line
    fields: list[str]


def too_big() -> InputError:
    return InputError(f"The table is too big: maps go up to 1000x1000, and R matrices to {MOST_STATES:,} states.")


def split_fields(line: Line) -> list[str]:
    text = line.text.rstrip(" \t,;")
    if ")" in text or text.endswith("-") or any(f"-{mark}" in text for mark in ",;\t"):
        text = ACCOUNTANTS_MINUS.sub(r"-\1\2", text)
    separator = next((mark for mark in "\t;|," if mark in text.lstrip("\t")), None)
    if text.count(separator or ",") > MOST_FIELDS:
        raise too_big()
    if separator in ("\t", ";") and "," in text:
        if (grouped := GROUPED.search(text)) and "0,0" not in text:
            raise line.error(grouped.start(), f"{grouped[0]} may be a decimal or thousands. Write it with no comma.")
        text = re.sub(r"(?<=\d),(?=\d)", ".", text).replace(",", "")
    fields = (text.strip("| ") if separator == "|" else text).split(separator, MOST_FIELDS)
    if len(fields) > MOST_FIELDS:
        raise too_big()
    if any(mark in text for mark in "\"'") or (separator and (" " in text or separator != "\t")):
        fields = [field.strip(QUOTES) for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def split_rows(lines: Sequence[Line]) -> list[Row]:
    return [Row(line, fields) for line in lines if (fields := split_fields(line))]


def is_number(field: str) -> bool:
    return NUMBER.fullmatch(field) is not None


def check_widths(rows: Sequence[Row]) -> None:
    width = len(rows[0].fields)
    for line, fields in rows:
        if len(fields) != width:
            problem = f"this row has {len(fields)} values and line {rows[0].line.number} has {width}. Make them equal."
            raise line.error(min(width, len(fields)), problem)


def read_numbers(rows: Sequence[Row], letters: dict[str, float] | None = None) -> Array:
    """Columns in complaints count fields, as a spreadsheet's do."""
    if not rows:
        raise InputError("The table has no numbers in it.")
    check_widths(rows)
    known: dict[str, float] = {}
    numbers = np.empty((len(rows), len(rows[0].fields)))
    for index, (line, fields) in enumerate(rows):
        for field in dict.fromkeys(fields).keys() - known.keys():
            value = float(field) if is_number(field) else (letters or {}).get(field.upper(), np.nan)
            known[field] = value if value == -np.inf or abs(value) <= MOST_REWARD else np.nan
        numbers[index] = list(map(known.__getitem__, fields))
        for column in np.flatnonzero(np.isnan(numbers[index]))[:1]:
            found = f"{fields[column][:20]!r} is not a number that can be used" if fields[column] else "it is empty"
            raise line.error(column, f"{found}. Put a number there.")
    return numbers


def square_matrix(numbers: Array) -> Array:
    rows, columns = numbers.shape
    if rows != columns:
        raise InputError(f"An R matrix must be square, and this has {rows} rows of {columns}. Add what is missing.")
    return np.where(numbers == -np.inf, NO_EDGE, numbers)
