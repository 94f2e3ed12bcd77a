"""Writing a map as a cell list (engel.txt): every cell as (row,column,MARK)."""

import numpy as np
import tomli_w

from qarcade.formats import toml_level
from qarcade.games.grid import FLOOR, GOAL, MAZE_RULES, WALL, Map, Rewards
from qarcade.games.level import Level

# Floor, wall, trap, cliff, ice, goal and start: in a TOML level's map, and in a cell list.
MAP_MARKS = toml_level.MARKS + "S"
LIST_MARKS = "BKTCIYM"
TO_LIST_MARKS = str.maketrans(MAP_MARKS, LIST_MARKS)
TO_MAP_MARKS = str.maketrans(LIST_MARKS, MAP_MARKS)

NOTE = "#qarcade "  # begins a line of TOML, for what a cell list cannot say


def to_text(level: Level) -> str:
    assert level.map
    lines = []
    for row, map_row in enumerate(toml_level.map_rows(level.map)):
        marks = map_row.translate(TO_LIST_MARKS)
        lines += [f"({row},{column},{mark})" for column, mark in enumerate(marks)]
    if level.learning or level.racing or not _is_a_plain_maze(level.map):
        lines += _notes(level)
    return "\n".join(lines) + "\n"


def _is_a_plain_maze(grid: Map) -> bool:
    """Whether the cells alone would open again as the same level."""
    has_the_mazes_rules = grid.rules == MAZE_RULES and grid.rewards == Rewards()
    has_only_plain_cells = np.isin(grid.cells, (FLOOR, WALL, GOAL)).all()
    has_one_goal = np.count_nonzero(grid.cells == GOAL) == 1
    return bool(has_the_mazes_rules and not grid.has_wind and has_only_plain_cells and has_one_goal)


def _notes(level: Level) -> list[str]:
    contents = toml_level.contents(level)
    rules = {key: value for key, value in contents.items() if key not in ("map", "title", "about")}
    return [NOTE + line for line in tomli_w.dumps(rules).splitlines() if line]
