"""Level options: what a user may change about a level as it is opened, and the levels that result."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

import msgspec
import numpy as np

from qarcade.arrays import Array
from qarcade.checks import MOST_REWARD, number, whole
from qarcade.errors import InputError, mended_by
from qarcade.games.grid import FLOOR, GOAL, ICE, MAZE_RULES, WALL, Cell, Map, Rewards, check_inside
from qarcade.games.level import Level
from qarcade.games.matrix import Graph, with_goal
from qarcade.games.random_maze import is_joined
from qarcade.games.routes import ways_to_finish
from qarcade.games.table_levels import GridLevel, MatrixLevel

Shape = TypeVar("Shape")

RULE_OPTIONS = ("moves", "corners", "slip")
GRID_OPTIONS = ("start", "goal", *RULE_OPTIONS, "rewards")
MATRIX_OPTIONS = ("start", "goal", "rewards")

# Parts for `grid_level`, for forms of file that come with rules of their own.
LIKE_THE_MAZE: Mapping[str, Any] = {"rules": MAZE_RULES, "theme": "cave"}
LIKE_FROZEN_LAKE: Mapping[str, Any] = {"rewards": Rewards(step=0, goal=1, crash=0), "theme": "lake"}


@dataclass(frozen=True)
class LevelOptions:
    start: Cell | int | None = None
    goal: Cell | int | None = None
    moves: int | None = None
    corners: str | None = None
    wall: int | None = None
    slip: float | None = None
    rewards: Mapping[str, float] | None = None
    size: Cell | None = None
    obstacles: float | None = None
    seed: int = 0  # for a random maze; any other level ignores it

    def allow_only(self, kind: str, *names: str) -> None:
        """Refuse any other option, as one that does not apply to this `kind` of level."""
        allowed = {*names, "seed"}
        for option in fields(self):
            if option.name not in allowed and getattr(self, option.name) is not None:
                raise InputError(f"--{option.name} does not apply to {kind}. Leave it out.", fields=(option.name,))

    def cell(self, name: str) -> Cell | None:
        """The option `name`, checked as a row and a column."""
        value = getattr(self, name)
        if value is None:
            return None
        if np.shape(value) != (2,):
            raise InputError(f"On a map, --{name} is ROW,COLUMN, not {value}.", fields=(name,))
        row, column = value
        return whole(name, row, 0), whole(name, column, 0)


def validated(data: Any, shape: type[Shape], where: str = "") -> Shape:
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        # msgspec writes "Object contains unknown field" and "at `$.moves`".
        problem = str(error).replace("Object c", "C").replace("`$.", "`")
        raise InputError(f"{where}{problem}.") from error


def changed(struct: Shape, changes: Mapping[str, Any], where: str) -> Shape:
    """`struct` with `changes` checked and applied. None changes nothing."""
    data = msgspec.to_builtins(struct)
    for name, value in changes.items():
        if value is not None:
            data[name] = np.asarray(value).tolist()  # msgspec takes no numpy numbers
    return validated(data, type(struct), where)


def with_reading(level: Level, reading: str) -> Level:
    return replace(level, reading=reading)


def grid_level(cells: Array, start: Cell | None, options: LevelOptions, **parts: Any) -> GridLevel:
    """A grid level from what its file holds and what the options change."""
    cells = cells.copy()
    start = options.cell("start") or start
    goal = options.cell("goal")
    if goal is not None:
        _move_goal(cells, goal)
    if start is None:
        raise InputError("The map marks no start. Mark it with S, or give --start ROW,COLUMN.", fields=("start",))
    if start == goal:
        raise InputError(f"The start and the goal are both {start}. Move one of them.", fields=("start", "goal"))
    grid = Map(cells=cells, start=start, **_taken(parts, Map))

    rewards = _changed_rewards(grid.rewards, options.rewards or {})
    rules = grid.rules
    for name in RULE_OPTIONS:
        with mended_by(name):
            rules = changed(rules, {name: getattr(options, name)}, "Level options: ")
    return GridLevel(map=replace(grid, rules=rules, rewards=rewards), **parts)


def _taken(parts: dict[str, Any], kind: type) -> dict[str, Any]:
    """Take out of `parts` those that are fields of `kind`."""
    return {field.name: parts.pop(field.name) for field in fields(kind) if field.name in parts}


def _move_goal(cells: Array, goal: Cell) -> None:
    check_inside(cells.shape, "goal", goal)
    if cells[goal] not in (FLOOR, ICE, GOAL):
        raise InputError(f"The goal {goal} is not on open floor. Choose another with --goal.", fields=("goal",))
    cells[cells == GOAL] = FLOOR
    cells[goal] = GOAL


def _changed_rewards(rewards: Rewards, changes: Mapping[str, float]) -> Rewards:
    with mended_by("rewards"):
        unknown = set(changes) - set(rewards.__struct_fields__)
        if unknown:
            raise InputError(f"There is no reward {min(unknown)!r}. Use step, goal, crash or distance.")
        return changed(rewards, changes, "--rewards: ")


def has_route(level: GridLevel) -> bool:
    """Whether the walls leave a way from the start to a goal."""
    grid = level.map
    return is_joined(grid.cells != WALL, grid.start, grid.cells == GOAL, grid.rules.squeezes)


def matrix_level(r: Array, goal: int | None, start: int | None, options: LevelOptions, **parts: Any) -> MatrixLevel:
    """An R matrix from what its file holds and what the options change."""
    options.allow_only("an R matrix", *MATRIX_OPTIONS)
    last_state = len(r) - 1
    goal_reward = _goal_reward(options.rewards or {})
    if goal is not None:
        with mended_by():  # the file's own goal says which rewards to move, so no option stands in for it
            whole("The goal state", goal, 0, last_state)
    with mended_by("goal"):
        new_goal = whole("The goal state", goal if options.goal is None else options.goal, 0, last_state)
    if new_goal != goal or goal_reward is not None:
        r = with_goal(r, goal, new_goal, goal_reward)
    graph = Graph(r=r, goal=new_goal, **_taken(parts, Graph))

    if options.start is not None:
        with mended_by("start"):
            start = whole("The start state", options.start, 0, last_state)
    elif start is None:
        start = _usual_start(graph)
    parts["reading"] += f"; goal state {new_goal}, start state {start}"
    return MatrixLevel(graph=replace(graph, start=start), **parts)


def _goal_reward(rewards: Mapping[str, float]) -> float | None:
    with mended_by("rewards"):
        unknown = set(rewards) - {"goal"}
        if unknown:
            raise InputError(f"An R matrix has no reward {min(unknown)!r}. Use --rewards goal=100.")
        if rewards.get("goal") is None:
            return None
        return number("goal", rewards["goal"], -MOST_REWARD, MOST_REWARD)


def _usual_start(graph: Graph) -> int:
    """The first state that can reach the goal; failing that, the first that is not the goal."""
    can_finish = set(ways_to_finish(graph.transitions).order) - {graph.goal}
    if can_finish:
        return int(min(can_finish))
    return 1 if graph.goal == 0 else 0
