"""The lanes' live curves: return or score, and steps."""

from collections.abc import Iterable, Mapping

import numpy as np

from qarcade.formats.plots import Curve
from qarcade.lanes.lane import Lane
from qarcade.lanes.runner import Runner
from qarcade.lanes.runs import learning_curve
from qarcade.ui.drawing.canvas import Backdrop, Box, Canvas
from qarcade.ui.drawing.chart import POINTS, Series, draw_chart
from qarcade.ui.play.lane import LaneDisplay
from qarcade.wording import brief

REFRESH_SECONDS = 0.1
REWARD_CHART = 0
STEPS_CHART = 1


def episodes_a_point(curves: Iterable[Curve]) -> str:
    """How many episodes each point of a chart averages, as "12" or "12 to 30". Empty if none is an average."""
    counts = [curve.episodes_a_point(POINTS) for curve in curves if len(curve.values)]
    if max(counts, default=1) == 1:
        return ""
    fewest = brief(min(counts))
    most = brief(max(counts))
    return most if fewest == most else f"{fewest} to {most}"


class Charts:
    def __init__(self, runner: Runner, displays: Mapping[Lane, LaneDisplay]) -> None:
        self._runner = runner
        self._displays = displays
        is_scored = runner.level.practice is not None
        self._measures = ("score" if is_scored else "return", "steps")
        self._pictures = (Backdrop(), Backdrop())

    def draw(self, canvas: Canvas, index: int, box: Box, time: float) -> None:
        def paint(picture: Canvas) -> None:
            self._paint(picture, Box(0, 0, box.w, box.h), self._measures[index])

        self._pictures[index].draw(canvas.within(box, box.w), paint, self._picture_key(index, time))

    def _picture_key(self, index: int, time: float) -> object:
        """A chart is painted again when this changes."""
        lanes = self._runner.lanes
        if any(self._runner.is_fast_forwarding(lane) for lane in lanes):
            return int(time / REFRESH_SECONDS + index / 2)  # the charts take turns, so that no frame pays for both
        return [lane.run.episodes for lane in lanes]

    def _paint(self, canvas: Canvas, box: Box, measure: str) -> None:
        by_steps = len(self._displays) > 1  # lanes share a budget of steps, not of episodes
        curves = []
        series = []
        for lane, display in self._displays.items():
            values, ended_at, span = learning_curve(lane.run, measure)
            if len(values) == 0:
                continue
            curve = Curve(values, span=span)
            x, y, _ = curve.binned(POINTS)
            if by_steps:
                x = np.interp(x, np.arange(1, len(values) + 1) * span, ended_at)
            curves.append(curve)
            series.append(Series(x, y, display.colour))
        averaged = episodes_a_point(curves)
        name = measure.capitalize()
        title = f"{name}, averaged over {averaged} episodes" if averaged else f"{name} per episode"
        draw_chart(canvas, box, title, "step" if by_steps else "episode", series)
