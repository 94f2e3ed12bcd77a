"""The "Was it luck?" screen: the same race, over hundreds of seeds."""

from collections.abc import Sequence

from qarcade.formats import plots, sheets
from qarcade.games.level import Level
from qarcade.lanes import jobs
from qarcade.learning.comparison import Comparison
from qarcade.learning.contenders import Contender
from qarcade.learning.significance import Finding
from qarcade.learning.tournament import Tournament
from qarcade.learning.tuning import budget_of
from qarcade.storage import data_folder, unused_path, write_text
from qarcade.ui.drawing.assets import TYPE_WIDTH
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.chart import POINTS, Series, draw_chart
from qarcade.ui.drawing.palette import GOLD, LIME, WHITE, Colour
from qarcade.ui.drawing.widgets import draw_busy, draw_title
from qarcade.ui.lab.charts import episodes_a_point
from qarcade.ui.window.scene import Host, Key, Scene

SEEDS = 200
# These limits on a seed's steps keep the wait to seconds.
MOST_STEPS = 2_000_000
MOST_UNCOMPILED_STEPS = 2000
SEEDS_IN_A_TRAINING_BUDGET = 100
CHARTS_BOX = Box(16, 60, 1248, 400)
FINDINGS_BOX = Box(16, 504, 1248, 176)


class ManySeeds(Scene):
    def __init__(
        self, app: Host, level: Level, field: Sequence[Contender], steps: int, seed: int, colours: Sequence[Colour]
    ) -> None:
        super().__init__(app)
        self.steps = min(steps, _most_steps(level, field))
        self.colours = colours
        self.tournament = Tournament(level, field, SEEDS, seed, self.steps)
        self.job = jobs.start(self.tournament.play)
        self.result: Comparison | None = None

    @property
    def is_still(self) -> bool:
        return self.result is not None

    def keys(self) -> list[Key]:
        result = self.result
        if result is None:
            return []
        return [Key("O", "Export the plot and the CSV", lambda: self._export(result))]

    def close(self) -> None:
        self.tournament.stop.set()

    def update(self, seconds: float) -> None:
        if self.job.done():
            self.result = self.job.result()

    def _export(self, result: Comparison) -> None:
        folder = unused_path(data_folder() / "reports", f"{result.level.name} comparison")

        def write() -> str:
            write_text(folder / "comparison.csv", sheets.comparison_sheet(result))
            plots.save_comparison_plot(result, folder / "comparison.png")
            return f"The plot and the CSV are in {folder}"

        self.app.save(write)

    def draw(self, canvas: Canvas) -> None:
        tournament = self.tournament
        draw_title(canvas, "Was it luck?", f"{tournament.level.label}: {SEEDS} seeds each, {self.steps:,} steps a seed")
        if self.result is None:
            draw_busy(canvas, (640, 340), self.app.time, "Racing on every core", tournament.done / tournament.total)
            return
        self._draw_charts(canvas, self.result)
        self._draw_findings(canvas, self.result)

    def _draw_charts(self, canvas: Canvas, result: Comparison) -> None:
        charts = plots.comparison_charts(result)
        for box, (title, curves, _) in zip(CHARTS_BOX.columns(2), charts, strict=True):
            series = []
            for curve, colour in zip(curves.values(), self.colours, strict=True):
                x, y, band = curve.binned(POINTS)
                series.append(Series(x, y, colour, band))
            episodes = episodes_a_point(curves.values())
            averaged = f"{SEEDS} seeds × {episodes} episodes" if episodes else f"{SEEDS} seeds"
            draw_chart(canvas, box, f"{title}: mean of {averaged}, 95% band", "episode", series)
        legend = [(f"■ {label}   ", colour) for label, colour in zip(result.agents, self.colours, strict=True)]
        characters = sum(len(words) for words, _ in legend)
        canvas.spans(legend, (26, 482), min(17, CHARTS_BOX.w / (characters * TYPE_WIDTH)))

    def _draw_findings(self, canvas: Canvas, result: Comparison) -> None:
        findings = {"While learning": result.learning, "At the end": result.final}
        for box, (title, finding) in zip(FINDINGS_BOX.columns(2), findings.items(), strict=True):
            canvas.panel(box)
            canvas.text(title, (box.x + 16, box.y + 22), 16, GOLD, bold=True)
            headline = _headline(finding, len(result.agents))
            width = box.w - 32
            size = min(32, width / (len(headline) * TYPE_WIDTH))  # a name with its settings can be long
            canvas.headline(headline, (box.x + 16, box.y + 60), size, LIME if finding.winner else WHITE, width=width)
            canvas.paragraph(finding.words, box.inset(16, top=76), 15)


def _most_steps(level: Level, field: Sequence[Contender]) -> int:
    is_compiled = level.game.compiled and all(contender.agent.compiled for contender in field)
    share_of_budget = max(1, budget_of(level) // SEEDS_IN_A_TRAINING_BUDGET)
    return min(share_of_budget, MOST_STEPS if is_compiled else MOST_UNCOMPILED_STEPS)


def _headline(finding: Finding, agents: int) -> str:
    if finding.winner:
        return f"{finding.winner} wins"
    if finding.nobody_has_learned:
        return "Nobody has learned yet"
    return "Too close to call" if agents > 1 else "Alone"
