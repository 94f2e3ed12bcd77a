"""The rules of Blocks. A step is one piece, dropped straight down."""

from typing import Annotated, NamedTuple

import msgspec
import numpy as np

from qarcade.arrays import Array, constant, record
from qarcade.games.blocks.pieces import COLUMNS, LONGEST, NAMES, WIDTH, WIDTHS
from qarcade.games.blocks.well import HEIGHT, TOPPED_OUT, WALL, drop, landing_row
from qarcade.games.game import Outcome
from qarcade.jit import jitable
from qarcade.randomness import randint

LAST_LINE = 1_000_000
PIECES_A_SECOND = 2  # of a bot; a person takes as long as gravity allows
FALLING, NEXT = range(2)  # the places in `World.pieces`
EMPTY = -1  # in `World.cells`


class Rules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    # Each letter is as likely, so a piece that is named twice comes twice as often.
    pieces: Annotated[str, msgspec.Meta(pattern=rf"^[{NAMES}]+\Z", max_length=100)] = NAMES
    gravity: Annotated[float, msgspec.Meta(ge=0.1, le=30)] = 2.0  # rows a second, for a person's first lines


class World(NamedTuple):
    state: Array
    pieces: Array
    columns: Array  # see `well`
    after: Array  # room in which to work out what a drop would leave
    cells: Array  # for drawing, by row from the floor and by column: the piece that each cell came from
    supply: Array  # the pieces that can come
    is_persons: bool  # it changes no rule


def new_world(rules: Rules, human: bool) -> World:
    return World(
        state=record(course=int, dropped=int, lines=int),
        pieces=np.zeros(2, np.int64),
        columns=np.zeros(WIDTH, np.int64),
        after=np.zeros(WIDTH, np.int64),
        cells=np.full((HEIGHT + LONGEST, WIDTH), EMPTY, np.int8),
        supply=constant(np.array([NAMES.index(name) for name in rules.pieces])),
        is_persons=human,
    )


def pace(rules: Rules, human: bool) -> float:
    return PIECES_A_SECOND


@jitable
def reset(world: World, key: int) -> None:
    now = world.state[0]
    now.course = key
    now.dropped = 0
    now.lines = 0
    world.columns[:] = 0
    world.cells[:] = EMPTY
    deal(world)


@jitable
def deal(world: World) -> None:
    now = world.state[0]
    for place in (FALLING, NEXT):
        world.pieces[place] = world.supply[randint(now.course, now.dropped + place, len(world.supply))]


@jitable
def is_legal(world: World, action: int) -> bool:
    turn, left = divmod(action, WIDTH)
    return 0 < int(WIDTHS[world.pieces[FALLING], turn]) <= WIDTH - left


@jitable
def step(world: World, action: int, key: int) -> Outcome:
    now = world.state[0]
    piece = int(world.pieces[FALLING])
    # Land.
    fill_cells(world.cells, piece, action, landing_row(world.columns, piece, action))
    lines = drop(world.columns, piece, action, world.after)
    if lines == TOPPED_OUT:
        return 0.0, True, False
    for x in range(WIDTH):
        world.columns[x] = world.after[x]
    # Score.
    if lines:
        remove_full_rows(world.cells)
        now.lines += lines
    # Bring on the next piece.
    now.dropped += 1
    deal(world)
    return float(lines), False, succeeded(world)


@jitable
def fill_cells(cells: Array, piece: int, action: int, row: int) -> None:
    turn, left = divmod(action, WIDTH)
    for x in range(WIDTHS[piece, turn]):
        for y in range(LONGEST):
            if COLUMNS[piece, turn, x] >> y & 1:
                cells[row + y, left + x] = piece


@jitable
def remove_full_rows(cells: Array) -> None:
    kept = 0
    for row in range(len(cells)):
        is_full = True
        for x in range(WIDTH):
            is_full &= cells[row, x] != EMPTY
            cells[kept, x] = cells[row, x]
        if not is_full:
            kept += 1


@jitable
def score(world: World, episode_return: float) -> float:
    return float(world.state[0].lines)


@jitable
def succeeded(world: World) -> bool:
    return world.state[0].lines >= LAST_LINE


def is_valid(world: World) -> bool:
    has_real_pieces = np.isin(world.pieces, world.supply).all() and np.isin(world.cells, [EMPTY, *world.supply]).all()
    fits_the_well = ((world.columns >= 0) & (world.columns <= WALL)).all()
    return bool(has_real_pieces and fits_the_well)
