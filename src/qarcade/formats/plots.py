"""Charts for files."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from qarcade.errors import InputError
from qarcade.learning.comparison import Comparison
from qarcade.learning.loop import RETURN, STEPS
from qarcade.learning.run import Run
from qarcade.rules import Array
from qarcade.storage import replacing

KINDS = ("png", "svg", "pdf")
MOST_POINTS = 1000


class Curve(NamedTuple):
    values: Array
    margins: Array | None = None
    span: int = 1  # the episodes that one value stands for

    def binned(self, most: int) -> tuple[Array, Array, Array | None]:
        """Episode numbers, values and margins, averaged down to at most `most` points."""
        width = max(1, -(-len(self.values) // most))
        # The last bin takes what is left over: a short one of its own would be mostly noise.
        firsts = np.arange(len(self.values) // width) * width
        counts = np.diff(firsts, append=len(self.values))
        values, margins = (None if part is None else np.add.reduceat(part, firsts) / counts for part in self[:2])
        return (firsts + counts / 2) * self.span + 0.5, np.asarray(values), margins


Charts = Mapping[str, Mapping[str, Curve]]  # by the chart's title, then the curve's label


def run_charts(run: Run) -> Charts:
    curves = run.curves()
    titles = {"Reward per episode": RETURN, "Steps per episode": STEPS}
    return {title: {run.agent.name: Curve(curves[:, column], span=run.span)} for title, column in titles.items()}


def comparison_charts(comparison: Comparison) -> Charts:
    agents = comparison.agents.items()
    return {
        "Reward per episode": {label: Curve(each.mean_return, each.return_margin) for label, each in agents},
        "Steps per episode": {label: Curve(each.mean_steps, each.steps_margin) for label, each in agents},
    }


def focus(curves: list[Array]) -> tuple[float, float]:
    """A range that shows where the curves settle, which the first wild episodes would squash flat."""
    everything = np.concatenate(curves)
    later = np.concatenate([curve[len(curve) // 10 :] for curve in curves])
    room = max(float(np.ptp(later)), abs(float(later.mean())))
    return max(everything.min(), later.min() - room), min(everything.max(), later.max() + room)


def check_kind(path: Path) -> str:
    if (kind := path.suffix.lower().lstrip(".")) not in KINDS:
        raise InputError(f"A plot's name must end in {', '.join('.' + kind for kind in KINDS)}, unlike {path.name}.")
    return kind


def picture(charts: Charts, title: str, kind: str = "png") -> bytes:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 4.4))
    figure.subplots_adjust(left=0.08, right=0.98, bottom=0.12, top=0.85, wspace=0.22)
    figure.suptitle(title, parse_math=False)
    axes: Any
    for axes, (name, curves) in zip(figure.subplots(1, len(charts)), charts.items(), strict=True):
        drawn = []
        for label, curve in curves.items():
            episodes, values, margins = curve.binned(MOST_POINTS)
            (line,) = axes.plot(episodes, values, label=label.replace("$", r"\$"), linewidth=1.2)
            if margins is not None and len(values):
                axes.fill_between(episodes, values - margins, values + margins, color=line.get_color(), alpha=0.25)
                drawn.append(values)
        low, high = focus(drawn) if drawn else (0, 0)
        if low < high:
            axes.set_ylim(low - (high - low) / 20, high + (high - low) / 20)
        axes.set(xlabel="Episode", title=name)
        axes.grid(alpha=0.3)
        axes.legend(loc="lower right" if name.startswith("Reward") else "upper right")
    file = io.BytesIO()
    figure.savefig(file, format=kind, dpi=110)
    return file.getvalue()


def save_plot(result: Comparison | Run, path: Path) -> None:
    if isinstance(result, Comparison):
        charts = comparison_charts(result)
        title = f"{result.level.label}: mean of {result.runs:,} runs, with 95% confidence bands"
    else:
        charts, title = run_charts(result), result.level.label
    data = picture(charts, title, check_kind(path))
    with replacing(path) as file:
        file.write(data)
