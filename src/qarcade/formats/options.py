"""Level options: what a user may change about a level as it is opened."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, TypeVar

import msgspec
import numpy as np

from qarcade.errors import InputError
from qarcade.games.grid import FLOOR, GOAL, ICE, Cell, GridLevel, check_inside
from qarcade.games.matrix import NO_EDGE, MatrixLevel
from qarcade.games.routes import ways_to_finish
from qarcade.rules import Array
from qarcade.settings import MOST_REWARD, number, whole

Shape = TypeVar("Shape")
GRID_OPTIONS = ("start", "goal", "moves", "corners", "slip", "rewards")
MATRIX_OPTIONS = ("start", "goal", "rewards")
USUAL_GOAL_REWARD = 100.0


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
    seed: int = field(default=0, metadata={"always": True})  # for a random maze

    def allow_only(self, kind: str, *names: str) -> None:
        for option in fields(self):
            if option.name not in names and not option.metadata and getattr(self, option.name) is not None:
                raise InputError(f"--{option.name} does not apply to {kind}. Leave it out.")

    def cell(self, name: str) -> Cell | None:
        value = getattr(self, name)
        if value is not None and np.shape(value) != (2,):
            raise InputError(f"On a map, --{name} is ROW,COLUMN, not {value}.", fields=(name,))
        return None if value is None else (whole(name, value[0], 0), whole(name, value[1], 0))


def validated(data: Any, shape: type[Shape], where: str = "") -> Shape:
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{where}{error}.".replace("`$.", "`").replace("Object c", "C")) from error


def changed(struct: Shape, changes: Mapping[str, Any], where: str) -> Shape:
    given = {name: np.asarray(value).tolist() for name, value in changes.items() if value is not None}
    return validated(msgspec.to_builtins(struct) | given, type(struct), where)


def grid_level(cells: Array, start: Cell | None, options: LevelOptions, **parts: Any) -> GridLevel:
    """A grid level from what its file holds and what the options change."""
    cells, start = cells.copy(), options.cell("start") or start
    if goal := options.cell("goal"):
        check_inside(cells.shape, "goal", goal)
        if cells[goal] not in (FLOOR, ICE, GOAL):
            raise InputError(f"The goal {goal} is not on open floor. Choose another with --goal.", fields=("goal",))
        cells[cells == GOAL] = FLOOR
        cells[goal] = GOAL
    if start is None:
        raise InputError("The map marks no start. Mark it with S, or give --start ROW,COLUMN.", fields=("start",))
    if start == goal:
        raise InputError(f"The start and the goal are both {start}. Move one of them.", fields=("start", "goal"))
    level = GridLevel(cells=cells, start=start, **parts)
    if unknown := set(options.rewards or ()) - set(level.rewards.__struct_fields__):
        raise InputError(
            f"There is no reward {min(unknown)!r}. Use step, goal, crash or distance.", fields=("rewards",)
        )
    rules = {"moves": options.moves, "corners": options.corners, "slip": options.slip}
    return replace(
        level,
        rules=changed(level.rules, rules, "Level options: "),
        rewards=changed(level.rewards, options.rewards or {}, "--rewards: "),
    )


def with_goal(r: Array, old: int | None, new: int, reward: float | None) -> Array:
    """`r` with the goal's reward moved from the edges into `old` to those into `new`."""
    r = r.copy()
    top = r[:, old].max() if old is not None else 0
    paid = (r[:, old] == top) & (top > 0) if old is not None else np.zeros(len(r), bool)
    if old != new or not paid.any():
        r[paid, old], paid = 0, r[:, new] != NO_EDGE
    if reward == NO_EDGE:
        raise InputError("In an R matrix -1 means no edge, so it cannot be the goal's reward.")
    r[paid, new] = reward if reward is not None else top if top > 0 else USUAL_GOAL_REWARD
    return r


def matrix_level(r: Array, goal: int | None, start: int | None, options: LevelOptions, **parts: Any) -> MatrixLevel:
    """An R matrix from what its file holds and what the options change."""
    options.allow_only("an R matrix", *MATRIX_OPTIONS)
    if unknown := set(options.rewards or ()) - {"goal"}:
        raise InputError(f"An R matrix has no reward {min(unknown)!r}. Use --rewards goal=100.", fields=("rewards",))
    reward = (options.rewards or {}).get("goal")
    wanted = whole("The goal state", goal if options.goal is None else options.goal, 0, len(r) - 1)
    if wanted != goal or reward is not None:
        r = with_goal(r, goal, wanted, None if reward is None else number("goal", reward, -MOST_REWARD, MOST_REWARD))
    level = MatrixLevel(r=r, goal=wanted, **parts)
    if options.start is not None:
        start = whole("The start state", options.start, 0, len(r) - 1)
    elif start is None:
        start = int(min(set(ways_to_finish(level, level.allowed).order) - {wanted}, default=int(wanted == 0)))
    return replace(level, start=start, reading=f"{level.reading}; goal state {wanted}, start state {start}")
