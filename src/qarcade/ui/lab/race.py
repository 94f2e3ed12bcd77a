"""The Race screen: lanes side by side, and their result."""

from collections.abc import Sequence

import pygame

from qarcade.formats.levels import load_level
from qarcade.lanes import runs
from qarcade.lanes.lane import Entry, Lane
from qarcade.lanes.race import RaceRunner, entry_for
from qarcade.lanes.race_result import RaceResult, while_learning
from qarcade.learning.contenders import USUAL_AGENTS, contenders
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import LANES
from qarcade.ui.drawing.widgets import draw_bar
from qarcade.ui.lab.charts import REWARD_CHART, STEPS_CHART
from qarcade.ui.lab.lab import Lab
from qarcade.ui.lab.many_seeds import ManySeeds
from qarcade.ui.lab.result_panel import CLIFF_KEY, Row, draw_result
from qarcade.ui.play.lane import YOUR_COLOUR, LaneDisplay
from qarcade.ui.window.scene import Host, Key
from qarcade.wording import brief

SEPARATING_LEVEL = "cliff"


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
        keys = [
            Key("Tab", "Next lane", self.next_lane, [pygame.K_TAB]),
            Key("R", "Race again", self.runner.race_again),
            Key("L", "Was it luck?", self.race_on_many_seeds, lit=self.runner.is_over),
        ]
        if self.runner.result and self.runner.result.is_level:
            keys.append(Key(CLIFF_KEY, "Cliff race", self.race_on_the_cliff, lit=True))
        return keys

    def race_on_the_cliff(self) -> None:
        cliff = load_level(SEPARATING_LEVEL)
        entries = [entry_for(cliff, contender, seed=0) for contender in contenders(cliff, USUAL_AGENTS, {})]
        self.app.replace(Race(self.app, entries))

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
        draw_result(canvas, self.result_box, self.level, self._rows(self.runner.result), self.runner.result)

    def _rows(self, result: RaceResult) -> list[Row]:
        standings = dict(zip(self.runner.bot_lanes, result.standings, strict=True))
        rows = []
        for lane in self.lanes:
            colour = self.displays[lane].colour
            if standing := standings.get(lane):
                rows.append(Row(standing.name, colour, standing.learning, standing.final))
            else:
                rows.append(Row(lane.name, colour, while_learning(lane.run), self._persons_best(lane)))
        return rows

    def _persons_best(self, lane: Lane) -> str:
        best = runs.best_score(lane.run, wins_only=lane.run.level.game.is_puzzle)
        return "-" if best is None else f"best {brief(best)}"
