"""A map's heat overlay. A large one is refreshed a stripe a frame, to keep within the frame's time."""

import numpy as np
import pygame

from qarcade.rules import Array
from qarcade.ui.drawing.palette import RED
from qarcade.ui.views.base import HEAT_COLOURS, BotKnowledge

STRIPE_CELLS = 8000
OPACITY = 165


def differs(knowledge: BotKnowledge, states: Array | slice) -> Array:
    """Whether each state's favourite action is not an optimal one."""
    favourite = knowledge.q[states].argmax(axis=1)
    if knowledge.solution is None:
        return np.zeros(len(favourite), bool)
    return ~knowledge.solution.best_actions[states][np.arange(len(favourite)), favourite]


class HeatMap:
    def __init__(self, rows: int, columns: int) -> None:
        self._pixels = np.zeros((rows * columns, 4), np.uint8)
        self.image = pygame.image.frombuffer(self._pixels.data, (columns, rows), "BGRA")
        self._first, self._ranges, self._overlay = 0, dict[int, tuple[float, float]](), ""
        self.range = 0.0, 0.0

    def refresh(self, knowledge: BotKnowledge) -> None:
        if knowledge.overlay != self._overlay:
            self._overlay, self._pixels[:], self._ranges = knowledge.overlay, 0, {}
        stripe = slice(self._first, self._first + STRIPE_CELLS)
        visits, pixels = knowledge.visits[stripe].sum(axis=1), self._pixels[stripe]
        shown = visits > 0
        if knowledge.overlay == "mistakes":
            pixels[:, :3], shown = RED[::-1], shown & differs(knowledge, stripe)
        else:
            values = np.log1p(visits) if knowledge.overlay == "visits" else knowledge.q[stripe].max(axis=1)
            shown &= np.isfinite(values)
            self._ranges.pop(self._first, None)
            if len(known := np.sort(values[shown])):
                self._ranges[self._first] = known[len(known) // 20], known[-1]  # a few crashes would flatten the rest
            lows, highs = zip(*self._ranges.values() or [(0.0, 0.0)], strict=True)
            low, high = self.range = min(lows), max(highs)
            shades = np.interp(values, (low, high), (0, 255)) if high > low else np.full(len(values), 128)
            pixels[:, :3] = HEAT_COLOURS[np.where(shown, shades, 0).astype(np.uint8), ::-1]
        pixels[:, 3] = shown * OPACITY
        self._first = stripe.stop if stripe.stop < len(self._pixels) else 0
