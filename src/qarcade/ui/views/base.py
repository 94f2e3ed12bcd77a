"""What all views share."""

from typing import Any, ClassVar

from qarcade.lanes.shown_step import ShownStep
from qarcade.ui.drawing.canvas import Backdrop, Box, Canvas, Point
from qarcade.ui.drawing.palette import SLATE, Colour
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.views.overlays import NOTHING, SIGHT, Overlay
from qarcade.ui.views.sparks import Sparks
from qarcade.ui.views.value_bars import PANEL_WIDTH, draw_value_bars, panel_height
from qarcade.ui.window.controls import Pad, Way

GAP = 8
SIDE_ROOM = GAP + PANEL_WIDTH  # for the value bars, with the legend under them
LEGEND_HEIGHT = 96  # where it is under the board, beside the bars


def lerp(first: Any, second: Any, share: float) -> Any:
    return first + (second - first) * share


class View:
    """A view draws its game in its own units: `size` of them across and down."""

    hint: tuple[str, str] = ("Arrows", "Move")
    icon: ClassVar[str] = "flag-0"
    overlays: ClassVar[tuple[Overlay, ...]] = (SIGHT, NOTHING)
    legends: ClassVar[dict[str, str]] = {}  # by the name of each sight: how to read what `paint_sight` draws
    one_button: ClassVar[bool] = False
    buttons: ClassVar[dict[int, Way]] = {}  # keys of its own, beside the directions
    shows_steering: ClassVar[bool] = False  # `steer` shows a person's move while they make it, over many frames

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        self.level = level
        self.colour = colour
        self.time = 0.0
        self.size: tuple[float, float] = (1, 1)
        self.box = Box(0, 0, 1, 1)  # where it was last drawn
        self.backdrop = Backdrop()
        self.sparks = Sparks()
        self.freeze = 0.0  # seconds for which play should wait, as after a lost life
        self.sound: str | None = None  # the latest that has yet to be played

    def tick(self, seconds: float) -> None:
        self.time += seconds

    def paint(self, board: Canvas, step: ShownStep) -> None:
        raise NotImplementedError

    def paint_sight(self, board: Canvas, step: ShownStep, knowledge: BotKnowledge) -> None:
        """Draw what the bot sees."""

    def steer(self, pad: Pad, step: ShownStep) -> int | None:
        """The action that the keys ask for; None to wait, in a game that can."""
        raise NotImplementedError

    def click(self, pad: Pad, step: ShownStep, point: Point) -> None:
        """A click on the board, by someone who is playing."""

    def react(self, step: ShownStep) -> str | None:
        """Make sparks for a step that has just been played, and name its sound."""
        return None

    def help_for(self, overlay: Overlay, sight: str) -> str:
        """How to read an overlay; empty if it needs no words."""
        if overlay.sight:
            return self.legends.get(sight, "")
        return overlay.help

    def draw(self, canvas: Canvas, box: Box, step: ShownStep, knowledge: BotKnowledge | None = None) -> None:
        width, height = self.size
        self.box = box.fit(width / height)
        if knowledge and knowledge.overlay.sight:
            self.box = self.board_beside_values(box)
        shaken = self.box._replace(x=self.box.x + self.sparks.shake(self.time))
        board = canvas.within(shaken, width)
        self.paint(board, step)
        if knowledge and knowledge.overlay.sight:
            self.paint_sight(board, step, knowledge)
        self.sparks.paint(board, self.time, unit=max(self.size) / 20)
        canvas.frame(self.box.inset(-2), SLATE)
        if knowledge and knowledge.overlay.sight:
            self.draw_values(canvas, box, step, knowledge)

    def board_beside_values(self, box: Box) -> Box:
        """The largest board that leaves room for the value bars and the legend, to its right or under it."""
        width, height = self.size
        aspect = width / height
        centred = box.fit(aspect)
        if box.right - centred.right >= SIDE_ROOM:
            return centred
        room_below = GAP + max(LEGEND_HEIGHT, panel_height(len(self.level.game.actions)))
        to_the_left = box._replace(w=box.w - SIDE_ROOM).fit(aspect)
        above = box.inset(0, bottom=room_below).fit(aspect)
        largest = max(to_the_left, above, key=lambda board: board.w)
        return largest if largest.w > 0 else centred

    def draw_tooltip(self, canvas: Canvas, knowledge: BotKnowledge) -> None:
        """Drawn after every lane, so that none covers it."""

    def draw_values(self, canvas: Canvas, box: Box, step: ShownStep, knowledge: BotKnowledge) -> None:
        """The value bars and the legend, in the room that `board_beside_values` left."""
        if box.right - self.box.right >= SIDE_ROOM - 1:
            corner = self.box.right + GAP, box.y + 4
            bars = draw_value_bars(canvas, corner, self.level.game.actions, knowledge.values_of(step.state))
            legend = Box(bars.x + 2, bars.bottom + GAP, bars.w, box.bottom - bars.bottom - GAP)
        else:
            corner = box.x, self.box.bottom + GAP
            bars = draw_value_bars(canvas, corner, self.level.game.actions, knowledge.values_of(step.state))
            legend = Box(bars.right + 4, bars.y, box.right - bars.right - 4, box.bottom - bars.y)
        canvas.paragraph(self.legends.get(knowledge.sight, ""), legend, 13)

    def burst(self, at: Point, colour: Colour, shake: bool = False) -> None:
        self.sparks.burst(at, colour, self.time, shake)

    def beat(self, a_second: float, frames: int = 2) -> int:
        """Which frame an animation is at."""
        return int(self.time * a_second) % frames

    def robot_sprite(self, step: ShownStep) -> str:
        """This lane's robot, which is in its stride half way through a step."""
        frame = 1 if 0.25 < step.blend < 0.75 else 0
        return f"robot-{self.colour}-{frame}"
