"""What a reader declares, and what it is given."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

from qarcade.formats.decoding import with_unix_newlines, without_typography
from qarcade.formats.drawings import Drawing, find_drawing
from qarcade.formats.lines import Line
from qarcade.formats.literals import literal_lines
from qarcade.formats.number_table import NumberTable, find_number_table
from qarcade.formats.options import LevelOptions
from qarcade.formats.tables import numbered_lines
from qarcade.games.level import Level

Found = TypeVar("Found")


class LevelFile:
    """A file's text, and the shapes that readers look for in it. Each is worked out once, when first asked for."""

    def __init__(self, text: str) -> None:
        self.as_written = with_unix_newlines(text)
        self.plain = without_typography(self.as_written)

    @cached_property
    def lines(self) -> list[Line]:
        """The rows of a pasted literal if there is one, and otherwise the file's own lines."""
        return literal_lines(self.plain) or numbered_lines(self.plain)

    @cached_property
    def number_table(self) -> NumberTable | None:
        digits = sum(map(self.plain.count, "01"))
        map_marks = sum(map(self.plain.count, "#*%XHF"))
        if digits <= map_marks:  # a drawing, though it may have a few numbers above it
            return None
        return find_number_table(self.lines)

    @cached_property
    def drawing(self) -> Drawing | None:
        return find_drawing(self.lines)


@dataclass(frozen=True, kw_only=True)
class Reader(Generic[Found]):
    name: str
    listed_as: str  # its words in "Q Arcade opens ..."
    order: int  # lower is asked first, so a form that is easy to tell comes before one that takes nearly anything
    recognise: Callable[[LevelFile], Found | None]  # the part of the file to read; None if it has another form
    read: Callable[[Found, str, LevelOptions], Level]  # from that part, the level's name and the user's options
