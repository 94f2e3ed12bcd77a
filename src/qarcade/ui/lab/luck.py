"""Was it luck? The same race, over hundreds of seeds."""

from collections.abc import Sequence

from qarcade.formats import plots, sheets
from qarcade.games.level import Level
from qarcade.lanes import jobs
from qarcade.learning.comparison import Comparison, Contender, Tournament
from qarcade.storage import data_folder, unused_path, write_text
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.chart import POINTS, Series, draw_chart
from qarcade.ui.drawing.palette import GOLD, LIME, WHITE, Colour
from qarcade.ui.drawing.widgets import draw_busy, draw_title
from qarcade.ui.window.scene import Host, Key, Scene

RUNS = 200
LONGEST_RUN, LONGEST_SLOW_RUN = 2_000_000, 2000  # steps; these keep the wait to seconds


class Luck(Scene):
    def __init__(
        self, app: Host, level: Level, field: Sequence[Contender], steps: int, seed: int, colours: Sequence[Colour]
    ) -> None:
        super().__init__(app)
        compiled = level.compiled and all(entry.agent.compiled for entry in field)
        self.steps = min(steps, max(1, level.steps_budget // 100), LONGEST_RUN if compiled else LONGEST_SLOW_RUN)
        self.tournament, self.colours = Tournament(level, field, RUNS, seed, self.steps), colours
        self.job = jobs.start(self.tournament.play)
        self.result: Comparison | None = None

    @property
    def is_still(self) -> bool:
        return self.result is not None

    def keys(self) -> list[Key]:
        return [Key("O", "Export the plot and the CSV", self.export)] if self.result else []

    def close(self) -> None:
        self.tournament.stop.set()

    def update(self, seconds: float) -> None:
        if self.job.done():
            self.result = self.job.result()

    def export(self) -> None:
        result = self.result
        folder = unused_path(data_folder() / "reports", f"{self.tournament.level.name} comparison")

        def write() -> str:
            assert result
            write_text(folder / "comparison.csv", sheets.comparison_sheet(result))
            plots.save_plot(result, folder / "comparison.png")
            return f"The plot and the CSV are in {folder}"

        self.app.save(write)

    def draw(self, canvas: Canvas) -> None:
        tournament = self.tournament
        draw_title(canvas, "Was it luck?", f"{tournament.level.label}: {RUNS} seeds each, {self.steps:,} steps a seed")
        if not self.result:
            draw_busy(canvas, (640, 340), self.app.time, "Racing on every core", tournament.done / tournament.total)
            return
        charts = plots.comparison_charts(self.result).items()
        for box, (title, curves) in zip(Box(16, 60, 1248, 400).columns(2), charts, strict=True):
            binned = [curve.binned(POINTS) for curve in curves.values()]
            series = [Series(x, y, colour, band) for (x, y, band), colour in zip(binned, self.colours, strict=True)]
            draw_chart(canvas, box, f"{title}: the mean, with its 95% band", "episode", series)
        legend = [(f"■ {label}   ", colour) for label, colour in zip(self.result.agents, self.colours, strict=True)]
        canvas.spans(legend, (26, 482), 17)
        findings = {"While learning": self.result.learning, "At the end": self.result.final}
        for box, (title, finding) in zip(Box(16, 504, 1248, 176).columns(2), findings.items(), strict=True):
            canvas.panel(box)
            canvas.text(title, (box.x + 16, box.y + 22), 16, GOLD, bold=True)
            headline = (
                f"{finding.winner} wins" if finding.winner else "Too close to call" if len(legend) > 1 else "Alone"
            )
            canvas.headline(headline, (box.x + 16, box.y + 60), 32, LIME if finding.winner else WHITE, width=box.w - 32)
            canvas.paragraph(finding.words, box.inset(16, top=76), 17)
