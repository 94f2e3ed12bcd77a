"""Flap's view."""

from typing import Any

from qarcade.games import flap
from qarcade.games.flap import BIRD_HEIGHT, BIRD_WIDTH, BIRD_X, FLOOR, HEIGHT, PIPE_WIDTH, WIDTH
from qarcade.lanes.shown_step import ShownStep
from qarcade.rules import LOST
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, NAVY, RED, VIOLET, WHITE
from qarcade.ui.views.base import View
from qarcade.ui.window.controls import UP, Pad

CAP_HEIGHT = 20


class FlapView(View):
    unit, icon, points_are_score, one_button = "pipes", "bird-0", True, True
    hint = ("Space ↑", "Flap")
    sight = "Red is its place against the gap, gold its speed, and blue the way to the next gap."

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = WIDTH, HEIGHT

    def _bird(self, step: ShownStep) -> Point:
        return BIRD_X + BIRD_WIDTH / 2, step.between("y") + BIRD_HEIGHT / 2

    def _gap(self, step: ShownStep, pipe: int) -> Box:
        world = step.world
        top = flap.gap_top(world, pipe)
        return Box(flap.pipe_x(world, pipe) + world.now[0].flown - step.between("flown"), top, PIPE_WIDTH, world.gap)

    def paint(self, board: Canvas, step: ShownStep) -> None:
        flown, passed = step.between("flown"), int(step.world.now[0].passed)
        for x in (0, WIDTH - 1):
            board.sprite("sky", (WIDTH / 2 + x - flown / 8 % (WIDTH - 1), FLOOR / 2), WIDTH + 2, FLOOR + 2)
        for pipe in range(max(0, passed - 1), passed + 3):
            gap = self._gap(step, pipe)
            for edge, outward in ((gap.y, -1), (gap.bottom, 1)):
                board.sprite("pipe", (gap.centre[0], edge + outward * 162), PIPE_WIDTH - 4, 320)
                board.sprite("pipe-cap", (gap.centre[0], edge + outward * CAP_HEIGHT / 2), PIPE_WIDTH, CAP_HEIGHT)
        for x in (0, WIDTH - 1):
            board.sprite("ground", (WIDTH / 2 + x - flown % (WIDTH - 1), (HEIGHT + FLOOR) / 2 + 1), WIDTH + 2, 110)
        tilt = 5 * round(step.between("speed") * 0.7)
        board.sprite(f"bird-{1 if step.status else self.beat(12, 3)}", self._bird(step), 38, 27, tilt)
        board.headline(str(passed), (WIDTH / 2, (HEIGHT + FLOOR) / 2 + 8), 48, WHITE, "center")

    def paint_sight(self, board: Canvas, step: ShownStep) -> None:
        (x, y), passed = self._bird(step), int(step.world.now[0].passed)
        gap, beyond = self._gap(step, passed), self._gap(step, passed + 1)
        board.lines([(x, y), (gap.right, y), (gap.right, gap.centre[1])], RED, 2)
        board.lines([(gap.right, gap.centre[1]), beyond.centre], NAVY, 2)
        board.lines([(x, y), (x, y + 4 * step.between("speed"))], GOLD, 3)

    def steer(self, pad: Pad, step: ShownStep) -> int:
        while pad.taps:
            if pad.taps.popleft() == UP:
                return flap.ACTIONS.index("flap")
        return flap.ACTIONS.index("glide")

    def click(self, pad: Pad, step: ShownStep, point: Point) -> None:
        pad.tap(UP)

    def react(self, step: ShownStep) -> str | None:
        if step.status == LOST:
            self.burst(self._bird(step), VIOLET, shake=True)
            return "crash"
        if step.gained("passed"):
            self.burst(self._bird(step), GOLD)
            return "score"
        return "hop" if step.action == flap.ACTIONS.index("flap") else None


VIEW = FlapView
