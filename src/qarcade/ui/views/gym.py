"""Gymnasium environments, in their own drawing where they have one."""

from typing import Any

import numpy as np
import pygame

from qarcade.games.gym_level import make_env
from qarcade.lanes.shown_step import ShownStep
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import MIST, NIGHT, WHITE
from qarcade.ui.views.base import View
from qarcade.ui.window.controls import DOWN, LEFT, RIGHT, UP, Pad

ORDER = (LEFT, DOWN, RIGHT, UP, (-1, -1), (-1, 1), (1, -1), (1, 1))


class GymView(View):
    real_time, icon = False, "node"
    hint = ("ASDWQEZC", "Actions 0 to 7")

    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = 600, 400
        self._artist: Any = None
        self._can_draw = level.compiled

    def _paint_state(self, board: Canvas, state: int) -> None:
        board.surface.fill(NIGHT)
        if (picture := self._picture(state)) is not None:
            board.image(picture, Box(0, 0, 600, 370).fit(picture.get_width() / picture.get_height()))
            board.text(f"State {state:,}", (300, 385), 14, MIST, "center")
        else:
            board.sprite(f"robot-{self.colour}-{state % 2}", (300, 150), 128)
            board.headline(f"State {state:,}", (300, 280), 40, WHITE, "center", 560)

    def _picture(self, state: int) -> pygame.Surface | None:
        """Environments with a table keep their state in `s`, and draw from that."""
        try:
            if self._can_draw and self._artist is None:
                self._artist = make_env(self.level.name, render_mode="rgb_array").unwrapped
                self._artist.reset(seed=0)
            if self._can_draw and hasattr(self._artist, "s"):
                self._artist.s = state
                return pygame.surfarray.make_surface(np.swapaxes(self._artist.render(), 0, 1))
        except Exception:  # another project's drawing code; the state's number will do
            self._can_draw = False
        return None

    def paint(self, board: Canvas, step: ShownStep) -> None:
        self.backdrop.draw(board, lambda behind: self._paint_state(behind, step.state), step.state)

    def steer(self, pad: Pad, step: ShownStep) -> int | None:
        return ORDER.index(pad.taps.popleft()) if pad.taps else None


VIEW = GymView
