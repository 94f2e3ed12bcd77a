"""Gamepad events as key events, so that every screen answers to both."""

from typing import Any

import pygame

from qarcade.ui.window.controls import key_event

KEY_OF_BUTTON = {
    0: pygame.K_RETURN,
    1: pygame.K_ESCAPE,
    2: pygame.K_r,
    3: pygame.K_t,
    4: pygame.K_MINUS,
    5: pygame.K_EQUALS,
    # Start has a different number on different pads.
    6: pygame.K_p,
    7: pygame.K_p,
    9: pygame.K_p,
    # The directions, on pads with no hat.
    11: pygame.K_UP,
    12: pygame.K_DOWN,
    13: pygame.K_LEFT,
    14: pygame.K_RIGHT,
}
ACROSS = 0
DOWNWARD = 1
KEYS_OF_AXIS = {ACROSS: (pygame.K_LEFT, pygame.K_RIGHT), DOWNWARD: (pygame.K_UP, pygame.K_DOWN)}
DEAD_ZONE = 0.5


def _key_of_tilt(axis: int, tilt: float) -> int | None:
    negative_key, positive_key = KEYS_OF_AXIS[axis]
    if tilt < -DEAD_ZONE:
        return negative_key
    if tilt > DEAD_ZONE:
        return positive_key
    return None


class Gamepads:
    def __init__(self) -> None:
        self._open: dict[int, Any] = {}  # a pad sends events only while it is open
        self._held: dict[tuple[str, int], int | None] = {}  # the key that each axis of the hat and the stick holds

    def translate(self, event: pygame.event.Event) -> list[pygame.event.Event]:
        """The key events that a gamepad's event stands for. Any other event is passed on as it is."""
        if event.type == pygame.JOYDEVICEADDED:
            pad = pygame.joystick.Joystick(event.device_index)
            self._open[pad.get_instance_id()] = pad
            return []
        if event.type == pygame.JOYDEVICEREMOVED:
            self._open.pop(event.instance_id, None)
            return []
        if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP) and event.button in KEY_OF_BUTTON:
            return [key_event(KEY_OF_BUTTON[event.button], down=event.type == pygame.JOYBUTTONDOWN)]
        if event.type == pygame.JOYHATMOTION:
            right, up = event.value
            return self._tilt("hat", ACROSS, right) + self._tilt("hat", DOWNWARD, -up)
        if event.type == pygame.JOYAXISMOTION and event.axis in KEYS_OF_AXIS:
            return self._tilt("stick", event.axis, event.value)
        return [event]

    def _tilt(self, part: str, axis: int, tilt: float) -> list[pygame.event.Event]:
        old_key = self._held.get((part, axis))
        new_key = _key_of_tilt(axis, tilt)
        if new_key == old_key:
            return []
        self._held[part, axis] = new_key
        events = []
        if old_key:
            events.append(key_event(old_key, down=False))
        if new_key:
            events.append(key_event(new_key, down=True))
        return events
