"""Random mazes that always have a way through."""

import numpy as np

from qarcade.errors import InputError
from qarcade.games.grid import FLOOR, GOAL, WALL, Cell, check_inside, check_size
from qarcade.rules import Array
from qarcade.settings import checked_seed, number

DRAWS = 10


def is_joined(floor: Array, start: Cell, goals: Array, diagonal: bool) -> bool:
    from scipy.ndimage import label

    regions, _ = label(floor, np.ones((3, 3)) if diagonal else None)
    return bool(regions[start] and (regions[goals] == regions[start]).any())


def random_cells(size: Cell, obstacles: float, start: Cell, goal: Cell, seed: int, diagonal: bool) -> Array:
    check_size(*size)
    check_inside(size, "start", start)
    check_inside(size, "goal", goal)
    number("obstacles", obstacles, 0, 0.9)
    if start == goal:
        raise InputError(f"The start and the goal are both {start}. Move one of them.", fields=("start", "goal"))
    random = np.random.default_rng(checked_seed(seed))
    for _ in range(DRAWS):
        cells = np.where(random.random(size) < obstacles, WALL, FLOOR).astype(np.uint8)
        cells[start], cells[goal] = FLOOR, GOAL
        if is_joined(cells != WALL, start, cells == GOAL, diagonal):
            return cells
    # So many obstacles leave no way by chance: clear a wandering one.
    down, right = np.subtract(goal, start)
    moves = np.array([(np.sign(down), 0)] * abs(down) + [(0, np.sign(right))] * abs(right))
    cells[tuple((start + np.cumsum(random.permutation(moves), axis=0)[:-1]).T)] = FLOOR
    return cells
