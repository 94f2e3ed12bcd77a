"""Every change that can be made to a lane."""

from typing import NamedTuple

from qarcade.games.level import Level
from qarcade.lanes import runs
from qarcade.lanes.lane import NEVER_STOP, Lane, Mode, StopRule
from qarcade.lanes.playback import MOST_STEPS_A_FRAME, Playback
from qarcade.learning.bot import Bot
from qarcade.learning.evaluation import EVALUATION_SEEDS
from qarcade.learning.referee import Referee
from qarcade.learning.training import Training
from qarcade.learning.verdict import Verdict, verdict_on

SLICE_SECONDS = 0.003
FRAME_WORK = 2_000_000  # as much exact evaluation as fits in a frame


class Snapshot(NamedTuple):
    bot: Bot
    stopped: str
    seconds: float
    referee: Referee | None

    def judged(self) -> Training:
        """This may play a trial, so call it off the window's thread."""
        return Training.of(*self)


class LaneControls:
    """To be had only from `Worker.hold`, so that two threads never change a lane at once. Do not keep one."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane

    # Training

    def step(self) -> None:
        """One step of whatever is on screen."""
        lane = self._lane
        if lane.mode is Mode.GREEDY_PLAY:
            lane.playback.step()
        elif lane.can_train:
            lane.training.step()
            lane.update = runs.latest_update(lane.run)
            self._after_training()

    def train_visibly(self, seconds: float, rate: float) -> None:
        """Take and show the steps that fall due in `seconds`."""
        lane = self._lane
        steered = lane.mode is Mode.STEERED
        lane.training.animate(seconds, rate, MOST_STEPS_A_FRAME)
        while lane.can_train:
            is_persons_move = steered and not lane.run.committed
            if not lane.training.take_due_step(seconds, rate, steered):
                return
            lane.update = runs.latest_update(lane.run, is_persons_move)
            self._after_training()

    def train_a_slice(self, target: float) -> None:
        """A few milliseconds of a trial that is due, or else of training toward the step `target`."""
        lane = self._lane
        steps = int(min(target, lane.stop_rule.last_step)) - lane.run.steps
        if lane.stop_rule.until and lane.referee:
            steps = min(steps, lane.referee.steps_to_check(lane.run.steps))
        lane.pacer.spend(SLICE_SECONDS, lambda effort: self._work(effort, steps))
        self._after_training()

    def _work(self, effort: int, steps: int) -> int:
        lane = self._lane
        steps_before = lane.run.steps
        spent = lane.bot.work(effort, steps, max(1, lane.timeline.episodes_to_mark))
        if lane.run.steps > steps_before:
            lane.training.shown_step = runs.standing_still(lane.run)
            # A run records its last update only if it takes all of the steps that it was asked for.
            if spent == min(effort, steps) or lane.bot.on_trial:
                lane.update = runs.latest_update(lane.run)
        return spent

    def _after_training(self) -> None:
        lane = self._lane
        lane.timeline.note()
        if lane.mode is Mode.TRAINING and lane.stop_rule.until and lane.referee:
            lane.ending = lane.referee.check(lane.run, lane.stop_rule.until)
        self._finish_if_due()

    def _finish_if_due(self) -> None:
        lane = self._lane
        is_out_of_steps = lane.run.steps >= lane.stop_rule.last_step and not lane.bot.on_trial
        if is_out_of_steps and lane.ending is None:
            lane.ending = "limit"
        if lane.ending:
            lane.mode = Mode.FINISHED

    # Modes

    def show_greedy_play(self) -> None:
        lane = self._lane
        greedy_run = runs.playing(lane.run.level, lane.bot.best_policy, lane.run.seed ^ EVALUATION_SEEDS)
        lane.playback = Playback(greedy_run, lane.display)
        lane.verdict = self._verdict()
        lane.mode = Mode.GREEDY_PLAY

    def train_on(self) -> None:
        """Go back to training. If that had ended, it goes on for as long as the user likes."""
        if self._lane.ending:
            self._lane.stop_rule = NEVER_STOP
        self._show_training()

    def start_steering(self) -> None:
        self.train_on()
        self._lane.mode = Mode.STEERED

    def stop_steering(self) -> None:
        self._lane.mode = Mode.TRAINING

    def _show_training(self) -> None:
        lane = self._lane
        if not lane.follows_a_person:
            lane.mode = Mode.TRAINING
        lane.ending = None
        lane.verdict = None
        lane.playback = lane.training
        lane.training.show_present()

    # Settings

    def adjust(self, name: str, value: float) -> None:
        self._lane.run.adjust({name: value})

    def set_stop_rule(self, rule: StopRule) -> None:
        self._lane.stop_rule = rule

    def set_referee(self, referee: Referee | None) -> None:
        self._lane.referee = referee

    def set_delays(self, before_first_step: float, after_each_episode: float) -> None:
        self._lane.training.wait_seconds = before_first_step
        self._lane.training.rest_seconds = after_each_episode

    # Jumps

    def restart_episode(self) -> None:
        lane = self._lane
        lane.playback.restart_episode()
        if lane.is_training:
            lane.update = None

    def forget(self, seed: int) -> None:
        self._lane.bot.forget(seed)
        self._after_jump()
        self._lane.timeline.clear()

    def travel(self, share: float | None, by: int) -> None:
        self._lane.timeline.go_to(share, by)
        self._after_jump()

    def move_to(self, level: Level) -> None:
        """Carry on in an edited map, with no end to the training."""
        lane = self._lane
        lane.run.move_to(level)
        if level.map and not level.map.is_open.flat[lane.run.state]:
            lane.run.abandon_episode()
        lane.referee = None
        lane.stop_rule = NEVER_STOP
        self._after_jump()

    def _after_jump(self) -> None:
        """Its table or its level is not what it was."""
        lane = self._lane
        lane.update = None
        if lane.referee:
            lane.referee.restart()
        self._show_training()
        if lane.mode is not Mode.HUMAN:
            self._finish_if_due()

    # Copies

    def training_so_far(self) -> Snapshot:
        """A copy, which further training leaves alone."""
        lane = self._lane
        ending = lane.ending or "interrupted"
        return Snapshot(lane.bot.copy(), ending, lane.pacer.seconds, lane.referee)

    def _verdict(self) -> Verdict | None:
        lane = self._lane
        return verdict_on(lane.run, lane.referee, FRAME_WORK) if lane.referee else None
