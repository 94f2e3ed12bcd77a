"""The rows of a pasted Python, numpy, C or MATLAB literal. It is only ever read as text."""

import re
from itertools import islice

from qarcade.errors import InputError
from qarcade.formats.lines import Line
from qarcade.formats.tables import MOST_FIELDS, too_big

MINUS_INFINITY = re.compile(r"""-\s*(?:(?:np|numpy|math)\.inf|float\(['"]inf['"]\))|float\(['"]-inf['"]\)""")
COMMENT = re.compile(r"""(?m)(?<![^\s,;\]\[])(?:#|%|//) ?[A-Za-z\d][^\n'"#%]*$""")
OPENING = re.compile(
    r"""(?:[\[{]|\((?=\s*+\())"""
    r"""(?!\s*+["'][^"'\n]{0,99}["']\s*+:)"""  # a dictionary is only the wrapping
    r"""(?=\s*+[\[{(]?\s*+(?:[-+.]|b?['"]|\d++\.?\d*+[\s,;]))"""
)
BRACKET = re.compile(r"[\[\]{}()]")
ANOTHER_ROW = re.compile(r"[\s,;]*+[\[{(]")
BRACKETED_ROW = re.compile(r"[\[{(]([^\[\]{}()]*+)(?:[\]})]|\Z)")
QUOTED_ROW = re.compile(r"""["']([^"'\n]*+)["']""")
MATLAB_ROW = re.compile(r"([^;\n]+)")
NUMPY_MARK = re.compile(r"b?'(.)'\s*")
MOST_LITERALS, MOST_ROWS = 50, 2 * MOST_FIELDS


def literal_lines(text: str) -> list[Line] | None:
    """Those of the one literal that has several rows. The rest of the program around it is passed over."""
    if not any(bracket in text for bracket in "[{("):
        return None
    text = MINUS_INFINITY.sub("-inf", COMMENT.sub("", text))
    if not (first := OPENING.search(text)):
        return None
    tables, opening = [], first
    for _ in range(MOST_LITERALS):
        end = _closing(text, opening.start())
        if len(rows := _rows(text, opening.end(), end)) > 1:
            tables.append(rows)
        if not (following := OPENING.search(text, end)):
            break
        opening = following
    if len(tables) > 1:
        raise InputError(f"Lines {tables[0][0].number} and {tables[1][0].number} each begin a table. Keep only one.")
    # Each row may be a literal of its own, with a label before it.
    rows = tables[0] if tables else _rows(text, first.end(), max(map(text.rfind, "]}")))
    return rows if len(rows) > 1 else None


def _closing(text: str, opening: int) -> int:
    """Where a literal ends. Rows in brackets need no pair around them all."""
    depth = 0
    for bracket in islice(BRACKET.finditer(text, opening), 2 * MOST_ROWS):
        depth += 1 if bracket[0] in "[{(" else -1
        if depth == 0 and not ANOTHER_ROW.match(text, bracket.end()):
            return bracket.start()
    return len(text)


def _rows(text: str, start: int, end: int) -> list[Line]:
    inner = text[start:end]
    if re.search(r"[\]})]", inner):
        pattern, inner = BRACKETED_ROW, "[" + inner
    elif re.search("['\"]", inner):
        pattern = QUOTED_ROW
    else:
        pattern, inner = MATLAB_ROW, re.sub(r"\.\.\.[ \t]*\n", " ", inner)
    lines, number, position = [], text.count("\n", 0, start) + 1, 0
    for row in pattern.finditer(inner):
        number, position = number + inner.count("\n", position, row.start()), row.start()
        lines.append(Line(number, row[1] if pattern is QUOTED_ROW else _fields(row[1])))
        if len(lines) > MOST_ROWS:
            raise too_big()
    return lines


def _fields(row: str) -> str:
    row = re.sub(r"[\t\n]", " ", row).strip()
    # numpy prints an array of characters with no commas.
    return row if "," in row else NUMPY_MARK.sub(r"\1,", row, MOST_FIELDS + 1)
