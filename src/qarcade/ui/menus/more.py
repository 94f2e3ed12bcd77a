"""The rest of the menu."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qarcade.formats import bot_file
from qarcade.formats.scores import high_scores
from qarcade.games.level import Level
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, STEEL
from qarcade.ui.drawing.widgets import draw_title
from qarcade.ui.editor.map_editor import blank_map
from qarcade.ui.editor.matrix_editor import blank_matrix
from qarcade.ui.editor.opening import open_editor
from qarcade.ui.menus import opening, setup
from qarcade.ui.menus.browser import Browser
from qarcade.ui.menus.menu_scene import MenuScene
from qarcade.ui.menus.readings import show_reading
from qarcade.ui.play.play import draw_scores

if TYPE_CHECKING:
    from qarcade.ui.menus.front import Front


class More(MenuScene):
    box = Box(120, 130, 520, 400)
    row_height = 50

    def __init__(self, front: "Front") -> None:
        super().__init__(front.app)
        self.front, self.level = front, front.preview.level
        self.scores = high_scores(self.level) if self.level else {}

    def fill(self, menu: Any) -> None:
        front, app = self.front, self.app

        def browse(folder: Path) -> None:
            app.push(Browser(app, folder, lambda path: opening.open_path(front, path)))

        def edit(level: Level) -> None:
            open_editor(app, level, front.choice.source)

        actions: dict[str, Callable[[], object]] = {
            "Set up a race": lambda: setup.open_lanes(front),
            "Open a level file": lambda: browse(Path.cwd()),
            "Load a saved bot": lambda: browse(bot_file.saved_folder()),
            "Solve this level": lambda: front.with_level(lambda level: show_reading(front, front.choice, level)),
            "Edit this level": lambda: front.with_level(edit),
            "New map": lambda: open_editor(app, blank_map()),
            "New R matrix": lambda: open_editor(app, blank_matrix()),
        }
        for words, action in actions.items():
            menu.add.button(words, self._close_and, action, button_id=words)
        menu.add.button("Back", self.back, button_id="back")

    def _close_and(self, action: Callable[[], object]) -> None:
        self.app.pop()
        action()

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "More", self.level.label if self.level else "")
        super().draw(canvas)
        box = Box(680, 122, 488, 416)
        canvas.panel(box)
        canvas.headline("High scores", (box.centre[0], box.y + 36), 24, GOLD, "center")
        draw_scores(canvas, box.inset(28, top=44), self.scores, 20)
        canvas.text("You can also drop a level or a bot on the window.", (640, 590), 17, STEEL, "center")
