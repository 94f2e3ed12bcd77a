"""Blocks' view. A unit is a cell. The well is on the left, with room above it for a new piece."""

from collections import deque
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pygame

from qarcade.arrays import Array
from qarcade.games.blocks.pieces import ACTIONS, CELLS, LONGEST, NAMES, WIDTH, WIDTHS
from qarcade.games.blocks.rules import EMPTY, FALLING, NEXT, World, fill_cells, is_legal
from qarcade.games.blocks.well import HEIGHT, landing_row
from qarcade.lanes.shown_step import NO_ACTION, ShownStep
from qarcade.ui.drawing import assets
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, INK, MIST, NIGHT, PANEL, RED, SLATE, STEEL, WHITE
from qarcade.ui.views.base import View, lerp
from qarcade.ui.views.blocks_overlay import paint_key, paint_ratings, paint_skyline_and_holes
from qarcade.ui.views.blocks_steering import HARD_DROP, FallingPiece, first_column, gravity_after, stage_after
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.window.controls import UP, Pad
from qarcade.values.base import ILLEGAL

WALL = 0.4
WELL = Box(WALL, LONGEST, WIDTH, HEIGHT)
SIDE = Box(WELL.right + WALL, 0, 8.2, WELL.bottom + WALL)
NEXT_LABEL = Box(SIDE.x, 0.4, SIDE.w, 1.4)
NEXT_BOX = Box(SIDE.x + 1.1, 1.9, 6, 3.4)
COUNTER_BOX = Box(SIDE.x + 0.5, 6.1, SIDE.w - 1, 3)
LOWER_BOX = Box(SIDE.x + 0.5, 9.6, SIDE.w - 1, 14.4)  # a person's speed and keys, or a bot's ratings
KEYS_BOX = Box(SIDE.x + 0.5, 15, SIDE.w - 1, 8)
FOOT_BOX = Box(SIDE.x + 0.5, 21.3, SIDE.w - 1, 2.6)
LABEL_SIZE = 0.85
NARROWEST_LEGEND = 120  # in the window's units

# The shares of a bot's step by which its piece has been aimed, and has fallen. In the rest, full rows flash.
AIMED_AT = 0.35
LANDED_AT = 0.7
FLASH_SECONDS = 0.22  # of a person's full rows
LONGEST_TICK = 0.15  # seconds: after a longer wait for a person's move, play had been held up
THINKING_SECONDS = 4  # for which someone who has taken over from a bot keeps the controls without using them

KEYS = {"← →": "move", "↑ Z": "turn", "↓": "hurry", "Space": "drop"}
MAIN_KEYS = {"↑": "turn", "Space": "drop"}
SEEN = (
    "It sees the skyline (white), the holes (red) and a few more counts, as each drop would leave them, and never "
    "the next piece. Its best drops are listed with their values, and gold is the one it makes."
)


class Placed(NamedTuple):
    """A piece on its way."""

    piece: int
    turn: int
    left: float
    row: float


def _sprite(piece: int) -> str:
    return f"block-{NAMES[piece].lower()}"


def _lines(world: World) -> int:
    return int(world.state[0].lines)


def _landed_cells(step: ShownStep) -> Array:
    """The well once the step's piece has landed, before any row is cleared."""
    piece = int(step.before.pieces[FALLING])
    cells: Array = step.before.cells.copy()
    fill_cells(cells, piece, step.action, landing_row(step.before.columns, piece, step.action))
    return cells


def _full_rows(cells: Array) -> list[int]:
    return [int(row) for row in np.flatnonzero((cells != EMPTY).all(axis=1))]


