"""Finding a map that is drawn with characters, among titles, margins, quotes and separators."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from qarcade.errors import InputError
from qarcade.formats.lines import Line, between_titles, check_drawn_size
from qarcade.formats.tables import PADDING, QUOTES
from qarcade.games.grid import MOST_SIDE

WALL_MARKS = "#*%X"
LETTER_MARKS = "SGEFABHPO"
KNOWN_MARK = re.compile(f"[{WALL_MARKS}.{LETTER_MARKS}]", re.IGNORECASE)
PUNCTUATION = re.compile(r"""[\s,;"']""")
WORD = re.compile(r"[^\W_]{2}")
QUOTED = re.compile(r"""\s*(["'])(.*)\1""")
TWO_FLOOR_MARKS = re.compile("[.Ff].*[.Ff]")
SPACED_BORDER = re.compile(f"[{WALL_MARKS}]( [{WALL_MARKS}]){{2,}}", re.IGNORECASE)

SAMPLE_LENGTH = 4000  # enough of a line to tell a row from a title
MOST_UNKNOWN_SHARE = 0.4  # of a row's marks
MOST_SPLITS = 2 * MOST_SIDE  # a row with more fields is too wide anyway


class Drawing(NamedTuple):
    lines: list[Line]  # a character for each cell
    marks: frozenset[str]  # all that appear, in upper case


def find_drawing(lines: Sequence[Line]) -> Drawing | None:
    lines = [line.with_text(line.text.replace("█", "#")) for line in lines]
    rows = between_titles(lines, _is_a_row)
    if not rows:
        return None
    rows = _without_separators(rows)
    rows = [_unquoted(row) for row in rows]
    rows = _without_margin(rows)
    if _is_spaced_out(rows):
        rows = [row.with_text(row.text[::2]) for row in rows]
    elif any(" " in row.text for row in rows):
        rows = _padded(rows)
    all_marks = "".join(row.text for row in rows).upper()
    return Drawing(rows, frozenset(all_marks))


def _is_a_row(line: Line) -> bool:
    """A row with a slip of the finger in it is still a row; words are a title."""
    marks = PUNCTUATION.sub("", line.text[:SAMPLE_LENGTH])
    unknown = KNOWN_MARK.sub("", marks)
    if WORD.search(unknown) and WORD.search(line.text):
        return False
    return len(unknown) < MOST_UNKNOWN_SHARE * len(marks)


def _without_separators(rows: list[Line]) -> list[Line]:
    """A spreadsheet puts a comma, a semicolon or a tab between the cells."""
    drawn = [row for row in rows if row.text.strip(PADDING)]
    top = drawn[0].text.strip()
    bottom = drawn[-1].text.strip()
    separator = next((mark for mark in ",;\t" if mark in top and mark in bottom), None)
    if separator and any(separator in row.text.strip(PADDING) for row in drawn):
        return [_joined(row, separator) for row in drawn]
    return rows


def _joined(row: Line, separator: str) -> Line:
    """An empty field is open floor."""
    fields = row.text.rstrip(PADDING).split(separator, MOST_SPLITS)
    return row.with_text("".join(field.strip(QUOTES) or " " for field in fields))


def _unquoted(row: Line) -> Line:
    text = row.text.rstrip(PADDING) or row.text
    quoted = QUOTED.fullmatch(text)
    return row.with_text(quoted[2] if quoted else text)


def _without_margin(rows: list[Line]) -> list[Line]:
    drawn = [row.text for row in rows if row.text.strip()]
    if not drawn:
        raise InputError("The map is empty.")
    left = min(len(text) - len(text.lstrip()) for text in drawn)
    right = max(len(text) for text in drawn)
    kept = []
    for row in rows:
        # A row of nothing but spaces is open floor if it spans the map, and otherwise just a gap in the file.
        if row.text.strip() or (set(row.text) == {" "} and len(row.text) >= right):
            kept.append(row._replace(text=row.text[left:right], margin=left))
    return kept


def _is_spaced_out(rows: list[Line]) -> bool:
    """Every other column is blank. That is spacing if the floor has a mark, or a border would be full of gaps."""
    if _width(rows) <= 1 or any(row.text[1::2].strip() for row in rows):
        return False
    all_marks = "".join(row.text for row in rows)
    return bool(TWO_FLOOR_MARKS.search(all_marks) or SPACED_BORDER.fullmatch(rows[0].text))


def _padded(rows: list[Line]) -> list[Line]:
    """Where a space is floor, an editor may have trimmed it from the ends of rows."""
    width = _width(rows)
    check_drawn_size(len(rows), width)
    return [row.with_text(row.text.ljust(width)) for row in rows]


def _width(rows: list[Line]) -> int:
    return max(len(row.text) for row in rows)
