"""A run on screen: it takes steps at a pace, and shows each one smoothly."""

from qarcade.games.arcade import ArcadeLevel
from qarcade.games.level import Level
from qarcade.lanes.shown_step import ShownStep
from qarcade.learning.run import Run
from qarcade.rules import GOING, Array, copied
from qarcade.ui.drawing.palette import LANES, Colour
from qarcade.ui.views import view_type
from qarcade.ui.views.base import View
from qarcade.ui.window.controls import Pad

TURN_PACE = 8.0  # steps a second in a game that has no pace of its own
MOST_STEPS_A_FRAME = 4
HISTORY_ROWS = 2**14
YOUR_COLOUR = "gold"


def pace_of(level: Level, human: bool = False) -> float:
    return level.game.pace(level.rules, human) if isinstance(level, ArcadeLevel) else TURN_PACE


def playing(level: Level, q: Array | None, seed: int, human: bool = False) -> Run:
    """A run that learns nothing, and starts without waiting for the compiler."""
    return Run.playing(level, q, seed, rows=HISTORY_ROWS, human=human, hurried=True)


class Lane:
    def __init__(self, run: Run, label: str = "", colour: str = "cyan", view: View | None = None) -> None:
        self.run, self.label = run, label
        self.view = view or view_type(run.level)(run.level, colour)
        self.pad, self.steered = Pad(), run.human
        self.rest = 0.7  # seconds for which the end of an episode stays on screen
        self.sounds: list[str] = []
        self._phase = 0.0
        self.begin()

    @property
    def colour(self) -> Colour:
        return LANES[self.view.colour]

    @property
    def pace(self) -> float:
        return pace_of(self.run.level, self.run.human)

    @property
    def can_step(self) -> bool:
        return True

    def begin(self) -> None:
        """Show the run as it stands, or its next episode if one has just ended."""
        self.run.begin_episode()
        world, state = copied(self.run.world), int(self.run.now["state"])
        self.moment = ShownStep(world, world, state, state)

    def step(self, action: int | None = None) -> bool:
        """One step: the agent's own, or a person's `action`. False if that was illegal."""
        if self.run.ended:
            self.begin()
        before = self.moment
        if action is None:
            self.run.advance(1)
        elif not self.run.steer(action):
            return False
        now = self.run.now
        self.moment = ShownStep(
            before.world, copied(self.run.world), before.state, int(now["state"]),
            int(now["last_action"]), float(now["last_reward"]), int(now["status"]), blend=0.0,
        )  # fmt: skip
        self.sounds = [sound] if (sound := self.view.react(self.moment)) else self.sounds
        if self.run.ended:
            self.view.freeze = self.rest
        self._phase = 0.0
        self.stepped()
        return True

    def stepped(self) -> None:
        """Called after each step that is shown."""

    def animate(self, seconds: float, rate: float, owed: int = 0) -> None:
        """Let the last step finish being shown, and take no new one. Up to `owed` steps may fall due."""
        self.view.time += seconds
        self.pad.tick(seconds)
        self._phase = min(self._phase + seconds * rate, 1 + owed)
        if self.moment.action >= 0:
            self.moment.blend = min(1.0, self._phase * max(1, 4 / rate) if not self.view.real_time else self._phase)

    def play(self, seconds: float, rate: float) -> None:
        self.animate(seconds, rate, MOST_STEPS_A_FRAME)
        while self._phase >= 1:
            spare, self._phase = self._phase - 1, 1.0
            if self.view.freeze > 0:
                self.view.freeze -= seconds * max(1, rate / self.pace)
                return
            if not self.can_step:
                return
            if self.moment.status != GOING and self.rest:
                self.begin()
                self.pad.taps.clear()
                self.view.freeze = self.rest / 2 * self.view.real_time
                return
            if not self._take_turn():
                return
            self._phase, self.moment.blend = spare, min(1.0, spare)

    def _take_turn(self) -> bool:
        if not self.steered:
            return self.step()
        if self.run.committed:
            return self.step(0)  # the bot has learned from its next move already, so that one is still its own
        if self.run.ended:
            self.begin()
        action = self.view.steer(self.pad, self.moment)
        return action is not None and self.step(action)

    def take_sounds(self) -> list[str]:
        sounds, self.sounds = self.sounds, []
        return sounds
