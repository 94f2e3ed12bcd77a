"""Writing a result to a file that the user named, without losing what is there."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from qarcade.errors import InputError
from qarcade.formats.levels import level_path
from qarcade.storage import (
    check_writable,
    draft_folder,
    file_digest,
    is_same_file,
    move_to_free_name,
    real_path,
    unused_path,
)
from qarcade.user_code import names_code, split_source

Inputs = Mapping[Path, str]  # the files that the work reads, and what each is, as "the level itself"

PICTURE_STARTS = (
    b"\x89PNG\r\n\x1a\n",
    b"GIF87a",
    b"GIF89a",
    b"\xff\xd8\xff",  # JPEG
    b"%PDF-1.4\n%\xac\xdc \xab\xba",  # Matplotlib's. Any other PDF may be a document.
)
SVG_START = re.compile(rb"\s*(<[?!][^>]*>\s*)*<svg\b")
HEAD_BYTES = 1024


@dataclass(frozen=True)
class Output:
    """A file to write. Call `check` before the work, and write inside `writing` after it."""

    path: Path
    overwrite: bool = False
    inputs: Inputs = field(default_factory=dict)  # never replaced
    is_picture: bool = False  # a picture may replace a picture
    earlier_digest: str | None = None  # of the same bot's earlier save here, which it may replace
    permission: str = "--overwrite"  # how the user allows replacing

    def check(self) -> None:
        check_writable(self.path)
        check_not_an_input(self.path, self.inputs)
        if real_path(self.path).exists() and not self._may_replace():
            raise InputError(
                f"{self.path} already exists. Choose another name, or add {self.permission} to replace it.",
                fields=("overwrite",),
            )

    @contextmanager
    def writing(self) -> Iterator[Path]:
        """Yield a path with the same name to write to. The file moves into place once it is complete."""
        target = real_path(self.path)
        with draft_folder(target.parent, self.path) as folder:
            draft = folder / self.path.name
            yield draft
            if target.is_file() and self._may_replace():
                draft.replace(target)
                return
            try:
                move_to_free_name(draft, target)
            except FileExistsError:
                spare = unused_path(target.parent, target.stem, target.suffix)
                move_to_free_name(draft, spare)
                raise InputError(
                    f"Something else wrote {self.path} meanwhile, so that is kept, and this result is in {spare}."
                ) from None

    def _may_replace(self) -> bool:
        target = real_path(self.path)
        if self.overwrite:
            return True
        if self.is_picture:
            return holds_a_picture(target)
        return self.earlier_digest is not None and file_digest(target) == self.earlier_digest


def holds_a_picture(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
    return head.startswith(PICTURE_STARTS) or SVG_START.match(head) is not None


def input_files(level: object = None, agents: Sequence[object] = ()) -> dict[Path, str]:
    """The files behind a level and agents, as the user named them."""
    inputs = {}
    if names_code(level):
        inputs[Path(split_source(str(level))[0])] = "the game's own code"
    elif isinstance(level, str | Path):
        inputs[level_path(level)] = "the level itself"
    for agent in agents:
        source = str(agent).partition(",")[0]  # its settings may follow
        if names_code(source):
            inputs[Path(split_source(source)[0])] = "the agent's own code"
    return {real_path(path): what for path, what in inputs.items() if os.path.isfile(path)}


def check_not_an_input(path: Path, inputs: Inputs) -> None:
    for source, what in inputs.items():
        if is_same_file(path, source):
            raise InputError(f"{path} is {what}, and writing there would destroy it. Choose another name.")


def check_distinct(paths: Sequence[Path]) -> None:
    """No two of a command's outputs may be one file, and none may be the folder of another."""
    for first, second in combinations(map(real_path, paths), 2):
        if is_same_file(first, second) or first in second.parents or second in first.parents:
            raise InputError(f"Two results would both be written to {min(first, second)}. Give each its own name.")
