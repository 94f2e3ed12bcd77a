"""Cell lists (engel.txt): every cell as (row,column,MARK)."""

import re
from dataclasses import replace

import numpy as np
import tomli_w

from qarcade.errors import InputError
from qarcade.formats import toml_level
from qarcade.formats.lines import Line
from qarcade.formats.options import GRID_OPTIONS, LevelOptions, grid_level
from qarcade.games.grid import FLOOR, GOAL, MAZE_RULES, MOST_SIDE, WALL, Cell, GridLevel, Rewards, check_size
from qarcade.games.level import Level
from qarcade.rules import Array

_NEXT = r"""["' ]*[,;\t]["' \t]*"""
_INDEX = r"(\d{1,9})(?:\.0+)?"
_CELL, _MARK = f"{_INDEX}{_NEXT}{_INDEX}", r"""([A-Za-z])["' ]*"""
BRACKETED = re.compile(rf"\( *{_CELL}{_NEXT}{_MARK}\)", re.ASCII)
POINTED = re.compile(rf"\( *{_CELL} *\) *(?:->|[:=]) *([A-Za-z])\b", re.ASCII)
BARE = re.compile(rf"""(?m)^["' \[]*{_CELL}{_NEXT}{_MARK}[\],;\t ]*$""", re.ASCII)
LEGEND = re.compile(r"(?i)\b([a-z]) *[=:] *(?:block|wall|obstacle|engel)")
_PLACE = r"[^\d\n(]{0,40}\(? *(\d{1,9})[^\d\n]{1,12}(\d{1,9})"
HEADERS = {
    "start": re.compile(rf"(?i)\b(?:start|ba\w{{0,2}}lang|giri){_PLACE}"),
    "goal": re.compile(rf"(?i)\b(?:goal|target|finish|end|hedef|biti){_PLACE}"),
}
ENDS_MARKED = ("MY", "SF", "SG", "SE")
UNLISTED = "\0"
OUR_MARKS = "BKTCIY"  # in the order of the kinds of cell
OUR_NOTE = "#qarcade "  # a line of TOML, for what a cell list cannot say


def pattern_of(text: str) -> re.Pattern[str] | None:
    head = text[:100_000]
    if BRACKETED.search(head):
        return BRACKETED
    return next((pattern for pattern in (POINTED, BARE) if len(pattern.findall(head)) >= 4), None)


def read(text: str, name: str, options: LevelOptions) -> Level:
    options.allow_only("a cell list", *GRID_OPTIONS, "size")
    pattern = pattern_of(text)
    assert pattern
    around = pattern.sub("", text[:20_000] + "\n" + text[-20_000:])
    wall = legend[1].upper() if (legend := LEGEND.search(around)) else "K"
    marks, first = _marks(text, pattern, wall, options.cell("size"))
    size = "{}x{}".format(*marks.shape)
    if notes := re.findall(f"{OUR_NOTE}(.*)", text):
        ours = str.maketrans(OUR_MARKS + "M", toml_level.MARKS + "S")
        drawing = "\n".join(row.tobytes().decode() for row in marks).translate(ours)
        level = toml_level.read(toml_level.parse("\n".join(notes)) | {"map": drawing}, name, options)
        return replace(level, reading=f"cell list, {size}, with the rules in its {OUR_NOTE}lines")

    counts = {chr(code): count for code, count in enumerate(np.bincount(marks.ravel())) if count}
    marked = _end_marks({mark for mark, count in counts.items() if count == 1} - {wall})
    headed = {
        what: (int(found[1]) - first, int(found[2]) - first)
        for what, header in HEADERS.items()
        if what not in marked and (found := header.search(around))
    }
    ends = headed | {what: _find(marks, mark) for what, mark in marked.items()}
    if missing := [what for what in HEADERS if what not in ends and getattr(options, what) is None]:
        raise InputError(
            f"The cell list names no {missing[0]}. Mark the start M and the goal Y, or give --start and --goal.",
            fields=tuple(missing),
        )
    floors = sorted(counts.keys() - {wall, UNLISTED, *marked.values()}, key=lambda mark: -counts[mark])
    for mark in floors[1:]:
        row, column = _find(marks, mark)
        if counts[mark] > 1 or (row, column) not in {*ends.values(), options.cell("start"), options.cell("goal")}:
            problem = f"the mark {mark} is unclear, with {floors[0]} as the floor."
            raise _error(text, pattern, (row + first, column + first), problem)

    cells = np.where(marks == ord(wall), WALL, FLOOR).astype(np.uint8)
    for what, cell in ends.items():
        if not (0 <= cell[0] < len(cells) and 0 <= cell[1] < cells.shape[1]):
            raise InputError(f"The header puts the {what} at {cell}, outside the {size} map.")
        cells[cell] = GOAL if what == "goal" else FLOOR
    reading = f"cell list, {size}; {wall} is an obstacle" + "; unlisted cells are floor" * (UNLISTED in counts)
    reading += "".join(f"; {mark} is the {what}" for what, mark in marked.items()) + "; the file counts from 1" * first
    reading += f"; the header gives the {' and '.join(headed)}, row first" * bool(headed)
    return grid_level(cells, ends.get("start"), options, name=name, reading=reading, rules=MAZE_RULES, theme="cave")


