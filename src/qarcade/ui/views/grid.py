"""The view of every map."""

import math

import numpy as np
import pygame

from qarcade.games.grid import DIRECTIONS, FLOOR, GOAL, ICE, GridLevel
from qarcade.games.routes import learned_route
from qarcade.lanes.shown_step import ShownStep
from qarcade.rules import LOST, WON
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, INK, LANES, RED, SLATE, WHITE
from qarcade.ui.views.base import BotKnowledge, View, lerp
from qarcade.ui.views.camera import Camera
from qarcade.ui.views.heat import HeatMap, differs
from qarcade.ui.views.tiles import area, paint_map
from qarcade.ui.views.tooltip import draw_tooltip
from qarcade.ui.window.controls import Pad
from qarcade.wording import brief

WAYS = list(DIRECTIONS.values())
ANGLES = [round(math.degrees(math.atan2(right, -down))) for down, right in WAYS]
MOST_MARKS = 900  # arrows, gusts or flags in view
SMALLEST_MARKED, SMALLEST_NUMBERED, SMALLEST_ACTOR = 11, 48, 12  # of a cell on screen
LONGEST_LIVE_ROUTE = 2500  # cells in a map whose greedy route is traced in every frame
CHORD_SECONDS, REPEAT_SECONDS = 0.06, 0.28


