"""Screens that tell the user something, or ask them to wait."""

from collections.abc import Callable
from typing import Any

import pygame

from qarcade.errors import InputError
from qarcade.lanes import jobs
from qarcade.learning.pacing import Progress
from qarcade.ui.drawing.canvas import Box, Canvas, wrapped
from qarcade.ui.drawing.palette import GOLD, ORANGE, WHITE
from qarcade.ui.drawing.widgets import draw_busy
from qarcade.ui.window.scene import ENTER, Host, Key, Scene, clicked

CENTRE = (640, 340)
NOTICE_WIDTH = 940
EMPTY_NOTICE_HEIGHT = 170
TALLEST_NOTICE = 560
MARGIN = 30
TEXT_SIZE = 20
LINE_HEIGHT = 27


class Notice(Scene):
    def __init__(self, app: Host, title: str, words: str, *more_keys: Key) -> None:
        super().__init__(app)
        self.title = title
        self.words = words
        self._more_keys = more_keys

    @property
    def is_still(self) -> bool:
        return True

    def keys(self) -> list[Key]:
        return [Key("Enter", "OK", self.back, ENTER), *self._more_keys]

    def handle(self, event: pygame.event.Event) -> None:
        if clicked(event):
            self.back()

    def draw(self, canvas: Canvas) -> None:
        lines = wrapped(self.words, NOTICE_WIDTH - 2 * MARGIN, TEXT_SIZE)
        height = min(TALLEST_NOTICE, EMPTY_NOTICE_HEIGHT + LINE_HEIGHT * len(lines))
        x, y = CENTRE
        box = Box(x - NOTICE_WIDTH / 2, y - height / 2, NOTICE_WIDTH, height)
        canvas.panel(box, ORANGE)
        canvas.headline(self.title, (box.centre[0], box.y + 48), 32, ORANGE, "center", box.w - 40)
        canvas.paragraph(self.words, box.inset(MARGIN, top=60, bottom=40), TEXT_SIZE, WHITE)
        keys = "     ".join(f"{key.cap}: {key.does}" for key in self.keys())
        canvas.text(keys, (box.centre[0], box.bottom - 34), 18, GOLD, "center")


class Waiting(Scene):
    """Shows that the game is busy while `work` runs, then closes and hands its result to `then`."""

    def __init__(
        self,
        app: Host,
        words: str,
        work: Callable[[Progress], Any],
        then: Callable[[Any], object],
        failed: Callable[[InputError], object] | None = None,
    ) -> None:
        super().__init__(app)
        self.words = words
        self._then = then
        self._failed = failed
        self._share: float | None = None  # of the work that is done, if it says
        self._cancelled = False
        self.job = jobs.start(lambda: work(self._progress))

    def _progress(self, done: int, total: int) -> bool:
        self._share = done / total
        return self._cancelled

    def close(self) -> None:
        self._cancelled = True

    def update(self, seconds: float) -> None:
        if not self.job.done():
            return
        self.app.pop()
        error = self.job.exception()
        if self._failed and isinstance(error, InputError):
            self._failed(error)
        else:
            self._then(self.job.result())

    def draw(self, canvas: Canvas) -> None:
        draw_busy(canvas, CENTRE, self.app.time, self.words, self._share)
