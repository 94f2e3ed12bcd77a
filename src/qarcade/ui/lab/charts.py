"""The lanes' live curves: return or score, and steps."""

import numpy as np

from qarcade.formats.plots import Curve
from qarcade.learning.loop import RETURN, SCORE, STEPS
from qarcade.ui.drawing.canvas import Backdrop, Box, Canvas
from qarcade.ui.drawing.chart import POINTS, Series, draw_chart
from qarcade.ui.lab.learning_lane import LearningLane

REFRESH_SECONDS = 0.1


class Charts:
    def __init__(self, lanes: list[LearningLane]) -> None:
        self._lanes, self._pictures = lanes, (Backdrop(), Backdrop())

    def draw(self, canvas: Canvas, index: int, box: Box, time: float) -> None:
        lanes = self._lanes
        first = ("Score per episode", SCORE) if lanes[0].view.real_time else ("Return per episode", RETURN)
        title, column = (first, ("Steps per episode", STEPS))[index]
        by_steps = len(lanes) > 1  # lanes share a budget of steps, not of episodes

        def paint(behind: Canvas) -> None:
            series = [_series(lane, column, by_steps) for lane in lanes]
            draw_chart(behind, Box(0, 0, box.w, box.h), title, "step" if by_steps else "episode", series)

        # At speed the two charts take turns, so that no frame pays for both.
        hurrying = any(lane.is_hurrying for lane in lanes)
        key = int(time / REFRESH_SECONDS + index / 2) if hurrying else [lane.run.episodes for lane in lanes]
        self._pictures[index].draw(canvas.within(box, box.w), paint, key)


def _series(lane: LearningLane, column: int, by_steps: bool) -> Series:
    span, curves = lane.run.span, lane.run.curves()
    if len(curves) == 0:
        return Series(np.zeros(0), np.zeros(0), lane.colour)
    episodes, values, _ = Curve(curves[:, column], span=span).binned(POINTS)
    if by_steps:
        totals = np.minimum(np.cumsum(curves[:, STEPS]) * span, lane.run.steps)
        episodes = np.interp(episodes, np.arange(1, len(curves) + 1) * span, totals)
    return Series(episodes, values, lane.colour)
