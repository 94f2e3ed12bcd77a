"""What a move does to each tile, so that it can be seen to slide and merge."""

from typing import NamedTuple

from qarcade.arrays import Array
from qarcade.games.game_2048 import rules
from qarcade.games.game_2048.lines import EMPTY
from qarcade.lanes.shown_step import ShownStep


class Journey(NamedTuple):
    rank: int
    start: int  # a cell
    end: int


def afterstate(ranks: Array, action: int) -> Array:
    slid = ranks.copy()
    rules.slide_board(slid, action)
    return slid


def journeys(ranks: Array, action: int) -> list[Journey]:
    """Where each tile goes. Tiles keep their order, and a cell whose rank is not its first tile's takes two."""
    slid = afterstate(ranks, action)
    found = []
    for line in rules.LINES[action].tolist():
        starts = [cell for cell in line if ranks[cell] != EMPTY]
        for end in line:
            if not starts:
                break
            rank = int(ranks[starts[0]])
            arrivals = 1 if slid[end] == rank else 2
            found += [Journey(rank, start, end) for start in starts[:arrivals]]
            starts = starts[arrivals:]
    return found


class Move(NamedTuple):
    """What became of the tiles in one step."""

    journeys: list[Journey]
    merged: set[int]  # cells
    slid: Array  # the ranks, before any new tile

    @classmethod
    def of(cls, step: ShownStep) -> "Move":
        before = step.before.ranks
        travelled = journeys(before, step.action)
        slid = afterstate(before, step.action)
        merged = {journey.end for journey in travelled if slid[journey.end] != journey.rank}
        return cls(travelled, merged, slid)
