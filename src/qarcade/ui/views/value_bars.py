"""A bar for each action's value in the state that a bot is in."""

from collections.abc import Sequence

import numpy as np

from qarcade.arrays import Array
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, INK, MIST, STEEL, WHITE
from qarcade.ui.views.knowledge import leading_actions, left_out_in_words, legal_actions, tied_for_best
from qarcade.wording import brief

MOST_BARS = 8
PANEL_WIDTH = 150
ROW_HEIGHT = 16
TEXT_SIZE = 12
SHORTEST_BAR = 3
MOST_IN_FULL = 1e6  # rounded to 41.2k, the values of good and bad moves would look alike
BAR_GROWTH = 22  # from the lowest value to the highest


def panel_height(actions: int) -> float:
    """A row for each bar, and one for all that are left out."""
    return ROW_HEIGHT * min(actions, MOST_BARS + 1) + 8


def draw_value_bars(canvas: Canvas, corner: Point, names: Sequence[str], values: Array) -> Box:
    """Every best action is gold, unless all are alike. Gives the box that the bars took."""
    actions = leading_actions(values, MOST_BARS)
    left_out = left_out_in_words(values, actions)
    panel = Box(*corner, PANEL_WIDTH, panel_height(len(legal_actions(values))))
    canvas.veil(panel, INK, 200)

    best = tied_for_best(values)
    has_preference = not best.all()
    y = panel.y + 12
    for action, share in zip(actions, _shares(values[actions]), strict=True):
        stands_out = has_preference and best[action]
        canvas.fill(Box(panel.x + 73, y - 4, SHORTEST_BAR + BAR_GROWTH * share, 8), GOLD if stands_out else STEEL)
        canvas.text(names[action], (panel.x + 5, y), TEXT_SIZE, GOLD if stands_out else MIST)
        canvas.text(in_words(values[action]), (panel.right - 4, y), TEXT_SIZE, WHITE, "midright")
        y += ROW_HEIGHT
    if left_out:
        canvas.text(left_out, (panel.x + 5, y), TEXT_SIZE, STEEL)
    return panel


def _shares(values: Array) -> Array:
    """Where each value lies, from 0 for the lowest to 1 for the highest."""
    if len(values) and 0 < np.ptp(values) < np.inf:
        return (values - values.min()) / np.ptp(values)
    return np.zeros(len(values))


def in_words(value: float) -> str:
    if abs(value) < 100:
        return f"{value:.2f}"
    if abs(value) < MOST_IN_FULL:
        return f"{value:.0f}"
    return brief(value)
