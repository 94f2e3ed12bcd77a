"""A report's folder. It is written whole or not at all, and only what a report wrote there is ever replaced."""

import os
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from qarcade.errors import InputError
from qarcade.formats.outputs import Inputs, check_not_an_input
from qarcade.storage import check_writable, draft_folder, file_digest, move_to_free_name, replacing

MANIFEST = ".qarcade-report.json"


class Manifest(msgspec.Struct):
    """What a report wrote, so that the next can tell those files from the user's."""

    sha256: dict[str, str]  # by file name
    format: int = 1


@dataclass(frozen=True)
class ReportFolder:
    path: Path
    overwrite: bool = False
    inputs: Inputs = field(default_factory=dict)

    def check(self, names: Collection[str]) -> list[str]:
        """Refuse unless files with these names may be written. Gives the earlier report's files, which then go."""
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file. Give a folder for the report.")
        check_writable(self.path / MANIFEST)
        earlier = self._earlier_files()
        for name in [*names, *earlier]:
            check_not_an_input(self.path / name, self.inputs)
        in_the_way = [name for name in [*names, MANIFEST] if name not in earlier and os.path.lexists(self.path / name)]
        if in_the_way:
            raise InputError(
                f"The report would replace {', '.join(in_the_way)} in {self.path}, which may be your own work: "
                "there is no record that a report wrote exactly that. Choose another folder, or move that away."
            )
        holds_a_report = any(name != MANIFEST for name in earlier)
        if holds_a_report and not self.overwrite:
            raise InputError(
                f"{self.path} already holds a report. Choose another folder, or add --overwrite.", fields=("overwrite",)
            )
        return earlier

    def write(self, files: Mapping[str, bytes]) -> None:
        was_there = self.path.exists()
        try:
            with draft_folder(self.path, self.path) as drafts:
                for name, data in files.items():
                    with replacing(drafts / name) as file:
                        file.write(data)
                manifest = Manifest({name: file_digest(drafts / name) for name in files})
                with replacing(drafts / MANIFEST) as file:
                    file.write(msgspec.json.encode(manifest))
                self._swap(self.check(files), [MANIFEST, *files], drafts)
        finally:
            if not was_there:
                with suppress(OSError):
                    self.path.rmdir()  # which succeeds only if nothing was written

    def _swap(self, earlier: list[str], new: list[str], drafts: Path) -> None:
        """Move the earlier files out and the new ones in. If one move fails, all are taken back."""
        with ExitStack() as undo:
            for name in earlier:
                set_aside = drafts / f"earlier-{name}"
                (self.path / name).replace(set_aside)
                undo.callback(set_aside.replace, self.path / name)
            for name in new:
                move_to_free_name(drafts / name, self.path / name)
                undo.callback((self.path / name).unlink)
            undo.pop_all()

    def _earlier_files(self) -> list[str]:
        """The files that are still just as a report wrote them."""
        try:
            manifest = msgspec.json.decode((self.path / MANIFEST).read_bytes(), type=Manifest)
        except (FileNotFoundError, msgspec.DecodeError, UnicodeError):
            return []
        listed = [path for path in self.path.iterdir() if path.name in manifest.sha256]
        ordinary = [path for path in listed if path.is_file() and not path.is_symlink()]
        unchanged = [path.name for path in ordinary if file_digest(path) == manifest.sha256[path.name]]
        return [*sorted(unchanged), MANIFEST]
