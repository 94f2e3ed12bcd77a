"""What a view is given to draw, and what all views share."""

import math
import random
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from qarcade.lanes.shown_step import ShownStep
from qarcade.rules import Array
from qarcade.ui.drawing.canvas import Backdrop, Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, HEAT, INK, MIST, SLATE, STEEL, WHITE, Colour
from qarcade.ui.window.controls import Pad
from qarcade.wording import brief

if TYPE_CHECKING:
    from qarcade.learning.solver import Solution

HEAT_COLOURS = np.stack(
    [np.interp(np.linspace(0, 1, 256), np.linspace(0, 1, len(HEAT)), part) for part in np.transpose(HEAT)], axis=1
).astype(np.uint8)
SPARK_SECONDS = 0.6


class BotKnowledge(NamedTuple):
    """What a bot knows, for drawing over its game."""

    q: Array
    visits: Array
    overlay: str
    solution: "Solution | None" = None
    route: list[int] | None = None
    pointer: Point = (-1, -1)


def lerp(first: Any, second: Any, share: float) -> Any:
    return first + (second - first) * share


class View:
    """A view draws its game in its own units: `size` of them across and down."""

    real_time: ClassVar[bool] = True
    match: ClassVar[tuple[int, int]] = (1, 1)  # a game is over after this many episodes won, or lost
    unit: ClassVar[str] = "points"
    points_are_score: ClassVar[bool] = False  # a game's points are one episode's score
    hint: ClassVar[tuple[str, str]] = ("Arrows", "Move")
    icon: ClassVar[str] = "flag-0"
    overlays: ClassVar[tuple[str, ...]] = ("what it sees", "nothing")
    sight: ClassVar[str] = ""  # how to read what `paint_sight` draws
    one_button: ClassVar[bool] = False

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        self.level, self.colour, self.time = level, colour, 0.0
        self.size: tuple[float, float] = (1, 1)
        self.box = Box(0, 0, 1, 1)  # where it was last drawn
        self.backdrop = Backdrop()
        self.freeze = 0.0  # seconds for which play should wait, as after a lost life
        self._sparks: list[tuple[Point, Point, Colour, float]] = []
        self._shaken_at, self._random = -1.0, random.Random(0)  # seeded, so that a recording repeats

    def paint(self, board: Canvas, moment: ShownStep) -> None:
        raise NotImplementedError

    def paint_sight(self, board: Canvas, moment: ShownStep) -> None:
        """Draw what the bot sees."""

    def steer(self, pad: Pad, moment: ShownStep) -> int | None:
        """The action that the keys ask for; None to wait, in a game that can."""
        raise NotImplementedError

    def click(self, pad: Pad, moment: ShownStep, point: Point) -> None:
        """A click on the board, by someone who is playing."""

    def react(self, moment: ShownStep) -> str | None:
        """Make sparks for a step that has just been played, and name its sound."""
        return None

    def points(self, world: Any) -> int:
        return int(self.level.game.score(world, 0.0))

    def draw(self, canvas: Canvas, box: Box, moment: ShownStep, knowledge: BotKnowledge | None = None) -> None:
        self.box = box.fit(self.size[0] / self.size[1])
        shake = max(0.0, 0.25 - (self.time - self._shaken_at)) * 24 * math.sin(self.time * 70)
        board = canvas.within(self.box._replace(x=self.box.x + shake), self.size[0])
        self.paint(board, moment)
        sees = knowledge is not None and knowledge.overlay != "nothing"
        if sees:
            self.paint_sight(board, moment)
        self.paint_sparks(board, max(self.size) / 20)
        canvas.frame(self.box.inset(-2), SLATE)
        if knowledge and sees:
            self.draw_values(canvas, box, knowledge.q[moment.state])

    def draw_tooltip(self, canvas: Canvas, knowledge: BotKnowledge) -> None:
        """Drawn after every lane, so that none covers it."""

    def draw_values(self, canvas: Canvas, box: Box, values: Array) -> None:
        """A bar for each action, with the best in gold: beside the board if there is room."""
        names, values = self.level.action_names[:8], values[:8].copy()
        panel = Box(min(self.box.right + 8, box.right - 146), self.box.y + 4, 150, 16 * len(names) + 8)
        canvas.veil(panel, INK, 200)
        if panel.x >= self.box.right:
            canvas.paragraph(self.sight, Box(panel.x + 2, panel.bottom + 8, panel.w, 260), 13)
        low, high = values.min(), values.max()
        for row, (name, value) in enumerate(zip(names, values, strict=True)):
            y, best = panel.y + 12 + 16 * row, value == high > low
            share = (value - low) / (high - low) if high > low and np.isfinite(high - low) else 0
            canvas.fill(Box(panel.x + 73, y - 4, 3 + 22 * share, 8), GOLD if best else STEEL)
            canvas.text(name, (panel.x + 5, y), 12, GOLD if best else MIST)
            canvas.text(
                f"{value:.2f}" if abs(value) < 100 else brief(value), (panel.right - 4, y), 12, WHITE, "midright"
            )

    def burst(self, at: Point, colour: Colour, shake: bool = False) -> None:
        for _ in range(18 if shake else 10):
            angle, speed = self._random.uniform(0, math.tau), self._random.uniform(1, 4)
            self._sparks.append((at, (speed * math.cos(angle), speed * math.sin(angle)), colour, self.time))
        del self._sparks[:-120]
        if shake:
            self._shaken_at = self.time

    def paint_sparks(self, board: Canvas, unit: float) -> None:
        self._sparks = [spark for spark in self._sparks if self.time - spark[3] < SPARK_SECONDS]
        for (x, y), (dx, dy), colour, born in self._sparks:
            age = self.time - born
            side = unit * 0.3 * (1 - age / SPARK_SECONDS)
            board.fill(Box(x + dx * age * unit, y + (dy + 3 * age) * age * unit, side, side), colour)

    def beat(self, a_second: float, frames: int = 2) -> int:
        """Which frame an animation is at."""
        return int(self.time * a_second) % frames
