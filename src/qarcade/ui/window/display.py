"""Opening the window, and switching it to and from full screen."""

import os

import pygame

from qarcade.errors import InputError
from qarcade.ui.drawing import assets
from qarcade.ui.drawing.canvas import HEIGHT, WIDTH
from qarcade.ui.window import sound

NO_DISPLAY = (
    "There is no display to open a window on. These commands need none: "
    "train, evaluate, compare, solve, maze, record and levels."
)
UNSEEN_DRIVERS = ("offscreen", "dummy")


def open_window() -> pygame.Surface:
    try:
        _start_display()
        pygame.display.set_caption("Q Arcade")
        pygame.display.set_icon(assets.sprite("robot-cyan-0", (64, 64)))
        window = pygame.display.set_mode(_size_that_fits(), pygame.RESIZABLE)
    except pygame.error as error:
        raise InputError(f"{NO_DISPLAY} ({error})") from error
    sound.set_format()
    pygame.init()
    return window


def _start_display() -> None:
    pygame.display.init()
    driver = pygame.display.get_driver()
    # With no display, SDL would pick a driver that shows nothing, and run on unseen.
    if driver in UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        raise InputError(NO_DISPLAY)
    if driver == "x11":
        # Plain shared memory is quick enough, and far quicker than OpenGL where that is emulated.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _desktop_size() -> tuple[int, int]:
    return pygame.display.get_desktop_sizes()[0]


def _size_that_fits() -> tuple[int, int]:
    width, height = _desktop_size()
    scale = min(1, width / WIDTH, height / HEIGHT)
    return round(WIDTH * scale), round(HEIGHT * scale)


class FullScreen:
    def __init__(self) -> None:
        self._windowed_size: tuple[int, int] | None = None  # set while the screen is full

    def toggle(self, size_now: tuple[int, int]) -> None:
        """Raises pygame.error if the display cannot do it."""
        if self._windowed_size:
            size = self._windowed_size
            self._windowed_size = None
            pygame.display.set_mode(size, pygame.RESIZABLE)
        else:
            self._windowed_size = size_now
            pygame.display.set_mode(_desktop_size(), pygame.FULLSCREEN)
