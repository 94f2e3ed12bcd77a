"""A saved level's earlier versions.

They are level files in a folder of their own, named SITTING-NUMBER.toml. A sitting is one stay in the editor, and
its version 0 is the file as that sitting found it.
"""

from pathlib import Path
from typing import NamedTuple

from qarcade.storage import data_folder, replacing

MOST_SITTINGS = 20
MOST_A_SITTING = 10  # besides the one that it began with
AS_FOUND = 0


class Version(NamedTuple):
    sitting: int
    number: int
    path: Path


def _folder_of(level_file: Path) -> Path:
    return data_folder() / "versions" / level_file.stem


def versions_of(level_file: Path) -> list[Version]:
    """The oldest first."""
    versions = []
    for path in _folder_of(level_file).glob("*.toml"):
        sitting, _, number = path.stem.partition("-")
        if sitting.isdecimal() and number.isdecimal():
            versions.append(Version(int(sitting), int(number), path))
    return sorted(versions)


class Sitting:
    """Keeps one sitting's versions of a level."""

    def __init__(self, level_file: Path) -> None:
        """Begin by keeping the file as it is, if there is one."""
        self._level_file = level_file
        self._sitting = 1 + max((version.sitting for version in versions_of(level_file)), default=0)
        self._kept = 0
        if level_file.exists():
            self._write(AS_FOUND, level_file.read_bytes())

    def keep(self, contents: bytes) -> None:
        self._write(self._kept + 1, contents)
        self._kept += 1

    def _write(self, number: int, contents: bytes) -> None:
        with replacing(_folder_of(self._level_file) / f"{self._sitting}-{number}.toml") as file:
            file.write(contents)
        for version in versions_of(self._level_file):
            if self._is_too_old(version, number):
                version.path.unlink(missing_ok=True)

    def _is_too_old(self, version: Version, newest_number: int) -> bool:
        if version.sitting == self._sitting:
            return AS_FOUND < version.number <= newest_number - MOST_A_SITTING
        return version.sitting <= self._sitting - MOST_SITTINGS
