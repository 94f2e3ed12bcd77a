"""Number grids and R matrices, with whatever a spreadsheet put around them."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from qarcade.errors import AmbiguousError, InputError
from qarcade.formats.lines import Line, between_titles, span
from qarcade.formats.options import GRID_OPTIONS, LevelOptions, grid_level, matrix_level
from qarcade.formats.tables import Row, is_number, read_numbers, split_rows, square_matrix, too_big
from qarcade.games.grid import FLOOR, GOAL, WALL, GridLevel, check_size
from qarcade.games.level import Level
from qarcade.games.matrix import MOST_STATES, MatrixLevel
from qarcade.games.random_maze import is_joined
from qarcade.rules import Array
from qarcade.settings import whole

START, END = 2.0, 3.0
LETTERS = {"S": START, "A": START, "G": END, "E": END, "F": END, "B": END}
PACKED = re.compile(r"(?=.*[01])[0-3SAGEFB]{2,}", re.IGNORECASE)
SAMPLE = 40  # fields that are enough to tell what a row is


def data_rows(lines: Sequence[Line]) -> list[Row]:
    """The rows that hold the table, with any header row and index column; empty if it is not one of numbers."""
    rows = split_rows(lines)
    packed = [row for row in rows if len(row.fields) == 1 and PACKED.fullmatch(row.fields[0])]
    if packed and 2 * len(packed) >= sum(map(_is_numeric, rows)):
        width = len(packed[0].fields[0])
        check_size(len(packed), max(len(row.fields[0]) for row in packed))
        inside = between_titles(rows, lambda row: _is_packed(row, width))
        return [Row(line, list("".join(fields))) for line, fields in inside]
    widths = [len(row.fields) for row in rows if _is_numeric(row)]
    if not widths:
        return []
    width = sorted(widths)[len(widths) // 2]
    # A short row of numbers that is not cells, such as the table's size or a date, is a title.
    return list(between_titles(rows, lambda row: _is_numeric(row) and (2 * len(row.fields) > width or _is_cells(row))))


def _is_packed(row: Row, width: int) -> bool:
    text = row.fields[0]
    close = len(text) == width and sum(mark in "0123" for mark in text) > 0.6 * width
    return len(row.fields) == 1 and (close or PACKED.fullmatch(text) is not None)


def _is_numeric(row: Row) -> bool:
    fields = [field for field in row.fields[:SAMPLE] if field]
    numbers = sum(map(is_number, fields))
    marks = sum(field.upper() in LETTERS for field in fields)
    return len(row.fields) > 1 and numbers > 0 and numbers + marks > len(fields) / 2


def _is_cells(row: Row) -> bool:
    return set(row.fields) <= {"0", "1", "-1", ""}


def _counts(fields: Sequence[str]) -> bool:
    """Whether these are 0, 1, 2... or 1, 2, 3..."""
    if len(fields) < 2 or not all(map(is_number, fields[:2])) or float(fields[0]) not in (0, 1):
        return False
    return all(is_number(field) and float(field) == float(fields[0]) + n for n, field in enumerate(fields))


def _without_headers(rows: list[Row]) -> tuple[list[Row], str]:
    def cut(rows: list[Row], columns: int) -> list[Row]:
        return [Row(line._replace(margin=line.margin + columns), fields[columns:]) for line, fields in rows]

    def is_labels(fields: list[str], others: list[list[str]]) -> bool:
        """A short count could be cells, unless the table marks a start elsewhere or is an R matrix."""
        if not _counts(fields):
            return False
        return len(fields) > 4 or any(f.upper() in ("2", "S", "A") or f[:1] == "-" for row in others for f in row)

    rows = cut(rows, min(next(n for n, field in enumerate(row.fields) if field) for row in rows))
    notes, top, cornered = "", rows[0].fields, False
    if len(rows) > 2:
        cornered = (not is_number(top[0]) and top[0].upper() not in LETTERS) or len(top) == len(rows[1].fields) - 1
        named = top[1:] if not is_number(top[0]) else top
        if (cornered and _counts(named)) or is_labels(top, [row.fields for row in rows[1:]]):
            rows, notes = rows[1:], ", less a header row"
    left = [row.fields[0] for row in rows]
    words = len(set(left)) == len(left) > 2 and not any(map(is_number, left))
    if words or (_counts(left) and cornered and notes) or is_labels(left, [row.fields[1:] for row in rows]):
        rows, notes = cut(rows, 1), f"{notes} and an index column" if notes else ", less an index column"
    return rows, notes


def read(rows: list[Row], name: str, options: LevelOptions) -> Level:
    rows, notes = _without_headers(rows)
    if len(rows) > MOST_STATES:
        raise too_big()
    where = f"{span([row.line for row in rows])}{notes}"
    numbers = read_numbers(rows, LETTERS)
    square = numbers.shape[0] == numbers.shape[1]
    if numbers.min() < 0 or (square and numbers.max() > END and not (numbers == 1).any()):
        return _matrix(square_matrix(read_numbers(rows)), name, where, options)
    check_size(*numbers.shape)
    for row, column in np.argwhere(~np.isin(numbers, (0, 1, START, END)))[:1]:
        problem = f"{rows[row].fields[column]} is not a cell. Use 0 and 1, with 2 for the start and 3 for the goal."
        raise rows[row].line.error(column, problem)
    starts = np.argwhere(numbers == START)
    for row, column in starts[1:2]:
        raise rows[row].line.error(column, "a second start. Keep only one.")
    return _grid(numbers, starts, name, where, options)


def _matrix(r: Array, name: str, where: str, options: LevelOptions) -> MatrixLevel:
    goals = np.flatnonzero(r.max(axis=0) == r.max()).tolist() if r.max() > 0 else []
    if options.goal is None and len(goals) != 1:
        problem = f"States {goals[0]} and {goals[1]} both have the top reward" if goals else "No edge has a reward"
        choices: dict[str, dict[str, object]] = {
            f"Goal {goal}": {"goal": goal} for goal in (goals or range(len(r)))[:4]
        }
        raise AmbiguousError(f"{problem}, so the goal is unclear.", "Name it with --goal STATE.", choices)
    goal = options.goal if isinstance(options.goal, int) and options.goal in goals else next(iter(goals), None)
    return matrix_level(r, goal, None, options, name=name, reading=f"R matrix of {len(r)} states ({where})")


def _grid(numbers: Array, starts: Array, name: str, where: str, options: LevelOptions) -> GridLevel:
    options.allow_only("a number grid", *GRID_OPTIONS, "wall")
    if not (numbers == END).any() and options.goal is None:
        raise InputError(
            "The grid marks no goal. Mark the start 2 and the goal 3, or give --start and --goal.",
            fields=("goal", "start"),
        )

    def reading(wall: int, why: str) -> GridLevel:
        cells = np.select([numbers == wall, numbers == END], [WALL, GOAL], FLOOR).astype(np.uint8)
        start = (int(starts[0][0]), int(starts[0][1])) if len(starts) else None
        words = "number grid, {}x{} ({}); {} is a wall{}".format(*cells.shape, where, wall, why)
        return grid_level(cells, start, replace(options, wall=None), name=name, reading=words)

    if options.wall is not None:
        return reading(whole("wall", options.wall, 0, 1), "")
    levels, errors = [], []
    for wall in (1, 0):
        try:
            levels.append(reading(wall, ", since only that joins the start to the goal"))
        except InputError as error:
            errors.append(error)
    if not levels:
        raise errors[0]
    joined = [level for level in levels if _has_route(level)]
    if len(joined) == 1:
        return joined[0]
    problem = "joins the start to the goal whether" if joined else "leaves the goal unreachable whether"
    raise AmbiguousError(
        f"The grid {problem} 0 or 1 is the wall.",
        "Say which with --wall 0 or --wall 1.",
        {f"{wall} is a wall": {"wall": wall} for wall in (1, 0)},
    )


def _has_route(level: GridLevel) -> bool:
    return is_joined(level.cells != WALL, level.start, level.cells == GOAL, level.rules.squeezes)
