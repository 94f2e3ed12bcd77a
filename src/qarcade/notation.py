"""How cells, sizes and settings are written, on the command line and in the menus."""

import re

from qarcade.errors import InputError

PLACE = re.compile(r"\(?\s*(\d{1,9})\s*(?:,\s*(\d{1,9})\s*)?\)?")
SIZE = re.compile(r"(\d{1,9})(?:\s*[xX×]\s*(\d{1,9}))?")
WHOLE_NUMBER = re.compile(r"[-+]?\d[\d_]{0,14}")  # short enough to be exact as a float too


def parse_place(text: str) -> tuple[int, int] | int:
    """`3,4` or `(3, 4)` is a cell, and `3` is a state."""
    found = PLACE.fullmatch(text.strip())
    if not found:
        raise InputError(f"Expected ROW,COLUMN or a state, counting from 0, not {text!r}.")
    first, second = found.groups()
    if second is None:
        return int(first)
    return int(first), int(second)


def parse_size(text: str) -> tuple[int, int]:
    """`20x30` is rows and columns, and `20` is a square."""
    found = SIZE.fullmatch(text.strip())
    if not found:
        raise InputError(f"Expected ROWSxCOLUMNS, such as 20x30, not {text!r}.")
    rows, columns = found.groups()
    return int(rows), int(columns or rows)


def parse_assignments(text: str) -> dict[str, float]:
    """`alpha=0.5,gamma=1` as a dictionary."""
    assignments = {}
    for part in text.split(","):
        name, _, value = part.partition("=")
        name = name.strip().lower().replace("-", "_")
        try:
            assignments[name] = _parse_number(value.strip())
        except ValueError as error:
            raise InputError(f"Expected NAME=NUMBER, with commas between several, not {part!r}.") from error
    return assignments


def _parse_number(text: str) -> float:
    """An int if it is written as one, since a setting that counts takes nothing else."""
    if WHOLE_NUMBER.fullmatch(text):
        return int(text)
    return float(text)
