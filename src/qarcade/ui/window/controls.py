"""Keys and gamepads, as directions."""

from collections import deque
from typing import Any

import pygame

Way = tuple[int, int]  # rows down, columns right
UP, RIGHT, DOWN, LEFT = (-1, 0), (0, 1), (1, 0), (0, -1)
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
BUTTONS = {0: pygame.K_RETURN, 1: pygame.K_ESCAPE, 2: pygame.K_r, 3: pygame.K_t, 4: pygame.K_MINUS}
BUTTONS |= {5: pygame.K_EQUALS, 6: pygame.K_p, 7: pygame.K_p, 9: pygame.K_p}
BUTTONS |= {11: pygame.K_UP, 12: pygame.K_DOWN, 13: pygame.K_LEFT, 14: pygame.K_RIGHT}  # pads with no hat
DEAD_ZONE = 0.5


def key_event(key: int, down: bool = True, text: str = "") -> pygame.event.Event:
    return pygame.event.Event(pygame.KEYDOWN if down else pygame.KEYUP, key=key, unicode=text, mod=0)


class Pad:
    """The directions that are held, and the taps that no step has used yet, so that none is lost."""

    def __init__(self) -> None:
        self.held: list[Way] = []
        self.taps: deque[Way] = deque(maxlen=16)
        self.since_tap = self.idle = 99.0
        self.wish: Any = None  # what a view remembers between steps

    def handle(self, event: pygame.event.Event, buttons_are_up: bool = False) -> bool:
        """True if it was a direction going down."""
        if event.type == pygame.WINDOWFOCUSLOST:
            self.held.clear()
        if event.type not in (pygame.KEYDOWN, pygame.KEYUP):
            return False
        way = UP if buttons_are_up and event.key in (pygame.K_SPACE, pygame.K_RETURN) else WAY_OF.get(event.key)
        if way in self.held:
            self.held.remove(way)
        if way and event.type == pygame.KEYDOWN:
            self.held.append(way)
            self.tap(way)
        return bool(way) and event.type == pygame.KEYDOWN

    def tap(self, way: Way) -> None:
        self.taps.append(way)
        self.since_tap = self.idle = 0.0

    def tick(self, seconds: float) -> None:
        self.since_tap += seconds
        self.idle = 0.0 if self.held or self.taps else self.idle + seconds

    def take(self) -> Way | None:
        """The oldest tap, or else the latest direction held."""
        return self.taps.popleft() if self.taps else self.held[-1] if self.held else None


class Gamepads:
    """Turns gamepad events into key events, so that every screen answers to both."""

    def __init__(self) -> None:
        self._open: dict[int, Any] = {}
        self._tilt: dict[tuple[str, int], int] = {}

    def translate(self, event: pygame.event.Event) -> list[pygame.event.Event]:
        if event.type == pygame.JOYDEVICEADDED:
            pad = pygame.joystick.Joystick(event.device_index)
            self._open[pad.get_instance_id()] = pad  # it sends events only while it is open
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._open.pop(event.instance_id, None)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and event.button in BUTTONS:
            return [key_event(BUTTONS[event.button], event.type == pygame.JOYBUTTONDOWN)]
        elif event.type == pygame.JOYHATMOTION:
            return self._tilted("hat", 0, event.value[0]) + self._tilted("hat", 1, -event.value[1])
        elif event.type == pygame.JOYAXISMOTION and event.axis < 2:
            return self._tilted("stick", event.axis, (event.value > DEAD_ZONE) - (event.value < -DEAD_ZONE))
        else:
            return [event]
        return []

    def _tilted(self, part: str, axis: int, now: int) -> list[pygame.event.Event]:
        before, self._tilt[part, axis] = self._tilt.get((part, axis), 0), now
        changes = [(before, False), (now, True)] if before != now else []
        return [key_event(KEYS[(tilt, 0) if axis else (0, tilt)][0], down) for tilt, down in changes if tilt]
