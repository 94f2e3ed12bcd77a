"""Choosing a file."""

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

PAGE, LONGEST_NAME = 12, 70


class Browser(MenuScene):
    box = Box(200, 80, 880, 560)
    text_size, row_height = 18, 36

    def __init__(self, app: Host, folder: Path, chosen: Callable[[Path | str], object]) -> None:
        super().__init__(app)
        self.chosen = chosen
        self.visit(folder)

    def visit(self, path: Path) -> None:
        if os.path.isfile(path):
            self.app.pop()
            self.chosen(path)
            return
        self.folder, self.page, self.selected = path, 0, "0"
        _, folders, files = next(os.walk(path), ("", [], []))
        self.names = [name for name in (*(f"{name}/" for name in sorted(folders)), *sorted(files)) if name[0] != "."]
        self.rebuild()

    def turn(self, page: int) -> None:
        self.page = page
        self.rebuild()

    def type_path(self) -> None:
        def go(values: dict[str, Any]) -> None:
            text = values["path"] or ""
            path = self.folder / os.path.expanduser(text)
            if os.path.isdir(path):
                self.visit(path)
            else:
                self.app.pop()
                self.chosen(text if text.startswith("gym:") else path)

        entry = fields.words("path", "Path", "", "A file, a folder, or gym:ID.")
        self.app.push(Form(self.app, "Open", [entry], dict, go, button="Open"))

    def fill(self, menu: Any) -> None:
        menu.add.button("Type a path", self.type_path, button_id="type")
        menu.add.button("Up one folder", self.visit, self.folder.parent, button_id="up")
        if len(self.names) > PAGE:
            pages = -(-len(self.names) // PAGE)
            self.selector(
                menu, "page", "Page ", {f"{page + 1} of {pages}": page for page in range(pages)}, self.page, self.turn
            )
        for index, name in enumerate(self.names[self.page * PAGE :][:PAGE]):
            menu.add.button(
                "  " + assets.printable(name)[:LONGEST_NAME], self.visit, self.folder / name, button_id=str(index)
            )

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "Open", str(self.folder)[-100:])
        super().draw(canvas)
        if not self.names:
            canvas.text("Nothing here yet. While you watch a bot, K saves it.", self.box.centre, 18, STEEL, "center")