class GridView(View):
    real_time = False
    overlays = ("values and policy", "values", "policy", "visits", "mistakes", "nothing")

    def __init__(self, level: GridLevel, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = level.cells.shape[1], level.cells.shape[0]
        self.camera, self.heat = Camera(*level.cells.shape), HeatMap(*level.cells.shape)
        self.follows = False  # the camera keeps the player in view
        self._route: tuple[object, list[list[int]]] = None, []

    def centre(self, state: int) -> Point:
        row, column = self.level.place(state)
        return column + 0.5, row + 0.5

    def draw(self, canvas: Canvas, box: Box, moment: ShownStep | None, knowledge: BotKnowledge | None = None) -> None:
        if moment and self.follows:
            self.camera.keep_in_view(*self._actor(moment))
        board, level = self.camera.look(canvas, box), self.level
        self.box, visible = self.camera.box, self.camera.visible
        self.backdrop.draw(board, lambda behind: self._paint_still(behind, visible), level)
        if knowledge:
            self._paint_knowledge(board, knowledge, visible)
        self._paint_weather_and_goals(board, visible)
        if moment:
            name = "ball-blue" if level.theme == "balls" else f"robot-{self.colour}-{int(0.25 < moment.blend < 0.75)}"
            sinking = 1 - 0.6 * round(moment.blend**3, 1) if self._mishap(moment) else 1
            board.sprite(name, self._actor(moment), self._at_least(0.9) * sinking)
        self.paint_sparks(board, self._at_least(0.6))
        canvas.frame(self.box.inset(-2), SLATE)

    def draw_tooltip(self, canvas: Canvas, knowledge: BotKnowledge) -> None:
        cell = self.camera.cell_at(knowledge.pointer)
        if cell and self.level.cells[cell] in (FLOOR, ICE):
            draw_tooltip(
                canvas, knowledge, self.level.state(cell), f"Cell {cell[0]},{cell[1]}", self.level.action_names
            )

    def _at_least(self, cells: float) -> float:
        return cells * max(1, SMALLEST_ACTOR / self.camera.cell)

    def _paint_still(self, board: Canvas, visible: tuple[slice, slice]) -> None:
        paint_map(board, self.level, visible)
        corner = visible[0].start, visible[1].start
        self._goals = (np.argwhere(self.level.cells[visible] == GOAL)[:MOST_MARKS] + corner).tolist()

    def _paint_weather_and_goals(self, board: Canvas, visible: tuple[slice, slice]) -> None:
        level = self.level
        if level.wind is not None and level.wind[visible].size <= MOST_MARKS:
            for row, column in np.argwhere(level.wind[visible]) + np.array([visible[0].start, visible[1].start]):
                for gust in range(strength := min(3, int(level.wind[row, column]))):
                    rise = (self.time * strength / 2 + column * 0.37 + gust / strength) % 1
                    board.sprite("wind", (column + 0.2 + 0.6 * (gust % 2), row + 1 - rise), 0.55)
        for row, column in self._goals:
            name = "ball-red" if level.theme == "balls" else f"flag-{self.beat(4)}"
            board.sprite(name, (column + 0.5, row + 0.5), self._at_least(0.9))

    def _paint_knowledge(self, board: Canvas, knowledge: BotKnowledge, visible: tuple[slice, slice]) -> None:
        level, overlay, shown = self.level, knowledge.overlay, area(visible)
        if overlay not in ("policy", "nothing"):
            self.heat.refresh(knowledge)
            board.image(self.heat.image.subsurface(shown), shown)
        route = knowledge.route
        if route is None and "policy" in overlay and level.cells.size <= LONGEST_LIVE_ROUTE:
            route = learned_route(level, knowledge.q)
        if route:
            self.paint_route(board, route)
        if overlay == "nothing" or self.camera.cell < SMALLEST_MARKED or shown.w * shown.h > MOST_MARKS:
            return
        states = np.add.outer(np.arange(shown.y, shown.bottom) * level.cells.shape[1], np.arange(shown.x, shown.right))
        states = states[np.isin(level.cells[visible], (FLOOR, ICE))]
        states = states[knowledge.visits[states].any(axis=1)]
        states = states[differs(knowledge, states)] if overlay == "mistakes" else states
        numbered = self.camera.cell >= SMALLEST_NUMBERED and overlay != "policy"
        numbers = knowledge.visits[states].sum(axis=1) if overlay == "visits" else knowledge.q[states].max(axis=1)
        for state, action, number in zip(states.tolist(), knowledge.q[states].argmax(axis=1), numbers, strict=True):
            x, y = self.centre(state)
            if overlay not in ("values", "visits"):
                board.sprite("arrow", (x, y), 0.36 if numbered else 0.55, angle=ANGLES[action])
            if numbered:
                board.text(brief(number), (x, y + 0.35), min(0.22, 14 / self.camera.cell), INK, "center", bold=True)

    def paint_route(self, board: Canvas, route: list[int]) -> None:
        key = id(route), len(route), route[len(route) // 2], board.scale, board.origin
        if key != self._route[0] or len(route) <= LONGEST_LIVE_ROUTE:
            rows, columns = np.divmod(route[:: 1 + len(route) // 5000] + route[-1:], self.level.cells.shape[1])
            pixels = (np.stack([columns, rows], axis=1) + 0.5) * board.scale + board.origin
            self._route = key, pixels.round().astype(int).tolist()
        for colour, width in ((INK, 0.24), (LANES[self.colour], 0.16)):
            pygame.draw.lines(board.surface, colour, False, self._route[1], board.length(self._at_least(width)))

    def _mishap(self, moment: ShownStep) -> bool:
        """A crash, or a fall that leads back to the start."""
        fell = moment.reward == self.level.crash_reward and moment.state == self.level.state(self.level.start)
        return moment.action >= 0 and (moment.status == LOST or (fell and moment.reward != self.level.rewards.step))

    def _actor(self, moment: ShownStep) -> Point:
        (x, y), (to_x, to_y), share = self.centre(moment.came_from), self.centre(moment.state), moment.blend
        if moment.action >= 0 and (moment.state == moment.came_from or (self._mishap(moment) and not moment.status)):
            down, right = WAYS[moment.action]
            if self._mishap(moment) and not moment.status and share >= 1:
                return to_x, to_y
            share = 0.9 * share if self._mishap(moment) else 0.25 * math.sin(share * math.pi)
            return x + right * share, y + down * share
        return lerp(x, to_x, share), lerp(y, to_y, share)

    def steer(self, pad: Pad, moment: ShownStep) -> int | None:
        ways = WAYS[: self.level.rules.moves]
        if len(ways) > 4 and len(pad.taps) == 1 and pad.since_tap < CHORD_SECONDS:
            return None  # a second arrow may be about to make it a diagonal
        if not pad.taps and pad.since_tap < REPEAT_SECONDS:
            return None
        way = pad.take()
        if len(ways) > 4 and way in pad.held and (chord := tuple(np.sum(pad.held[-2:], axis=0).tolist())) in ways[4:]:
            pad.taps.clear()
            way = chord
        return ways.index(way) if way in ways else None

    def click(self, pad: Pad, moment: ShownStep, point: Point) -> None:
        if cell := self.camera.cell_at(point):
            down, right = np.subtract(cell, self.level.place(moment.state)).tolist()
            if self.level.rules.moves == 4:
                down, right = (down, 0) if abs(down) > abs(right) else (0, right)
            pad.tap((int(np.sign(down)), int(np.sign(right))))

    def react(self, moment: ShownStep) -> str | None:
        if moment.status == WON:
            self.burst(self.centre(moment.state), GOLD)
            return "score"
        if self._mishap(moment):
            (x, y), (down, right) = self.centre(moment.came_from), WAYS[moment.action]
            self.burst((x + right, y + down), RED if moment.status else WHITE)
            return "crash"
        return "step"


VIEW = GridView
