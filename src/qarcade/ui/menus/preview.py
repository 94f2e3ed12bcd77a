"""The chosen game, with a bot playing it."""

from qarcade.errors import InputError
from qarcade.formats.scores import high_scores
from qarcade.games.arcade import ArcadeLevel
from qarcade.games.level import Level
from qarcade.lanes.jobs import Latest
from qarcade.learning.bot import Bot
from qarcade.learning.training import train
from qarcade.rules import Array
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, MIST, ORANGE, STEEL, WHITE
from qarcade.ui.menus.choice import Choice
from qarcade.ui.play.lane import Lane, playing
from qarcade.wording import brief

MOST_PRACTICE = 3_000_000
SETTLE_SECONDS = 0.3  # so that leafing through the games trains no bot for each


class Preview:
    def __init__(self) -> None:
        self.level: Level | None = None
        self.lane: Lane | None = None
        self.error, self.caption, self.scores = "", "", dict[str, float]()
        self._loading, self._training = Latest[Level](), Latest[tuple[Level, Array, int]]()
        self._waited = 0.0

    def show(self, choice: Choice) -> None:
        self.level, self.error = None, ""
        self._loading.request(choice.load)

    def _practise(self, level: Level) -> tuple[Level, Array, int]:
        bot = Bot.new(level, None, {}, seed=0, rows=2)
        steps = max(1, min(MOST_PRACTICE, 2 * level.skilled if isinstance(level, ArcadeLevel) else level.race_steps))
        done = train(
            bot, steps=steps if level.compiled else 1, anyway=True, progress=lambda *_: level is not self.level
        )
        return level, bot.show_table, done.steps

    def update(self, seconds: float) -> None:
        try:
            if level := self._loading.poll():
                self.level, self.lane, self._waited = level, Lane(playing(level, None, 0)), 0.0
                self.caption, self.scores = "A bot is warming up", high_scores(level)
            if (trained := self._training.poll()) and trained[0] is self.level:
                self.lane = Lane(playing(trained[0], trained[1], 1))
                self.caption = f"A bot, after {brief(trained[2])} steps of practice"
        except InputError as error:
            self.error, self.lane = str(error), None
        if (level := self.level) and self._waited < SETTLE_SECONDS <= self._waited + seconds:
            self._training.request(lambda: self._practise(level))
        self._waited += seconds
        if self.lane:
            self.lane.play(seconds, self.lane.pace)

    def draw(self, canvas: Canvas, box: Box) -> None:
        canvas.panel(box)
        if self.error:
            canvas.paragraph(self.error, box.inset(40), 18, ORANGE, centred=True)
        elif self.lane:
            level = self.lane.run.level
            self.lane.view.draw(canvas, box.inset(12, top=28, bottom=36), self.lane.moment)
            canvas.text(level.label, (box.x + 14, box.y + 21), 18, GOLD, bold=True, width=300)
            canvas.text(self.caption, (box.right - 14, box.y + 21), 13, STEEL, "midright")
            canvas.paragraph(
                level.about or f"Read as: {level.reading}",
                Box(box.x + 12, box.bottom - 38, box.w - 24, 34),
                17,
                WHITE,
                True,
            )
        else:
            canvas.text("Loading", box.centre, 18, MIST, "center")
