"""One lane of a watch or a race, as a screen reads it. `LaneControls` is what changes it."""

from enum import Enum, auto
from typing import NamedTuple

from qarcade.lanes.playback import Display, Playback
from qarcade.lanes.shown_step import ShownStep
from qarcade.lanes.shown_update import ShownUpdate
from qarcade.learning.bot import Bot
from qarcade.learning.pacing import Pacer
from qarcade.learning.referee import Referee, Until
from qarcade.learning.run import ENDLESS
from qarcade.learning.solver import Solution
from qarcade.learning.timeline import Timeline
from qarcade.learning.verdict import Verdict


class Mode(Enum):
    TRAINING = auto()  # its agent makes the moves
    STEERED = auto()  # a person makes the moves, and its agent learns from them
    FINISHED = auto()  # its training has ended, and its greedy play has yet to begin
    GREEDY_PLAY = auto()  # its best table plays, in place of its training
    HUMAN = auto()  # a person's own lane, which has no agent


class StopRule(NamedTuple):
    last_step: int = ENDLESS
    until: Until | None = None  # what else ends the training, once the referee finds it


NEVER_STOP = StopRule()


class Entry(NamedTuple):
    """Who is in a lane."""

    name: str
    bot: Bot
    asked: tuple[str, ...] = ()  # the settings that were given for this lane alone


class Lane:
    def __init__(self, entry: Entry, display: Display, timeline_bytes: int) -> None:
        bot = entry.bot
        self.name = entry.name
        self.asked = entry.asked
        self.bot = bot
        self.run = bot.run
        self.display = display
        self.mode = Mode.HUMAN if bot.run.human else Mode.TRAINING
        self.training = Playback(bot.run, display)
        self.playback = self.training  # the one on screen, which differs in greedy play
        self.update: ShownUpdate | None = None  # None until a step is taken, and after a jump in time
        self.timeline = Timeline(bot, timeline_bytes)
        self.pacer = Pacer()
        self.stop_rule = NEVER_STOP
        self.ending: str | None = None  # why its training ended: optimal, settled or limit
        self.referee: Referee | None = None
        self.verdict: Verdict | None = None  # on its greedy play, while that is shown

    @property
    def learns(self) -> bool:
        return self.run.agent.learns

    @property
    def shown_step(self) -> ShownStep:
        return self.playback.shown_step

    @property
    def solution(self) -> Solution | None:
        return self.referee.solution if self.referee else None

    @property
    def is_training(self) -> bool:
        return self.mode in (Mode.TRAINING, Mode.STEERED)

    @property
    def follows_a_person(self) -> bool:
        return self.mode in (Mode.STEERED, Mode.HUMAN)

    @property
    def can_train(self) -> bool:
        """Whether it may take a step of training at once. A trial that is due comes first."""
        return self.is_training and not self.bot.on_trial

    def has_setting(self, name: str) -> bool:
        return self.run.agent.uses(name) and name not in self.run.agent.fixed
