"""Drives the real window with scripted events."""

import time

import pygame

from qarcade.ui.menus.front import Front
from qarcade.ui.window.app import App
from qarcade.ui.window.controls import key_event
from qarcade.ui.window.display import open_window

FRAME = 1 / 60


class Driver:
    def __init__(self, choice=None):
        open_window()
        self.app = App(pygame.display.set_mode((1280, 720)))
        self.front = Front(self.app, choice)
        self.selection = self.front.selection
        self.app.push(self.front)
        self.frames(1)

    @property
    def scene(self):
        return self.app.scene

    def frames(self, count, seconds=FRAME):
        for _ in range(count):
            self.app.frame([], seconds)

    def send(self, kind, **fields):
        self.app.frame([pygame.event.Event(kind, **fields)], FRAME)

    def press(self, *names):
        """Each key goes down and up within one frame, as the quickest tap does."""
        for name in names:
            key, text = pygame.key.key_code(name), name if len(name) == 1 else ""
            self.app.frame([key_event(key, True, text), key_event(key, False)], FRAME)

    def type(self, text):
        self.press(*["backspace"] * 12, *text)

    def point(self, at, held=False):
        self.send(pygame.MOUSEMOTION, pos=self.app.canvas.pixel(at), rel=(1, 1), buttons=(held, 0, 0))

    def drag(self, *points):
        self.point(points[0])
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.app.canvas.pixel(points[0]), button=1)
        for at in points[1:]:
            self.point(at, held=True)
        self.send(pygame.MOUSEBUTTONUP, pos=self.app.canvas.pixel(points[-1]), button=1)

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.send(pygame.WINDOWSIZECHANGED)

    def select(self, name):
        for _ in range(20):
            if self.scene.menu.get_selected_widget().get_id() == name:
                return
            self.press("down")
        raise AssertionError(f"the keys never reach {name}")

    def choose(self, *names):
        for name in names:
            self.select(name)
            self.press("return")

    def pick(self, source):
        self.selection.pick_level(source)
        self.until(lambda: self.selection.level)

    def until(self, done, seconds=FRAME):
        """`done` is a test, or the kind of scene to wait for. The deadline only keeps a failure from hanging."""
        deadline = time.monotonic() + 120
        while not (isinstance(self.scene, done) if isinstance(done, type) else done()):
            assert time.monotonic() < deadline, f"stuck on {self.scene} {getattr(self.scene, 'words', '')}"
            self.frames(1, seconds)
            time.sleep(0.002)
        return self.scene
