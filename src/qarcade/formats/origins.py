"""The files that the Python API's levels and bots came from, which decide what a save may replace."""

from dataclasses import dataclass, field
from pathlib import Path
from weakref import WeakKeyDictionary

from qarcade.storage import file_digest, real_path


@dataclass
class Origin:
    inputs: dict[Path, str] = field(default_factory=dict)
    _loaded_from: Path | None = None
    _digests: dict[Path, str] = field(default_factory=dict)

    def note_loaded(self, path: Path) -> None:
        self._loaded_from = real_path(path)
        self._digests = {self._loaded_from: file_digest(path)}

    def note_saved(self, path: Path) -> None:
        self._digests = {file: digest for file, digest in self._digests.items() if file == self._loaded_from}
        self._digests[real_path(path)] = file_digest(path)

    def earlier_digest(self, path: Path) -> str | None:
        """What the bot left in `path`, if it was loaded from there or last saved there."""
        return self._digests.get(real_path(path))


_origins: WeakKeyDictionary[object, Origin] = WeakKeyDictionary()


def origin_of(level_or_bot: object) -> Origin:
    return _origins.setdefault(level_or_bot, Origin())
