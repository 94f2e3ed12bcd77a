"""Finding entries such as (row,column,MARK) in a text, and laying their marks out as a grid."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from qarcade.arrays import Array
from qarcade.errors import InputError
from qarcade.formats.lines import Line, check_drawn_size, first_cell
from qarcade.games.grid import MOST_SIDE, Cell, check_size

# Each form of entry has three groups: the row, the column and the mark.
SEPARATOR = r"""["' ]*[,;\t]["' \t]*"""
INDEX = r"(\d{1,9})(?:\.0+)?"
PLACE = f"{INDEX}{SEPARATOR}{INDEX}"
MARK = r"""([A-Za-z])["' ]*"""
BRACKETED = re.compile(rf"\( *{PLACE}{SEPARATOR}{MARK}\)", re.ASCII)  # (0,1,K)
POINTED = re.compile(rf"\( *{PLACE} *\) *(?:->|[:=]) *([A-Za-z])\b", re.ASCII)  # (0,1)->K
BARE = re.compile(rf"""(?m)^["' \[]*{PLACE}{SEPARATOR}{MARK}[\],;\t ]*$""", re.ASCII)  # 0,1,K on a line of its own

SEARCHED_LENGTH = 100_000  # from the start of a file, for its entries
PROSE_LENGTH = 20_000  # from each end, for its header and legend
FEWEST_LOOSE_ENTRIES = 4  # one or two that are pointed or bare may be chance
MOST_ENTRIES = 2 * MOST_SIDE**2 + 10_000  # room for a route and a header besides the largest map

END_MARKS = ("MY", "SF", "SG", "SE")  # the start's and the goal's, the likeliest first
UNLISTED = "\0"


@dataclass(frozen=True)
class CellList:
    text: str
    entry: re.Pattern[str]

    @cached_property
    def prose(self) -> str:
        """What is written before and after the entries."""
        both_ends = self.text[:PROSE_LENGTH] + "\n" + self.text[-PROSE_LENGTH:]
        return self.entry.sub("", both_ends)

    def entries(self) -> tuple[Array, Array, Array]:
        """The rows and columns as written, and the codes of the marks in upper case."""
        one_an_entry = "\n" if self.entry is BARE else "("
        if self.text.count(one_an_entry) > MOST_ENTRIES:
            raise InputError(f"The cell list is too long: maps go up to {MOST_SIDE}x{MOST_SIDE}.")
        # One flat list, of gap, row, column, mark, gap..., is much quicker than a tuple for each cell.
        parts = self.entry.split(self.text)
        rows = np.array(list(map(int, parts[1::4])))
        columns = np.array(list(map(int, parts[2::4])))
        marks = "".join(parts[3::4]).upper()
        return rows, columns, np.frombuffer(marks.encode(), np.uint8)

    def error(self, cell: Cell, counts_from: int, problem: str, *, fields: tuple[str, ...] = ()) -> InputError:
        """A complaint that points at the first entry for `cell`."""
        position = self._position(cell[0] + counts_from, cell[1] + counts_from)
        line_number = self.text.count("\n", 0, position) + 1
        line_start = self.text.rfind("\n", 0, position) + 1
        return Line(line_number, "").error(position - line_start, problem, fields=fields)

    def _position(self, row: int, column: int) -> int:
        for entry in self.entry.finditer(self.text):
            if int(entry[1]) == row and int(entry[2]) == column:
                return entry.start()
        return 0


@dataclass(frozen=True)
class MarkGrid:
    codes: Array  # of each cell's mark, by row and column
    counts_from: int  # the file's number for the first row: 0 or 1

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many cells have each mark."""
        by_code = np.bincount(self.codes.ravel()).tolist()
        return {chr(code): count for code, count in enumerate(by_code) if count}

    def has(self, mark: str) -> Array:
        return np.asarray(self.codes == ord(mark))

    def find(self, mark: str) -> Cell:
        cell = first_cell(self.has(mark))
        assert cell is not None
        return cell

    def drawn(self) -> str:
        return "\n".join(row.tobytes().decode() for row in self.codes)


def find_cell_list(text: str) -> CellList | None:
    head = text[:SEARCHED_LENGTH]
    if BRACKETED.search(head):
        return CellList(text, BRACKETED)
    for entry in (POINTED, BARE):
        if len(entry.findall(head)) >= FEWEST_LOOSE_ENTRIES:
            return CellList(text, entry)
    return None


def mark_grid(listing: CellList, wall_mark: str, size: Cell | None) -> MarkGrid:
    """Every cell must be listed, unless the list has only walls and ends, and the user gives the `size`."""
    rows, columns, codes = listing.entries()
    counts_from = _counts_from(rows, columns, size)
    rows -= counts_from
    columns -= counts_from
    if size is None:
        shape = (int(rows.max()) + 1, int(columns.max()) + 1)
        check_drawn_size(*shape)
    else:
        shape = size
        check_size(*shape)

    def refuse_any(is_wrong: Array, problem: str, fields: tuple[str, ...] = ()) -> None:
        if is_wrong.any():
            first = is_wrong.argmax()
            raise listing.error((rows[first], columns[first]), counts_from, problem, fields=fields)

    is_outside = (rows >= shape[0]) | (columns >= shape[1])
    refuse_any(is_outside, "this cell is outside the --size that was given.", fields=("size",))
    grid = MarkGrid(np.full(shape, ord(UNLISTED), np.uint8), counts_from)
    grid.codes[rows, columns] = codes
    refuse_any(grid.codes[rows, columns] != codes, "this cell is listed again with another mark.")

    if not _leaves_out_the_floor(grid, codes[codes != ord(wall_mark)]):
        _check_every_cell_is_listed(listing, grid)
    elif size is None:
        raise InputError(
            "The cell list has no floor, so the map's size is unclear. Give --size ROWSxCOLUMNS.", fields=("size",)
        )
    return grid


def _counts_from(rows: Array, columns: Array, size: Cell | None) -> int:
    lowest = min(rows.min(), columns.min())
    if size is None:
        return 1 if lowest == 1 else 0
    # A list of only walls may have none in its first row, so it takes an index too big for counting from 0.
    reaches_the_size = rows.max() == size[0] or columns.max() == size[1]
    return 1 if lowest > 0 and reaches_the_size else 0


def _leaves_out_the_floor(grid: MarkGrid, codes_but_walls: Array) -> bool:
    marks = codes_but_walls.tobytes().decode()
    if not marks:
        return True
    has_only_ends = marks in END_MARKS or marks[::-1] in END_MARKS
    return has_only_ends and UNLISTED in grid.counts


def _check_every_cell_is_listed(listing: CellList, grid: MarkGrid) -> None:
    missing = first_cell(grid.has(UNLISTED))
    if missing is None:
        return
    row, column = missing
    last_column = grid.codes.shape[1] - 1
    cell_before = (row, column - 1) if column > 0 else (max(0, row - 1), last_column)
    as_written = f"({row + grid.counts_from},{column + grid.counts_from})"
    problem = f"the cell {as_written} is missing or mistyped near here. List every cell."
    raise listing.error(cell_before, grid.counts_from, problem)
