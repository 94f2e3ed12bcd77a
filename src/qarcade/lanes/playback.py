"""Takes a run's steps at a pace that can be seen, and shows each one smoothly."""

from qarcade.lanes import runs
from qarcade.lanes.shown_step import NO_ACTION, ShownStep
from qarcade.learning.run import Run

MOST_STEPS_A_FRAME = 4
REST_SECONDS = 0.7
SLOWEST_MOVE_RATE = 4  # moves a second: in a game of turns, a slower move is shown at this rate, and then waits


class Display:
    """Where a lane is shown, and where a person's moves come from. This one shows nothing, and has nobody at it."""

    @property
    def real_time(self) -> bool:
        """Whether the game goes on without waiting for a person's move."""
        return False

    @property
    def shows_steering(self) -> bool:
        """Whether a person's move is seen while they make it, so that nothing is left to show once it is made."""
        return False

    @property
    def idle_seconds(self) -> float:
        """How long ago the person let go of the controls."""
        return float("inf")

    def tick(self, seconds: float) -> None:
        """Time has passed."""

    def show(self, step: ShownStep) -> float:
        """A step has been taken. Gives the seconds for which play should wait, as after a lost life."""
        return 0.0

    def wanted_action(self, step: ShownStep) -> int | None:
        """The person's next move; None to wait for it."""
        return None

    def drop_input(self) -> None:
        """Forget the moves that the person has asked for, and that have not been made."""


class Playback:
    def __init__(self, run: Run, display: Display) -> None:
        self.run = run
        self.display = display
        self.rest_seconds = REST_SECONDS  # for which the end of an episode stays on screen
        self.wait_seconds = 0.0  # before the next step
        self._steps_due = 0.0  # its fraction is how much of the last step has been shown
        self.show_present()

    @property
    def pace(self) -> float:
        return runs.pace_of(self.run.level, self.run.human)

    def show_present(self) -> None:
        """Show the run as it stands, or its next episode if one has just ended."""
        self.run.begin_episode()
        self.shown_step = runs.standing_still(self.run)

    def restart_episode(self) -> None:
        self.run.abandon_episode()
        self.show_present()

    def step(self, action: int | None = None) -> bool:
        """One step: the agent's own, or a person's `action`. False if that was illegal."""
        if self.run.ended:
            self.show_present()
        if action is None:
            self.run.advance(1)
        elif not self.run.steer(action):
            return False
        self.shown_step = runs.latest_step(self.run, self.shown_step)
        self.wait_seconds = self.display.show(self.shown_step)
        if self.run.ended:
            self.wait_seconds = self.rest_seconds
        self._steps_due = 0.0
        return True

    def animate(self, seconds: float, rate: float, most_due: int = 0) -> None:
        """Let time pass at `rate` steps a second, in which up to `most_due` more steps may fall due."""
        self.display.tick(seconds)
        self._steps_due = min(self._steps_due + seconds * rate, 1 + most_due)
        shown = self._steps_due
        if not self.display.real_time:
            shown *= max(1, SLOWEST_MOVE_RATE / rate)
        step = self.shown_step
        if step.action != NO_ACTION:
            step.blend = min(1.0, shown)

    def take_due_step(self, seconds: float, rate: float, steered: bool) -> bool:
        """After `animate`, take a step if one is due. True if it did, and then another may be."""
        if self._steps_due < 1:
            return False
        left_over = self._steps_due - 1
        self._steps_due = 1.0
        if self.wait_seconds > 0:
            self.wait_seconds -= seconds * max(1, rate / self.pace)
            return False
        if self.run.ended and self.rest_seconds > 0:
            self._show_next_episode()
            return False
        if steered and self.display.shows_steering and not self.run.committed:
            left_over = 1.0
        stepped = self._take_steered_step() if steered else self.step()
        if stepped:
            self._steps_due = left_over
            self.shown_step.blend = min(1.0, left_over)
        return stepped

    def play(self, seconds: float, rate: float) -> None:
        """Let time pass, and take the steps that fall due."""
        self.animate(seconds, rate, MOST_STEPS_A_FRAME)
        while self.can_step and self.take_due_step(seconds, rate, self.run.human):
            self.stepped()

    @property
    def can_step(self) -> bool:
        """Whether `play` may go on. A game that can be over overrides this."""
        return True

    def stepped(self) -> None:
        """Called by `play` after each step."""

    def _show_next_episode(self) -> None:
        self.show_present()
        self.display.drop_input()
        if self.display.real_time:
            self.wait_seconds = self.rest_seconds / 2

    def _take_steered_step(self) -> bool:
        if self.run.committed:
            return self.step(0)  # the bot has learned from its next move already, so that one is still its own
        if self.run.ended:
            self.show_present()
        action = self.display.wanted_action(self.shown_step)
        return action is not None and self.step(action)
