"""CSV files."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from qarcade.arrays import Array
from qarcade.games.level import Level
from qarcade.learning.comparison import Comparison
from qarcade.learning.log import RETURN, SCORE, STEPS
from qarcade.learning.run import Run
from qarcade.values.base import ILLEGAL

FORMULA_STARTS = ("=", "+", "-", "@")
LARGEST_EXACT_WHOLE = 1e15


def _sheet(header: Sequence[str] | None, rows: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    if header:
        writer.writerow(map(as_text, header))
    writer.writerows(rows)
    return text.getvalue()


def as_text(label: str) -> str:
    """A spreadsheet would take a cell that starts like a formula for one."""
    return "'" + label if label.lstrip().startswith(FORMULA_STARTS) else label


def _cell(value: float) -> float | str:
    if value == ILLEGAL:
        return ""
    if value.is_integer() and abs(value) < LARGEST_EXACT_WHOLE:
        return int(value)
    return value


def _cells(values: Array) -> list[float | str]:
    return list(map(_cell, values.tolist()))


def action_sheet(level: Level, table: Array, states: Array) -> str:
    """A value for each action of each of `states`."""
    columns: dict[str, Any] = {"state": states.tolist()}
    if level.map:
        map_rows, map_columns = np.divmod(states, level.map.cells.shape[1])
        columns |= {"row": map_rows.tolist(), "column": map_columns.tolist()}
    values = map(_cells, table[states].T)
    return _sheet([*columns, *level.game.actions], zip(*columns.values(), *values, strict=True))


def matrix_sheet(matrix: Array) -> str:
    return _sheet(None, map(_cells, matrix))


def q_sheet(run: Run) -> str:
    level = run.level
    if level.graph:
        return matrix_sheet(level.laid_out(run.table))
    if level.map:
        return action_sheet(level, run.table, level.map.transitions.live_states)
    if run.sight.is_one_table:
        return action_sheet(level, run.table, np.flatnonzero(run.visits.any(axis=1)))
    return _weights_sheet(run)


def _weights_sheet(run: Run) -> str:
    """The rows of a sum of tables that learning has changed, numbered on from one table to the next."""
    untouched = run.level.new_values(run.sight, run.settings.initial)
    rows = np.flatnonzero((run.table != untouched.as_rows(untouched.weights)).any(axis=1))
    actions = run.level.game.actions
    header = ["row", *actions] if run.table.shape[1] == len(actions) else ["row", "weight"]
    return _sheet(header, zip(rows.tolist(), *map(_cells, run.table[rows].T), strict=True))


def episode_sheet(run: Run) -> str:
    columns = map(_cells, run.curves()[:, [RETURN, STEPS, SCORE]].T)
    firsts = range(1, run.episodes + 1, run.span)
    if run.span == 1:
        return _sheet(["episode", "reward", "steps", "score"], zip(firsts, *columns, strict=True))
    lasts = [min(first + run.span - 1, run.episodes) for first in firsts]
    header = ["first_episode", "last_episode", "mean_reward", "mean_steps", "mean_score"]
    return _sheet(header, zip(firsts, lasts, *columns, strict=True))


def comparison_sheet(comparison: Comparison) -> str:
    names = ["mean_return", "return_margin", "mean_steps", "steps_margin"]
    rows = []
    for results in comparison.agents.values():
        curves = [getattr(results, name).tolist() for name in names]
        for episode, values in enumerate(zip(*curves, strict=True), 1):
            rows.append([as_text(results.label), episode, *values])
    return _sheet(["agent", "episode", *names], rows)
