"""The view of every map."""

import math

import numpy as np

from qarcade.games.grid import DIRECTIONS, FLOOR, GOAL, ICE
from qarcade.games.table_levels import GridLevel
from qarcade.lanes.shown_step import NO_ACTION, ShownStep
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, LANES, RED, SLATE, WHITE
from qarcade.ui.views.base import View, lerp
from qarcade.ui.views.camera import Camera
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.views.map_overlay import MapOverlay, cell_centre
from qarcade.ui.views.overlays import MISTAKES, NOTHING, POLICY, VALUES, VALUES_AND_POLICY, VISITS
from qarcade.ui.views.tiles import MOST_MARKS, gusts, paint_map
from qarcade.ui.views.tooltip import draw_tooltip
from qarcade.ui.window.controls import Pad

WAYS = list(DIRECTIONS.values())  # by action
STRAIGHT_MOVES = 4
DIAGONALS = WAYS[STRAIGHT_MOVES:]
CHORD_SECONDS = 0.06  # within which two arrows make one diagonal
REPEAT_SECONDS = 0.28  # after which a held arrow moves again
SPRITE_SIDE = 0.9  # of a cell
FALL_REACH = 0.9
BUMP_REACH = 0.25


class GridView(View):
    overlays = (VALUES_AND_POLICY, VALUES, POLICY, VISITS, MISTAKES, NOTHING)

    def __init__(self, level: GridLevel, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        rows, columns = level.map.cells.shape
        self.size = columns, rows
        self.camera = Camera(rows, columns)
        self.follows = False  # the camera keeps the player in view
        self._overlay = MapOverlay(self.camera, LANES[colour])
        self._goals_in_view: list[list[int]] = []

    @property
    def has_diagonals(self) -> bool:
        return bool(self.level.map.rules.moves > STRAIGHT_MOVES)

    def draw(self, canvas: Canvas, box: Box, step: ShownStep | None, knowledge: BotKnowledge | None = None) -> None:
        if step and self.follows:
            self.camera.keep_in_view(*self._player_at(step))
        board = self.camera.look(canvas, box)
        self.box = self.camera.box
        self.backdrop.draw(board, self._paint_still, self.level)
        if knowledge:
            self._overlay.paint(board, self.level, knowledge)
        self._paint_wind(board)
        self._paint_goals(board)
        if step:
            self._paint_player(board, step)
        self.sparks.paint(board, self.time, unit=self.camera.large_enough(0.6))
        canvas.frame(self.box.inset(-2), SLATE)

    def draw_tooltip(self, canvas: Canvas, knowledge: BotKnowledge) -> None:
        cell = self.camera.cell_at(knowledge.pointer)
        if cell and self.level.map.cells[cell] in (FLOOR, ICE):
            row, column = cell
            draw_tooltip(canvas, knowledge, self.level.map.state(cell), f"Cell {row},{column}", self.level.game.actions)

    def paint_route(self, board: Canvas, route: list[int]) -> None:
        self._overlay.paint_route(board, route)

    def _paint_still(self, board: Canvas) -> None:
        paint_map(board, self.level, self.camera.visible)
        # The goals in view change only when the backdrop does, and a large map is slow to search.
        goals = np.argwhere(self.level.map.cells[self.camera.visible] == GOAL)[:MOST_MARKS]
        self._goals_in_view = (goals + self.camera.first_cell).tolist()

    def _paint_wind(self, board: Canvas) -> None:
        wind = self.level.map.wind
        if wind is None or wind[self.camera.visible].size > MOST_MARKS:
            return
        for row, column in np.argwhere(wind[self.camera.visible]) + self.camera.first_cell:
            count = gusts(wind[row, column])
            for gust in range(count):
                rise = (self.time * count / 2 + column * 0.37 + gust / count) % 1
                board.sprite("wind", (column + 0.2 + 0.6 * (gust % 2), row + 1 - rise), 0.55)

    def _paint_goals(self, board: Canvas) -> None:
        name = "ball-red" if self.level.map.theme == "balls" else f"flag-{self.beat(4)}"
        for row, column in self._goals_in_view:
            board.sprite(name, (column + 0.5, row + 0.5), self.camera.large_enough(SPRITE_SIDE))

    def _paint_player(self, board: Canvas, step: ShownStep) -> None:
        name = "ball-blue" if self.level.map.theme == "balls" else self.robot_sprite(step)
        side = self.camera.large_enough(SPRITE_SIDE)
        if self._is_mishap(step):
            # It sinks, in few enough sizes that each is scaled only once.
            side *= 1 - 0.6 * round(step.blend**3, 1)
        board.sprite(name, self._player_at(step), side)

    def _is_mishap(self, step: ShownStep) -> bool:
        """A crash, or a fall that leads back to the start."""
        level = self.level
        if step.action == NO_ACTION:
            return False
        if step.crashed:
            return True
        paid_for_a_crash = step.reward == level.map.crash_reward and step.reward != level.map.rewards.step
        return bool(paid_for_a_crash and step.state == level.map.state(level.map.start))

    def _player_at(self, step: ShownStep) -> Point:
        x, y = cell_centre(self.level, step.came_from)
        to_x, to_y = cell_centre(self.level, step.state)
        mishap = self._is_mishap(step)
        sent_back = mishap and not step.ended
        blocked = step.action != NO_ACTION and step.state == step.came_from
        if sent_back and step.blend >= 1:
            return to_x, to_y
        if not (sent_back or blocked):
            return lerp(x, to_x, step.blend), lerp(y, to_y, step.blend)
        # The step does not end where it was aimed, so show the attempt.
        down, right = WAYS[step.action]
        reach = FALL_REACH * step.blend if mishap else BUMP_REACH * math.sin(step.blend * math.pi)
        return x + right * reach, y + down * reach

    def steer(self, pad: Pad, step: ShownStep) -> int | None:
        if self.has_diagonals and len(pad.taps) == 1 and pad.since_tap < CHORD_SECONDS:
            return None  # a second arrow may be about to make it a diagonal
        if not pad.taps and pad.since_tap < REPEAT_SECONDS:
            return None
        way = pad.take()
        if self.has_diagonals and way in pad.held:
            chord = tuple(np.sum(pad.held[-2:], axis=0).tolist())
            if chord in DIAGONALS:
                pad.taps.clear()
                way = chord
        if way in WAYS[: self.level.map.rules.moves]:
            return WAYS.index(way)
        return None

    def click(self, pad: Pad, step: ShownStep, point: Point) -> None:
        cell = self.camera.cell_at(point)
        if cell is None:
            return
        down, right = np.subtract(cell, self.level.place(step.state)).tolist()
        if not self.has_diagonals:
            if abs(down) > abs(right):
                right = 0
            else:
                down = 0
        pad.tap((int(np.sign(down)), int(np.sign(right))))

    def react(self, step: ShownStep) -> str | None:
        if step.succeeded:
            self.burst(cell_centre(self.level, step.state), GOLD)
            return "score"
        if self._is_mishap(step):
            x, y = cell_centre(self.level, step.came_from)
            down, right = WAYS[step.action]
            self.burst((x + right, y + down), RED if step.ended else WHITE)
            return "crash"
        return "step"


VIEW = GridView
