"""Our own level files: TOML, with the map drawn as text."""

import tomllib
from collections.abc import Collection, Mapping
from typing import Annotated, Any

import msgspec
import numpy as np
import tomli_w

from qarcade.agents import built_in, default_settings
from qarcade.arrays import Array
from qarcade.checks import MOST_STEPS
from qarcade.errors import InputError
from qarcade.formats.lines import Line, read_marks
from qarcade.formats.options import GRID_OPTIONS, LevelOptions, changed, grid_level, matrix_level, validated
from qarcade.formats.tables import read_numbers, split_rows, square_matrix
from qarcade.games.arcade import ArcadeLevel, built_in_game
from qarcade.games.grid import FLOOR, Cell, GridRules, Map, Rewards, Theme
from qarcade.games.level import Level, Practice
from qarcade.games.matrix import Graph
from qarcade.games.random_maze import random_cells

FORMAT = 1
MARKS = ".#HC~G"  # in the order of the kinds of cell
DIGITS = "0123456789"
MOST_ALIGNED_STATES = 100  # a larger matrix is written with no padding
Steps = Annotated[int, msgspec.Meta(ge=0, le=MOST_STEPS)]
Coordinate = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]


class Head(msgspec.Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    title: str = ""
    about: str = ""
    budget: Steps = 0
    race: Steps = 0
    learning: dict[str, Any] = {}
    racing: dict[str, Any] = {}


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
    rookie: Steps = Practice().rookie
    skilled: Steps = Practice().skilled
    trial: Annotated[int, msgspec.Meta(ge=0, le=100_000)] = Practice().trial
    trial_steps: Steps = Practice().trial_steps


def parse(text: str) -> dict[str, Any]:
    try:
        return _lower_keys(tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not valid TOML: {error}.") from error


def _lower_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key.lower(): _lower_keys(part) if isinstance(part, dict) else part for key, part in table.items()}


def read(data: dict[str, Any], name: str, options: LevelOptions) -> Level:
    data = dict(data)
    version = data.pop("format", FORMAT)
    if version not in (FORMAT, str(FORMAT)):
        raise InputError(f"The level has format {version}, and this release reads {FORMAT}. Upgrade Q Arcade.")
    game = str(data.pop("game", "grid")).strip().lower()
    readers = {"grid": _grid, "maze": _maze, "matrix": _matrix}
    if game in readers:
        return readers[game](data, name, options)
    return _arcade(game, data, name, options)


def _head(file: Head, name: str, sights: Collection[str] = ()) -> dict[str, Any]:
    """What every level has."""
    head = {field: getattr(file, field) for field in Head.__struct_fields__}
    for table in ("learning", "racing"):
        head[table] = _checked_settings(head[table], table, [sights, built_in()])
    return head | {"name": name}


def _checked_settings(table: Mapping[str, Any], where: str, inner_names: list[Collection[str]]) -> dict[str, Any]:
    """Settings, and tables of them: under a sight's name, and under an agent's."""
    checked = {}
    for name, value in table.items():
        depth = next((depth for depth, names in enumerate(inner_names) if name in names), None)
        if isinstance(value, dict) and depth is not None:
            checked[name] = _checked_settings(value, f"{where}.{name}", inner_names[depth + 1 :])
        else:
            setting = default_settings().declaration(name)
            checked[name] = setting.checked(validated(value, type(setting.default), f"[{where}] {name}: "))
    return checked


def _lines(drawing: str, what: str) -> list[Line]:
    rows = [row.strip() for row in drawing.splitlines() if row.strip()]
    if not rows:
        raise InputError(f"{what} 1 is missing.")
    return [Line(number, row, what) for number, row in enumerate(rows, 1)]


def _grid(data: dict[str, Any], name: str, options: LevelOptions) -> Level:
    file = validated(data, GridFile)
    options.allow_only("this map", *GRID_OPTIONS)
    kinds = {mark: kind for kind, mark in enumerate(MARKS)} | {"S": FLOOR}
    cells, marked_start = read_marks(_lines(file.map, "Map row"), kinds, "S")
    rows, columns = cells.shape
    return grid_level(
        cells,
        file.start or marked_start,
        options,
        wind=_wind(file.wind, rows, columns) if file.wind else None,
        rules=file.rules,
        rewards=file.rewards,
        theme=file.theme,
        reading=f"Q Arcade map, {rows}x{columns}",
        **_head(file, name),
    )


def _wind(drawing: str, rows: int, columns: int) -> Array:
    gusts, _ = read_marks(_lines(drawing, "Wind row"), {digit: int(digit) for digit in DIGITS})
    if gusts.shape not in ((rows, columns), (1, columns)):
        raise InputError("The wind needs a digit for each column, or one for each cell.")
    return np.broadcast_to(gusts, (rows, columns)).copy()


def _maze(data: dict[str, Any], name: str, options: LevelOptions) -> Level:
    file = validated(data, MazeFile)
    options.allow_only("a random maze", *GRID_OPTIONS, "size", "obstacles")
    rows, columns = options.cell("size") or file.size
    obstacles = file.obstacles if options.obstacles is None else options.obstacles
    start = options.cell("start") or (0, 0)
    goal = options.cell("goal") or (rows - 1, columns - 1)
    rules = changed(file.rules, {"moves": options.moves, "corners": options.corners}, "Level options: ")
    return grid_level(
        random_cells((rows, columns), obstacles, start, goal, options.seed, rules.squeezes),
        start,
        options,
        rules=file.rules,
        rewards=file.rewards,
        theme=file.theme,
        reading=f"random maze, {rows}x{columns}, obstacle rate {obstacles:g}, seed {options.seed}",
        **_head(file, name),
    )


def _matrix(data: dict[str, Any], name: str, options: LevelOptions) -> Level:
    file = validated(data, MatrixFile)
    r = square_matrix(read_numbers(split_rows(_lines(file.matrix, "Matrix row"))))
    return matrix_level(
        r,
        file.goal,
        file.start,
        options,
        labels=file.labels,
        positions=file.positions,
        reading=f"Q Arcade R matrix of {len(r)} states",
        **_head(file, name),
    )


def _arcade(game_name: str, data: dict[str, Any], name: str, options: LevelOptions) -> Level:
    game = built_in_game(game_name)
    file = validated(data, ArcadeFile)
    options.allow_only(game_name.title())
    return ArcadeLevel(
        declared=game,
        rules=validated(file.rules, game.rules, "[rules]: "),
        practice=Practice(file.rookie, file.skilled, file.trial, file.trial_steps),
        reading=f"Q Arcade level of {game_name.title()}",
        **_head(file, name, [sight.name for sight in game.sights]),
    )


def drawn(values: Array, marks: str) -> list[str]:
    """Rows of text, with the mark for each value."""
    codes = np.frombuffer(marks.encode(), np.uint8)[values]
    return [row.tobytes().decode() for row in codes]


def map_rows(grid: Map) -> list[str]:
    cells = grid.cells.copy()
    if cells[grid.start] == FLOOR:
        cells[grid.start] = len(MARKS)
    return drawn(cells, MARKS + "S")


def contents(level: Level) -> dict[str, Any]:
    """What the file of a map or an R matrix holds."""
    head = {field: getattr(level, field) for field in Head.__struct_fields__}
    if level.graph:
        return {"format": FORMAT, "game": "matrix", **_matrix_contents(level.graph, head)}
    assert level.map
    return {"format": FORMAT, "game": "grid", **_map_contents(level.map, head)}


def _map_contents(grid: Map, head: dict[str, Any]) -> dict[str, Any]:
    wind = ""
    if grid.wind is not None and grid.wind.any():
        same_in_every_row = (grid.wind == grid.wind[0]).all()
        wind = _block(drawn(grid.wind[:1] if same_in_every_row else grid.wind, DIGITS))
    file = GridFile(
        map=_block(map_rows(grid)),
        wind=wind,
        start=None if grid.cells[grid.start] == FLOOR else grid.start,
        theme=grid.theme,
        rules=grid.rules,
        rewards=grid.rewards,
        **head,
    )
    data = msgspec.to_builtins(file)
    if grid.rewards.crash is None:
        del data["rewards"]["crash"]
    return data


def _matrix_contents(graph: Graph, head: dict[str, Any]) -> dict[str, Any]:
    width = 3 if len(graph.r) <= MOST_ALIGNED_STATES else 0
    rows = [" ".join(repr(reward).removesuffix(".0").rjust(width) for reward in row) for row in graph.r.tolist()]
    file = MatrixFile(
        matrix=_block(rows), goal=graph.goal, start=graph.start, labels=graph.labels, positions=graph.positions, **head
    )
    return msgspec.to_builtins(file)


def _block(rows: list[str]) -> str:
    return "\n".join(rows) + "\n"


def to_text(level: Level) -> str:
    return tomli_w.dumps(contents(level), multiline_strings=True)
