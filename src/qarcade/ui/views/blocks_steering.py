"""The piece that a person is steering in Blocks. The game hears of it only when it lands, as a bot's action."""

import math

from qarcade.arrays import Array
from qarcade.games.blocks.pieces import CELLS, WIDTH, WIDTHS
from qarcade.games.blocks.well import HEIGHT, landing_row
from qarcade.ui.window.controls import DOWN, LEFT, RIGHT, UP, Pad, Way

HARD_DROP = (HEIGHT, 0)
TURN_BACK = (1, -1)  # the Z key
NUDGES = (0, -1, 1, -2, 2, -3, 3)  # sideways, to find room for a piece that is turned against something

SPEEDING_UP = 1.15  # of gravity, with each stage
LINES_A_STAGE = 5
STRONGEST_GRAVITY = 30.0  # rows a second
SOFT_DROP_GRAVITY = 22.0

# In seconds.
REPEAT_DELAY = 0.17
REPEAT_INTERVAL = 0.045
LOCK_DELAY = 0.45  # for which a piece that has touched down can still be moved
SOFT_DROP_LOCK_DELAY = 0.15


def stage_after(lines: int) -> int:
    return lines // LINES_A_STAGE


def gravity_after(lines: int, first_gravity: float) -> float:
    most_stages = 100  # far past the strongest, and short of an overflow
    return min(STRONGEST_GRAVITY, first_gravity * SPEEDING_UP ** min(most_stages, stage_after(lines)))


def first_column(piece: int) -> int:
    return int(WIDTH - WIDTHS[piece, 0]) // 2


class FallingPiece:
    """It can only be where it could have dropped straight down to, so a person has just the moves that a bot has."""

    def __init__(self, columns: Array, piece: int, gravity: float) -> None:
        self.columns = columns
        self.piece = piece
        self.gravity = gravity
        self.turn = 0
        self.left = first_column(piece)
        self.row = HEIGHT  # of its bottom
        self.has_landed = False
        self._middle = self.left + self._width(0) / 2  # which it turns about, so that four turns leave it in place
        self._rows_due = 0.0
        self._seconds_resting = 0.0
        self._seconds_held = 0.0

    @property
    def action(self) -> int:
        return self.turn * WIDTH + self.left

    @property
    def landing_row(self) -> int:
        return landing_row(self.columns, self.piece, self.action)

    def play(self, pad: Pad, seconds: float) -> str | None:
        """Follow the keys for that long. Gives the sound of what they did."""
        sound = self._repeat(pad, seconds)
        while pad.taps and not self.has_landed:
            sound = self._tap(pad.taps.popleft()) or sound
        if not self.has_landed:
            self._fall(seconds, is_pushed=DOWN in pad.held)
        return sound

    def _tap(self, way: Way) -> str | None:
        if way in (LEFT, RIGHT):
            self._seconds_held = 0.0
            return self._shift(way)
        if way == UP:
            return self._rotate(1)
        if way == TURN_BACK:
            return self._rotate(-1)
        if way == DOWN:
            self.row = max(self.landing_row, self.row - 1)
        elif way == HARD_DROP:
            self.row = self.landing_row
            self.has_landed = True
        return None

    def _repeat(self, pad: Pad, seconds: float) -> str | None:
        held = [way for way in pad.held if way in (LEFT, RIGHT)]
        if not held or held[-1] in pad.taps:
            return None
        self._seconds_held += seconds
        sound = None
        while self._seconds_held >= REPEAT_DELAY:
            self._seconds_held -= REPEAT_INTERVAL
            sound = self._shift(held[-1]) or sound
        return sound

    def _shift(self, way: Way) -> str | None:
        _, right = way
        if not self._fits(self.turn, self.left + right):
            return None
        self.left += right
        self._middle += right
        return "step"

    def _rotate(self, quarters: int) -> str | None:
        turn = (self.turn + quarters) % len(CELLS[self.piece])
        in_place = math.ceil(self._middle - self._width(turn) / 2)
        for nudge in NUDGES:
            left = in_place + nudge
            overlaps = left < self.left + self._width(self.turn) and self.left < left + self._width(turn)
            if overlaps and self._fits(turn, left):
                self.turn = turn
                self.left = left
                self._middle += nudge
                return "hop"
        return None

    def _fall(self, seconds: float, is_pushed: bool) -> None:
        gravity = max(self.gravity, SOFT_DROP_GRAVITY) if is_pushed else self.gravity
        floor = self.landing_row
        if self.row == floor:
            self._rows_due = 0.0
            self._seconds_resting += seconds
            self.has_landed = self._seconds_resting >= (SOFT_DROP_LOCK_DELAY if is_pushed else LOCK_DELAY)
            return
        self._seconds_resting = 0.0
        rows, self._rows_due = divmod(self._rows_due + gravity * seconds, 1)
        self.row = max(floor, self.row - int(rows))

    def _width(self, turn: int) -> int:
        return int(WIDTHS[self.piece, turn])

    def _fits(self, turn: int, left: int) -> bool:
        is_inside = 0 <= left <= WIDTH - self._width(turn)
        return is_inside and landing_row(self.columns, self.piece, turn * WIDTH + left) <= self.row
