"""Paddle's view."""

from typing import Any, ClassVar

from qarcade.games import paddle
from qarcade.games.paddle import BALL, FACE, HEIGHT, WIDTH
from qarcade.lanes.shown_step import ShownStep
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import CYAN, GOLD, LIME, ORANGE, PINK, RED, SLATE, VIOLET, WINE
from qarcade.ui.views.base import View
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.window.controls import DOWN, UP, Pad

THICKNESS = 10
PADDLE_X = FACE - BALL - THICKNESS / 2  # from the end of the court to a paddle's middle
GLOW_SECONDS = 0.12
TRAIL = ((3, SLATE), (2, WINE), (1, ORANGE))  # half-steps behind the ball, the oldest first
STEPS_AHEAD = 4  # how far the line of the ball's climb reaches
DOT_SPACING = 10
DOT_RADIUS = 2.5


def _ball(step: ShownStep) -> Point:
    return step.between("x"), step.between("y")


class PaddleView(View):
    icon = "icon-paddle"
    hint = ("↑↓", "Move")
    legends: ClassVar = {
        "plain": (
            "The ball: red is its height against the paddle, violet its zone, green its climb. "
            "Dots count down its arrival."
        )
    }

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = WIDTH, HEIGHT
        self._hit_at = {"left": -1.0, "right": -1.0}

    def paint(self, board: Canvas, step: ShownStep) -> None:
        board.sprite("court", (WIDTH / 2, HEIGHT / 2), WIDTH + 1, HEIGHT + 1)
        self._paint_paddle(board, step, "left", PADDLE_X, step.world.reach)
        self._paint_paddle(board, step, "right", WIDTH - PADDLE_X, step.world.rival_reach)
        x, y = _ball(step)
        dx = step.gained("x")
        dy = step.gained("y")
        for age, colour in TRAIL:
            board.disc((x - dx * age / 2, y - dy * age / 2), BALL - age * 0.6, colour)
        board.sprite("ball-gold", (x, y), 2.6 * BALL, angle=90 * self.beat(10, frames=4))

    def _paint_paddle(self, board: Canvas, step: ShownStep, side: str, x: float, reach: float) -> None:
        """`side` names both its sprite and the field of the world that holds its height."""
        look = 1 if self.time - self._hit_at[side] < GLOW_SECONDS else 0
        board.sprite(f"paddle-{side}-{look}", (x, step.between(side)), THICKNESS, 2 * (reach - BALL))

    def paint_sight(self, board: Canvas, step: ShownStep, knowledge: BotKnowledge) -> None:
        seen = paddle.seen_in(step.last_observed)
        board.frame(Box.around((WIDTH / 2, seen.height), WIDTH, paddle.HEIGHT_BIN), VIOLET, 1.5)
        centre = step.between("left")
        board.lines([(FACE, centre), (FACE, centre + seen.offset), (2 * FACE, centre + seen.offset)], RED, 2)
        x, y = _ball(step)
        board.lines([(x, y), (x, y + STEPS_AHEAD * seen.climb)], LIME, 2)
        for dot in range(seen.arrival):
            board.disc((3 * FACE + dot * DOT_SPACING, centre), DOT_RADIUS, GOLD)

    def steer(self, pad: Pad, step: ShownStep) -> int:
        way = pad.take()
        if way == UP:
            return paddle.UP
        if way == DOWN:
            return paddle.DOWN
        return paddle.STAY

    def react(self, step: ShownStep) -> str | None:
        now = step.world.state[0]
        ball = now.x, now.y
        if step.succeeded:
            self.burst(ball, CYAN, shake=True)
            return "score"
        if step.ended:
            self.burst(ball, PINK, shake=True)
            return "crash"
        if step.gained("hits"):
            side = "left" if now.dx > 0 else "right"
            self._hit_at[side] = self.time
            self.burst(ball, GOLD)
            return "hit"
        return None


VIEW = PaddleView
