"""The row of games along the front, each with its levels."""

from pathlib import Path
from typing import NamedTuple

from qarcade.formats import toml_level
from qarcade.formats.levels import built_in_files, level_files
from qarcade.ui.drawing.assets import TYPE_WIDTH
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, INK, MIST, PANEL, SLATE
from qarcade.ui.views import view_of_game

YOURS = "Yours"
# A game is the levels whose names start with the same word. Any other goes between these two lists.
FIRST = ("snake", "flap", "paddle", "crossing", "muncher")
LAST = ("cliff", "maze", "find", "windy", "dyna", "lake", "six")
TITLES = {"lake": "Lakes", "six": "R Matrix"}
ICONS = {"cliff": "ledge", "maze": "rock", "find": "ball-blue", "windy": "wind", "dyna": "bricks", "lake": "hole"}
ROW = Box(16, 572, 1248, 108)
LONGEST_NAME = 17  # that fits in a row of the front menu
ROOM_FOR_NUMBER = 4
TITLE_SIZE = 14  # at most


class GameTile(NamedTuple):
    title: str
    icon: str
    levels: dict[str, str | Path]  # by what the menu calls them

    def has(self, source: str | Path) -> bool:
        return source in self.levels.values()


def built_in_games() -> list[GameTile]:
    games: dict[str, GameTile] = {}
    for name, path in built_in_files().items():
        data = toml_level.parse(path.read_text("utf-8"))
        first_word = name.partition("-")[0]
        title, _, variant = data.get("title", name).partition(": ")
        if first_word not in games:
            icon = ICONS.get(first_word) or view_of_game(data["game"]).icon
            games[first_word] = GameTile(TITLES.get(first_word, title), icon, {})
        game = games[first_word]
        if not variant:
            variant = "Normal" if title == game.title else title
        game.levels[variant] = name
    others = [word for word in games if word not in FIRST + LAST]
    return [games[word] for word in (*FIRST, *others, *LAST)]


def your_game(opened: list[str | Path]) -> GameTile:
    """The user's saved levels, and then any others that they have `opened`."""
    built_in = built_in_files()
    saved = [name for name in level_files() if name not in built_in]
    levels: dict[str, str | Path] = {}
    for source in dict.fromkeys([*saved, *opened]):
        name = Path(source).name[-LONGEST_NAME:]
        if name in levels:
            shortened = name[ROOM_FOR_NUMBER - LONGEST_NAME :]
            name = f"{shortened} {len(levels) + 1}"
        levels[name] = source
    return GameTile(YOURS, "folder", levels)


def game_at(pointer: Point, games: list[GameTile]) -> int:
    """The index of the game under a pointer that is inside `ROW`."""
    share = (pointer[0] - ROW.x) / ROW.w
    return int(share * len(games))


def draw_gallery(canvas: Canvas, games: list[GameTile], chosen: int, pointer: Point) -> None:
    boxes = ROW.columns(len(games), 6)
    for index, (game, box) in enumerate(zip(games, boxes, strict=True)):
        icon_at = (box.centre[0], box.y + 42)
        title_at = (box.centre[0], box.bottom - 18)
        size = min(TITLE_SIZE, int(box.w / (len(game.title) * TYPE_WIDTH)))
        if index == chosen:
            canvas.panel(box, GOLD, PANEL)
            canvas.sprite(game.icon, icon_at, 64)
            canvas.text(game.title, title_at, size, GOLD, "center", bold=True, width=box.w)
        else:
            canvas.panel(box, MIST if box.holds(pointer) else SLATE, INK)
            canvas.sprite(game.icon, icon_at, 48)
            canvas.text(game.title, title_at, size, MIST, "center", width=box.w)
