"""Runs lanes side by side, on the same seed and the same budget of steps."""

import math
from collections.abc import Sequence
from concurrent.futures import Future, wait

from qarcade.checks import SEEDS
from qarcade.games.level import Level
from qarcade.lanes import jobs, runs
from qarcade.lanes.lane import Entry, Lane, Mode
from qarcade.lanes.playback import REST_SECONDS, Display
from qarcade.lanes.race_result import RaceResult, finisher, race_result
from qarcade.lanes.runner import Runner
from qarcade.learning.bot import Bot
from qarcade.learning.contenders import Contender, titled
from qarcade.learning.run import Run
from qarcade.learning.tuning import ample_steps, race_steps_of

RACE_SECONDS = 16
RACE_SECONDS_WITH_A_PERSON = 40
GET_READY_SECONDS = 2.0
GROWTH_ITERATIONS = 20


def entry_for(level: Level, contender: Contender, seed: int) -> Entry:
    run = Run(level, contender.agent, contender.settings, seed, rows=runs.HISTORY_ROWS, defer_compile=True)
    return Entry(contender.name, Bot(run), contender.asked)


class RaceRunner(Runner):
    def __init__(
        self, entries: Sequence[Entry], displays: Sequence[Display], steps: int | None = None, anyway: bool = False
    ) -> None:
        super().__init__(entries, displays, anyway, steps or 0)
        self.result: RaceResult | None = None
        self._interfered = False  # a person has steered a bot, or changed one lane alone
        self._field: list[Contender] = []
        self._judging: Future[RaceResult] | None = None
        self.stop_at(steps or self._usual_steps())
        for lane in self.lanes:
            self._set_delays(lane)
        has_a_person = len(self.bot_lanes) < len(self.lanes)
        seconds = RACE_SECONDS_WITH_A_PERSON if has_a_person else RACE_SECONDS
        self._growth = _growth(self.speed.pace, self.budget, seconds)
        self.speed.automatic = True

    @property
    def budget(self) -> int:
        return self.bot_lanes[0].stop_rule.last_step

    @property
    def fewest_steps(self) -> int:
        return min(lane.run.steps for lane in self.bot_lanes)

    @property
    def is_over(self) -> bool:
        return all(lane.mode is Mode.GREEDY_PLAY for lane in self.bot_lanes)

    @property
    def is_still(self) -> bool:
        awaits_result = self.is_over and self.result is None
        return super().is_still and not awaits_result

    @property
    def field(self) -> list[Contender]:
        """The bots as they are set at present, each named with every setting in which they differ."""
        settings = [lane.run.settings for lane in self.bot_lanes]
        if settings != [contender.settings for contender in self._field]:
            field = [Contender("", lane.run.agent, lane.run.settings, lane.asked) for lane in self.bot_lanes]
            self._field = titled(field, self.bot_lanes[0].run.level.game)
        return self._field

    def label_of(self, lane: Lane) -> str:
        if lane.mode is Mode.HUMAN:
            return lane.name
        return self.field[self.bot_lanes.index(lane)].name

    def can_steer(self, lane: Lane) -> bool:
        return lane.mode is Mode.TRAINING  # a race allows no extra steps

    def steer(self, lane: Lane) -> None:
        if self.can_steer(lane):
            self._interfered = True
        super().steer(lane)

    def adjust(self, name: str, value: float, only: Lane | None = None) -> None:
        if only and not self.is_over:
            self._interfered = True
        super().adjust(name, value, only)

    def race_again(self) -> None:
        """From empty tables, on the next seed."""
        for lane in self.lanes:
            self._worker.hold(lane).forget((lane.run.seed + 1) % SEEDS)
        self._interfered = False
        self.speed.automatic = True
        self.speed.paused = False

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._look_for_result()

    def jump_to(self, steps: int, seconds: float) -> None:
        super().jump_to(steps, seconds)
        self._look_for_result()
        if self._judging:
            wait([self._judging])
            self._look_for_result()

    def _usual_steps(self) -> int:
        """The level's race, or longer if a lane's agent needs that to find a route."""
        needs = [ample_steps(self.level, lane.run.agent, lane.run.settings) for lane in self.bot_lanes]
        return min(max(race_steps_of(self.level), *needs), *(lane.bot.budget for lane in self.bot_lanes))

    def _set_delays(self, lane: Lane) -> None:
        controls = self._worker.hold(lane)
        if lane.mode is not Mode.HUMAN:
            controls.set_delays(before_first_step=0, after_each_episode=0)
        elif lane.display.real_time:
            controls.set_delays(before_first_step=GET_READY_SECONDS, after_each_episode=REST_SECONDS)

    def _automatic_rate(self, seconds: float) -> float:
        return self.speed.pace + self._growth * self.fewest_steps

    def _on_prepared(self) -> None:
        jobs.start(
            lambda: runs.playing(self.level, self.bot_lanes[0].run.policy, 0).compile()
        )  # the result will need this loop

    def _look_for_result(self) -> None:
        if not self.is_over:
            self._judging = None
            self.result = None
        elif self._judging is None:
            finishers = list(map(finisher, self.bot_lanes, self.field))
            self._judging = jobs.start(lambda: race_result(self.level, finishers, self._interfered))
        elif self._judging.done():
            self.result = self._judging.result()


def _growth(pace: float, budget: int, seconds: float) -> float:
    """The g at which a rate of pace + g × steps spends the budget in that many seconds."""
    growth = 1.0
    for _ in range(GROWTH_ITERATIONS):
        growth = math.log1p(budget * growth / pace) / seconds
    return growth
