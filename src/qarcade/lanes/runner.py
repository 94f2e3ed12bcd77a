"""Runs lanes a frame at a time, and carries out the user's commands."""

from collections.abc import Sequence

from qarcade.games.level import Level
from qarcade.lanes import runs
from qarcade.lanes.controls import Snapshot
from qarcade.lanes.jobs import Latest
from qarcade.lanes.lane import Entry, Lane, Mode, StopRule
from qarcade.lanes.playback import Display
from qarcade.lanes.preparation import Referees, prepare
from qarcade.lanes.speed import FASTEST_SHOWN, SLOWEST, TURBO, Speed
from qarcade.lanes.speedometer import Speedometer
from qarcade.lanes.worker import Worker
from qarcade.learning.referee import Until

TIMELINE_BYTES = 160 * 2**20  # for all lanes together
LET_GO_SECONDS = 1.2  # after a person's last move, the bot carries on


class Runner:
    """What a watch and a race share. Call it from one thread."""

    def __init__(self, entries: Sequence[Entry], displays: Sequence[Display], anyway: bool, steps: int = 0) -> None:
        timeline_bytes = TIMELINE_BYTES // len(entries)
        self.lanes = [Lane(entry, display, timeline_bytes) for entry, display in zip(entries, displays, strict=True)]
        self.bot_lanes = [lane for lane in self.lanes if lane.mode is not Mode.HUMAN]
        self.speed = Speed(runs.pace_of(self.level))
        self.speedometer = Speedometer()
        self.ready = False  # the lanes are compiled, and have their referees
        self._anyway = anyway
        self._steps_asked = steps
        self._worker = Worker(self.lanes)
        self._preparing = Latest[Referees]()
        self._prepare()

    # Questions

    @property
    def level(self) -> Level:
        return self.lanes[0].run.level

    @property
    def steps(self) -> int:
        return sum(lane.run.steps for lane in self.lanes)

    @property
    def rate(self) -> float:
        """The steps a second that the bots are to take, which may be fewer than `speed` asks for."""
        if self.speed.paused:
            return 0.0
        rate = self.speed.rate
        if not self.ready:
            rate = min(rate, FASTEST_SHOWN)  # until its loop is compiled, a lane plays in plain Python
        if any(lane.mode is Mode.STEERED for lane in self.lanes):
            rate = min(rate, self.speed.pace)
        return rate

    @property
    def is_still(self) -> bool:
        """Nothing will change until the next command."""
        is_moving = any(lane.shown_step.blend < 1 for lane in self.lanes)
        return self.speed.paused and not is_moving and not self._preparing.busy

    def label_of(self, lane: Lane) -> str:
        """What the lane is called at present. Screens ask at each frame."""
        return lane.name

    def is_fast_forwarding(self, lane: Lane) -> bool:
        """Whether it trains too fast for its steps to be shown."""
        return self._worker.is_driving(lane)

    def can_steer(self, lane: Lane) -> bool:
        return not lane.follows_a_person

    def training_so_far(self, lane: Lane) -> Snapshot:
        return self._worker.hold(lane).training_so_far()

    # Commands

    def single_step(self) -> None:
        self.speed.paused = True
        for lane in self.lanes:
            self._worker.hold(lane).step()

    def steer(self, lane: Lane) -> None:
        """A person has asked for a move in this lane."""
        self.speed.paused = False
        if self.can_steer(lane):
            self._worker.hold(lane).start_steering()

    def travel(self, share: float | None = None, by: int = 0, only: Lane | None = None) -> None:
        """Take every bot, or `only` one, to that share of its timeline, or `by` marks along it."""
        self.speed.paused = True
        for lane in self._chosen_lanes(only):
            self._worker.hold(lane).travel(share, by)

    def adjust(self, name: str, value: float, only: Lane | None = None) -> None:
        """Move a slider as near to `value` as it goes, in every lane or `only` in one."""
        for lane in self.lanes_with_setting(name, only):
            self._worker.hold(lane).adjust(name, lane.run.settings.declaration(name).on_slider(value))
        counts_exploring = any(lane.run.agent.counts_exploring for lane in self.lanes)
        if name == "gamma" or (name == "epsilon" and counts_exploring):  # the true values have changed
            self._prepare()

    def lanes_with_setting(self, name: str, only: Lane | None = None) -> list[Lane]:
        """The lanes that `adjust` changes."""
        return [lane for lane in self._chosen_lanes(only) if lane.has_setting(name)]

    def _chosen_lanes(self, only: Lane | None) -> list[Lane]:
        return [only] if only else self.bot_lanes

    def stop_at(self, last_step: int, until: Until | None = None) -> None:
        for lane in self.lanes:
            self._worker.hold(lane).set_stop_rule(StopRule(last_step, until))

    def run_anyway(self) -> None:
        """Go on with a level that `update` has refused as hopeless."""
        self._anyway = True
        self._prepare()

    def suspend(self) -> None:
        """Let nothing happen until the next `update`."""
        for lane in self.lanes:
            self._worker.hold(lane)

    # Frames

    def update(self, seconds: float) -> None:
        """One frame. Raises HopelessError if the level turns out to be so, and an agent's InputError."""
        self._take_referees()
        if self.speed.automatic and not self.speed.paused:
            self.speed.rate = self._automatic_rate(seconds)
        self._update_lanes(seconds, self.rate)
        self.speedometer.note(seconds, self.steps)
        if self.ready:
            self._worker.resume()

    def wait_until_ready(self) -> None:
        while self._preparing.busy:
            self._preparing.wait()
            self._take_referees()

    def jump_to(self, steps: int, seconds: float) -> None:
        """A frame of a recording: train up to `steps`, however long it takes, as if that took `seconds`."""
        steps_before = self.steps
        self._worker.train_here(steps)
        self._update_lanes(seconds, TURBO)
        steps_a_second = (self.steps - steps_before) / seconds
        self.speedometer.steps_a_second = steps_a_second
        self.speed.set_rate(max(SLOWEST, steps_a_second / len(self.lanes)))

    def _automatic_rate(self, seconds: float) -> float:
        return self.speed.pace

    def _on_prepared(self) -> None:
        """Called each time that the lanes get their referees."""

    def _prepare(self) -> None:
        """Solve the level as it stands. Only the first time may that end in a refusal."""
        anyway = self._anyway or self.ready
        self._preparing.request(lambda: prepare(self.lanes, anyway, self._steps_asked))

    def _take_referees(self) -> None:
        referees = self._preparing.poll()
        if referees is None:
            return
        for lane, referee in referees.items():
            self._worker.hold(lane).set_referee(referee)
        self.ready = True
        self._on_prepared()

    def _update_lanes(self, seconds: float, rate: float) -> None:
        # Asked once, so that lanes which are shown step by step all wait for the worker, or none does.
        worker_is_busy = self._worker.busy
        for lane in self.lanes:
            self._change_mode_if_due(lane)
            if lane.mode is Mode.TRAINING and rate > FASTEST_SHOWN:
                self._worker.drive(lane, rate, seconds)
                lane.playback.animate(seconds, lane.playback.pace)
            else:
                self._worker.release(lane)
                self._show_steps(lane, seconds, rate, worker_is_busy)

    def _change_mode_if_due(self, lane: Lane) -> None:
        if lane.mode is Mode.STEERED and lane.display.idle_seconds > LET_GO_SECONDS:
            self._worker.hold(lane).stop_steering()
        elif lane.mode is Mode.FINISHED and self.ready:
            self._worker.hold(lane).show_greedy_play()

    def _show_steps(self, lane: Lane, seconds: float, rate: float, worker_is_busy: bool) -> None:
        pace = lane.playback.pace
        if self.speed.paused:
            lane.playback.animate(seconds, pace)
        elif self._plays_without_training(lane):
            lane.playback.play(seconds, pace)  # a run that the worker never touches
        elif worker_is_busy or not lane.is_training:
            lane.playback.animate(seconds, pace)
        elif lane.mode is Mode.STEERED:
            self._worker.hold(lane).train_visibly(seconds, pace)
        else:
            self._worker.hold(lane).train_visibly(seconds, rate)

    @staticmethod
    def _plays_without_training(lane: Lane) -> bool:
        if lane.mode is Mode.HUMAN:
            return lane.run.steps < lane.stop_rule.last_step
        return lane.mode is Mode.GREEDY_PLAY
