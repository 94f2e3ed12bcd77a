"""Running a user's own file, named as FILE.py:NAME, and pointing at its line when it fails."""

import runpy
import sys
import traceback
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from qarcade.errors import InputError


def names_code(source: object) -> bool:
    """Code runs only when it is named in this way. A bare FILE.py is text."""
    return isinstance(source, str) and source.rpartition(":")[0].endswith(".py")


def split_source(source: str) -> tuple[str, str]:
    file, _, name = source.rpartition(":")
    return file, name


def short_name(source: str) -> str:
    """FILE.py:NAME with no folders, so that it stays the same when the file is moved."""
    file, name = split_source(source)
    return f"{Path(file).name}:{name}"


def load(source: str) -> Any:
    """Run the file, and give what it defines under the name; None if nothing."""
    file, name = split_source(source)
    if not Path(file).is_file():
        raise InputError(f"There is no file {file}. Give an existing file and a name in it, as FILE.py:NAME.")
    folder = str(Path(file).resolve().parent)
    sys.path.insert(0, folder)  # as Python does for a script, so that it can import the files beside it
    try:
        return blaming(file, runpy.run_path)(file).get(name)
    finally:
        sys.path.remove(folder)


def blaming(file: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, with any error in it turned into a message that points at the user's line."""

    @wraps(function)
    def guarded(*arguments: Any) -> Any:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            raise InputError(explain(error, [file])) from error

    return guarded


def explain(error: BaseException, files: list[str]) -> str:
    """The error, with the last line that it passed through in any of `files`."""
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename in files:
        return f"{error.filename}, line {error.lineno}: {kind}: {error.msg}\n    {(error.text or '').strip()}"
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename in files]
    if not frames:
        return f"{' or '.join(files)}: {kind}: {error}"
    return f"{frames[-1].filename}, line {frames[-1].lineno}: {kind}: {error}\n    {frames[-1].line}"
