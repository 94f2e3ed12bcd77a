"""Our own level files: TOML, with the map drawn as text."""

import tomllib
from collections.abc import Container, Mapping
from typing import Annotated, Any

import msgspec
import numpy as np
import tomli_w

from qarcade.agents import built_in
from qarcade.errors import InputError
from qarcade.formats.lines import Line, read_marks
from qarcade.formats.options import GRID_OPTIONS, LevelOptions, changed, grid_level, matrix_level, validated
from qarcade.formats.tables import read_numbers, split_rows, square_matrix
from qarcade.games.arcade import ArcadeLevel, arcade_game
from qarcade.games.grid import FLOOR, Cell, GridLevel, GridRules, Rewards, Theme
from qarcade.games.level import Level
from qarcade.games.matrix import MatrixLevel
from qarcade.games.random_maze import random_cells
from qarcade.rules import Array
from qarcade.settings import MOST_STEPS, checked

FORMAT = 1
MARKS = ".#HC~G"  # in the order of the kinds of cell
Steps = Annotated[int, msgspec.Meta(ge=0, le=MOST_STEPS)]
Coordinate = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]


class Head(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    title: str = ""
    about: str = ""
    budget: Steps = 0
    race: Steps = 0
    learning: dict[str, Any] = {}


class GridHead(Head, kw_only=True):
    theme: Theme = "garden"
    rules: GridRules = msgspec.field(default_factory=GridRules)
    rewards: Rewards = msgspec.field(default_factory=Rewards)


class GridFile(GridHead, kw_only=True):
    map: str
    wind: str = ""
    start: Cell | None = None  # only for a start on ice


class MazeFile(GridHead, kw_only=True):
    size: Cell = (20, 20)
    obstacles: float = 0.3


class MatrixFile(Head, kw_only=True):
    matrix: str
    goal: int
    start: int | None = None
    labels: tuple[str, ...] = ()
    positions: tuple[tuple[Coordinate, Coordinate], ...] = ()


class ArcadeFile(Head, kw_only=True):
    rules: dict[str, Any] = {}
    rookie: Steps = 10_000
    skilled: Steps = 300_000
    trial: Annotated[int, msgspec.Meta(ge=1, le=100_000)] = 20


def parse(text: str) -> dict[str, Any]:
    try:
        return _lower_keys(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not valid TOML: {error}.") from error


def _lower_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key.lower(): _lower_keys(part) if isinstance(part, dict) else part for key, part in table.items()}


def read(data: dict[str, Any], name: str, options: LevelOptions) -> Level:
    data = dict(data)
    if (version := data.pop("format", FORMAT)) not in (FORMAT, str(FORMAT)):
        raise InputError(f"The level has format {version}, and this release reads {FORMAT}. Upgrade Q Arcade.")
    game = str(data.pop("game", "grid")).strip().lower()
    shape: Any = {"grid": GridFile, "maze": MazeFile, "matrix": MatrixFile}.get(game, ArcadeFile)
    rules_type = arcade_game(game).Rules if shape is ArcadeFile else GridRules
    parts: dict[str, Any] = msgspec.structs.asdict(validated(data, shape)) | {"name": name}
    parts["learning"] = _checked_learning(parts["learning"], built_in())
    if game == "grid":
        return _grid(parts, options)
    if game == "maze":
        return _maze(parts, options)
    if game == "matrix":
        r = square_matrix(read_numbers(split_rows(_lines(parts.pop("matrix"), "Matrix row"))))
        goal, start = parts.pop("goal"), parts.pop("start")
        return matrix_level(r, goal, start, options, reading=f"Q Arcade R matrix of {len(r)} states", **parts)
    rules = validated(parts.pop("rules"), rules_type, "[rules]: ")
    options.allow_only(game.title())
    return ArcadeLevel(kind=game, rules=rules, reading=f"Q Arcade level of {game.title()}", **parts)


def _checked_learning(learning: Mapping[str, Any], agents: Container[str]) -> dict[str, Any]:
    """Settings, and tables of them under the names of agents."""
    return {
        name: _checked_learning(value, ())
        if name in agents and isinstance(value, dict)
        else checked(name, validated(value, int if name == "planning" else float, f"[learning] {name}: "))
        for name, value in learning.items()
    }


def _lines(drawing: str, what: str) -> list[Line]:
    rows = [row.strip() for row in drawing.splitlines() if row.strip()]
    if not rows:
        raise InputError(f"{what} 1 is missing.")
    return [Line(number, row, what) for number, row in enumerate(rows, 1)]


def _grid(parts: dict[str, Any], options: LevelOptions) -> GridLevel:
    options.allow_only("this map", *GRID_OPTIONS)
    kinds = {mark: kind for kind, mark in enumerate(MARKS)} | {"S": FLOOR}
    cells, marked = read_marks(_lines(parts.pop("map"), "Map row"), kinds, "S")
    start = parts.pop("start") or marked
    if wind := parts.pop("wind"):
        gusts, _ = read_marks(_lines(wind, "Wind row"), {str(digit): digit for digit in range(10)})
        if gusts.shape not in (cells.shape, (1, cells.shape[1])):
            raise InputError("The wind needs a digit for each column, or one for each cell.")
        parts["wind"] = np.broadcast_to(gusts, cells.shape).copy()
    return grid_level(cells, start, options, reading="Q Arcade map, {}x{}".format(*cells.shape), **parts)


def _maze(parts: dict[str, Any], options: LevelOptions) -> GridLevel:
    options.allow_only("a random maze", *GRID_OPTIONS, "size", "obstacles")
    size, obstacles = parts.pop("size"), parts.pop("obstacles")
    size, obstacles = options.cell("size") or size, obstacles if options.obstacles is None else options.obstacles
    start, goal = options.cell("start") or (0, 0), options.cell("goal") or (size[0] - 1, size[1] - 1)
    rules = changed(parts["rules"], {"moves": options.moves, "corners": options.corners}, "Level options: ")
    cells = random_cells(size, obstacles, start, goal, options.seed, rules.squeezes)
    reading = f"random maze, {size[0]}x{size[1]}, obstacle rate {obstacles:g}, seed {options.seed}"
    return grid_level(cells, start, options, reading=reading, **parts)


def drawn(values: Array, marks: str) -> list[str]:
    return [row.tobytes().decode() for row in np.frombuffer(marks.encode(), np.uint8)[values]]


def map_rows(level: GridLevel) -> list[str]:
    cells = level.cells.copy()
    if cells[level.start] == FLOOR:
        cells[level.start] = len(MARKS)
    return drawn(cells, MARKS + "S")


def contents(level: GridLevel | MatrixLevel) -> dict[str, Any]:
    """What a level's file holds."""
    head: dict[str, Any] = {name: getattr(level, name) for name in Head.__struct_fields__}
    if isinstance(level, MatrixLevel):
        rows = [" ".join(repr(reward).removesuffix(".0").rjust(3) for reward in row) for row in level.r.tolist()]
        file: Head = MatrixFile(
            matrix=_block(rows if len(rows) <= 100 else [" ".join(row.split()) for row in rows]),
            goal=level.goal, start=level.start, labels=level.labels, positions=level.positions, **head,
        )  # fmt: skip
    else:
        wind = level.wind if level.wind is not None and level.wind.any() else None
        file = GridFile(
            map=_block(map_rows(level)),
            wind="" if wind is None else _block(drawn(wind[:1] if (wind == wind[0]).all() else wind, "0123456789")),
            start=None if level.cells[level.start] == FLOOR else level.start,
            theme=level.theme, rules=level.rules, rewards=level.rewards, **head,
        )  # fmt: skip
    data = msgspec.to_builtins(file)
    if isinstance(level, GridLevel) and level.rewards.crash is None:
        del data["rewards"]["crash"]
    return {"format": FORMAT, "game": "matrix" if isinstance(level, MatrixLevel) else "grid"} | data


def _block(rows: list[str]) -> str:
    return "\n".join(rows) + "\n"


def to_text(level: GridLevel | MatrixLevel) -> str:
    return tomli_w.dumps(contents(level), multiline_strings=True)