def _end_marks(lone: set[str]) -> dict[str, str]:
    """Which of the marks that appear once are the start and the goal."""
    pair = next((pair for pair in ENDS_MARKED if set(pair) <= lone), ENDS_MARKED[0])
    return {what: mark for what, mark in zip(HEADERS, pair, strict=True) if mark in lone}


def _marks(text: str, pattern: re.Pattern[str], wall: str, size: Cell | None) -> tuple[Array, int]:
    """Each cell's mark, and the number that the file counts from."""
    if text.count("\n" if pattern is BARE else "(") > 2 * MOST_SIDE**2 + 10_000:
        raise InputError(f"The cell list is too long: maps go up to {MOST_SIDE}x{MOST_SIDE}.")
    parts = pattern.split(text)  # flat, which is much quicker than a tuple for each cell
    places = np.array([list(map(int, parts[1::4])), list(map(int, parts[2::4]))])
    codes = np.frombuffer("".join(parts[3::4]).upper().encode(), np.uint8)
    largest = places.max(axis=1)
    first = int(places.min() == 1 if size is None else places.min() > 0 and (largest == size).any())
    places -= first
    shape = size or tuple((largest + 1 - first).tolist())
    check_size(*shape)
    for index in np.flatnonzero((shape <= places.T).any(axis=1))[:1]:
        raise _error(text, pattern, tuple(places[:, index] + first), "this cell is outside the --size that was given.")
    marks = np.zeros(shape, np.uint8)
    marks[tuple(places)] = codes
    for index in np.flatnonzero(marks[tuple(places)] != codes)[:1]:
        raise _error(text, pattern, tuple(places[:, index] + first), "this cell is listed again with another mark.")
    others = codes[codes != ord(wall)][:3].tobytes().decode()
    only_ends = others in ENDS_MARKED or others[::-1] in ENDS_MARKED
    if not others or (only_ends and not marks.all()):
        if size is None:
            raise InputError(
                "The cell list has no floor, so the map's size is unclear. Give --size ROWSxCOLUMNS.", fields=("size",)
            )
        return marks, first
    for row, column in np.argwhere(marks == 0)[:1]:
        neighbour = (row, column - 1) if column else (max(0, row - 1), shape[1] - 1)
        problem = f"the cell ({row + first},{column + first}) is missing or mistyped near here. List every cell."
        raise _error(text, pattern, (neighbour[0] + first, neighbour[1] + first), problem)
    return marks, first


def _find(marks: Array, mark: str) -> Cell:
    return divmod(int(np.argmax(marks == ord(mark))), marks.shape[1])


def _error(text: str, pattern: re.Pattern[str], cell: tuple[int, ...], problem: str) -> InputError:
    at = next((found.start() for found in pattern.finditer(text) if (int(found[1]), int(found[2])) == cell), 0)
    return Line(text.count("\n", 0, at) + 1, "").error(at - text.rfind("\n", 0, at) - 1, problem)


def to_text(level: GridLevel) -> str:
    drawing = [
        row.translate(str.maketrans(toml_level.MARKS + "S", OUR_MARKS + "M")) for row in toml_level.map_rows(level)
    ]
    lines = [f"({row},{column},{mark})" for row, marks in enumerate(drawing) for column, mark in enumerate(marks)]
    notes = toml_level.contents(level)
    del notes["map"]
    plain = level.rules == MAZE_RULES and level.rewards == Rewards() and not level.learning and "wind" not in notes
    if not (plain and np.isin(level.cells, (FLOOR, WALL, GOAL)).all() and (level.cells == GOAL).sum() == 1):
        notes.pop("title", None), notes.pop("about", None)
        lines += [OUR_NOTE + line for line in tomli_w.dumps(notes).splitlines() if line]
    return "\n".join(lines) + "\n"
