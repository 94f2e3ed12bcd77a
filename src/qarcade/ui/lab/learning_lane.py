"""A lane whose bot learns, at any speed."""

from qarcade.agents import random_play
from qarcade.games.table import TableLevel
from qarcade.lanes.shown_step import ShownStep
from qarcade.learning.bot import Bot
from qarcade.learning.diagnosis import examine
from qarcade.learning.referee import Referee, Verdict
from qarcade.learning.run import ENDLESS
from qarcade.learning.solver import Solution
from qarcade.learning.timeline import Timeline
from qarcade.learning.training import EXAM_SEEDS, Pacer
from qarcade.rules import copied
from qarcade.ui.play.lane import Lane, playing

SLICE_SECONDS = 0.003
LET_GO_SECONDS = 1.2


class LearningLane(Lane):
    def __init__(self, bot: Bot, label: str, colour: str, timeline_bytes: int) -> None:
        super().__init__(bot.run, label, colour)
        self.bot, self.timeline, self._pacer = bot, Timeline(bot, timeline_bytes), Pacer()
        self.referee: Referee | None = None
        self.limit = ENDLESS  # the step at which it stops
        self.until_converged = False
        self.target = 0.0  # the step that the worker is to reach
        self.stopped: str | None = None
        self.verdict: Verdict | None = None
        self.showing: Lane | None = None  # its greedy play, while that is shown in place of its learning

    @property
    def learns(self) -> bool:
        return self.run.agent is not random_play.AGENT

    @property
    def seconds(self) -> float:
        return self._pacer.seconds

    @property
    def solution(self) -> Solution | None:
        return self.referee.solution if self.referee else None

    @property
    def can_step(self) -> bool:
        return not (self.stopped or self.bot.on_trial)

    def stepped(self) -> None:
        self.timeline.note()
        if self.until_converged and self.referee and not self.steered:
            self.stopped = self.referee.check(self.run)
        if self.run.steps >= self.limit and not self.bot.on_trial:
            self.stopped = self.stopped or "limit"

    @property
    def is_hurrying(self) -> bool:
        return self.target > 0 and not self.stopped

    @property
    def has_work(self) -> bool:
        return not (self.stopped or self.steered) and (self.bot.on_trial or self.run.steps + 1 <= self.target)

    def work(self) -> None:
        """One slice toward `target`, on the worker's thread."""
        run = self.run
        steps = int(min(self.target, self.limit)) - run.steps
        if self.until_converged and self.referee:
            steps = min(steps, self.referee.steps_to_check(run.steps))
        before, episodes = run.steps, max(1, self.timeline.episodes_to_mark)
        self._pacer.spend(SLICE_SECONDS, lambda effort: self.bot.work(effort, steps, episodes))
        if run.steps != before:
            world, state = copied(run.world), int(run.now["state"])
            self.moment = ShownStep(world, world, state, state)
        self.stepped()

    def take_controls(self) -> None:
        self.steered, self.showing, self.target = True, None, 0
        self.go_on()

    def mind_controls(self) -> None:
        """The bot carries on once the person has let go."""
        if self.steered and not self.run.human and self.pad.idle > LET_GO_SECONDS:
            self.steered = False

    def go_on(self) -> None:
        """Learn on past the end, for as long as the user likes."""
        if self.stopped:
            self.stopped, self.verdict, self.until_converged, self.limit = None, None, False, ENDLESS
        self.showing = None
        self.begin()

    def show_off(self) -> None:
        run = self.run
        self.showing = Lane(playing(run.level, self.bot.show_table, run.seed ^ EXAM_SEEDS), view=self.view)
        self.verdict = self.referee.verdict(run) if self.referee else None

    def changed_course(self) -> None:
        """Its table or its level is no longer what it was."""
        self.stopped, self.verdict, self.showing, self.target = None, None, None, 0
        if self.referee:
            self.referee.restart()
        if self.run.steps >= self.limit:
            self.stopped = "limit"
        self.begin()


def referees(lanes: list[LearningLane], anyway: bool) -> list[Referee | None]:
    """Off the window's thread: compile what the lanes need, and solve their level once for each γ."""
    level = lanes[0].run.level
    gammas = [lane.run.settings.gamma if lane.learns else level.gamma() for lane in lanes]
    solutions = {gamma: examine(level, gamma, anyway=anyway) for gamma in set(gammas)}
    judges = [Referee(level, solutions[gamma]) if isinstance(level, TableLevel) else None for gamma in gammas]
    for lane, judge in zip(lanes, judges, strict=True):
        for run in lane.bot.runs() if not lane.run.human else ():
            run.prepare()
        if judge:
            judge.play(lane.run.q)
    return judges
