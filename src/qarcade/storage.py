"""The user's folders, and writes that happen whole or not at all."""

import itertools
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from qarcade.errors import InputError

DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # names that Windows keeps for itself


def data_folder() -> Path:
    return Path(os.environ.get("QARCADE_HOME") or platformdirs.user_data_dir("qarcade", appauthor=False))


def cache_folder() -> Path:
    if os.environ.get("QARCADE_HOME"):
        return data_folder() / "cache"
    return platformdirs.user_cache_path("qarcade", appauthor=False)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` only once it is complete."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    if target.exists() and not target.is_file():
        raise InputError(f"Cannot write {path}: it is not an ordinary file. Choose another name.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror or error}. Free some space or choose another folder."
        ) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode(errors="replace"))


def check_writable(path: Path | None) -> None:
    """Find out before long work, not after it, that its result would have nowhere to go."""
    if path is not None:
        folder = next(parent for parent in path.absolute().parents if parent.exists())
        if path.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK):
            raise InputError(f"Cannot write {path}. Choose a file name in a folder that you may write to.")


def unused_path(folder: Path, name: str, suffix: str = "") -> Path:
    """A path in `folder` that nothing has yet, named safely after the user's `name`."""
    stem = "-".join(re.findall(r"[^\W_]+", name.lower()))[:60] or "untitled"
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in itertools.count(1))
    return next(path for path in paths if not os.path.exists(path) and not DEVICE.fullmatch(path.stem))
