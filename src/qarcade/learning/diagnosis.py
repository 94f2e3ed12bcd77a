"""Says why training cannot succeed, before any time is spent on it."""

import math

from qarcade.errors import HopelessError
from qarcade.games.grid import GOAL, GridLevel
from qarcade.games.level import Level
from qarcade.games.matrix import MatrixLevel
from qarcade.games.routes import greedy_walk, ways_to_finish
from qarcade.games.table import TableLevel
from qarcade.learning.solver import Solution, TooHardError, can_succeed, solve
from qarcade.rules import ENDS

FAIR_CHANCE = 0.01


def examine(level: Level, gamma: float, *, anyway: bool = False) -> Solution | None:
    """The solution, where there is one to judge by. Raises HopelessError unless told to go on `anyway`."""
    if not isinstance(level, TableLevel):
        return None
    try:
        solution = solve(level, gamma)
    except (TooHardError, HopelessError) as error:
        if not anyway:
            check_reachable(level, ways_to_finish(level, level.allowed).onward[level.table.starts[0]] >= 0)
            if isinstance(error, HopelessError):
                raise
        return None
    if not anyway:
        check_reachable(level, solution.fewest is not None)
        if isinstance(level, GridLevel):
            _check_worth_finishing(level, solution)
    return solution


def check_reachable(level: TableLevel, reachable: bool) -> None:
    if reachable:
        return
    if isinstance(level, MatrixLevel):
        raise HopelessError(
            f"The goal is unreachable: there is no route from state {level.start} to state {level.goal}. "
            "Add an edge, or choose another --start or --goal."
        )
    if isinstance(level, GridLevel):
        if not (level.cells == GOAL).any():
            raise HopelessError("The map has no goal. Paint one, or give --goal ROW,COLUMN.")
        diagonals = ", allow diagonals (--moves 8)" if level.rules.moves == 4 else ""
        raise HopelessError(
            f"The goal is unreachable: there is no route to it from the start {level.start}. "
            f"Open a wall{diagonals} or move the --start or --goal."
        )


def _check_worth_finishing(level: GridLevel, solution: Solution) -> None:
    if not level.certain and not can_succeed(level, solution.ways, FAIR_CHANCE):
        raise HopelessError(
            "The ice makes success all but impossible: even the safest play reaches the goal less than "
            f"once in {1 / FAIR_CHANCE:.0f} tries. Lower --slip, or remove some ice or hazards."
        )
    way, rewards = solution.best_way, level.rewards
    crash = math.ceil(max(100, level.cells.size * (1 + abs(rewards.distance) * sum(level.cells.shape)) - rewards.goal))
    distance = ",distance=0" if rewards.distance > 0 else ""
    remedy = f"This would work: --rewards step=-1,crash=-{crash}{distance} --gamma 1"
    if way is None:
        what = "crashing" if greedy_walk(level, solution.q).status & ENDS else "wandering forever"
        raise HopelessError(
            f"These rewards make {what} better than finishing: it is worth {solution.value:.4g} at γ "
            f"{solution.gamma:g}, so the best policy never reaches the goal. {remedy}"
        )
    if level.certain and len(way) > 2:
        first, second = solution.values[way[:2]]
        if math.isclose(first, second, rel_tol=solution.tolerance):
            raise HopelessError(
                f"With these rewards and γ {solution.gamma:g}, a move toward the goal is worth the same as "
                f"wandering (or differs by less than rounding), so no shortest route can be learned. {remedy}"
            )
