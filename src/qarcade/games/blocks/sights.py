"""What a bot sees of Blocks: the well as each drop would leave it, before the next piece is known.

There are too many wells for one table, so the value of a well is a sum. Seven tables each see the skyline over four
neighbouring columns, and each of the others sees one count.
"""

from typing import NamedTuple

from qarcade.arrays import Array
from qarcade.games.blocks.pieces import WIDTH
from qarcade.games.blocks.rules import FALLING, Rules, World, step
from qarcade.games.blocks.well import HEIGHT, TOPPED_OUT, WALL, drop, holes_in
from qarcade.games.game import Outcome
from qarcade.games.sights import AfterstateSight
from qarcade.jit import bit_count, bit_length, jitable

STEEPEST = 3  # a greater step between two columns looks the same as this
SLOPES = 2 * STEEPEST + 1
SKYLINES = SLOPES**3  # of four columns
SKYLINE_TABLES = WIDTH - 3
LARGEST_COUNT = 60  # a greater one looks the same as this
DEEP = 3  # a pit from which only the long piece can clear every line

HEIGHT_COST = 0.3  # of a row, in holes
TOP_OUT_REWARD = -30.0


class Counts(NamedTuple):
    holes: int  # empty cells that are covered
    height: int  # of the tallest column
    bumpiness: int  # the steps between neighbouring columns, added up
    rows_with_holes: int
    roofs: int  # filled cells that lie right on top of a hole
    row_gaps: int  # runs of empty cells, along the rows
    pit_depths: int  # of the columns that are lower than both neighbours: 1 + 2 + ... + depth for each
    deep_pits: int  # the cells in pits that are DEEP


# The last row of each table stands for a game that is over. Nothing follows that, so those rows stay at 0.
TABLE_SIZES = [SKYLINES + 1] * SKYLINE_TABLES + [LARGEST_COUNT + 2] * len(Counts._fields)


def tables(rules: Rules) -> list[int]:
    return TABLE_SIZES


@jitable
def count(columns: Array) -> Counts:
    holes = tallest = bumpiness = rows_with_holes = roofs = edges = pit_depths = deep_pits = 0
    left = WALL
    left_height = HEIGHT
    column = int(columns[0])
    height = bit_length(column)
    for x in range(WIDTH):
        right = int(columns[x + 1]) if x + 1 < WIDTH else WALL
        right_height = bit_length(right)

        covered = holes_in(column)
        holes += bit_count(covered)
        rows_with_holes |= covered
        roofs += bit_count(covered & (column >> 1))
        edges += bit_count(column ^ left)
        tallest = max(tallest, height)
        if x > 0:
            bumpiness += abs(height - left_height)
        depth = max(0, min(left_height, right_height) - height)
        pit_depths += depth * (depth + 1) // 2
        if depth >= DEEP:
            deep_pits += depth

        left, left_height = column, height
        column, height = right, right_height
    edges += bit_count(left ^ WALL)
    # A run of empty cells has two edges. Every row has at least one run, so only the others are counted.
    row_gaps = edges // 2 - HEIGHT
    return Counts(holes, tallest, bumpiness, bit_count(rows_with_holes), roofs, row_gaps, pit_depths, deep_pits)


@jitable
def describe(columns: Array, rows: Array) -> Counts:
    """Fill in the row of each table."""
    skyline = 0
    left_height = bit_length(int(columns[0]))
    for x in range(1, WIDTH):
        height = bit_length(int(columns[x]))
        slope = max(-STEEPEST, min(height - left_height, STEEPEST)) + STEEPEST
        skyline = skyline % SLOPES**2 * SLOPES + slope  # the last three slopes, as digits
        if x >= WIDTH - SKYLINE_TABLES:
            rows[x - (WIDTH - SKYLINE_TABLES)] = skyline
        left_height = height
    counts = count(columns)
    for index in range(len(counts)):
        rows[SKYLINE_TABLES + index] = min(counts[index], LARGEST_COUNT)
    return counts


@jitable
def describe_game_over(rows: Array) -> None:
    rows[:SKYLINE_TABLES] = SKYLINES
    rows[SKYLINE_TABLES:] = LARGEST_COUNT + 1


@jitable
def mess(columns: Array) -> float:
    """Plain sight is paid for making this smaller."""
    holes = 0
    filled_rows = 0
    for x in range(WIDTH):
        column = int(columns[x])
        holes += bit_length(column) - bit_count(column)
        filled_rows |= column
    return holes + HEIGHT_COST * bit_length(filled_rows)


@jitable
def observe_paid_for_tidiness(world: World, action: int, rows: Array) -> float:
    if drop(world.columns, world.pieces[FALLING], action, world.after) == TOPPED_OUT:
        describe_game_over(rows)
        return TOP_OUT_REWARD
    counts = describe(world.after, rows)
    return mess(world.columns) - (counts.holes + HEIGHT_COST * counts.height)


@jitable
def step_paid_for_tidiness(world: World, action: int, key: int) -> Outcome:
    mess_before = mess(world.columns)
    _, terminated, truncated = step(world, action, key)
    reward = TOP_OUT_REWARD if terminated else mess_before - mess(world.columns)
    return reward, terminated, truncated


@jitable
def observe_paid_for_lines(world: World, action: int, rows: Array) -> float:
    lines = drop(world.columns, world.pieces[FALLING], action, world.after)
    if lines == TOPPED_OUT:
        describe_game_over(rows)
        return 0.0
    describe(world.after, rows)
    return float(lines)


PLAIN_SIGHT = AfterstateSight(observe=observe_paid_for_tidiness, step=step_paid_for_tidiness, tables=tables)
LINE_PAID_SIGHT = AfterstateSight(
    name="line-paid",
    about="it sees what plain sight sees, but is paid for lines rather than for avoiding holes",
    observe=observe_paid_for_lines,
    tables=tables,
)
