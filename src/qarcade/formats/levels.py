"""Finding a level by its name or its path, opening it, and saving it."""

import os
from importlib.resources import files
from pathlib import Path
from typing import Any

from qarcade import user_code
from qarcade.errors import InputError
from qarcade.formats import cell_list, toml_level
from qarcade.formats.decoding import read_text
from qarcade.formats.options import LevelOptions
from qarcade.formats.readers import read_level
from qarcade.games.arcade import level_of_users_game
from qarcade.games.level import Level
from qarcade.storage import data_folder, write_text


def built_in_files() -> dict[str, Path]:
    return _level_files(Path(str(files("qarcade.levels"))))


def saved_folder() -> Path:
    return data_folder() / "levels"


def level_files() -> dict[str, Path]:
    """The built-in levels, and then the user's own."""
    named = built_in_files()
    for name, path in _level_files(saved_folder()).items():
        named.setdefault(name, path)
    return named


def _level_files(folder: Path) -> dict[str, Path]:
    by_name = {path.stem: path for path in folder.glob("*.toml")}
    return dict(sorted(by_name.items()))


def level_path(source: str | Path) -> Path:
    """A level's name comes before a file's, but a file's before a level's name in another case."""
    named = level_files()
    if isinstance(source, str) and source in named:
        return named[source]
    if os.path.isfile(source):
        return Path(source)
    return named.get(str(source).lower(), Path(source))


def load_level(source: str | Path, **options: Any) -> Level:
    """A level by its name, its path, `gym:ID` or `FILE.py:NAME`. `options` are those of `LevelOptions`."""
    chosen = LevelOptions(**options)
    if isinstance(source, str) and source.startswith("gym:"):
        from qarcade.games.gym.levels import gym_level

        chosen.allow_only("a Gymnasium environment")
        return gym_level(source)
    if user_code.names_code(source):
        chosen.allow_only("your own game")
        return level_of_users_game(str(source))
    try:
        return _load_file(level_path(source), chosen)
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}. Check the path and its permissions.") from error
    except InputError as error:
        error.args = (f"{source}: {error}",)  # the same error, so that its fields and choices stay
        raise


def _load_file(path: Path, options: LevelOptions) -> Level:
    if not path.is_file():
        raise InputError("There is no such level or file. `qarcade levels` lists the levels.")
    is_built_in = path in built_in_files().values()
    text = path.read_text("utf-8") if is_built_in else read_text(path)
    return read_level(text, path.stem, options)


def save_level(level: Level, path: Path) -> None:
    """As TOML or, for a map in a .txt file, as a cell list."""
    if level.map and path.suffix.lower() == ".txt":
        write_text(path, cell_list.to_text(level))
    else:
        write_text(path, toml_level.to_text(level))
