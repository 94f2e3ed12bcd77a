"""Mazes as numbers: 0 and 1 are wall and floor, either way round; 2 is the start and 3 the goal."""

import numpy as np

from qarcade.checks import whole
from qarcade.errors import AmbiguousError, InputError
from qarcade.formats.lines import cells_where, check_drawn_size, first_cell, size_text
from qarcade.formats.number_table import GOAL_NUMBER, START_NUMBER, NumberTable
from qarcade.formats.options import GRID_OPTIONS, LevelOptions, grid_level, has_route
from qarcade.formats.readers.base import LevelFile, Reader
from qarcade.games.grid import FLOOR, GOAL, WALL
from qarcade.games.level import Level
from qarcade.games.table_levels import GridLevel

WALL_NUMBERS = (1, 0)  # the likelier first


def recognise(file: LevelFile) -> NumberTable | None:
    return file.number_table


def read(table: NumberTable, name: str, options: LevelOptions) -> Level:
    _check_cells(table)
    options.allow_only("a number grid", *GRID_OPTIONS, "wall")
    if GOAL_NUMBER not in table.numbers and options.goal is None:
        raise InputError(
            "The grid marks no goal. Mark the start 2 and the goal 3, or give --start and --goal.",
            fields=("goal", "start"),
        )
    if options.wall is None:
        return _the_reading_with_a_route(table, name, options)
    return _with_wall(whole("wall", options.wall, 0, 1), table, name, options)


def _check_cells(table: NumberTable) -> None:
    check_drawn_size(*table.numbers.shape)
    stray = first_cell(~np.isin(table.numbers, (*WALL_NUMBERS, START_NUMBER, GOAL_NUMBER)))
    if stray is not None:
        row, column = stray
        line, fields = table.rows[row]
        problem = f"{fields[column]} is not a cell. Use 0 and 1, with 2 for the start and 3 for the goal."
        raise line.error(column, problem)
    starts = cells_where(table.numbers == START_NUMBER, most=2)
    if len(starts) > 1:
        row, column = starts[1]
        raise table.rows[row].line.error(column, "a second start. Keep only one.")


def _with_wall(wall: int, table: NumberTable, name: str, options: LevelOptions, why: str = "") -> GridLevel:
    cells = np.full(table.numbers.shape, FLOOR, np.uint8)
    cells[table.numbers == wall] = WALL
    cells[table.numbers == GOAL_NUMBER] = GOAL
    start = first_cell(table.numbers == START_NUMBER)
    reading = f"number grid, {size_text(cells)} ({table.where}); {wall} is a wall{why}"
    return grid_level(cells, start, options, name=name, reading=reading)


def _the_reading_with_a_route(table: NumberTable, name: str, options: LevelOptions) -> GridLevel:
    """Try each number as the wall, and ask unless just one of them leaves a way to the goal."""
    levels = []
    errors = []
    for wall in WALL_NUMBERS:
        try:
            levels.append(_with_wall(wall, table, name, options, ", since only that joins the start to the goal"))
        except InputError as error:
            errors.append(error)
    if not levels:
        raise errors[0]
    solvable = [level for level in levels if has_route(level)]
    if len(solvable) == 1:
        return solvable[0]
    problem = "joins the start to the goal" if solvable else "leaves the goal unreachable"
    raise AmbiguousError(
        f"The grid {problem} whether 0 or 1 is the wall.",
        "Say which with --wall 0 or --wall 1.",
        {f"{wall} is a wall": {"wall": wall} for wall in WALL_NUMBERS},
    )


READER = Reader(name="number-grid", listed_as="number grids", order=40, recognise=recognise, read=read)
