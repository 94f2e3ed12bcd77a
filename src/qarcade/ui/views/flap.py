"""Flap's view."""

from typing import Any, ClassVar

from qarcade.games import flap
from qarcade.games.flap import BIRD_HEIGHT, BIRD_WIDTH, BIRD_X, FLOOR, HEIGHT, PIPE_WIDTH, WIDTH
from qarcade.lanes.shown_step import ShownStep
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, NAVY, RED, VIOLET, WHITE
from qarcade.ui.views.base import View
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.window.controls import UP, Pad

GLIDE, FLAP = range(len(flap.ACTIONS))
CAP_HEIGHT = 20
PIPE_LENGTH = 320
PIPES_AHEAD = 3
GROUND_HEIGHT = 110
GROUND_MIDDLE = (HEIGHT + FLOOR) / 2
SKY_SLOWNESS = 8  # it is far away
BIRD_SPRITE = 38, 27
TILT_STEP = 5  # degrees, so that each tilt is rotated only once
STEPS_AHEAD = 4  # how far the line of its speed reaches


def _bird(step: ShownStep) -> Point:
    return BIRD_X + BIRD_WIDTH / 2, step.between("y") + BIRD_HEIGHT / 2


def _gap(step: ShownStep, pipe: int) -> Box:
    world = step.world
    x = flap.pipe_x(world, pipe) + world.state[0].flown - step.between("flown")
    return Box(x, flap.gap_top(world, pipe), PIPE_WIDTH, world.gap)


def _paint_scrolling(board: Canvas, name: str, distance: float, y: float, height: float) -> None:
    """Two copies side by side, which overlap a little so that no seam shows."""
    period = WIDTH - 1
    for x in (0, period):
        board.sprite(name, (WIDTH / 2 + x - distance % period, y), WIDTH + 2, height)


def _paint_pipes(board: Canvas, gap: Box) -> None:
    x, _ = gap.centre
    for edge, outward in ((gap.y, -1), (gap.bottom, 1)):
        board.sprite("pipe", (x, edge + outward * (PIPE_LENGTH / 2 + 2)), PIPE_WIDTH - 4, PIPE_LENGTH)
        board.sprite("pipe-cap", (x, edge + outward * CAP_HEIGHT / 2), PIPE_WIDTH, CAP_HEIGHT)


class FlapView(View):
    icon = "bird-0"
    one_button = True
    hint = ("Space ↑", "Flap")
    legends: ClassVar = {"plain": "Red is its place against the gap, gold its speed, and blue the way to the next gap."}

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = WIDTH, HEIGHT

    def paint(self, board: Canvas, step: ShownStep) -> None:
        flown = step.between("flown")
        passed = int(step.world.state[0].passed)
        _paint_scrolling(board, "sky", flown / SKY_SLOWNESS, FLOOR / 2, FLOOR + 2)
        for pipe in range(max(0, passed - 1), passed + PIPES_AHEAD):
            _paint_pipes(board, _gap(step, pipe))
        _paint_scrolling(board, "ground", flown, GROUND_MIDDLE + 1, GROUND_HEIGHT)
        wings = 1 if step.ended else self.beat(12, frames=3)
        tilt = TILT_STEP * round(step.between("speed") * 0.7)
        board.sprite(f"bird-{wings}", _bird(step), *BIRD_SPRITE, angle=tilt)
        board.headline(str(passed), (WIDTH / 2, GROUND_MIDDLE + 8), 48, WHITE, "center")

    def paint_sight(self, board: Canvas, step: ShownStep, knowledge: BotKnowledge) -> None:
        x, y = _bird(step)
        passed = int(step.world.state[0].passed)
        gap = _gap(step, passed)
        way_out = gap.right, gap.centre[1]
        board.lines([(x, y), (gap.right, y), way_out], RED, 2)
        board.lines([way_out, _gap(step, passed + 1).centre], NAVY, 2)
        board.lines([(x, y), (x, y + STEPS_AHEAD * step.between("speed"))], GOLD, 3)

    def steer(self, pad: Pad, step: ShownStep) -> int:
        while pad.taps:
            if pad.taps.popleft() == UP:
                return FLAP
        return GLIDE

    def click(self, pad: Pad, step: ShownStep, point: Point) -> None:
        pad.tap(UP)

    def react(self, step: ShownStep) -> str | None:
        if step.crashed:
            self.burst(_bird(step), VIOLET, shake=True)
            return "crash"
        if step.gained("passed"):
            self.burst(_bird(step), GOLD)
            return "score"
        if step.action == FLAP:
            return "hop"
        return None


VIEW = FlapView
