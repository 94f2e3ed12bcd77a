"""Snake's view. A unit is a cell, and a wall one cell thick lies around the garden."""

from typing import Any, ClassVar

import numpy as np

from qarcade.arrays import Array
from qarcade.games.sights import PLAIN
from qarcade.games.snake import assisted_sight, plain_sight
from qarcade.games.snake.rules import BODY, EMPTY, STRAIGHT, TURN_LEFT, TURN_RIGHT, WALL, World, turned
from qarcade.lanes.shown_step import ShownStep
from qarcade.ui.drawing import assets
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import CYAN, GOLD, INK, LIME, ORANGE, RED, WHITE, Colour
from qarcade.ui.views.base import View, lerp
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.window.controls import WAYS, Pad, Way

QUEUED_TURNS = 2
EATEN_AT = 0.7  # the share of a step after which the apple is gone
SEEN_COLOURS = {assisted_sight.BLOCKED: RED, assisted_sight.CUT_OFF: ORANGE, assisted_sight.FREE: CYAN}
MARK_COLOURS = {EMPTY: CYAN, WALL: RED}
BEARING_REACH = 1.1  # cells from the head, so that it stays on the board


def body(world: World) -> Array:
    """The centres of its cells as (x, y), from tail to head."""
    now = world.state[0]
    places_in_ring = (now.tail + np.arange(now.length)) % world.cells
    return world.body[places_in_ring, ::-1] + 0.5


def _apple(world: World) -> Point:
    now = world.state[0]
    return now.food_column + 0.5, now.food_row + 0.5


def _way_after(heading: int, action: int) -> Way:
    return WAYS[turned(heading, action)]


def _is_quarter_turn(way: Way, last: Way) -> bool:
    return way in WAYS and np.dot(way, last) == 0


def _paint_arrowhead(board: Canvas, centre: Point, down: float, right: float, colour: Colour) -> None:
    along = np.array([right, down]) / np.hypot(right, down)
    across = np.array([-along[1], along[0]])
    corners = np.array([along, across - along, -across - along])
    board.polygon(centre + 0.36 * corners, INK)
    board.polygon(centre + 0.26 * corners - 0.02 * along, colour)


def _paint_plain_sight(board: Canvas, world: World) -> None:
    for (row, column), mark in plain_sight.seen_cells(world).items():
        centre = column + 0.5, row + 0.5
        board.frame(Box.around(centre, 1, 1), MARK_COLOURS.get(mark, WHITE), 0.09)
        if mark >= BODY:
            _paint_arrowhead(board, centre, *WAYS[mark - BODY], WHITE)
    if plain_sight.feels_hunger(world):
        board.frame(Box.around(tuple(body(world)[-1]), 1.2, 1.2), ORANGE, 0.14, radius=0.6)


def _paint_assisted_sight(board: Canvas, step: ShownStep) -> None:
    x, y = body(step.world)[-1]
    seen = np.unravel_index(step.state, assisted_sight.OBSERVATION_SHAPE)
    for action in (TURN_LEFT, STRAIGHT, TURN_RIGHT):
        down, right = _way_after(step.world.state[0].heading, action)
        board.frame(Box.around((x + right, y + down), 1, 1), SEEN_COLOURS[int(seen[action])], 0.14)


def _paint_bearing(board: Canvas, world: World) -> None:
    """It knows in which of eight directions the apple lies, and not how far."""
    head = body(world)[-1]
    right, down = np.sign(_apple(world) - head)
    if not (right or down):
        return
    tip = head + BEARING_REACH * np.array([right, down]) / np.hypot(right, down)
    board.lines([head, tip], GOLD, 0.08)
    _paint_arrowhead(board, tip, down, right, GOLD)


class SnakeView(View):
    icon = "snake-head-1"
    hint = ("Arrows", "Turn")
    legends: ClassVar = {
        PLAIN: "Blue is free, red is wall, and white is the way its body runs. "
        "Gold is the apple's bearing. Among rocks, orange is hunger.",
        "assisted": "Assisted by a search: red is blocked, orange is cut off from its tail, and blue is free. "
        "Gold is the apple's bearing.",
    }

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        side = level.rules.size + 2
        self.size = side, side

    def paint(self, board: Canvas, step: ShownStep) -> None:
        self.backdrop.draw(board, self._paint_garden)
        apple = _apple(step.before if step.blend < EATEN_AT else step.world)
        board.sprite("apple", apple, 1.1 + 0.12 * self.beat(3))

        # Only the head and the tail slide; the cells between them stay filled.
        cells = body(step.world)
        cells_before = body(step.before)
        tail = lerp(cells_before[0], cells[0], step.blend)
        head = lerp(cells_before[-1], cells[-1], step.blend)
        self._paint_body(board, np.vstack([tail, cells[:-1], head]))

        tongue_is_out = self.beat(6, frames=8) == 0 or step.crashed
        name = "snake-head-1" if tongue_is_out else "snake-head-0"
        board.sprite(name, tuple(head), 1.3, angle=90 * step.world.state[0].heading)

    def _paint_garden(self, board: Canvas) -> None:
        size = self.level.rules.size
        for row, column in np.ndindex(size + 2, size + 2):
            inside = 0 < row <= size and 0 < column <= size
            board.tile(f"lawn-{(row + column) % 2}" if inside else "bricks", Box(column, row, 1, 1))
        for row, column in self.level.rules.rocks:
            board.tile("rock", Box(column + 1, row + 1, 1, 1))

    def _paint_body(self, board: Canvas, line: Array) -> None:
        """A plain bead between each two points of the line, and a spotted one on each. A long snake has hundreds."""
        side = board.length(0.95)
        between = (line[1:] + line[:-1]) / 2
        for name, centres in (("snake-body-0", between), ("snake-body-1", line[:-1])):
            bead = assets.sprite(name, (side, side))
            corners = centres * board.scale + board.origin - side / 2
            board.surface.blits([(bead, corner) for corner in corners.round().tolist()], doreturn=False)

    def paint_sight(self, board: Canvas, step: ShownStep, knowledge: BotKnowledge) -> None:
        if knowledge.sight == PLAIN:
            _paint_plain_sight(board, step.world)
        else:
            _paint_assisted_sight(board, step)
        _paint_bearing(board, step.world)

    def steer(self, pad: Pad, step: ShownStep) -> int:
        """Take the first turn that was tapped, and leave the next for the step after. Other taps are dropped."""
        heading = step.world.state[0].heading
        last = WAYS[heading]
        turns: list[Way] = []
        for way in pad.taps:
            if len(turns) < QUEUED_TURNS and _is_quarter_turn(way, last):
                turns.append(way)
                last = way
        pad.taps.clear()
        pad.taps.extend(turns[1:])
        if not turns:
            return STRAIGHT
        return TURN_LEFT if turns[0] == _way_after(heading, TURN_LEFT) else TURN_RIGHT

    def react(self, step: ShownStep) -> str | None:
        head = tuple(body(step.world)[-1])
        if step.crashed:
            self.burst(head, LIME, shake=True)
            return "crash"
        if step.gained("length"):
            self.burst(head, RED)
            return "score"
        return None


VIEW = SnakeView
