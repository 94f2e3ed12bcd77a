"""Gymnasium's FrozenLake maps: S is the start, F is frozen, H a hole and G the goal."""

from qarcade.formats.drawings import WALL_MARKS, Drawing
from qarcade.formats.lines import read_marks, size_text, span
from qarcade.formats.options import GRID_OPTIONS, LIKE_FROZEN_LAKE, LevelOptions, grid_level
from qarcade.formats.readers.base import LevelFile, Reader
from qarcade.games.grid import FLOOR, GOAL, TRAP
from qarcade.games.level import Level

LEGEND = {"S": FLOOR, "F": FLOOR, ".": FLOOR, "H": TRAP, "G": GOAL}


def recognise(file: LevelFile) -> Drawing | None:
    drawing = file.drawing
    if drawing is None or drawing.marks & set(WALL_MARKS):
        return None
    # With neither a goal nor a hole beside it, F is a maze's finish.
    if "F" in drawing.marks and drawing.marks & {"G", "H"}:
        return drawing
    return None


def read(drawing: Drawing, name: str, options: LevelOptions) -> Level:
    options.allow_only("a character maze", *GRID_OPTIONS)
    cells, start = read_marks(drawing.lines, LEGEND, "S")
    reading = f"FrozenLake map, {size_text(cells)} ({span(drawing.lines)}); H is a hole"
    return grid_level(cells, start, options, name=name, reading=reading, **LIKE_FROZEN_LAKE)


READER = Reader(name="frozen-lake", listed_as="FrozenLake maps", order=60, recognise=recognise, read=read)
