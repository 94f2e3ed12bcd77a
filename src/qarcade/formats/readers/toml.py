"""Q Arcade's own levels: TOML with a `game` key."""

import re

from qarcade.errors import InputError
from qarcade.formats import toml_level
from qarcade.formats.options import LevelOptions
from qarcade.formats.readers.base import LevelFile, Reader
from qarcade.games.level import Level

GAME_KEY = re.compile(r'(?im)^[ \t]*"?game"?[ \t]*=')


def recognise(file: LevelFile) -> LevelFile | None:
    if "=" in file.plain and GAME_KEY.search(file.plain):  # the first test is much quicker, on a big file
        return file
    return None


def read(file: LevelFile, name: str, options: LevelOptions) -> Level:
    try:
        data = toml_level.parse(file.as_written)  # since a title may hold any character
    except InputError:
        data = toml_level.parse(file.plain)
    return toml_level.read(data, name, options)


READER = Reader(name="toml", listed_as="its own TOML levels", order=10, recognise=recognise, read=read)
