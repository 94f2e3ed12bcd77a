"""The Race screen: lanes side by side, and their result."""

from collections.abc import Sequence

import pygame

from qarcade.lanes import runs
from qarcade.lanes.lane import Entry, Lane
from qarcade.lanes.race import RaceRunner
from qarcade.lanes.race_result import RaceResult
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, LANES, MIST, WHITE
from qarcade.ui.drawing.widgets import draw_bar
from qarcade.ui.lab.charts import REWARD_CHART, STEPS_CHART
from qarcade.ui.lab.lab import Lab
from qarcade.ui.lab.many_seeds import ManySeeds
from qarcade.ui.play.lane import YOUR_COLOUR, LaneDisplay
from qarcade.ui.window.scene import Host, Key
from qarcade.wording import brief

# Where the result's columns are, from the left of its box.
RETURN_COLUMN = 240
SCORE_COLUMN = 360
LESSON_COLUMN = 440
COLUMN_WIDTH = 124
ROW_HEIGHT = 28


class Race(Lab):
    stage = Box(16, 62, 1248, 410)
    chart_boxes = Box(16, 480, 420, 182), Box(446, 480, 420, 182)
    instrument_box = Box(876, 480, 388, 182)
    progress_box = Box(16, 51, 1248, 6)
    result_box = Box(446, 480, 818, 182)
    runner: RaceRunner

    def __init__(self, app: Host, entries: Sequence[Entry], steps: int | None = None, anyway: bool = False) -> None:
        displays = [
            LaneDisplay(entry.bot.run.level, YOUR_COLOUR if entry.bot.run.human else colour)
            for entry, colour in zip(entries, LANES, strict=False)
        ]
        super().__init__(app, RaceRunner(entries, displays, steps, anyway), displays)

    @property
    def has_instruments(self) -> bool:
        return super().has_instruments and self.runner.result is None  # the result covers them

    def speed_keys(self) -> list[Key]:
        speed = self.runner.speed
        return [*super().speed_keys(), Key("J", "Auto speed", speed.toggle_automatic, lit=speed.automatic)]

    def own_keys(self) -> list[Key]:
        return [
            Key("Tab", "Next lane", self.next_lane, [pygame.K_TAB]),
            Key("R", "Race again", self.runner.race_again),
            Key("L", "Was it luck?", self.race_on_many_seeds, lit=self.runner.is_over),
        ]

    def next_lane(self) -> None:
        self.focus = self.lanes[(self.lanes.index(self.focus) + 1) % len(self.lanes)]

    def race_on_many_seeds(self) -> None:
        lanes = self.runner.bot_lanes
        colours = [self.displays[lane].colour for lane in lanes]
        self.app.push(
            ManySeeds(self.app, self.level, self.runner.field, self.runner.budget, lanes[0].run.seed, colours)
        )

    def status(self) -> str:
        if self.runner.is_over:
            return f"Finished: {self.runner.budget:,} steps each, seed {self.runner.bot_lanes[0].run.seed}"
        return super().status()

    def draw_panels(self, canvas: Canvas) -> None:
        draw_bar(canvas, self.progress_box, self.runner.fewest_steps / self.runner.budget)
        if self.runner.result is None:
            super().draw_panels(canvas)
            return
        chart = STEPS_CHART if self.level.time_is_free else REWARD_CHART
        self.charts.draw(canvas, chart, self.chart_boxes[0], self.app.time)
        self._draw_result(canvas, self.runner.result)

    def _draw_result(self, canvas: Canvas, result: RaceResult) -> None:
        box = self.result_box
        canvas.panel(box, GOLD)
        canvas.headline("Result", (box.x + 14, box.y + 24), 24, GOLD)
        headings = {RETURN_COLUMN: "Mean return\nwhile learning", SCORE_COLUMN: "Score in\ngreedy play"}
        for column, heading in headings.items():
            heading_box = Box(box.x + column - COLUMN_WIDTH / 2, box.y + 8, COLUMN_WIDTH, 36)
            canvas.paragraph(heading, heading_box, 13, MIST, centred=True)

        scores = dict(zip(self.runner.bot_lanes, result.scores, strict=True))
        for row, lane in enumerate(self.lanes):
            y = box.y + 66 + ROW_HEIGHT * row
            score = brief(scores[lane]) if lane in scores else self._persons_best(lane)
            colour = self.displays[lane].colour
            canvas.text(self.runner.label_of(lane), (box.x + 14, y), 16, colour, bold=True, width=180)
            canvas.text(_mean_return(lane), (box.x + RETURN_COLUMN, y), 18, WHITE, "center")
            canvas.text(score, (box.x + SCORE_COLUMN, y), 18, WHITE, "center")

        left = box.x + LESSON_COLUMN
        canvas.paragraph(result.lesson, Box(left, box.y + 12, box.right - left - 12, 134), 16, WHITE)
        canvas.text("One seed can be luck. Press L to find out.", (left, box.bottom - 20), 14, GOLD)

    def _persons_best(self, lane: Lane) -> str:
        best = runs.best_score(lane.run, wins_only=not lane.display.real_time)
        return "-" if best is None else f"best {brief(best)}"


def _mean_return(lane: Lane) -> str:
    if lane.run.episodes == 0:
        return "-"
    return brief(runs.mean_per_episode(lane.run, "return"))
