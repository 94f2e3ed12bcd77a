"""How cells, sizes and settings are written, on the command line and in the menus."""

import re

from qarcade.errors import InputError


def parse_place(text: str) -> tuple[int, int] | int:
    if not (found := re.fullmatch(r"\(?\s*(\d{1,9})\s*(?:,\s*(\d{1,9})\s*)?\)?", text.strip())):
        raise InputError(f"Expected ROW,COLUMN or a state, counting from 0, not {text!r}.")
    return int(found[1]) if found[2] is None else (int(found[1]), int(found[2]))


def parse_size(text: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"(\d{1,9})(?:\s*[xX×]\s*(\d{1,9}))?", text.strip())):
        raise InputError(f"Expected ROWSxCOLUMNS, such as 20x30, not {text!r}.")
    return int(found[1]), int(found[2] or found[1])


def parse_assignments(text: str) -> dict[str, float]:
    """`alpha=0.5,gamma=1` as a dictionary."""
    found: dict[str, float] = {}
    for part in text.split(","):
        name, _, value = part.partition("=")
        name = name.strip().lower().replace("-", "_")
        try:
            found[name] = int(value) if name == "planning" else float(value)
        except ValueError as error:
            raise InputError(f"Expected NAME=NUMBER, with commas between several, not {part!r}.") from error
    return found
