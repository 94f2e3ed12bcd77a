"""Finding a level by name or path, and telling its form by its content."""

import os
import re
import unicodedata
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any

from qarcade.errors import InputError
from qarcade.formats import cell_list, character_maze, literals, number_table, tables, toml_level
from qarcade.formats.lines import Line, span
from qarcade.formats.options import LevelOptions
from qarcade.games.grid import GridLevel
from qarcade.games.level import Level
from qarcade.games.matrix import MatrixLevel
from qarcade.storage import data_folder, write_text

MOST_BYTES = 32 * 2**20
MOST_LINES = 10_000  # that are not blank, in any form but the cell list
ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252", "cp1254"]
TOML_KEY = re.compile(r'(?im)^[ \t]*"?game"?[ \t]*=')
TYPOGRAPHY = str.maketrans("\u2212\u2013\u201c\u201d\u2018\u2019", "--\"\"''", "\ufeff\u200b\x1a")


def built_in_files() -> dict[str, Path]:
    return _level_files(Path(str(files("qarcade.levels"))))


def saved_folder() -> Path:
    return data_folder() / "levels"


def level_files() -> dict[str, Path]:
    """The built-in levels, and then the user's own."""
    built_in = built_in_files()
    return built_in | {name: path for name, path in _level_files(saved_folder()).items() if name not in built_in}


def _level_files(folder: Path) -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in folder.glob("*.toml")))


def level_path(source: str | Path) -> Path:
    """A level's name comes before a file's, but a file's before a level's name in another case."""
    named = level_files()
    if isinstance(source, str) and source in named:
        return named[source]
    if os.path.isfile(source):
        return Path(source)
    return named.get(str(source).lower(), Path(source))


def load_level(source: str | Path, **options: Any) -> Level:
    """A level by its name, its path or `gym:ID`. `options` are those of `LevelOptions`."""
    chosen = LevelOptions(**options)
    if isinstance(source, str) and source.startswith("gym:"):
        from qarcade.games.gym_level import gym_level

        chosen.allow_only("a Gymnasium environment")
        return gym_level(source)
    path = level_path(source)
    try:
        if not path.is_file():
            raise InputError("There is no such level or file. `qarcade levels` lists the levels.")
        if (size := path.stat().st_size) > MOST_BYTES:
            raise InputError(f"The file is {size / 2**20:.0f} MB, and the limit is {MOST_BYTES // 2**20} MB.")
        data = path.read_bytes()
        return read_level(data.decode() if path in built_in_files().values() else _decoded(data), path.stem, chosen)
    except OSError as error:
        raise InputError(f"{source}: {error.strerror}. Check the path and its permissions.") from error
    except InputError as error:
        error.args = (f"{source}: {error}",)
        raise


def _decoded(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A maze is nearly all symbols, which the usual threshold would take for noise.
    best = from_bytes(data, threshold=100, cp_isolation=ENCODINGS).best()
    if best is None or "\0" in (text := str(best)):
        raise InputError("This is not a text file. Save it as plain text or CSV.")
    return text


def read_level(text: str, name: str, options: LevelOptions) -> Level:
    text = text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff")
    plain = _plain(text)
    if not plain.strip():
        raise InputError("The file is empty.")
    if "=" in plain and TOML_KEY.search(plain):
        try:
            data = toml_level.parse(text)  # as it was written, since a title may hold any character
        except InputError:
            data = toml_level.parse(plain)
        return toml_level.read(data, name, options)
    text = plain
    if cell_list.pattern_of(text):
        return cell_list.read(text, name, options)
    lines = literals.literal_lines(text) or _numbered(text)
    if rows := number_table.data_rows(lines) if _mostly_digits(text) else None:
        return number_table.read(rows, name, options)
    lines = character_maze.map_lines(lines)
    if not character_maze.is_lay(lines):
        return character_maze.read(lines, name, options)
    data = toml_level.parse(built_in_files()["muncher"].read_text("utf-8"))
    data |= {"title": name, "rules": {"map": "\n".join(line.text for line in lines)}}
    return replace(toml_level.read(data, name, options), reading=f"Muncher layout ({span(lines)})")


def _plain(text: str) -> str:
    """With what word processors and chat windows do to text undone."""
    text = unicodedata.normalize("NFKC", text).translate(TYPOGRAPHY)
    return re.sub(r"(?m)^```\w*$", "", text) if "```" in text else text


def _mostly_digits(text: str) -> bool:
    return text.count("0") + text.count("1") > sum(map(text.count, "#*%XHF"))


def _numbered(text: str) -> list[Line]:
    lines, number, position = [], 1, 0
    for found in re.finditer(r"[^\n]+", text):
        number, position = number + text.count("\n", position, found.start()), found.start()
        lines.append(Line(number, found[0]))
        if len(lines) > MOST_LINES:
            raise tables.too_big()
    return lines


def save_level(level: GridLevel | MatrixLevel, path: Path) -> None:
    """As TOML or, for a map in a .txt file, as a cell list."""
    as_cells = isinstance(level, GridLevel) and path.suffix.lower() == ".txt"
    write_text(path, cell_list.to_text(level) if as_cells else toml_level.to_text(level))  # type: ignore[arg-type]
