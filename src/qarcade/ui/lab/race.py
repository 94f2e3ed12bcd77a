"""Lanes side by side, on the same seed and the same budget of steps."""

import math
from collections.abc import Sequence

import pygame

from qarcade.games.grid import CLIFF, GridLevel
from qarcade.games.table import TableLevel
from qarcade.lanes import jobs
from qarcade.lanes.jobs import Latest
from qarcade.learning.bot import Bot
from qarcade.learning.comparison import Contender
from qarcade.learning.loop import RETURN, SCORE, WINS
from qarcade.learning.training import evaluate
from qarcade.rules import Array
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, MIST, WHITE
from qarcade.ui.drawing.widgets import draw_bar
from qarcade.ui.lab.lab import Lab
from qarcade.ui.lab.learning_lane import LearningLane
from qarcade.ui.lab.luck import Luck
from qarcade.ui.play.lane import playing
from qarcade.ui.window.scene import Host, Key
from qarcade.wording import brief

RACE_SECONDS, RACE_SECONDS_WITH_YOU = 16, 40
GET_READY = 2.0  # seconds
FINAL_EPISODES = 20
CLIFF_LESSON = (
    "Q-Learning takes the edge because it values each move as if it would never explore again; "
    "Sarsa counts the falls that its own exploring causes, so it takes the safe way."
)
NO_EXPLORING_LESSON = (
    "At ε 0 the next move is always the best one, so Q-Learning and Sarsa learn from the same value. "
    "Give them an ε in Settings to see them differ."
)


