"""Random mazes that always have a way through."""

import numpy as np

from qarcade.arrays import Array
from qarcade.checks import checked_seed, number
from qarcade.errors import InputError
from qarcade.games.grid import FLOOR, GOAL, WALL, Cell, check_inside, check_size

DRAWS = 10
MOST_OBSTACLES = 0.9


def is_joined(floor: Array, start: Cell, goals: Array, diagonal: bool) -> bool:
    from scipy.ndimage import label

    regions, _ = label(floor, np.ones((3, 3)) if diagonal else None)
    return bool(regions[start] and (regions[goals] == regions[start]).any())


def random_cells(size: Cell, obstacles: float, start: Cell, goal: Cell, seed: int, diagonal: bool) -> Array:
    check_size(*size)
    check_inside(size, "start", start)
    check_inside(size, "goal", goal)
    number("obstacles", obstacles, 0, MOST_OBSTACLES)
    if start == goal:
        raise InputError(f"The start and the goal are both {start}. Move one of them.", fields=("start", "goal"))
    random = np.random.default_rng(checked_seed(seed))
    for _ in range(DRAWS):
        cells = np.where(random.random(size) < obstacles, WALL, FLOOR).astype(np.uint8)
        cells[start] = FLOOR
        cells[goal] = GOAL
        if is_joined(cells != WALL, start, cells == GOAL, diagonal):
            return cells
    _clear_a_way(cells, start, goal, random)
    return cells


def _clear_a_way(cells: Array, start: Cell, goal: Cell, random: np.random.Generator) -> None:
    """For when there are so many obstacles that chance leaves none."""
    down, right = np.subtract(goal, start)
    vertical = [(np.sign(down), 0)] * abs(down)
    horizontal = [(0, np.sign(right))] * abs(right)
    moves = random.permutation(np.array(vertical + horizontal))
    rows, columns = (start + np.cumsum(moves, axis=0)[:-1]).T
    cells[rows, columns] = FLOOR
