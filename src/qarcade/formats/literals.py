"""The rows of a pasted Python, numpy, C or MATLAB literal. It is only ever read as text."""

import re
from itertools import islice

from qarcade.errors import InputError
from qarcade.formats.lines import Line
from qarcade.formats.tables import MOST_FIELDS, numbered_matches

OPENERS = "[{("
MINUS_INFINITY = re.compile(r"""-\s*(?:(?:np|numpy|math)\.inf|float\(['"]inf['"]\))|float\(['"]-inf['"]\)""")
COMMENT = re.compile(r"""(?m)(?<![^\s,;\]\[])(?:#|%|//) ?[A-Za-z\d][^\n'"#%]*$""")  # words, unlike a row of # or %
OPENING = re.compile(
    r"""(?:[\[{]|\((?=\s*+\())"""  # a bracket; a round one only before another, unlike a call's
    r"""(?!\s*+["'][^"'\n]{0,99}["']\s*+:)"""  # not a dictionary, which is only the wrapping
    r"""(?=\s*+[\[{(]?\s*+(?:[-+.]|b?['"]|\d++\.?\d*+[\s,;]))"""  # then a number or a string, perhaps in a row
)
BRACKET = re.compile(r"[\[\]{}()]")
CLOSER = re.compile(r"[\]})]")
ANOTHER_ROW = re.compile(r"[\s,;]*+[\[{(]")

BRACKETED_ROW = re.compile(r"[\[{(]([^\[\]{}()]*+)(?:[\]})]|\Z)")
QUOTED_ROW = re.compile(r"""["']([^"'\n]*+)["']""")
MATLAB_ROW = re.compile(r"([^;\n]+)")
MATLAB_CONTINUATION = re.compile(r"\.\.\.[ \t]*\n")
NUMPY_MARK = re.compile(r"b?'(.)'\s*")

MOST_LITERALS = 50
MOST_ROWS = 2 * MOST_FIELDS
MOST_BRACKETS = 2 * MOST_ROWS


def literal_lines(text: str) -> list[Line] | None:
    """Those of the one literal that has several rows. The rest of the program around it is passed over."""
    if not any(opener in text for opener in OPENERS):
        return None
    text = COMMENT.sub("", text)
    text = MINUS_INFINITY.sub("-inf", text)
    first_opening = OPENING.search(text)
    if not first_opening:
        return None
    tables = _tables(text, first_opening)
    if len(tables) > 1:
        raise InputError(f"Lines {tables[0][0].number} and {tables[1][0].number} each begin a table. Keep only one.")
    if tables:
        return tables[0]
    # Each row may be a literal of its own, with a label before it.
    last_closing = max(text.rfind("]"), text.rfind("}"))
    rows = _rows(text, first_opening.end(), last_closing)
    return rows if len(rows) > 1 else None


def _tables(text: str, first_opening: re.Match[str]) -> list[list[Line]]:
    """The rows of each literal that has several."""
    tables = []
    opening: re.Match[str] | None = first_opening
    for _ in range(MOST_LITERALS):
        if opening is None:
            break
        end = _closing(text, opening.start())
        rows = _rows(text, opening.end(), end)
        if len(rows) > 1:
            tables.append(rows)
        opening = OPENING.search(text, end)
    return tables


def _closing(text: str, opening: int) -> int:
    """Where a literal ends. Rows in brackets need no pair around them all."""
    depth = 0
    for bracket in islice(BRACKET.finditer(text, opening), MOST_BRACKETS):
        if bracket[0] in OPENERS:
            depth += 1
        else:
            depth -= 1
        if depth == 0 and not ANOTHER_ROW.match(text, bracket.end()):
            return bracket.start()
    return len(text)


def _rows(text: str, start: int, end: int) -> list[Line]:
    inside = text[start:end]
    first_line = text.count("\n", 0, start) + 1
    if CLOSER.search(inside):
        # With no pair around them all, the literal's opening bracket was its first row's.
        rows = numbered_matches(BRACKETED_ROW, "[" + inside, MOST_ROWS, first_line)
    elif "'" in inside or '"' in inside:
        return numbered_matches(QUOTED_ROW, inside, MOST_ROWS, first_line)
    else:
        rows = numbered_matches(MATLAB_ROW, MATLAB_CONTINUATION.sub(" ", inside), MOST_ROWS, first_line)
    return [row.with_text(_as_fields(row.text)) for row in rows]


def _as_fields(row: str) -> str:
    row = row.replace("\t", " ").replace("\n", " ").strip()
    if "," in row:
        return row
    # numpy prints an array of characters with no commas.
    return NUMPY_MARK.sub(r"\1,", row, count=MOST_FIELDS + 1)
