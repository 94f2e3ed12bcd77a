"""The row of games along the front, each with its levels."""

import importlib
from pathlib import Path
from typing import NamedTuple

from qarcade.formats import toml_level
from qarcade.formats.levels import built_in_files, level_files
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, INK, MIST, PANEL, SLATE

YOURS = "Yours"
# A game is the levels whose names start with the same word. Any that is not listed here comes after these.
ORDER = ("snake", "flap", "paddle", "crossing", "muncher", "cliff", "maze", "find", "windy", "dyna", "lake", "six")
TITLES = {"lake": "Lakes", "six": "R Matrix"}
ICONS = {"cliff": "ledge", "maze": "rock", "find": "ball-blue", "windy": "wind", "dyna": "bricks", "lake": "hole"}
ROW = Box(16, 572, 1248, 108)


class Game(NamedTuple):
    title: str
    icon: str
    levels: dict[str, str | Path]  # by what the menu calls them


def built_in_games() -> list[Game]:
    games: dict[str, Game] = {}
    for name, path in built_in_files().items():
        data, key = toml_level.parse(path.read_text("utf-8")), name.partition("-")[0]
        title, _, variant = data.get("title", name).partition(": ")
        if key not in games:
            view = "grid" if data["game"] == "maze" else data["game"]
            icon = ICONS.get(key) or importlib.import_module(f"qarcade.ui.views.{view}").VIEW.icon
            games[key] = Game(TITLES.get(key, title), icon, {})
        games[key].levels[variant or ("Normal" if title == games[key].title else title)] = name
    return [games[key] for key in sorted(games, key=lambda key: (*ORDER, key).index(key))]


def your_game(opened: list[str | Path]) -> Game:
    sources = [*(name for name in level_files() if name not in built_in_files()), *opened]
    levels: dict[str, str | Path] = {}
    for source in dict.fromkeys(sources):
        name = Path(source).name[-17:]
        levels[name if name not in levels else f"{name[-13:]} {len(levels) + 1}"] = source
    return Game(YOURS, "folder", levels)


def draw_gallery(canvas: Canvas, games: list[Game], chosen: int, pointer: tuple[float, float]) -> None:
    for index, (game, box) in enumerate(zip(games, ROW.columns(len(games), 6), strict=True)):
        lit = index == chosen
        canvas.panel(box, GOLD if lit else MIST if box.holds(pointer) else SLATE, PANEL if lit else INK)
        canvas.sprite(game.icon, (box.centre[0], box.y + 42), 64 if lit else 48)
        canvas.text(game.title, (box.centre[0], box.bottom - 18), 14, GOLD if lit else MIST, "center", lit, box.w)
