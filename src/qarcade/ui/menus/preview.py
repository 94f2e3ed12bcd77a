"""The chosen game, with a bot playing it."""

from functools import partial
from typing import NamedTuple

from qarcade.errors import InputError
from qarcade.formats.scores import high_scores
from qarcade.games.level import Level
from qarcade.games.sights import Policy
from qarcade.lanes.jobs import Latest
from qarcade.lanes.runs import playing
from qarcade.learning.bot import Bot
from qarcade.learning.training import learn
from qarcade.learning.tuning import race_steps_of
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, MIST, ORANGE, STEEL, WHITE
from qarcade.ui.menus.selection import Selection
from qarcade.ui.play.lane import Lane
from qarcade.wording import brief

MOST_PRACTICE = 3_000_000
SETTLE_SECONDS = 0.3  # so that leafing through the games trains no bot for each


class Practised(NamedTuple):
    level: Level
    policy: Policy
    steps: int


def _practice_steps(level: Level) -> int:
    if not level.game.compiled:
        return 1
    wanted = 2 * level.practice.skilled if level.practice else race_steps_of(level)
    return max(1, min(MOST_PRACTICE, wanted))


class Preview:
    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self.level: Level | None = None  # while the next one loads this is None, and the last lane plays on
        self.lane: Lane | None = None
        self.scores: dict[str, float] = {}
        self._caption = ""
        self._error = ""
        self._practising = Latest[Practised]()
        self._seconds_shown = 0.0

    def stop_practice(self) -> None:
        self.level = None

    def update(self, seconds: float) -> None:
        try:
            if self.level is not self.selection.level:
                self._show(self.selection.level)
            self._take_practised_bot()
        except InputError as error:
            self._error = str(error)
        if self.error:
            self.lane = None

        was_settled = self._seconds_shown >= SETTLE_SECONDS
        self._seconds_shown += seconds
        if self.level and not was_settled and self._seconds_shown >= SETTLE_SECONDS:
            self._practising.request(partial(self._practise, self.level))
        if self.lane:
            self.lane.play(seconds, self.lane.pace)

    @property
    def error(self) -> str:
        return self.selection.error or self._error

    def _show(self, level: Level | None) -> None:
        self.level = level
        self._error = ""
        if level:
            self.lane = Lane(playing(level, None, 0))
            self.scores = high_scores(level)
            self._caption = "A bot is warming up"
            self._seconds_shown = 0.0

    def _practise(self, level: Level) -> Practised:
        def is_unwanted(done: int, total: int) -> bool:
            return level is not self.level

        bot = Bot.new(level, None, {}, seed=0, rows=2)
        learn(bot, steps=_practice_steps(level), progress=is_unwanted)
        return Practised(level, bot.run.policy, bot.run.steps)

    def _take_practised_bot(self) -> None:
        practice = self._practising.poll()
        if practice and practice.level is self.level:
            self.lane = Lane(playing(practice.level, practice.policy, 1))
            self._caption = f"A bot, after {brief(practice.steps)} steps of practice"

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        if self.error:
            canvas.paragraph(self.error, box.inset(40), 18, ORANGE, centred=True)
        elif self.lane:
            self._draw_lane(canvas, box, self.lane)
        else:
            canvas.text("Loading", box.centre, 18, MIST, "center")

    def _draw_lane(self, canvas: Canvas, box: Box, lane: Lane) -> None:
        level = lane.run.level
        lane.view.draw(canvas, box.inset(12, top=28, bottom=36), lane.shown_step)
        canvas.text(level.label, (box.x + 14, box.y + 21), 18, GOLD, bold=True, width=300)
        canvas.text(self._caption, (box.right - 14, box.y + 21), 13, STEEL, "midright")
        about = level.about or f"Read as: {level.reading}"
        canvas.paragraph(about, Box(box.x + 12, box.bottom - 38, box.w - 24, 34), 17, WHITE, centred=True)
