"""The rest of the menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from qarcade.formats.bots import file as bot_file
from qarcade.formats.scores import high_scores
from qarcade.games.level import Level
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, STEEL
from qarcade.ui.drawing.widgets import draw_title
from qarcade.ui.editor.map_editor import blank_map
from qarcade.ui.editor.matrix_editor import blank_matrix
from qarcade.ui.editor.opening import open_editor
from qarcade.ui.menus.browser import Browser
from qarcade.ui.menus.contest_forms import open_lanes
from qarcade.ui.menus.menu_scene import MenuScene
from qarcade.ui.menus.opening import open_path
from qarcade.ui.menus.readings import Readings, only_reading
from qarcade.ui.menus.selection import Selection
from qarcade.ui.play.scoreboard import draw_scores
from qarcade.ui.window.scene import Host

SCORES_BOX = Box(680, 122, 488, 416)


class More(MenuScene):
    box = Box(120, 130, 520, 400)
    row_height = 50

    def __init__(self, app: Host, selection: Selection) -> None:
        super().__init__(app)
        self.selection = selection
        self.level = selection.level
        self.scores = high_scores(self.level) if self.level else {}

    def fill(self, menu: Any) -> None:
        actions: dict[str, Callable[[], object]] = {
            "Set up a race": lambda: open_lanes(self.app, self.selection),
            "Open a level file": lambda: self._browse(Path.cwd()),
            "Load a saved bot": lambda: self._browse(bot_file.saved_folder()),
            "Solve this level": lambda: self.selection.with_level(self.app, self._solve),
            "Edit this level": lambda: self.selection.with_level(self.app, self._edit),
            "New map": lambda: open_editor(self.app, blank_map()),
            "New R matrix": lambda: open_editor(self.app, blank_matrix()),
        }
        for words, action in actions.items():
            menu.add.button(words, self._close_and, action, button_id=words)
        menu.add.button("Back", self.back, button_id="back")

    def _close_and(self, action: Callable[[], object]) -> None:
        self.app.pop()
        action()

    def _browse(self, folder: Path) -> None:
        self.app.push(Browser(self.app, folder, partial(open_path, self.app, self.selection)))

    def _solve(self, level: Level) -> None:
        self.app.push(Readings(self.app, self.selection, only_reading(self.selection.choice, level)))

    def _edit(self, level: Level) -> None:
        open_editor(self.app, level, self.selection.choice.source)

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "More", self.level.label if self.level else "")
        super().draw(canvas)
        canvas.panel(SCORES_BOX)
        canvas.headline("High scores", (SCORES_BOX.centre[0], SCORES_BOX.y + 36), 24, GOLD, "center")
        draw_scores(canvas, SCORES_BOX.inset(28, top=44), self.scores, 20)
        canvas.text("You can also drop a level or a bot on the window.", (640, 590), 17, STEEL, "center")
