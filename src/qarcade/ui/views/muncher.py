"""Muncher's view. A unit is a cell, and one row under the maze holds the lives and the points."""

from typing import Any, ClassVar

import numpy as np

from qarcade.games.muncher import assisted_sight, plain_sight, rules
from qarcade.games.muncher.maze import NO_WAY, POWER, read_maze
from qarcade.games.muncher.maze import WAYS as STEPS
from qarcade.lanes.shown_step import ShownStep
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import CYAN, GOLD, INK, LIME, MIST, ORANGE, RED, WHITE, Colour
from qarcade.ui.views.base import View, lerp
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.window.controls import LEFT, WAYS, Pad

EATEN_AT = 0.6  # the share of a step after which a pellet is gone
GHOST_LOOKS = 3
LOST_LIFE_SECONDS = 1.0
SEEN_COLOURS = {
    assisted_sight.WALLED: INK,
    assisted_sight.DEADLY: RED,
    assisted_sight.SHALLOW: ORANGE,
    assisted_sight.MIDDLING: GOLD,
    assisted_sight.DEEP: CYAN,
}


def _moved(start: Point, offset: plain_sight.Offset, times: float = 1) -> Point:
    down, right = offset
    return start[0] + right * times, start[1] + down * times


def _paint_heading_box(board: Canvas, centre: Point, heading: int, colour: Colour) -> None:
    board.frame(Box.around(centre, 1, 1), colour, 0.1)
    _paint_arrowhead(board, centre, heading, colour)


def _paint_arrowhead(board: Canvas, centre: Point, way: int, colour: Colour) -> None:
    """On that side of the cell at `centre`."""
    base = _moved(centre, STEPS[way], 0.5)
    across = STEPS[(way + 1) % 4]
    board.polygon([_moved(base, across, -0.3), _moved(base, STEPS[way], 0.4), _moved(base, across, 0.3)], colour)


class MuncherView(View):
    icon = "muncher-1"
    legends: ClassVar = {
        "plain": (
            "White: itself. Green: pellets in view. Gold: nearest pellet. "
            "Red: 3 nearest ghosts, blue if scared. Far ones sit on the square."
        ),
        "assisted": (
            "An exit is red if deadly, orange or gold if short, blue if deep. The arrow leads to the nearest pellet."
        ),
    }

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.maze = read_maze(level.rules.map)
        rows, columns = self.maze.walls.shape
        self.size = columns, rows + 1

    def _centre(self, cell: int) -> Point:
        row, column = self.maze.places[cell].tolist()
        return column + 0.5, row + 0.5

    def _on_the_way(self, start: int, end: int, blend: float) -> Point:
        to_x, to_y = self._centre(end)
        if self.maze.distances[start, end] > 1:  # it was sent home
            return to_x, to_y
        x, y = self._centre(start)
        return lerp(x, to_x, blend), lerp(y, to_y, blend)

    def paint(self, board: Canvas, step: ShownStep) -> None:
        now = step.world.state[0]
        self.backdrop.draw(board, self._paint_maze)
        self._paint_pellets(board, step.before if step.blend < EATEN_AT else step.world)
        player = self._on_the_way(step.before.state[0].cell, now.cell, step.blend)
        board.sprite(f"muncher-{self.beat(8)}", player, 1, mirrored=WAYS[now.heading] == LEFT)
        for index, (before, ghost) in enumerate(zip(step.before.ghosts, step.world.ghosts, strict=True)):
            name = f"ghost-{self._ghost_look(ghost, index)}-{self.beat(5)}"
            board.sprite(name, self._on_the_way(before.cell, ghost.cell, step.blend), 1)

        width, height = self.size
        for life in range(now.lives):
            board.sprite("heart", (0.6 + life * 0.8, height - 0.5), 0.7)
        board.headline(str(now.points), (width - 0.3, height - 0.45), 0.65, WHITE, "midright")

    def _paint_maze(self, board: Canvas) -> None:
        for row, column in np.argwhere(self.maze.walls):
            board.tile("block", Box(column, row, 1, 1))

    def _paint_pellets(self, board: Canvas, world: Any) -> None:
        for cell in np.flatnonzero(world.pellets).tolist():
            if world.pellets[cell] == POWER:
                board.sprite("power", self._centre(cell), 0.6 + 0.15 * self.beat(4))
            else:
                board.sprite("pellet", self._centre(cell), 0.3)

    def _ghost_look(self, ghost: Any, index: int) -> str:
        scare_is_ending = 0 < ghost.scared <= rules.SCARE_WARNING
        if ghost.resting or (scare_is_ending and self.beat(6) == 1):
            return "fading"
        if ghost.scared:
            return "scared"
        return str(index % GHOST_LOOKS)

    def paint_sight(self, board: Canvas, step: ShownStep, knowledge: BotKnowledge) -> None:
        if knowledge.sight == assisted_sight.SIGHT.name:
            self._paint_assisted_sight(board, step)
        else:
            self._paint_plain_sight(board, plain_sight.seen_in(step.last_observed))

    def _paint_plain_sight(self, board: Canvas, seen: plain_sight.Seen) -> None:
        here = self._centre(seen.cell)
        window = Box.around(here, plain_sight.SIDE, plain_sight.SIDE)
        maze_bottom = len(self.maze.walls)
        board.frame(window._replace(h=min(window.bottom, maze_bottom) - window.y), MIST, 0.05)
        for way in seen.corridors:
            board.lines([_moved(here, STEPS[way], 0.5), _moved(here, STEPS[way], 1.5)], LIME, 0.2)
        _paint_heading_box(board, here, seen.heading, WHITE)
        for ghost in seen.ghosts:
            _paint_heading_box(board, _moved(here, ghost.offset), ghost.heading, CYAN if ghost.scared else RED)
        board.frame(Box.around(_moved(here, seen.pellet), 0.7, 0.7), GOLD, 0.1, radius=0.35)

    def _paint_assisted_sight(self, board: Canvas, step: ShownStep) -> None:
        here = step.last_observed.state[0].cell
        *exits_seen, way_to_pellet = np.unravel_index(step.state, assisted_sight.OBSERVATION_SHAPE)
        for cell, seen in zip(self.maze.exits[here], exits_seen, strict=True):
            if cell != NO_WAY:
                board.frame(Box.around(self._centre(cell), 1, 1), SEEN_COLOURS[int(seen)], 0.1)
        _paint_arrowhead(board, self._centre(here), int(way_to_pellet), WHITE)

    def steer(self, pad: Pad, step: ShownStep) -> int:
        """A turn asked for early is kept until there is an opening for it."""
        now = step.world.state[0]
        way = pad.take()
        if way in WAYS:
            pad.wish = WAYS.index(way)
        if pad.wish is None or self.maze.exits[now.cell, pad.wish] == NO_WAY:
            return int(now.heading)
        turn = int(pad.wish)
        pad.wish = None
        return turn

    def react(self, step: ShownStep) -> str | None:
        at = self._centre(step.before.state[0].cell)
        if step.gained("lives") < 0:
            self.burst(at, LIME, shake=True)
            self.freeze = LOST_LIFE_SECONDS
            return "crash"
        points = step.gained("points")
        ate_more_than_a_pellet = points > rules.PELLET_POINTS
        if ate_more_than_a_pellet:
            self.burst(at, CYAN)
        if step.succeeded:
            return "win"
        if ate_more_than_a_pellet:
            return "power"
        if points:
            return "nibble"
        return None


VIEW = MuncherView
