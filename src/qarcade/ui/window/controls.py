"""Keys, as directions."""

from collections import deque
from collections.abc import Mapping
from typing import Any

import pygame

Way = tuple[int, int]  # rows down, columns right
UP = (-1, 0)
RIGHT = (0, 1)
DOWN = (1, 0)
LEFT = (0, -1)
WAYS = (UP, RIGHT, DOWN, LEFT)
KEYS = {
    UP: (pygame.K_UP, pygame.K_w, pygame.K_KP8),
    RIGHT: (pygame.K_RIGHT, pygame.K_d, pygame.K_KP6),
    DOWN: (pygame.K_DOWN, pygame.K_s, pygame.K_KP2),
    LEFT: (pygame.K_LEFT, pygame.K_a, pygame.K_KP4),
    (-1, -1): (pygame.K_q, pygame.K_KP7),
    (-1, 1): (pygame.K_e, pygame.K_KP9),
    (1, -1): (pygame.K_z, pygame.K_KP1),
    (1, 1): (pygame.K_c, pygame.K_KP3),
}
WAY_OF = {key: way for way, keys in KEYS.items() for key in keys}
ARROW_OF = {way: KEYS[way][0] for way in WAYS}
KEY_EVENTS = (pygame.KEYDOWN, pygame.KEYUP)
MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
MOST_TAPS = 16
LONG_AGO = 99.0  # seconds


def key_event(key: int, down: bool = True, text: str = "") -> pygame.event.Event:
    return pygame.event.Event(pygame.KEYDOWN if down else pygame.KEYUP, key=key, unicode=text, mod=0)


def way_pressed(event: pygame.event.Event) -> Way | None:
    """The direction, if the event is one of its keys going down."""
    return WAY_OF.get(event.key) if event.type == pygame.KEYDOWN else None


class Pad:
    """The directions that are held, and the taps that no step has used yet, so that none is lost."""

    def __init__(self, buttons: Mapping[int, Way] | None = None) -> None:
        """`buttons` are a game's own keys, each with the direction that it stands for."""
        self._buttons = buttons or {}
        self.held: list[Way] = []
        self.taps: deque[Way] = deque(maxlen=MOST_TAPS)
        self.since_tap = LONG_AGO
        self.idle = LONG_AGO  # seconds with nothing held or waiting
        self.wish: Any = None  # what a view remembers between steps

    def handle(self, event: pygame.event.Event, buttons_are_up: bool = False) -> bool:
        """True if it was a direction going down."""
        if event.type == pygame.WINDOWFOCUSLOST:
            self.held.clear()
        if event.type not in KEY_EVENTS:
            return False
        way = WAY_OF.get(event.key)
        if buttons_are_up and event.key in (pygame.K_SPACE, pygame.K_RETURN):
            way = UP
        way = self._buttons.get(event.key, way)
        if way in self.held:
            self.held.remove(way)
        if way is None or event.type == pygame.KEYUP:
            return False
        self.held.append(way)
        self.tap(way)
        return True

    def tap(self, way: Way) -> None:
        self.taps.append(way)
        self.since_tap = 0.0
        self.idle = 0.0

    def tick(self, seconds: float) -> None:
        self.since_tap += seconds
        if self.held or self.taps:
            self.idle = 0.0
        else:
            self.idle += seconds

    def take(self) -> Way | None:
        """The oldest tap, or else the latest direction held."""
        if self.taps:
            return self.taps.popleft()
        if self.held:
            return self.held[-1]
        return None
