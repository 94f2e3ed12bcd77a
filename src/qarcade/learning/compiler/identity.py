"""What a compiled function is made from. Two functions may share machine code only if all of it is the same."""

import hashlib
import inspect
import os
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parents[2]
COMPILED_FOLDERS = ("agents", "games", "learning", "values")


@cache
def source_digest() -> str:
    """numba watches only the file of the outermost function; this covers all that it can call."""
    files = list(PACKAGE.glob("*.py"))
    for folder in COMPILED_FOLDERS:
        files += (PACKAGE / folder).rglob("*.py")
    digest = hashlib.sha256(f"{sys.version} {os.environ.get('NUMBA_BOUNDSCHECK')}".encode())
    for path in sorted(files):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def is_users(function: Callable[..., Any]) -> bool:
    return not (function.__module__ or "").startswith("qarcade.")


def describe(captured: Any) -> str:
    """A function's name with every function and flag that it has captured."""
    if not inspect.isfunction(captured):
        return repr(captured)
    if is_users(captured):
        return f"{captured.__qualname__} at {id(captured)}"  # its file may have been edited and run again
    parts = ", ".join(map(describe, _captured_by(captured)))
    return f"{captured.__module__}.{captured.__qualname__}:{captured.__code__.co_firstlineno}({parts})"


def users_files(function: Callable[..., Any]) -> list[str]:
    """The files outside this package that `function` has captured code from."""
    if is_users(function):
        return [function.__code__.co_filename]
    inner = filter(inspect.isfunction, _captured_by(function))
    return sorted({file for each in inner for file in users_files(each)})


def _captured_by(function: Callable[..., Any]) -> list[Any]:
    return [cell.cell_contents for cell in function.__closure__ or ()]
