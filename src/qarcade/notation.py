"""How cells, sizes and settings are written, on the command line and in the menus."""

import re
from collections.abc import Iterable
from typing import Any

from qarcade.errors import InputError

PLACE = re.compile(r"\(?\s*(\d{1,9})\s*(?:,\s*(\d{1,9})\s*)?\)?")
SIZE = re.compile(r"(\d{1,9})(?:\s*[xX×]\s*(\d{1,9}))?")
WHOLE_NUMBER = re.compile(r"[-+]?\d(?:_?\d){0,14}")  # short enough to be exact as a float too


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
    """`step=-1,goal=100` as a dictionary."""
    assignments = parse_settings(text)
    for name, value in assignments.items():
        if isinstance(value, str):
            raise InputError(f"Expected NAME=NUMBER, with commas between several, not {f'{name}={value}'!r}.")
    return assignments


def parse_settings(text: str) -> dict[str, Any]:
    """`alpha=0.5,sight=plain` as a dictionary. Each setting checks its own value later."""
    settings = {}
    for part in text.split(","):
        name, _, value = part.partition("=")
        name = name.strip().lower().replace("-", "_")
        if not value.strip():
            raise InputError(f"Expected NAME=VALUE, with commas between several, not {part!r}.")
        if name in settings:
            raise InputError(f"{name} is given twice in {text!r}. Keep one.")
        settings[name] = _parse_value(value.strip())
    return settings


def assignment(name: str, value: Any) -> str:
    """As `parse_settings` reads it."""
    return f"{name}={value}" if isinstance(value, str) else f"{name}={value:.10g}"


def parse_sweep(entries: Iterable[str]) -> dict[str, list[Any]]:
    """`alpha=0.1,0.5` and so on. Values for the same name add up."""
    sweep: dict[str, list[Any]] = {}
    for entry in entries:
        typed_name, _, values = entry.partition("=")
        for typed_value in values.split(","):
            [(name, value)] = parse_settings(f"{typed_name}={typed_value}").items()
            if value not in sweep.setdefault(name, []):
                sweep[name].append(value)
    return sweep


def _parse_value(text: str) -> float | str:
    if WHOLE_NUMBER.fullmatch(text):
        return int(text)
    try:
        return float(text)
    except ValueError:
        return text
