"""A level that is being edited, with its undo history and its file."""

import threading
from collections import deque
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from qarcade.formats.levels import save_level, saved_folder
from qarcade.games.grid import GridLevel
from qarcade.games.matrix import MatrixLevel
from qarcade.storage import unused_path
from qarcade.ui.window.scene import Host

Editable = TypeVar("Editable", GridLevel, MatrixLevel)
UNDO_BYTES, MOST_UNDOS = 128 * 2**20, 500


class Draft(Generic[Editable]):
    def __init__(self, level: Editable, path: Path | None = None) -> None:
        """With no `path`, it is saved as a new level: a built-in one or a user's own file is never changed."""
        self.level: Editable = level
        self.path = path
        self._saved: Editable | None = level
        self._saving = threading.Lock()
        self._undos: deque[Editable] = deque()
        self._redos: list[Editable] = []

    @property
    def is_dirty(self) -> bool:
        return self.level is not self._saved

    def change(self, *, same_stroke: bool = False, **changes: Any) -> None:
        changed = replace(self.level, **changes)
        if not same_stroke:
            self._undos.append(replace(self.level))  # the copy leaves behind any table that was built
            size = self.level.r.nbytes if isinstance(self.level, MatrixLevel) else 2 * self.level.cells.nbytes
            while len(self._undos) > min(MOST_UNDOS, UNDO_BYTES // size):
                self._undos.popleft()
        self.level, self._redos = changed, []

    def undo(self) -> None:
        if self._undos:
            self._redos.append(replace(self.level))
            self.level = self._undos.pop()

    def redo(self) -> None:
        if self._redos:
            self._undos.append(replace(self.level))
            self.level = self._redos.pop()

    def save(self) -> Path:
        with self._saving:  # an autosave may be under way
            level = self.level
            path = self.path or unused_path(saved_folder(), f"my {level.label.lower().removeprefix('my ')}", ".toml")
            save_level(level, path)
            self.path, self._saved = path, level
        return path

    def save_and_say(self, app: Host) -> None:
        if self.is_dirty:
            app.say(f"Saved as {self.save().stem}, under Yours in the menu.")
