"""R matrices: the reward for the move from each row's state to each column's, or -1 where there is no such move."""

from collections.abc import Sequence

import numpy as np

from qarcade.arrays import Array
from qarcade.errors import AmbiguousError
from qarcade.formats.number_table import GOAL_NUMBER, NumberTable
from qarcade.formats.options import LevelOptions, matrix_level
from qarcade.formats.readers.base import LevelFile, Reader
from qarcade.formats.tables import read_numbers, square_matrix
from qarcade.games.level import Level

MOST_GOALS_OFFERED = 4


def recognise(file: LevelFile) -> NumberTable | None:
    table = file.number_table
    if table is None:
        return None
    numbers = table.numbers
    if numbers.min() < 0:
        return table
    rows, columns = numbers.shape
    could_be_a_grid = numbers.max() <= GOAL_NUMBER or (numbers == 1).any()
    if rows == columns and not could_be_a_grid:
        return table
    return None


def read(table: NumberTable, name: str, options: LevelOptions) -> Level:
    r = square_matrix(read_numbers(table.rows))  # read again, since a grid's letters are not rewards
    reading = f"R matrix of {len(r)} states ({table.where})"
    return matrix_level(r, _rewarded_goal(r, options), None, options, name=name, reading=reading)


def _rewarded_goal(r: Array, options: LevelOptions) -> int | None:
    """The state that the file pays most for reaching; None if it pays for none."""
    top_reward = r.max()
    if top_reward <= 0:
        if options.goal is None:
            raise _which_goal("No edge has a reward", range(len(r)))
        return None
    goals: list[int] = np.flatnonzero(r.max(axis=0) == top_reward).tolist()
    if options.goal is None and len(goals) > 1:
        raise _which_goal(f"States {goals[0]} and {goals[1]} both have the top reward", goals)
    if isinstance(options.goal, int) and options.goal in goals:
        return options.goal
    return goals[0]


def _which_goal(problem: str, states: Sequence[int]) -> AmbiguousError:
    return AmbiguousError(
        f"{problem}, so the goal is unclear.",
        "Name it with --goal STATE.",
        {f"Goal {state}": {"goal": state} for state in states[:MOST_GOALS_OFFERED]},
    )


READER = Reader(name="r-matrix", listed_as="R matrices", order=30, recognise=recognise, read=read)
