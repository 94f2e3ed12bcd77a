"""Learning curves, and charts of them for files."""

import io
import math
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from qarcade.arrays import Array
from qarcade.errors import InputError
from qarcade.learning.comparison import Comparison
from qarcade.learning.log import RETURN, SCORE, STEPS
from qarcade.learning.run import Run
from qarcade.storage import replacing

KINDS = ("png", "svg", "pdf")
MOST_POINTS = 1000


class Curve(NamedTuple):
    values: Array
    margins: Array | None = None
    span: int = 1  # the episodes that one value stands for

    def values_a_point(self, most_points: int) -> int:
        return max(1, math.ceil(len(self.values) / most_points))

    def episodes_a_point(self, most_points: int) -> int:
        return self.values_a_point(most_points) * self.span

    def binned(self, most_points: int) -> tuple[Array, Array, Array | None]:
        """Episode numbers, values and margins, averaged down to at most that many points."""
        width = self.values_a_point(most_points)
        # The last bin takes what is left over: a short one of its own would be mostly noise.
        firsts = np.arange(len(self.values) // width) * width
        counts = np.diff(firsts, append=len(self.values))
        episodes = (firsts + counts / 2) * self.span + 0.5
        values = np.add.reduceat(self.values, firsts) / counts
        margins = None if self.margins is None else np.add.reduceat(self.margins, firsts) / counts
        return episodes, values, margins


class Chart(NamedTuple):
    title: str
    curves: Mapping[str, Curve]  # by label
    rises: bool  # as learning goes well


def run_charts(run: Run) -> list[Chart]:
    curves = run.curves()

    def chart(title: str, column: int, rises: bool) -> Chart:
        return Chart(title, {run.agent.name: Curve(curves[:, column], span=run.span)}, rises)

    charts = [chart("Reward per episode", RETURN, True), chart("Steps per episode", STEPS, False)]
    if not np.array_equal(curves[:, SCORE], curves[:, RETURN]):
        charts.insert(0, chart("Score per episode", SCORE, True))
    return charts


def comparison_charts(comparison: Comparison) -> list[Chart]:
    """The score stands in place of the reward where the two differ, since the verdicts go by the score."""
    agents = comparison.agents.values()
    is_reward = all(np.array_equal(each.mean_score, each.mean_return) for each in agents)
    scores = {each.label: Curve(each.mean_score, each.score_margin) for each in agents}
    steps = {each.label: Curve(each.mean_steps, each.steps_margin) for each in agents}
    return [
        Chart("Reward per episode" if is_reward else "Score per episode", scores, True),
        Chart("Steps per episode", steps, False),
    ]


def focus(curves: list[Array]) -> tuple[float, float]:
    """A range that shows where the curves settle, which the first wild episodes would squash flat."""
    everything = np.concatenate(curves)
    later = np.concatenate([curve[len(curve) // 10 :] for curve in curves])
    room = max(float(np.ptp(later)), abs(float(later.mean())))
    return max(everything.min(), later.min() - room), min(everything.max(), later.max() + room)


def check_kind(path: Path) -> str:
    kind = path.suffix.lower().lstrip(".")
    if kind not in KINDS:
        raise InputError(f"A plot's name must end in {', '.join('.' + kind for kind in KINDS)}, unlike {path.name}.")
    return kind


def picture(charts: list[Chart], title: str, kind: str = "png") -> bytes:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5.5 * len(charts), 4.4))
    figure.subplots_adjust(left=0.08, right=0.98, bottom=0.12, top=0.85, wspace=0.22)
    figure.suptitle(title, parse_math=False)
    for axes, chart in zip(figure.subplots(1, len(charts)), charts, strict=True):
        _draw(axes, chart)
    file = io.BytesIO()
    figure.savefig(file, format=kind, dpi=110)
    return file.getvalue()


def _draw(axes: Any, chart: Chart) -> None:
    with_bands = []
    for label, curve in chart.curves.items():
        episodes, values, margins = curve.binned(MOST_POINTS)
        if curve.episodes_a_point(MOST_POINTS) > 1:
            label += f" (means of {curve.episodes_a_point(MOST_POINTS):,} episodes)"
        [line] = axes.plot(episodes, values, label=label.replace("$", r"\$"), linewidth=1.2)
        if margins is not None and len(values):
            axes.fill_between(episodes, values - margins, values + margins, color=line.get_color(), alpha=0.25)
            with_bands.append(values)
    low, high = focus(with_bands) if with_bands else (0, 0)
    if low < high:
        room = (high - low) / 20
        axes.set_ylim(low - room, high + room)
    axes.set(xlabel="Episode", title=chart.title)
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right" if chart.rises else "upper right", fontsize="small")


def save_run_plot(run: Run, path: Path) -> None:
    _save(run_charts(run), run.level.label, path)


def save_comparison_plot(comparison: Comparison, path: Path) -> None:
    title = f"{comparison.level.label}: mean of {comparison.runs:,} runs, with 95% confidence bands"
    _save(comparison_charts(comparison), title, path)


def _save(charts: list[Chart], title: str, path: Path) -> None:
    data = picture(charts, title, check_kind(path))
    with replacing(path) as file:
        file.write(data)
