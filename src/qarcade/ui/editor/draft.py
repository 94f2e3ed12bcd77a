"""A level that is being edited, with its undo history and its file."""

import threading
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from qarcade.formats import toml_level
from qarcade.formats.levels import load_level, saved_folder
from qarcade.games.level import Level
from qarcade.storage import WriteError, unused_path, write_text
from qarcade.ui.editor.versions import Sitting, versions_of
from qarcade.ui.window.scene import Host

Editable = TypeVar("Editable", bound=Level)
MOST_UNDOS = 500
UNDO_BYTES = 128 * 2**20


def _bytes_of(level: Level) -> int:
    if level.graph:
        return level.graph.r.nbytes
    assert level.map
    return 2 * level.map.cells.nbytes  # the cells and the wind


class Draft(Generic[Editable]):
    def __init__(self, level: Editable, path: Path | None = None) -> None:
        """With no `path`, it is saved as a new level: a built-in one or a user's own file is never changed."""
        self.level: Editable = level
        self.path = path
        self._saved: Editable = level
        self._saving = threading.Lock()
        self._undos: list[Editable] = []  # copies from `edited`, which leave their transition tables behind
        self._redos: list[Editable] = []
        self._earlier = versions_of(path) if path else []  # where undo goes on to, once `_undos` is used up
        self._sitting: Sitting | None = None
        self._to_keep: list[Editable] = []  # versions that the next save writes
        self._needs_no_keeping: Editable = level

    @property
    def is_dirty(self) -> bool:
        return self.level is not self._saved

    @property
    def undo_goes_to_earlier_version(self) -> bool:
        return not self._undos and bool(self._earlier)

    def change(self, *, same_stroke: bool = False, **changes: Any) -> None:
        changed = self.level.edited(**changes)
        if not same_stroke:
            self._undos.append(self.level.edited())
            most_undos = min(MOST_UNDOS, UNDO_BYTES // _bytes_of(self.level))
            while len(self._undos) > most_undos:
                del self._undos[1]  # the first stays, so that undo always leads back to where it began
        self.level = changed
        self._redos = []

    def overwrite(self, **changes: Any) -> None:
        """A change that throws work away. The level before it is kept as a version, once for a run of these."""
        self.keep_version()
        self.change(**changes)
        self._needs_no_keeping = self.level

    def keep_version(self) -> None:
        """Make sure that the level as it is can be had back after closing, whatever is done to it next."""
        if self.level is not self._needs_no_keeping:
            self._to_keep.append(self.level.edited())
            self._needs_no_keeping = self.level

    def undo(self) -> None:
        previous = self._undos.pop() if self._undos else self._take_earlier_version()
        if previous:
            self._redos.append(self.level.edited())
            self.level = previous

    def redo(self) -> None:
        if self._redos:
            self._undos.append(self.level.edited())
            self.level = self._redos.pop()

    def _take_earlier_version(self) -> Editable | None:
        """The latest that differs from the level. One that cannot be read raises InputError, once."""
        while self._earlier:
            path = self._earlier.pop().path
            if not path.exists():
                continue  # this sitting's own versions have pushed it out
            version: Any = load_level(path)
            # A deleted level of the other kind may have had this name.
            if version.game.name == self.level.game.name and toml_level.contents(version) != toml_level.contents(
                self.level
            ):
                return replace(version, name=self.level.name)
        return None

    def save(self) -> Path:
        with self._saving:  # an autosave may be under way
            level = self.level
            name = level.label.lower().removeprefix("my ")
            path = self.path or unused_path(saved_folder(), f"my {name}", ".toml")
            try:
                self._write(toml_level.to_text(level), path)
            except OSError as error:
                raise WriteError(path, error.strerror or str(error)) from error
            self.path = path
            self._saved = level
        return path

    def _write(self, text: str, path: Path) -> None:
        """The versions go first, so that a failure never leaves the file replaced and its old contents nowhere."""
        is_unchanged = path.exists() and path.read_bytes() == text.encode(errors="replace")
        if is_unchanged and not self._to_keep:
            return  # which does not count as a sitting
        if self._sitting is None:
            self._sitting = Sitting(path)
        while self._to_keep:
            self._sitting.keep(toml_level.to_text(self._to_keep[0]).encode(errors="replace"))
            del self._to_keep[0]
        write_text(path, text)

    def save_and_say(self, app: Host) -> None:
        if self.is_dirty:
            app.say(saved_message(self.save()))


def saved_message(path: Path) -> str:
    return f"Saved as {path.stem}, under Yours in the menu."
