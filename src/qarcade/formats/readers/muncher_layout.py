"""Muncher's mazes as .lay files: % is a wall, P the player, G a ghost, and . and o are pellets."""

from importlib.resources import files

from qarcade.formats import toml_level
from qarcade.formats.drawings import Drawing
from qarcade.formats.lines import span
from qarcade.formats.options import LevelOptions, with_reading
from qarcade.formats.readers.base import LevelFile, Reader
from qarcade.games.level import Level


def recognise(file: LevelFile) -> Drawing | None:
    drawing = file.drawing
    if drawing and {"P", "%"} <= drawing.marks and "S" not in drawing.marks:
        return drawing
    return None


def read(drawing: Drawing, name: str, options: LevelOptions) -> Level:
    """The built-in Muncher, with this maze in place of its own."""
    built_in = files("qarcade.levels") / "muncher.toml"
    data = toml_level.parse(built_in.read_text("utf-8"))
    data["title"] = name
    data["rules"] = {"map": "\n".join(line.text for line in drawing.lines)}
    level = toml_level.read(data, name, options)
    return with_reading(level, f"Muncher layout ({span(drawing.lines)})")


READER = Reader(name="muncher-layout", listed_as=".lay files", order=50, recognise=recognise, read=read)
