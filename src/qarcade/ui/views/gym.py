"""Gymnasium environments, in their own drawing where they have one."""

from typing import Any

import numpy as np
import pygame

from qarcade.games.gym.environment import make_env
from qarcade.lanes.shown_step import ShownStep
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import MIST, NIGHT, WHITE
from qarcade.ui.views.plain import HEIGHT, WIDTH, PlainView

CAPTION_HEIGHT = 30


class GymView(PlainView):
    def __init__(self, level: Any, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.hint = "ASDWQEZC"[: len(level.game.actions)], "Actions, from 0"
        self._drawing_env: Any = None
        self._can_draw = level.game.compiled

    def paint(self, board: Canvas, step: ShownStep) -> None:
        self.backdrop.draw(board, lambda behind: self._paint_state(behind, step.state), step.state)

    def _paint_state(self, board: Canvas, state: int) -> None:
        board.surface.fill(NIGHT)
        caption = f"State {state:,}"
        picture = self._picture(state)
        if picture is None:
            board.sprite(f"robot-{self.colour}-{state % 2}", (WIDTH / 2, 150), 128)
            board.headline(caption, (WIDTH / 2, 280), 40, WHITE, "center", WIDTH - 40)
            return
        room = Box(0, 0, WIDTH, HEIGHT - CAPTION_HEIGHT)
        board.image(picture, room.fit(picture.get_width() / picture.get_height()))
        board.text(caption, (WIDTH / 2, HEIGHT - CAPTION_HEIGHT / 2), 14, MIST, "center")

    def _picture(self, state: int) -> pygame.Surface | None:
        if not self._can_draw:
            return None
        try:
            return self._render(state)
        except Exception:  # another project's drawing code; the state's number will do
            self._can_draw = False
            return None

    def _render(self, state: int) -> pygame.Surface | None:
        """Environments with a table keep their state in `s`, and draw from that."""
        if self._drawing_env is None:
            self._drawing_env = make_env(self.level.name, render_mode="rgb_array").unwrapped
            self._drawing_env.reset(seed=0)
        if not hasattr(self._drawing_env, "s"):
            return None
        self._drawing_env.s = state
        return pygame.surfarray.make_surface(np.swapaxes(self._drawing_env.render(), 0, 1))


VIEW = GymView
