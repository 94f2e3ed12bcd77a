"""Flap's view."""

from typing import Any, ClassVar

from qarcade.games import flap
from qarcade.games.flap import BIRD_HEIGHT, BIRD_WIDTH, BIRD_X, FLAP, FLOOR, GLIDE, HEIGHT, PIPE_WIDTH, WIDTH
from qarcade.lanes.shown_step import ShownStep
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, NAVY, RED, VIOLET, WHITE
from qarcade.ui.views.base import View
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.window.controls import UP, Pad

CAP_HEIGHT = 20
PIPE_LENGTH = 320
PIPES_AHEAD = 3
GROUND_HEIGHT = 110
GROUND_MIDDLE = (HEIGHT + FLOOR) / 2
SKY_SLOWNESS = 8  # it is far away
BIRD_SPRITE = 38, 27
TILT_STEP = 5  # degrees, so that each tilt is rotated only once
STEPS_AHEAD = 4  # how far the line of its speed reaches
LEAST_SHOWN = 12  # of the next gap's box, while its pipe is off the screen
OFFSETS_BY_SIGHT = {flap.PLAIN_SIGHT.name: flap.OFFSETS, flap.FINE_SIGHT.name: flap.FINE_OFFSETS}
LEGEND = "Red leads to where it sees the gap end, and gold is its speed. The next gap's middle is in the blue box."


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
    legends: ClassVar = dict.fromkeys(OFFSETS_BY_SIGHT, LEGEND)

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
        """It knows each number only by its bin, so a line ends at that bin's middle."""
        offsets = OFFSETS_BY_SIGHT[knowledge.sight]
        distance, height, speed, offset = flap.seen(step.last_observed, offsets)
        bird = step.last_observed.state[0]
        x, y = _bird(step)

        still_to_scroll = bird.flown - step.between("flown")
        end_x = BIRD_X + still_to_scroll + (distance + 0.5) * flap.DISTANCE_BIN
        end_y = bird.y - (height - flap.HEIGHT_BINS // 2 + 0.5) * flap.HEIGHT_BIN
        board.lines([(x, y), (end_x, y), (end_x, end_y)], RED, 2)
        board.disc((end_x, end_y), 4, RED)

        seen_speed = flap.FLAP_SPEED + speed * flap.SPEED_BIN + flap.SPEED_BIN // 2
        board.lines([(x, y), (x, y + STEPS_AHEAD * seen_speed)], GOLD, 3)

        _, gap_middle = _gap(step, int(bird.passed)).centre
        highest = gap_middle + offsets.lowest + offset * offsets.size
        next_x = min(end_x + step.world.spacing - PIPE_WIDTH, WIDTH - LEAST_SHOWN)
        board.frame(Box(next_x, highest, PIPE_WIDTH, offsets.size), NAVY, 3)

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
