"""Line charts for the window."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from qarcade.arrays import Array
from qarcade.formats.plots import focus
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import MIST, NIGHT, PANEL, SLATE, STEEL, WHITE, Colour
from qarcade.wording import brief

POINTS = 120
LABEL_SIZE = 11
HEADROOM_ONE_IN = 20  # of the range, above it and below it
MARGIN_PALENESS = 0.6


class Series(NamedTuple):
    x: Array
    y: Array
    colour: Colour
    margin: Array | None = None  # of error, on either side of `y`


class Axes(NamedTuple):
    """A part of the screen that shows x from 0 to `last`, and y from `low` to `high`."""

    box: Box
    last: float
    low: float
    high: float

    def height_of(self, y: Array | float) -> Array:
        return self.box.bottom - self.box.h * np.clip((y - self.low) / (self.high - self.low), 0, 1)

    def pixels(self, canvas: Canvas, x: Array, y: Array) -> list[list[float]]:
        points = np.stack([self.box.x + self.box.w * x / self.last, self.height_of(y)], axis=1)
        return (points * canvas.scale + canvas.origin).tolist()


def draw_chart(canvas: Canvas, box: Box, title: str, across: str, series: Sequence[Series]) -> None:
    """`across` names what x counts."""
    canvas.panel(box)
    canvas.text(title, (box.x + 10, box.y + 16), 14, WHITE, bold=True)
    plot = Box(box.x + 58, box.y + 32, box.w - 70, box.h - 56)
    canvas.fill(plot, NIGHT)
    series = [each for each in series if len(each.y) and np.isfinite(each.y).all()]
    if not series:
        canvas.text("No episode has ended yet", plot.centre, 13, STEEL, "center")
        return

    low, high = focus([each.y for each in series])
    headroom = (high - low) / HEADROOM_ONE_IN
    if headroom == 0:
        headroom = max(1, abs(high) / HEADROOM_ONE_IN)
    last = max(1, *(each.x[-1] for each in series))
    axes = Axes(plot, last, low - headroom, high + headroom)

    for value in (low, (low + high) / 2, high):
        y = float(axes.height_of(value))
        canvas.lines([(plot.x, y), (plot.right, y)], SLATE, 1)
        canvas.text(brief(value), (plot.x - 4, y), LABEL_SIZE, MIST, "midright")
    canvas.text(f"{across} 0 to {brief(round(last))}", (plot.centre[0], plot.bottom + 11), LABEL_SIZE, MIST, "center")
    # Every margin goes first, so that none covers a line.
    for each in series:
        _draw_margin(canvas, axes, each)
    for each in series:
        _draw_line(canvas, axes, each)


def _draw_margin(canvas: Canvas, axes: Axes, series: Series) -> None:
    x, y, colour, margin = series
    if margin is None or len(x) < 2:
        return
    upper = axes.pixels(canvas, x, y + margin)
    lower = axes.pixels(canvas, x, y - margin)
    pale = pygame.Color(*colour).lerp(PANEL, MARGIN_PALENESS)
    pygame.draw.polygon(canvas.surface, pale, [*upper, *reversed(lower)])


def _draw_line(canvas: Canvas, axes: Axes, series: Series) -> None:
    points = axes.pixels(canvas, series.x, series.y)
    if len(points) > 1:
        pygame.draw.lines(canvas.surface, series.colour, False, points, canvas.length(2))
    pygame.draw.circle(canvas.surface, series.colour, points[-1], canvas.length(3))
