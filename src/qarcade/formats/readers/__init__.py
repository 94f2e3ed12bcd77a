"""The readers of level files, one form a file. Each defines `READER`, and is found by that alone."""

import importlib
import pkgutil
from functools import cache
from typing import Any

from qarcade.errors import InputError
from qarcade.formats.options import LevelOptions
from qarcade.formats.readers.base import LevelFile, Reader
from qarcade.games.level import Level


@cache
def all_readers() -> list[Reader[Any]]:
    """In the order in which they are asked."""
    modules = [importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
    readers = [module.READER for module in modules if hasattr(module, "READER")]
    return sorted(readers, key=lambda reader: reader.order)


def read_level(text: str, name: str, options: LevelOptions) -> Level:
    """The level in `text`, from the first reader that recognises it."""
    file = LevelFile(text)
    if not file.plain.strip():
        raise InputError("The file is empty.")
    for reader in all_readers():
        found = reader.recognise(file)
        if found is not None:
            return reader.read(found, name, options)
    *others, last = [reader.listed_as for reader in all_readers()]
    raise InputError(f"No level was found in it. Q Arcade opens {', '.join(others)} and {last}.")
