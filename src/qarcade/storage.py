"""The user's folders, and writes that happen whole or not at all."""

import hashlib
import os
import re
import secrets
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import platformdirs

from qarcade.errors import InputError

DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")  # names that Windows keeps for itself
LONGEST_STEM = 60

_claims: dict[Path, object] = {}  # the paths that `unused_path` gave out, each with the lock that holds it
_claiming = threading.Lock()


class WriteError(InputError):
    """The system refused a write."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"Cannot write {path}: {reason}. Free some space or choose another folder.")
        self.reason = reason


def data_folder() -> Path:
    return Path(os.environ.get("QARCADE_HOME") or platformdirs.user_data_dir("qarcade", appauthor=False))


def cache_folder() -> Path:
    if os.environ.get("QARCADE_HOME"):
        return data_folder() / "cache"
    return platformdirs.user_cache_path("qarcade", appauthor=False)


def real_path(path: Path) -> Path:
    """Where `path` leads, with every link followed. It need not exist."""
    return Path(os.path.realpath(path))


def is_same_file(first: Path, second: Path) -> bool:
    first, second = real_path(first), real_path(second)
    if os.path.exists(first) and os.path.exists(second):
        return first.samefile(second)
    return first == second


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@contextmanager
def draft_folder(parent: Path, result: Path) -> Iterator[Path]:
    """Yield a hidden folder in `parent`, in which to prepare `result`. Any failure is told as one to write that."""
    folder = parent / f".{secrets.token_hex(8)}.part"
    try:
        folder.mkdir(parents=True)
        yield folder
    except OSError as error:
        raise WriteError(result, error.strerror or str(error)) from error
    except WriteError as error:
        raise WriteError(result, error.reason) from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` only once it is complete."""
    target = real_path(path)
    if target.exists() and not target.is_file():
        raise InputError(f"Cannot write {path}: it is not an ordinary file. Choose another name.")
    with draft_folder(target.parent, path) as folder:
        draft = folder / "draft"
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def move_to_free_name(source: Path, target: Path) -> None:
    """Rename `source`, or raise FileExistsError if anything has the name `target`."""
    target.touch(exist_ok=False)  # takes the name in one step; a hard link would too, but not on a USB stick
    try:
        source.replace(target)
    except OSError:
        target.unlink()
        raise


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode(errors="replace"))


def check_writable(path: Path) -> None:
    """Find out before long work, not after it, that its result would have nowhere to go."""
    target = real_path(path)
    folder = next((parent for parent in target.parents if parent.exists()), target)
    is_special = target.exists() and not target.is_file()
    if is_special or not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"Cannot write {path}. Choose a file name in a folder that you may write to.")


def unused_path(folder: Path, name: str, suffix: str = "") -> Path:
    """Claim a path in `folder` that nothing has yet, named safely after the user's `name`.

    Nothing is put there, but no other call gets the same path, in this process or in another copy of the game.
    """
    words = re.findall(r"[^\W_]+", name.lower())
    stem = "-".join(words)[:LONGEST_STEM] or "untitled"
    path = folder / f"{stem}{suffix}"
    number = 1
    while DEVICE.fullmatch(path.stem) or not _claim(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def _claim(path: Path) -> bool:
    """The claim is a file lock, so that it ends with the process and a failed write leaves no empty file."""
    from filelock import FileLock, Timeout

    with _claiming:
        for written in [claimed for claimed in _claims if os.path.lexists(claimed)]:
            del _claims[written]  # which releases its lock
        if path in _claims or os.path.lexists(path):
            return False
        lock_name = hashlib.sha256(os.fsencode(real_path(path))).hexdigest()
        lock = FileLock(cache_folder() / "claims" / lock_name, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return False
        except OSError:
            pass  # a cache that cannot be written must not stop a save
        _claims[path] = lock
        return not os.path.lexists(path)  # another copy may have written it just before letting go
