"""A large map's table starts from the distance to the goal, as if there were no walls.

That is help: it tells the bot where the goal is, though not the way. No way is shorter than that distance, so the
table underrates no route by as much as a step, and greedy play still tries all that could be a shorter route.
"""

from collections.abc import Collection

import numpy as np

from qarcade.arrays import Array
from qarcade.errors import InputError
from qarcade.games.grid import CLIFF, DIRECTIONS, GOAL
from qarcade.games.level import Level
from qarcade.settings import Settings

LARGEST_UNHELPED_MAP = 40_000  # cells


def with_head_start(level: Level, settings: Settings, chosen: Collection[str]) -> Settings:
    """`chosen` names the settings that the level's file, the agent or the user has set."""
    grid = level.map
    if not grid or grid.cells.size <= LARGEST_UNHELPED_MAP or "initial" in chosen or "initial_per_move" in chosen:
        return settings
    rewards = grid.rewards
    return_counts_moves = settings.gamma == 1 and rewards.step < 0 and rewards.distance == 0
    has_short_cuts = grid.has_wind or (grid.cells == CLIFF).any()
    if not return_counts_moves or has_short_cuts or grid.is_slippery:
        return settings
    # Half a step less lets a route that has been found win its ties. One that is a whole step shorter still wins.
    return settings.changed({"initial": rewards.goal + rewards.step / 2, "initial_per_move": rewards.step})


def moves_left(level: Level) -> Array:
    """By state and action: the moves that would still be needed after that one, with no wall in the way."""
    from scipy.ndimage import distance_transform_cdt

    grid = level.map
    if not grid or not (grid.cells == GOAL).any():
        problem = "initial_per_move counts the moves to a map's goal, and this level has none. Leave it out."
        raise InputError(problem, fields=("initial_per_move",))
    rows, columns = grid.cells.shape
    metric = "chessboard" if grid.rules.moves == len(DIRECTIONS) else "taxicab"
    distances = distance_transform_cdt(np.pad(grid.cells != GOAL, 1, constant_values=True), metric)
    ways = [DIRECTIONS[name] for name in grid.move_names]
    after = [distances[1 + down : 1 + down + rows, 1 + right : 1 + right + columns] for down, right in ways]
    return np.stack(after, axis=-1).reshape(grid.cells.size, -1)