class Race(Lab):
    stage = Box(16, 62, 1248, 410)
    chart_boxes = Box(16, 480, 420, 182), Box(446, 480, 420, 182)
    instrument_box = Box(876, 480, 388, 182)
    result_box = Box(446, 480, 818, 182)
    automatic_name = "Auto speed"

    def __init__(
        self, app: Host, entries: Sequence[tuple[str, Bot]], steps: int | None = None, anyway: bool = False
    ) -> None:
        super().__init__(app, entries, anyway)
        self.bots = [lane for lane in self.lanes if not lane.run.human]
        self.budget = steps or min(self.level.race_steps, *(lane.bot.budget for lane in self.bots))
        self.automatic, self._judging_finals = True, Latest[list[float]]()
        self.finals: list[float] | None = None
        for lane in self.lanes:
            lane.limit, lane.rest = self.budget, lane.rest * lane.run.human
            lane.view.freeze = GET_READY * lane.run.human * lane.view.real_time
        # It speeds up as it goes, at a rate that brings it home on time.
        seconds, self._growth = RACE_SECONDS_WITH_YOU if len(self.bots) < len(self.lanes) else RACE_SECONDS, 1.0
        for _ in range(20):
            self._growth = math.log1p(self.budget * self._growth / self.pace) / seconds

    @property
    def is_over(self) -> bool:
        return all(lane.stopped == "limit" for lane in self.bots)

    def own_keys(self) -> list[Key]:
        return [
            Key("Tab", "Next lane", self.next_lane, [pygame.K_TAB]),
            Key("R", "Race again", self.again),
            Key("L", "Was it luck?", self.check_luck, lit=self.is_over),
        ]

    def next_lane(self) -> None:
        self.focus = self.lanes[(self.lanes.index(self.focus) + 1) % len(self.lanes)]

    def again(self) -> None:
        self.worker.stop()
        self.automatic, self.paused = True, False
        for lane in self.lanes:
            lane.bot.forget((lane.run.seed + 1) % 2**63)
            lane.limit = self.budget
            lane.changed_course()
            lane.timeline.clear()

    def check_luck(self) -> None:
        field = [Contender(lane.label, lane.run.agent, lane.run.settings) for lane in self.bots]
        self.app.push(
            Luck(self.app, self.level, field, self.budget, self.bots[0].run.seed, [lane.colour for lane in self.bots])
        )

    def seated(self) -> None:
        jobs.start(lambda: playing(self.level, None, 0).prepare())  # it will be needed to judge the final play

    def direct(self, seconds: float) -> None:
        self.rate = self.pace + self._growth * min(lane.run.steps for lane in self.bots)

    def jump_to(self, steps: int, seconds: float) -> None:
        super().jump_to(steps, seconds)
        self._judging_finals.wait()
        self._find_result()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._find_result()

    def _find_result(self) -> None:
        finals = self._judging_finals.poll()
        self.finals = (finals or self.finals) if self.is_over else None
        if self.is_over and self.finals is None and not self._judging_finals.busy:
            tables = [(lane.bot.show_table.copy(), lane.run.seed) for lane in self.bots]
            self._judging_finals.request(lambda: [self._final_score(*entry) for entry in tables])

    def _final_score(self, table: Array, seed: int) -> float:
        level = self.level
        episodes = (
            (1 if level.certain else 1000) if isinstance(level, TableLevel) else getattr(level, "trial", FINAL_EPISODES)
        )
        return float(evaluate(level, table, episodes, seed).mean())

    def status(self) -> str:
        if self.is_over:
            return f"Finished: {self.budget:,} steps each, seed {self.bots[0].run.seed}"
        return super().status()

    def lesson(self) -> str:
        assert self.finals
        routes = {lane.run.agent.name: lane.verdict.route if lane.verdict else None for lane in self.bots}
        bold, careful, level = routes.get("q-learning"), routes.get("sarsa"), self.level
        if (
            isinstance(level, GridLevel)
            and (level.cells == CLIFF).any()
            and bold
            and careful
            and len(careful) > len(bold)
        ):
            return CLIFF_LESSON
        if routes.keys() == {"q-learning", "sarsa"} and not any(lane.run.settings.epsilon for lane in self.bots):
            return NO_EXPLORING_LESSON
        if level.time_is_free:
            busiest = max(self.bots, key=lambda lane: lane.run.episodes)
            counts = ", ".join(f"{lane.label} {lane.run.episodes:,}" for lane in self.bots)
            tied = sum(lane.run.episodes == busiest.run.episodes for lane in self.bots) > 1
            lead = "No lane" if tied else busiest.label
            return f"Every route pays the same here, so speed counts. {lead} finished the most episodes: {counts}."
        leaders = [lane.label for lane, final in zip(self.bots, self.finals, strict=True) if final == max(self.finals)]
        if len(self.bots) == 1:
            return f"With no exploring, {leaders[0]} now scores {brief(self.finals[0])}. Can you match it?"
        return f"{leaders[0]} ends with the best play." if len(leaders) == 1 else f"{' and '.join(leaders)} end level."

    def draw_panels(self, canvas: Canvas) -> None:
        done = min(lane.run.steps for lane in self.bots) / self.budget
        draw_bar(canvas, Box(16, 51, 1248, 6), done)
        if self.finals is None:
            super().draw_panels(canvas)
            return
        self.charts.draw(canvas, int(self.level.time_is_free), self.chart_boxes[0], self.app.time)
        box, finals = self.result_box, dict(zip(self.bots, self.finals, strict=True))
        canvas.panel(box, GOLD)
        canvas.headline("Result", (box.x + 14, box.y + 24), 24, GOLD)
        for title, x in (("Mean return\nwhile learning", 290), ("Score in\ngreedy play", 410)):
            canvas.paragraph(title, Box(box.x + x - 112, box.y + 8, 124, 36), 13, MIST, centred=True)
        for row, lane in enumerate(self.lanes):
            y = box.y + 66 + 28 * row
            canvas.text(lane.label, (box.x + 14, y), 16, lane.colour, bold=True, width=180)
            canvas.text(_mean_return(lane), (box.x + 240, y), 18, WHITE, "center")
            canvas.text(
                brief(finals[lane]) if lane in finals else _your_best(lane), (box.x + 360, y), 18, WHITE, "center"
            )
        canvas.paragraph(self.lesson(), Box(box.x + 440, box.y + 12, box.w - 452, 134), 16, WHITE)
        canvas.text("One seed can be luck. Press L to find out.", (box.x + 440, box.bottom - 20), 14, GOLD)


def _mean_return(lane: LearningLane) -> str:
    run = lane.run
    return brief(run.history[:, RETURN].sum() / run.episodes) if run.episodes else "-"


def _your_best(lane: LearningLane) -> str:
    episodes = lane.run.curves()
    scores = episodes[(episodes[:, WINS] > 0) | lane.view.real_time, SCORE]
    return f"best {brief(scores.max())}" if len(scores) else "-"
