"""The baseline rule for 2048: of the boards that its moves would leave, take the roomiest and smoothest."""

import math

from qarcade.games.game_2048.lines import EMPTY, SIDE, rank_at, slide
from qarcade.games.game_2048.rules import ACTIONS, World, is_legal, read_line
from qarcade.jit import jitable

ROOM = 24  # the worth of an empty cell, or of two neighbours that could merge


@jitable
def choose(world: World) -> int:
    best_action = 0
    best = -math.inf
    for action in range(len(ACTIONS)):
        worth = worth_after(world, action)
        if is_legal(world, action) and worth > best:
            best_action = action
            best = worth
    return best_action


@jitable
def worth_after(world: World, action: int) -> int:
    worth = 0
    previous_line = 0
    for index in range(SIDE):
        line, _ = slide(read_line(world.ranks, action, index))
        for place in range(SIDE):
            rank = rank_at(line, place)
            if rank == EMPTY:
                worth += ROOM
            if place > 0:
                worth += worth_as_neighbours(rank, rank_at(line, place - 1))
            if index > 0:
                worth += worth_as_neighbours(rank, rank_at(previous_line, place))
        previous_line = line
    return worth


@jitable
def worth_as_neighbours(rank: int, other: int) -> int:
    """A large tile beside a small one costs the most, so the large ones gather in a corner."""
    if rank == other != EMPTY:
        return ROOM
    return -abs(rank**2 - other**2)
