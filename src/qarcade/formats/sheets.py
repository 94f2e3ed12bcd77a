"""CSV files."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from qarcade.games.grid import GridLevel
from qarcade.games.level import Level
from qarcade.games.matrix import MatrixLevel
from qarcade.learning.comparison import Comparison
from qarcade.learning.loop import RETURN, SCORE, STEPS
from qarcade.learning.run import Run
from qarcade.rules import Array


def _sheet(header: Sequence[str] | None, rows: Iterable[Sequence[Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([header] if header else [])
    writer.writerows(rows)
    return text.getvalue()


def as_text(label: str) -> str:
    """A spreadsheet would take a cell that starts like a formula for one."""
    return "'" + label if label.lstrip().startswith(("=", "+", "-", "@")) else label


def _numbers(values: Array) -> list[Any]:
    """Whole numbers with no decimal point, and nothing for an illegal action."""
    return [("" if v == -np.inf else int(v) if v.is_integer() and abs(v) < 1e15 else v) for v in values.tolist()]


def action_sheet(level: Level, values: Array, states: Array) -> str:
    """A value for each action of each of `states`."""
    places: dict[str, Any] = {"state": states.tolist()}
    if isinstance(level, GridLevel):
        places |= zip(
            ("row", "column"), (part.tolist() for part in np.divmod(states, level.cells.shape[1])), strict=True
        )
    columns = [_numbers(column) for column in values[states].T]
    return _sheet([*places, *level.action_names], zip(*places.values(), *columns, strict=True))


def matrix_sheet(matrix: Array) -> str:
    return _sheet(None, map(_numbers, matrix))


def q_sheet(run: Run) -> str:
    level = run.level
    if isinstance(level, MatrixLevel):
        return matrix_sheet(level.square(run.q))
    states = level.live_states if isinstance(level, GridLevel) else np.flatnonzero(run.visits.any(axis=1))
    return action_sheet(level, run.q, states)


def episode_sheet(run: Run) -> str:
    columns = [_numbers(column) for column in run.curves()[:, [RETURN, STEPS, SCORE]].T]
    firsts = range(1, run.episodes + 1, run.span)
    if run.span == 1:
        return _sheet(["episode", "reward", "steps", "score"], zip(firsts, *columns, strict=True))
    lasts = [min(first + run.span - 1, run.episodes) for first in firsts]
    header = ["first_episode", "last_episode", "mean_reward", "mean_steps", "mean_score"]
    return _sheet(header, zip(firsts, lasts, *columns, strict=True))


def comparison_sheet(comparison: Comparison) -> str:
    names = ["mean_return", "return_margin", "mean_steps", "steps_margin"]
    rows = (
        [as_text(label), episode, *values]
        for label, results in comparison.agents.items()
        for episode, values in enumerate(zip(*(getattr(results, name).tolist() for name in names), strict=True), 1)
    )
    return _sheet(["agent", "episode", *names], rows)