def _on_its_way(step: ShownStep) -> Placed:
    """A bot's piece turns and slides above the well, and then falls."""
    piece = int(step.before.pieces[FALLING])
    turn, left = divmod(step.action, WIDTH)
    if step.blend < AIMED_AT:
        share = step.blend / AIMED_AT
        turn_so_far = int(share * (turn + 1))
        left_so_far = min(lerp(first_column(piece), left, share), WIDTH - int(WIDTHS[piece, turn_so_far]))
        return Placed(piece, turn_so_far, left_so_far, HEIGHT)
    share = (step.blend - AIMED_AT) / (LANDED_AT - AIMED_AT)
    return Placed(piece, turn, left, lerp(HEIGHT, landing_row(step.before.columns, piece, step.action), share**2))


class BlocksView(View):
    icon = "icon-blocks"
    hint = ("Arrows", "Steer")
    buttons: ClassVar = {pygame.K_SPACE: HARD_DROP, pygame.K_RETURN: HARD_DROP, pygame.K_x: UP}
    shows_steering = True
    legends: ClassVar = {
        "plain": f"{SEEN} It is paid for keeping the pile low and free of holes.",
        "line-paid": f"{SEEN} It is paid only for lines.",
    }

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = SIDE.right, SIDE.bottom
        self._falling: FallingPiece | None = None  # a person's
        self._steered_at = -np.inf
        self._in_the_air: ShownStep | None = None  # a bot's step, until its piece has been heard to land
        self._flash_ends = -np.inf
        self._ratings: deque[tuple[World, Array]] = deque(maxlen=2)

    # Steering

    def steer(self, pad: Pad, step: ShownStep) -> int | None:
        seconds = self.time - self._steered_at
        self._steered_at = self.time
        if seconds > LONGEST_TICK:
            seconds = 0.0
            # The key that started the game, or ended a pause, must not throw a piece away.
            while HARD_DROP in pad.taps:
                pad.taps.remove(HARD_DROP)
        falling = self._steered_piece(step)
        if falling is None:
            own_lines = _lines(step.world) if step.world.is_persons else 0  # a bot's lines speed nothing up
            gravity = gravity_after(own_lines, self.level.rules.gravity)
            falling = FallingPiece(step.world.columns, int(step.world.pieces[FALLING]), gravity)
            self._falling = falling
        if pad.since_tap < THINKING_SECONDS:
            pad.idle = 0.0
        self.sound = falling.play(pad, seconds) or self.sound
        return falling.action if falling.has_landed else None

    @property
    def _is_being_steered(self) -> bool:
        return self.time - self._steered_at < FLASH_SECONDS + LONGEST_TICK

    def _steered_piece(self, step: ShownStep) -> FallingPiece | None:
        if self._falling and self._falling.columns is step.world.columns:
            return self._falling
        return None

    # Sounds and sparks

    def react(self, step: ShownStep) -> str | None:
        was_steered = self._falling and self._falling.has_landed
        self._falling = None
        if not was_steered:
            self._in_the_air = step
            return None
        if step.gained("lines"):
            self.freeze = FLASH_SECONDS
            self._flash_ends = self.time + FLASH_SECONDS
        sound = self._land(step)
        speeds_up = step.world.is_persons and stage_after(_lines(step.world)) > stage_after(_lines(step.before))
        return "power" if speeds_up else sound

    def tick(self, seconds: float) -> None:
        super().tick(seconds)
        if self._in_the_air and self._in_the_air.blend >= LANDED_AT:
            self.sound = self._land(self._in_the_air)
            self._in_the_air = None

    def _land(self, step: ShownStep) -> str:
        if step.crashed:
            self.burst((WELL.centre[0], WELL.y), RED, shake=True)
            return "crash"
        rows = _full_rows(_landed_cells(step))
        for row in rows:
            for share in (0.2, 0.5, 0.8):
                self.burst((WELL.x + share * WIDTH, WELL.bottom - row - 0.5), GOLD, shake=len(rows) == LONGEST)
        if len(rows) == LONGEST:
            return "win"
        return "score" if rows else "thud"

    # Painting

    def _flash(self, step: ShownStep) -> float | None:
        """How far the step's full rows have got in vanishing; None if they are not on show."""
        if step.action == NO_ACTION or not step.gained("lines"):
            return None
        if LANDED_AT <= step.blend < 1:
            return (step.blend - LANDED_AT) / (1 - LANDED_AT)
        if self.time < self._flash_ends:
            return 1 - (self._flash_ends - self.time) / FLASH_SECONDS
        return None

    def _is_dropping(self, step: ShownStep) -> bool:
        """Whether a bot's step is still being shown, so that the next piece has yet to come on."""
        return step.action != NO_ACTION and step.blend < 1

    def paint(self, board: Canvas, step: ShownStep) -> None:
        self.backdrop.draw(board, self._paint_cabinet)
        is_in_the_air = self._is_dropping(step) and step.blend < LANDED_AT
        flash = self._flash(step)
        if is_in_the_air:
            self._paint_cells(board, step.before.cells)
            self._paint_piece(board, _on_its_way(step))
        elif flash is not None:
            self._paint_clearing(board, _landed_cells(step), flash)
        else:
            self._paint_cells(board, step.world.cells)
            if not (step.ended or self._is_dropping(step)):
                self._paint_new_piece(board, step)

        dealt = step.before if self._is_dropping(step) else step.world
        self._paint_next(board, int(dealt.pieces[NEXT]))
        lines = _lines(step.before if is_in_the_air else step.world)
        _paint_counter(board, COUNTER_BOX, "Lines", lines)
        if step.world.is_persons:
            _paint_counter(board, LOWER_BOX, "Speed", stage_after(lines) + 1)
        if step.world.is_persons or self._is_being_steered:
            _paint_keys(board, KEYS_BOX, KEYS)

    def _paint_cabinet(self, board: Canvas) -> None:
        board.fill(SIDE, PANEL)
        board.fill(Box(0, WELL.y, WELL.right + WALL, HEIGHT + WALL), SLATE)
        board.fill(WELL, INK)
        for x in range(0, WIDTH, 2):
            board.fill(Box(WELL.x + x, WELL.y, 1, HEIGHT), NIGHT)
        for x in range(WIDTH):
            board.fill(Box(WELL.x + x + 0.2, WELL.y - 0.05, 0.6, 0.1), RED)
        board.text("Next", NEXT_LABEL.centre, LABEL_SIZE, MIST, "center")
        board.fill(NEXT_BOX, INK, radius=0.3)

    def _paint_cells(self, board: Canvas, cells: Array) -> None:
        side = int(np.ceil(board.scale))
        sprites = [assets.sprite(_sprite(piece), (side, side)) for piece in range(len(NAMES))]
        rows, columns = np.nonzero(cells != EMPTY)
        corners = np.column_stack([WELL.x + columns, WELL.bottom - rows - 1]) * board.scale + board.origin
        pictures = [sprites[piece] for piece in cells[rows, columns].tolist()]
        board.surface.blits(list(zip(pictures, corners.round().tolist(), strict=True)), doreturn=False)

    def _paint_clearing(self, board: Canvas, cells: Array, share: float) -> None:
        rows = _full_rows(cells)
        cells[rows] = EMPTY
        self._paint_cells(board, cells)
        for row in rows:
            board.fill(Box.around((WELL.centre[0], WELL.bottom - row - 0.5), WIDTH * (1 - share**2), 1), WHITE)

    def _paint_new_piece(self, board: Canvas, step: ShownStep) -> None:
        piece = int(step.world.pieces[FALLING])
        falling = self._steered_piece(step)
        if falling is None:
            self._paint_piece(board, Placed(piece, 0, first_column(piece), HEIGHT))
            return
        for cell in _boxes(Placed(piece, falling.turn, falling.left, falling.landing_row)):
            board.fill(cell.inset(0.06), PANEL)
            board.frame(cell.inset(0.06), STEEL, 0.08)
        self._paint_piece(board, Placed(piece, falling.turn, falling.left, falling.row))

    def _paint_piece(self, board: Canvas, placed: Placed) -> None:
        for cell in _boxes(placed):
            board.tile(_sprite(placed.piece), cell)

    def _paint_next(self, board: Canvas, piece: int) -> None:
        width, height = np.max(CELLS[piece][0], axis=0) + 1
        x, y = NEXT_BOX.centre
        self._paint_piece(board, Placed(piece, 0, x - width / 2 - WELL.x, WELL.bottom - y - height / 2))

    # What a bot sees

    def paint_sight(self, board: Canvas, step: ShownStep, knowledge: BotKnowledge) -> None:
        is_dropping = self._is_dropping(step)
        is_in_the_air = is_dropping and step.blend < LANDED_AT
        if self._flash(step) is None and not step.ended:
            paint_skyline_and_holes(board, WELL, (step.before if is_in_the_air else step.world).columns)
        board.veil(NEXT_BOX, PANEL, 130)
        board.fill(NEXT_LABEL, PANEL)
        board.text("Next, unseen", NEXT_LABEL.centre, LABEL_SIZE, MIST, "center")

        falling = self._steered_piece(step)
        if is_dropping or step.ended:
            world, chosen = step.before, step.action
            values = self._rated(world, knowledge, step.came_from)
        else:
            world, chosen = step.world, falling.action if falling else NO_ACTION
            values = self._rated(world, knowledge, step.state)
        if not step.ended:
            self._rated(step.world, knowledge, step.state)
        piece = int(world.pieces[FALLING])
        board.fill(LOWER_BOX, PANEL)
        paint_ratings(board, LOWER_BOX, piece, values, chosen)
        if self._is_being_steered:
            _paint_keys(board, FOOT_BOX, MAIN_KEYS)
        else:
            paint_key(board, FOOT_BOX)
        if is_in_the_air:
            turn, left = divmod(chosen, WIDTH)
            for cell in _boxes(Placed(piece, turn, left, landing_row(world.columns, piece, chosen))):
                board.frame(cell.inset(0.06), GOLD, 0.1)

    def _rated(self, world: World, knowledge: BotKnowledge, state: int) -> Array:
        """The values of a world's drops when it first came on show. The bot chose by those, and has since learned."""
        for rated_world, values in self._ratings:
            if rated_world is world:
                return values
        # A bot that is training at speed may have moved on to another piece already.
        fits = [is_legal(world, action) for action in range(len(ACTIONS))]
        values = np.where(fits, knowledge.values_of(state), ILLEGAL)
        self._ratings.append((world, values))
        return values

    def board_beside_values(self, box: Box) -> Box:
        width, height = self.size
        return box.fit(width / height)

    def draw_values(self, canvas: Canvas, box: Box, step: ShownStep, knowledge: BotKnowledge) -> None:
        """They are on the board already, so only the legend is left, where there is room for it."""
        beside = Box(self.box.right + 10, self.box.y, box.right - self.box.right - 12, self.box.h)
        if beside.w >= NARROWEST_LEGEND:
            canvas.paragraph(self.legends.get(knowledge.sight, ""), beside, 13)


def _boxes(placed: Placed) -> list[Box]:
    cells = CELLS[placed.piece][placed.turn]
    return [Box(WELL.x + placed.left + x, WELL.bottom - placed.row - y - 1, 1, 1) for x, y in cells]


def _paint_counter(board: Canvas, box: Box, label: str, number: int) -> None:
    x = box.centre[0]
    board.text(label, (x, box.y + 0.5), LABEL_SIZE, MIST, "center")
    board.headline(f"{number:,}", (x, box.y + 2), 1.6, WHITE, "center", width=box.w)


def _paint_keys(board: Canvas, box: Box, keys: dict[str, str]) -> None:
    for index, (cap, does) in enumerate(keys.items()):
        y = box.y + (index + 0.5) * box.h / len(keys)
        board.text(cap, (box.x + box.w / 4, y), LABEL_SIZE, GOLD, "center", bold=True)
        board.text(does, (box.centre[0] + 0.3, y), LABEL_SIZE, MIST)


VIEW = BlocksView
