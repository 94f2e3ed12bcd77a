"""Paddle's view."""

from typing import Any

from qarcade.games import paddle
from qarcade.games.paddle import BALL, FACE, HEIGHT, WIDTH
from qarcade.lanes.shown_step import ShownStep
from qarcade.rules import WON
from qarcade.ui.drawing.canvas import Canvas
from qarcade.ui.drawing.palette import CYAN, GOLD, LIME, ORANGE, PINK, RED, SLATE, WINE
from qarcade.ui.views.base import View
from qarcade.ui.window.controls import DOWN, UP, Pad

THICKNESS = 10


class PaddleView(View):
    match, icon = (11, 11), "icon-paddle"
    hint = ("↑↓", "Move")
    sight = "Red is the ball's place against its paddle, and green is where the ball is heading."

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = WIDTH, HEIGHT
        self._hit_at = {"left": -1.0, "right": -1.0}

    def paint(self, board: Canvas, step: ShownStep) -> None:
        world, x, y = step.world, step.between("x"), step.between("y")
        board.sprite("court", (WIDTH / 2, HEIGHT / 2), WIDTH + 1, HEIGHT + 1)
        behind = FACE - BALL - THICKNESS / 2
        for side, centre, reach in (("left", behind, world.reach), ("right", WIDTH - behind, world.rival_reach)):
            glowing = int(self.time - self._hit_at[side] < 0.12)
            board.sprite(f"paddle-{side}-{glowing}", (centre, step.between(side)), THICKNESS, 2 * (reach - BALL))
        dx, dy = step.gained("x"), step.gained("y")
        for age, colour in ((3, SLATE), (2, WINE), (1, ORANGE)):
            board.disc((x - dx * age / 2, y - dy * age / 2), BALL - age * 0.6, colour)
        board.sprite("ball-gold", (x, y), 2.6 * BALL, angle=90 * self.beat(10, 4))

    def paint_sight(self, board: Canvas, step: ShownStep) -> None:
        now, x, y = step.world.now[0], step.between("x"), step.between("y")
        board.lines([(FACE, step.between("left")), (FACE, y), (x, y)], RED, 1)
        board.lines([(x, y), (x + 4 * now.dx, y + 4 * now.dy)], LIME, 1.5)

    def steer(self, pad: Pad, step: ShownStep) -> int:
        way = pad.take()
        return paddle.ACTIONS.index("up" if way == UP else "down" if way == DOWN else "stay")

    def react(self, step: ShownStep) -> str | None:
        now = step.world.now[0]
        if step.status:
            self.burst((now.x, now.y), CYAN if step.status == WON else PINK, shake=True)
            return "score" if step.status == WON else "crash"
        if step.gained("hits"):
            self._hit_at["left" if now.dx > 0 else "right"] = self.time
            self.burst((now.x, now.y), GOLD)
            return "hit"
        return None


VIEW = PaddleView
