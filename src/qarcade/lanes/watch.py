"""Runs one bot that is being watched as it learns."""

from qarcade.games.level import Level
from qarcade.lanes.jobs import Latest
from qarcade.lanes.lane import Entry, Mode
from qarcade.lanes.montage import Montage
from qarcade.lanes.playback import Display
from qarcade.lanes.runner import Runner
from qarcade.learning.referee import Until
from qarcade.learning.training import last_step


class WatchRunner(Runner):
    def __init__(self, entry: Entry, display: Display, anyway: bool = False, until: Until = "route") -> None:
        super().__init__([entry], [display], anyway)
        self.lane = self.lanes[0]
        self._first_until = until
        self.montage: Montage | None = None
        if self.level.practice and self.lane.learns:
            self.montage = Montage(self.level, self.lane.bot.budget)
            self.speed.automatic = True
        self._building = Latest[Level]()
        self._stop_when_learned(until)

    @property
    def is_still(self) -> bool:
        return super().is_still and not self._building.busy

    def restart_episode(self) -> None:
        self._worker.hold(self.lane).restart_episode()

    def forget(self) -> None:
        self._worker.hold(self.lane).forget(self.lane.run.seed)
        self._stop_when_learned(self._first_until)
        if self.montage:
            self.montage.restart()

    def toggle_greedy_play(self) -> None:
        self.speed.paused = False
        if self.lane.mode is Mode.GREEDY_PLAY:
            self.speed.set_rate(self.speed.pace)
            self._worker.hold(self.lane).train_on()
        elif self.ready:
            self._worker.hold(self.lane).show_greedy_play()

    @property
    def values_could_converge(self) -> bool:
        """Whether its training has ended with values that are known to be off."""
        verdict = self.lane.verdict
        return bool(self.lane.ending and verdict and verdict.value_error is not None and not verdict.values_converged)

    def learn_until_values_converge(self) -> None:
        self.speed.paused = False
        self._worker.hold(self.lane).train_on()
        self._stop_when_learned("values")

    def move_to(self, level: Level) -> None:
        """Carry on in an edited map, as soon as its transition table has been built."""
        self._building.request(lambda: _with_table(level))

    def update(self, seconds: float) -> None:
        level = self._building.poll()
        if level:
            self._worker.hold(self.lane).move_to(level)
            self._prepare()
        super().update(seconds)

    def _stop_when_learned(self, until: Until) -> None:
        if self.lane.learns:
            self.stop_at(last_step(self.lane.bot, self.lane.solution), until)

    def _on_prepared(self) -> None:
        until = self.lane.stop_rule.until
        if until and not self.lane.ending:
            self._stop_when_learned(until)  # the solution shows how long the route is

    def _automatic_rate(self, seconds: float) -> float:
        if self.montage is None or (self.montage.bursting and not self.ready):
            return self.speed.rate
        return self.montage.rate(seconds, self.lane.run.steps, self.speed.pace)


def _with_table(level: Level) -> Level:
    """A copy with its transition table built, which on a large map is too slow for the window's thread."""
    level = level.edited()
    _ = level.transitions
    return level
