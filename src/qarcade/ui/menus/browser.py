"""Choosing a file."""

import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from qarcade.ui.drawing import assets
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import STEEL
from qarcade.ui.drawing.widgets import draw_title
from qarcade.ui.menus import fields
from qarcade.ui.menus.form import Form
from qarcade.ui.menus.menu_scene import MenuScene
from qarcade.ui.window.scene import Host

NAMES_A_PAGE = 12
LONGEST_NAME = 70
LONGEST_FOLDER = 100


def _visible_names(folder: Path) -> list[str]:
    """Folders and then files. A folder that is missing or cannot be read has none."""
    _, folders, files = next(os.walk(folder), ("", [], []))
    names = [f"{name}/" for name in sorted(folders)] + sorted(files)
    return [name for name in names if not name.startswith(".")]


class Browser(MenuScene):
    box = Box(200, 80, 880, 560)
    text_size = 18
    row_height = 36

    def __init__(self, app: Host, folder: Path, chosen: Callable[[Path | str], object]) -> None:
        super().__init__(app)
        self._chosen = chosen
        self.visit(folder)

    def visit(self, path: Path) -> None:
        """Choose a file, or show a folder."""
        if os.path.isfile(path):
            self._choose(path)
            return
        self.folder = path
        self.names = _visible_names(path)
        self.selected = "0"
        self._turn_to(0)

    def _choose(self, source: Path | str) -> None:
        self.app.pop()
        self._chosen(source)

    def _turn_to(self, page: int) -> None:
        self.page = page
        self.rebuild()

    def _ask_for_path(self) -> None:
        entry = fields.words("path", "Path", "", "A file, a folder, or gym:ID.")
        self.app.push(Form(self.app, "Open", [entry], dict, self._open_typed, button="Open"))

    def _open_typed(self, values: dict[str, Any]) -> None:
        text = values["path"] or ""
        path = self.folder / os.path.expanduser(text)
        if os.path.isdir(path):
            self.visit(path)
        elif text.startswith("gym:"):
            self._choose(text)
        else:
            self._choose(path)

    def fill(self, menu: Any) -> None:
        menu.add.button("Type a path", self._ask_for_path, button_id="type")
        menu.add.button("Up one folder", self.visit, self.folder.parent, button_id="up")
        page_count = math.ceil(len(self.names) / NAMES_A_PAGE)
        if page_count > 1:
            pages = {f"{page + 1} of {page_count}": page for page in range(page_count)}
            self.selector(menu, "page", "Page ", pages, self.page, self._turn_to)
        first = self.page * NAMES_A_PAGE
        for index, name in enumerate(self.names[first : first + NAMES_A_PAGE]):
            label = "  " + assets.printable(name)[:LONGEST_NAME]
            menu.add.button(label, self.visit, self.folder / name, button_id=str(index))

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "Open", str(self.folder)[-LONGEST_FOLDER:])
        super().draw(canvas)
        if not self.names:
            canvas.text("Nothing here yet. While you watch a bot, K saves it.", self.box.centre, 18, STEEL, "center")
