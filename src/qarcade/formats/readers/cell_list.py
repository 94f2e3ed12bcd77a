"""Cell lists (engel.txt): every cell as (row,column,MARK), perhaps under a header or a legend."""

import re

import numpy as np

from qarcade.errors import InputError
from qarcade.formats import toml_level
from qarcade.formats.cell_list import NOTE, TO_MAP_MARKS
from qarcade.formats.lines import size_text
from qarcade.formats.listed_cells import END_MARKS, UNLISTED, CellList, MarkGrid, find_cell_list, mark_grid
from qarcade.formats.options import GRID_OPTIONS, LIKE_THE_MAZE, LevelOptions, grid_level, with_reading
from qarcade.formats.readers.base import LevelFile, Reader
from qarcade.games.grid import FLOOR, GOAL, WALL, Cell
from qarcade.games.level import Level

USUAL_WALL_MARK = "K"
WALL_LEGEND = re.compile(r"(?i)\b([a-z]) *[=:] *(?:block|wall|obstacle|engel)")

# A header names the ends in English or Turkish, as in "Start: X:0 Y:4" or "Hedef (3,5)".
ENDS = ("start", "goal")
TWO_NUMBERS = r"[^\d\n(]{0,40}\(? *(\d{1,9})[^\d\n]{1,12}(\d{1,9})"
HEADERS = {
    "start": re.compile(rf"(?i)\b(?:start|ba\w{{0,2}}lang|giri){TWO_NUMBERS}"),
    "goal": re.compile(rf"(?i)\b(?:goal|target|finish|end|hedef|biti){TWO_NUMBERS}"),
}


def recognise(file: LevelFile) -> CellList | None:
    return find_cell_list(file.plain)


def read(listing: CellList, name: str, options: LevelOptions) -> Level:
    options.allow_only("a cell list", *GRID_OPTIONS, "size")
    legend = WALL_LEGEND.search(listing.prose)
    wall_mark = legend[1].upper() if legend else USUAL_WALL_MARK
    grid = mark_grid(listing, wall_mark, options.cell("size"))
    notes = re.findall(f"{NOTE}(.*)", listing.text)
    if notes:
        return _read_with_notes(grid, notes, name, options)

    end_marks = _end_marks(grid, wall_mark)
    from_header = {end: cell for end, cell in _ends_in_header(listing, grid).items() if end not in end_marks}
    ends = from_header | {end: grid.find(mark) for end, mark in end_marks.items()}
    _check_both_ends_are_known(ends, options)
    end_cells = {*ends.values(), options.cell("start"), options.cell("goal")}
    _check_one_floor_mark(listing, grid, {wall_mark, UNLISTED, *end_marks.values()}, end_cells)

    cells = np.where(grid.has(wall_mark), WALL, FLOOR).astype(np.uint8)
    rows, columns = cells.shape
    for end, (row, column) in ends.items():
        if not (0 <= row < rows and 0 <= column < columns):
            raise InputError(f"The header puts the {end} at {(row, column)}, outside the {size_text(cells)} map.")
        cells[row, column] = GOAL if end == "goal" else FLOOR
    reading = _reading(grid, wall_mark, end_marks, from_header)
    return grid_level(cells, ends.get("start"), options, name=name, reading=reading, **LIKE_THE_MAZE)


def _read_with_notes(grid: MarkGrid, notes: list[str], name: str, options: LevelOptions) -> Level:
    """A list that Q Arcade wrote: its marks are known, and its notes are the rest of a TOML level."""
    data = toml_level.parse("\n".join(notes))
    data["map"] = grid.drawn().translate(TO_MAP_MARKS)
    level = toml_level.read(data, name, options)
    return with_reading(level, f"cell list, {size_text(grid.codes)}, with the rules in its {NOTE}lines")


def _end_marks(grid: MarkGrid, wall_mark: str) -> dict[str, str]:
    """Which of the marks that appear once are the start and the goal."""
    lone_marks = {mark for mark, count in grid.counts.items() if count == 1 and mark != wall_mark}
    whole_pairs = [pair for pair in END_MARKS if set(pair) <= lone_marks]
    pair = whole_pairs[0] if whole_pairs else END_MARKS[0]
    return {end: mark for end, mark in zip(ENDS, pair, strict=True) if mark in lone_marks}


def _ends_in_header(listing: CellList, grid: MarkGrid) -> dict[str, Cell]:
    ends = {}
    for end, header in HEADERS.items():
        found = header.search(listing.prose)
        if found:
            ends[end] = (int(found[1]) - grid.counts_from, int(found[2]) - grid.counts_from)
    return ends


def _check_both_ends_are_known(ends: dict[str, Cell], options: LevelOptions) -> None:
    missing = tuple(end for end in ENDS if end not in ends and getattr(options, end) is None)
    if missing:
        raise InputError(
            f"The cell list names no {missing[0]}. Mark the start M and the goal Y, or give --start and --goal.",
            fields=missing,
        )


def _check_one_floor_mark(listing: CellList, grid: MarkGrid, explained: set[str], end_cells: set[Cell | None]) -> None:
    """The commonest unexplained mark is the floor. Any other must appear just once, on the start or the goal."""
    unexplained = [mark for mark in grid.counts if mark not in explained]
    unexplained.sort(key=lambda mark: grid.counts[mark], reverse=True)
    for mark in unexplained[1:]:
        cell = grid.find(mark)
        if grid.counts[mark] > 1 or cell not in end_cells:
            problem = f"the mark {mark} is unclear, with {unexplained[0]} as the floor."
            raise listing.error(cell, grid.counts_from, problem)


def _reading(grid: MarkGrid, wall_mark: str, end_marks: dict[str, str], from_header: dict[str, Cell]) -> str:
    facts = [f"cell list, {size_text(grid.codes)}", f"{wall_mark} is an obstacle"]
    if UNLISTED in grid.counts:
        facts.append("unlisted cells are floor")
    for end, mark in end_marks.items():
        facts.append(f"{mark} is the {end}")
    if grid.counts_from == 1:
        facts.append("the file counts from 1")
    if from_header:
        facts.append(f"the header gives the {' and '.join(from_header)}, row first")
    return "; ".join(facts)


READER = Reader(name="cell-list", listed_as="cell lists", order=20, recognise=recognise, read=read)
