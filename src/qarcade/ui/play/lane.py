"""A run on screen: the view that draws it, and the keys that steer it."""

from qarcade.games.level import Level
from qarcade.lanes.playback import Display, Playback
from qarcade.lanes.shown_step import ShownStep
from qarcade.learning.run import Run
from qarcade.ui.drawing.palette import LANES, Colour
from qarcade.ui.views import view_type
from qarcade.ui.window.controls import Pad

YOUR_COLOUR = "gold"


class LaneDisplay(Display):
    """Passes a lane's steps to its game's view, and a person's keys to the lane."""

    def __init__(self, level: Level, colour: str) -> None:
        self.view = view_type(level)(level, colour)
        self.pad = Pad(self.view.buttons)

    @property
    def colour(self) -> Colour:
        return LANES[self.view.colour]

    @property
    def real_time(self) -> bool:
        return bool(self.view.level.game.real_time)

    @property
    def shows_steering(self) -> bool:
        return self.view.shows_steering

    @property
    def idle_seconds(self) -> float:
        return self.pad.idle

    def tick(self, seconds: float) -> None:
        self.view.tick(seconds)
        self.pad.tick(seconds)

    def show(self, step: ShownStep) -> float:
        self.view.freeze = 0.0
        self.view.sound = self.view.react(step) or self.view.sound
        return self.view.freeze

    def wanted_action(self, step: ShownStep) -> int | None:
        return self.view.steer(self.pad, step)

    def drop_input(self) -> None:
        self.pad.taps.clear()

    def take_sounds(self) -> list[str]:
        """The latest sound that has not been played, if there is one."""
        sound = self.view.sound
        self.view.sound = None
        return [sound] if sound else []


class Lane(Playback):
    """A run that is only played, with a display of its own: a game, or a menu's preview."""

    display: LaneDisplay

    def __init__(self, run: Run, label: str = "", colour: str = "cyan") -> None:
        super().__init__(run, LaneDisplay(run.level, colour))
        self.label = label
        self.steered = run.human
        self.view = self.display.view
        self.pad = self.display.pad
        self.colour = self.display.colour

    def take_sounds(self) -> list[str]:
        return self.display.take_sounds()
