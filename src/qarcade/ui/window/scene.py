"""What every screen is, the keys that it lists, and what it may ask of the window."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

import pygame

from qarcade.ui.capture.film import Film
from qarcade.ui.drawing.canvas import Canvas
from qarcade.ui.window.sound import Speaker

ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)


class Key(NamedTuple):
    """Shown on screen, where it can be clicked too. One with no action is only a hint."""

    cap: str
    does: str
    action: Callable[[], object] | None = None
    codes: Sequence[int] = ()  # unless `cap` is the key's own letter
    lit: bool = False

    def answers(self, event: pygame.event.Event) -> bool:
        if self.action is None:
            return False
        if event.key in self.codes:
            return True
        if len(self.cap) != 1:
            return False
        return event.key == ord(self.cap.lower()) or event.unicode == self.cap


def clicked(event: pygame.event.Event) -> bool:
    return bool(event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT)


class Host(Protocol):
    """All that a scene may ask of the window that shows it."""

    canvas: Canvas
    pointer: tuple[float, float]  # in design units
    time: float  # seconds since the window opened
    speaker: Speaker
    film: Film

    def push(self, scene: "Scene") -> None:
        """Cover the top scene with another."""

    def pop(self) -> None:
        """Close the top scene."""

    def replace(self, scene: "Scene") -> None:
        """Close the top scene, and show another in its place."""

    def quit(self) -> None:
        """Close every scene, and so the window."""

    def say(self, words: str) -> None:
        """Show a message for a few seconds."""

    def save(self, work: Callable[[], str]) -> None:
        """Write something without holding up the window, and then say what `work` returns."""


class Scene:
    def __init__(self, app: Host) -> None:
        self.app = app

    @property
    def is_still(self) -> bool:
        """Nothing changes until the user acts, so there is no need to draw."""
        return False

    @property
    def is_typing(self) -> bool:
        return False

    def keys(self) -> list[Key]:
        return []

    def back(self) -> None:
        self.app.pop()

    def enter(self) -> None:
        """It has come to the top."""

    def leave(self) -> None:
        """It is being covered, or is about to be closed."""

    def close(self) -> None:
        """It is gone for good, perhaps with the whole window."""

    def handle(self, event: pygame.event.Event) -> None:
        """An event that was not one of its `keys`."""

    def open_file(self, path: Path) -> None:
        """A file was dropped on the window. Only the bottom scene is asked, once those above it are closed."""

    def update(self, seconds: float) -> None:
        pass

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError
