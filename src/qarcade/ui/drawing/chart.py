"""Line charts for the window."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pygame

from qarcade.formats.plots import focus
from qarcade.rules import Array
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import MIST, NIGHT, PANEL, SLATE, STEEL, WHITE, Colour
from qarcade.wording import brief

POINTS = 120


class Series(NamedTuple):
    x: Array
    y: Array
    colour: Colour
    margin: Array | None = None


def draw_chart(canvas: Canvas, box: Box, title: str, across: str, series: Sequence[Series]) -> None:
    canvas.panel(box)
    canvas.text(title, (box.x + 10, box.y + 16), 14, WHITE, bold=True)
    plot = Box(box.x + 58, box.y + 32, box.w - 70, box.h - 56)
    canvas.fill(plot, NIGHT)
    series = [each for each in series if len(each.y) and np.isfinite(each.y).all()]
    if not series:
        canvas.text("No episode has ended yet", plot.centre, 13, STEEL, "center")
        return
    (low, high), last = focus([each.y for each in series]), max(1, *(each.x[-1] for each in series))
    room = (high - low) / 20 or max(1, abs(high) / 20)
    low, high = low - room, high + room

    def pixels(x: Array, y: Array) -> list[list[float]]:
        points = np.stack(
            [plot.x + plot.w * x / last, plot.bottom - plot.h * np.clip((y - low) / (high - low), 0, 1)], 1
        )
        return (points * canvas.scale + canvas.origin).tolist()

    for value in (low + room, (low + high) / 2, high - room):
        height = plot.bottom - plot.h * (value - low) / (high - low)
        canvas.lines([(plot.x, height), (plot.right, height)], SLATE, 1)
        canvas.text(brief(value), (plot.x - 4, height), 11, MIST, "midright")
    canvas.text(f"{across} 0 to {brief(round(last))}", (plot.centre[0], plot.bottom + 11), 11, MIST, "center")
    for x, y, colour, margin in series:
        if margin is not None and len(x) > 1:
            pale = pygame.Color(*colour).lerp(PANEL, 0.6)
            pygame.draw.polygon(canvas.surface, pale, pixels(x, y + margin) + pixels(x, y - margin)[::-1])
    for x, y, colour, _ in series:
        points = pixels(x, y)
        pygame.draw.lines(canvas.surface, colour, False, [points[0], *points], canvas.length(2))
        pygame.draw.circle(canvas.surface, colour, points[-1], canvas.length(3))
