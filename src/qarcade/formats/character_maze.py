"""Mazes drawn with characters: walls and floor, FrozenLake maps, and Muncher's .lay files."""

import re
from collections.abc import Sequence

from qarcade.errors import InputError
from qarcade.formats.lines import Line, between_titles, read_marks, span
from qarcade.formats.options import GRID_OPTIONS, LevelOptions, grid_level
from qarcade.formats.tables import QUOTES
from qarcade.games.grid import FLOOR, GOAL, TRAP, WALL, GridLevel, Rewards, check_size

WALLS, LETTERS = "#*%X", "SGEFABHPO"
MAP_MARKS = re.compile(f"[{WALLS}.{LETTERS}]", re.IGNORECASE)
WORD = re.compile(r"[^\W_]{2}")
LAKE = {"S": FLOOR, "F": FLOOR, ".": FLOOR, "H": TRAP, "G": GOAL}


def map_lines(lines: Sequence[Line]) -> list[Line]:
    """The rows of the drawing, with no titles, margins or separators."""
    lines = [line._replace(text=line.text.replace("█", "#")) for line in lines]
    lines = list(between_titles(lines, _is_drawing))
    if not lines:
        raise InputError(
            "No level was found in it. Q Arcade opens its own TOML levels, character mazes, FrozenLake maps, "
            "number grids, cell lists, R matrices and .lay files."
        )
    drawn = [line for line in lines if line.text.strip(" \t,;")]
    separator = next((mark for mark in ",;\t" if all(mark in line.text.strip() for line in (drawn[0], drawn[-1]))), "")
    if separator and any(separator in line.text.strip(" \t,;") for line in drawn):
        lines = [_joined(line, separator) for line in drawn]
    lines = [line._replace(text=_unquoted(line.text.rstrip(" \t,;") or line.text)) for line in lines]
    drawn = [line for line in lines if line.text.strip()]
    if not drawn:
        raise InputError("The map is empty.")
    margin = min(len(line.text) - len(line.text.lstrip()) for line in drawn)
    width = max(len(line.text) for line in drawn) - margin
    # A row of nothing but spaces is open floor if it spans the map, and otherwise just a gap in the file.
    kept = [
        line for line in lines if line.text.strip() or (set(line.text) == {" "} and len(line.text) >= margin + width)
    ]
    lines = [line._replace(text=line.text[margin : margin + width], margin=margin) for line in kept]
    text = "".join(line.text for line in lines)
    if width > 1 and not any(line.text[1::2].strip() for line in lines) and _is_spaced_out(lines, text):
        lines = [line._replace(text=line.text[::2]) for line in lines]
    elif " " in text:
        check_size(len(lines), width)
        lines = [line._replace(text=line.text.ljust(width)) for line in lines]
    return lines


def _is_spaced_out(lines: Sequence[Line], text: str) -> bool:
    """Every other column is blank. That is spacing if the floor has a mark, or a border would be full of gaps."""
    return bool(re.search("[.Ff].*[.Ff]", text) or re.fullmatch(f"(?i)[{WALLS}]( [{WALLS}]){{2,}}", lines[0].text))


def _is_drawing(line: Line) -> bool:
    """A row with a slip of the finger in it is still a row; words are a title."""
    text = re.sub(r"""[\s,;"']""", "", line.text[:4000])
    strange = MAP_MARKS.sub("", text)
    return len(strange) < 0.4 * len(text) and not (WORD.search(strange) and WORD.search(line.text))


def _joined(line: Line, separator: str) -> Line:
    fields = line.text.rstrip(" \t,;").split(separator, 2000)
    return line._replace(text="".join(field.strip(QUOTES) or " " for field in fields))


def _unquoted(text: str) -> str:
    quoted = re.fullmatch(r"""\s*(["'])(.*)\1""", text)
    return quoted[2] if quoted else text


def marks_in(lines: Sequence[Line]) -> set[str]:
    return set("".join(line.text for line in lines).upper())


def is_lay(lines: Sequence[Line]) -> bool:
    marks = marks_in(lines)
    return "P" in marks and "%" in marks and "S" not in marks


def read(lines: Sequence[Line], name: str, options: LevelOptions) -> GridLevel:
    options.allow_only("a character maze", *GRID_OPTIONS)
    marks = marks_in(lines)
    if "F" in marks and marks & {"G", "H"} and not marks & set(WALLS):
        cells, start = read_marks(lines, LAKE, "S")
        reading = "FrozenLake map, {}x{} ({}); H is a hole".format(*cells.shape, span(lines))
        return grid_level(cells, start, options, name=name, reading=reading, theme="lake", rewards=Rewards(0, 1, 0))

    begin = "A" if "A" in marks and "S" not in marks else "S"
    end = next((mark for mark in ("B" if begin == "A" else "GEFB") if mark in marks), "B" if begin == "A" else "G")
    kinds = dict.fromkeys(WALLS, WALL) | {" ": FLOOR, ".": FLOOR, "H": TRAP, begin: FLOOR, end: GOAL}
    cells, start = read_marks(lines, kinds, begin)
    if end not in marks and options.goal is None:
        raise InputError(
            "The maze marks no goal. Mark the start S and the goal G, or give --start and --goal.",
            fields=("goal", "start"),
        )
    walls = " and ".join(sorted(marks & set(WALLS))) or "nothing"
    reading = "character maze, {}x{} ({}); {} is a wall".format(*cells.shape, span(lines), walls)
    reading += "".join(f", {mark} the {what}" for mark, what in ((begin, "start"), (end, "goal")) if mark in marks)
    return grid_level(cells, start, options, name=name, reading=reading)
