"""Mazes drawn with characters: walls, floor, a start and a goal."""

from qarcade.errors import InputError
from qarcade.formats.drawings import WALL_MARKS, Drawing
from qarcade.formats.lines import read_marks, size_text, span
from qarcade.formats.options import GRID_OPTIONS, LevelOptions, grid_level
from qarcade.formats.readers.base import LevelFile, Reader
from qarcade.games.grid import FLOOR, GOAL, TRAP, WALL
from qarcade.games.level import Level

LEGEND = dict.fromkeys(WALL_MARKS, WALL) | {" ": FLOOR, ".": FLOOR, "H": TRAP}
GOAL_MARKS = "GEFB"  # the likeliest first


def recognise(file: LevelFile) -> Drawing | None:
    return file.drawing


def read(drawing: Drawing, name: str, options: LevelOptions) -> Level:
    options.allow_only("a character maze", *GRID_OPTIONS)
    start_mark, goal_mark = _end_marks(drawing.marks)
    legend = LEGEND | {start_mark: FLOOR, goal_mark: GOAL}
    cells, start = read_marks(drawing.lines, legend, start_mark)
    if goal_mark not in drawing.marks and options.goal is None:
        raise InputError(
            "The maze marks no goal. Mark the start S and the goal G, or give --start and --goal.",
            fields=("goal", "start"),
        )

    walls = " and ".join(sorted(drawing.marks & set(WALL_MARKS))) or "nothing"
    reading = f"character maze, {size_text(cells)} ({span(drawing.lines)}); {walls} is a wall"
    if start_mark in drawing.marks:
        reading += f", {start_mark} the start"
    if goal_mark in drawing.marks:
        reading += f", {goal_mark} the goal"
    return grid_level(cells, start, options, name=name, reading=reading)


def _end_marks(marks: frozenset[str]) -> tuple[str, str]:
    """The marks of the start and of the goal."""
    if "A" in marks and "S" not in marks:
        return "A", "B"
    for mark in GOAL_MARKS:
        if mark in marks:
            return "S", mark
    return "S", "G"


READER = Reader(name="character-maze", listed_as="character mazes", order=70, recognise=recognise, read=read)
