"""A map's heat overlay. A large one is refreshed a stripe a frame, to keep within the frame's time."""

import numpy as np
import pygame

from qarcade.arrays import Array
from qarcade.ui.drawing.palette import HEAT, RED
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.views.overlays import Shading

STRIPE_CELLS = 8000
OPACITY = 165
SHADES = 256
LOWEST_ONE_IN = 20  # the scale leaves out the lowest values, or a few crashes would flatten the rest
COLOUR = slice(2, None, -1)  # red, green and blue, in a pixel that is stored as BGRA
ALPHA = 3


def _heat_colours() -> Array:
    """A smooth run of colours through the palette's heat scale."""
    shades = np.linspace(0, 1, SHADES)
    stops = np.linspace(0, 1, len(HEAT))
    channels = [np.interp(shades, stops, channel) for channel in np.transpose(HEAT)]
    return np.stack(channels, axis=1).astype(np.uint8)


HEAT_COLOURS = _heat_colours()


class HeatMap:
    def __init__(self, rows: int, columns: int) -> None:
        self._pixels = np.zeros((rows * columns, 4), np.uint8)
        self.image = pygame.image.frombuffer(self._pixels.data, (columns, rows), "BGRA")
        self._shading = Shading.NONE
        self._stripe_start = 0
        self._ranges: dict[int, tuple[float, float]] = {}  # each stripe's low and high, by its start

    def refresh(self, knowledge: BotKnowledge) -> None:
        if knowledge.overlay.shading is not self._shading:
            self._shading = knowledge.overlay.shading
            self._pixels[:] = 0
            self._ranges.clear()

        stripe = slice(self._stripe_start, self._stripe_start + STRIPE_CELLS)
        if self._shading is Shading.MISTAKES:
            shown = knowledge.mistakes(stripe).any(axis=1)
            self._pixels[stripe, COLOUR] = RED
        else:
            visits = knowledge.visits[stripe].sum(axis=1)
            heat = np.log1p(visits) if self._shading is Shading.VISITS else knowledge.table[stripe].max(axis=1)
            shown = (visits > 0) & np.isfinite(heat)
            self._note_range(heat[shown])
            self._pixels[stripe, COLOUR] = HEAT_COLOURS[np.where(shown, self._shades(heat), 0).astype(np.uint8)]
        self._pixels[stripe, ALPHA] = np.where(shown, OPACITY, 0)

        self._stripe_start = stripe.stop if stripe.stop < len(self._pixels) else 0

    def _note_range(self, heat: Array) -> None:
        self._ranges.pop(self._stripe_start, None)
        if len(heat):
            ordered = np.sort(heat)
            self._ranges[self._stripe_start] = ordered[len(ordered) // LOWEST_ONE_IN], ordered[-1]

    def _shades(self, heat: Array) -> Array:
        low = min((low for low, _ in self._ranges.values()), default=0.0)
        high = max((high for _, high in self._ranges.values()), default=0.0)
        if high > low:
            return np.asarray(np.interp(heat, (low, high), (0, SHADES - 1)))
        return np.full(len(heat), SHADES // 2)
