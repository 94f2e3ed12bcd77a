"""Level options: what a user may change about a level as it is opened, and the levels that result."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

import msgspec
import numpy as np

from qarcade.errors import InputError, mended_by
from qarcade.games.grid import FLOOR, GOAL, ICE, MAZE_RULES, WALL, Cell, GridLevel, Rewards, check_inside
from qarcade.games.level import Level
from qarcade.games.matrix import NO_EDGE, MatrixLevel
from qarcade.games.random_maze import is_joined
from qarcade.games.routes import ways_to_finish
from qarcade.rules import Array
from qarcade.settings import MOST_REWARD, number, whole

Shape = TypeVar("Shape")

RULE_OPTIONS = ("moves", "corners", "slip")
GRID_OPTIONS = ("start", "goal", *RULE_OPTIONS, "rewards")
MATRIX_OPTIONS = ("start", "goal", "rewards")
USUAL_GOAL_REWARD = 100.0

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
    level = GridLevel(cells=cells, start=start, **parts)

    rewards = _changed_rewards(level.rewards, options.rewards or {})
    rules = level.rules
    for name in RULE_OPTIONS:
        with mended_by(name):
            rules = changed(rules, {name: getattr(options, name)}, "Level options: ")
    return replace(level, rules=rules, rewards=rewards)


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
    return is_joined(level.cells != WALL, level.start, level.cells == GOAL, level.rules.squeezes)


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
    level = MatrixLevel(r=r, goal=new_goal, **parts)

    if options.start is not None:
        with mended_by("start"):
            start = whole("The start state", options.start, 0, last_state)
    elif start is None:
        start = _usual_start(level)
    return replace(level, start=start, reading=f"{level.reading}; goal state {new_goal}, start state {start}")


def _goal_reward(rewards: Mapping[str, float]) -> float | None:
    with mended_by("rewards"):
        unknown = set(rewards) - {"goal"}
        if unknown:
            raise InputError(f"An R matrix has no reward {min(unknown)!r}. Use --rewards goal=100.")
        if rewards.get("goal") is None:
            return None
        return number("goal", rewards["goal"], -MOST_REWARD, MOST_REWARD)


def _usual_start(level: MatrixLevel) -> int:
    """The first state that can reach the goal; failing that, the first that is not the goal."""
    can_finish = set(ways_to_finish(level, level.allowed).order) - {level.goal}
    if can_finish:
        return int(min(can_finish))
    return 1 if level.goal == 0 else 0


def with_goal(r: Array, old: int | None, new: int, reward: float | None) -> Array:
    """`r` with the goal's reward moved from the edges into `old` to those into `new`, and changed to any `reward`."""
    if reward == NO_EDGE:
        raise InputError("In an R matrix -1 means no edge, so it cannot be the goal's reward.", fields=("rewards",))
    r = r.copy()
    old_reward = 0 if old is None else r[:, old].max()
    if old_reward <= 0:  # nothing was paid for reaching it
        paying = r[:, new] != NO_EDGE
    elif old == new:
        paying = r[:, old] == old_reward
    else:
        r[r[:, old] == old_reward, old] = 0
        paying = r[:, new] != NO_EDGE
    if reward is None:
        reward = old_reward if old_reward > 0 else USUAL_GOAL_REWARD
    r[paying, new] = reward
    return r
