"""The one loop that owns the clock, the events and the display."""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path

import pygame

from qarcade.errors import InputError
from qarcade.lanes import jobs
from qarcade.learning import compiler
from qarcade.ui.capture.film import Film
from qarcade.ui.drawing.canvas import WIDTH, Backdrop, Box, Canvas
from qarcade.ui.drawing.palette import NIGHT
from qarcade.ui.window.controls import MOUSE_EVENTS
from qarcade.ui.window.dialogs import Notice
from qarcade.ui.window.display import FullScreen
from qarcade.ui.window.gamepads import Gamepads
from qarcade.ui.window.key_bar import draw_keys, key_at, key_boxes
from qarcade.ui.window.scene import Key, Scene, clicked
from qarcade.ui.window.sound import Speaker
from qarcade.ui.window.toast import Toast

FRAMES_A_SECOND = 60
LONGEST_FRAME = 0.1  # seconds: after a stall, the games do not leap ahead
STILL_REDRAW = 0.5  # seconds between drawings of a scene in which nothing moves
OFF_SCREEN = (-1.0, -1.0)


class App:
    """A stack of scenes, of which the top one is shown. It is their `Host`."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.canvas = Canvas.fitting(surface)
        self.scenes: list[Scene] = []
        self.speaker = Speaker()
        self.film = Film()
        self.toast = Toast()
        self.pointer = OFF_SCREEN
        self.time = 0.0
        self._gamepads = Gamepads()
        self._full_screen = FullScreen()
        self._backdrop = Backdrop()
        self._saving: list[Future[str]] = []
        self._needs_drawing = True
        self._drawn_at = 0.0

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        if self.scenes:
            self.scene.leave()
        self.scenes.append(scene)
        self._enter_top()

    def pop(self) -> None:
        try:
            self._close_top()
        finally:
            self._enter_top()

    def replace(self, scene: Scene) -> None:
        self._close_top()
        self.scenes.append(scene)
        self._enter_top()

    def quit(self) -> None:
        while self.scenes:
            self._close_top()

    def _close_top(self) -> None:
        scene = self.scenes.pop()
        try:
            scene.leave()
        finally:
            scene.close()

    def _enter_top(self) -> None:
        self._needs_drawing = True
        if self.scenes:
            self.scene.enter()

    def say(self, words: str) -> None:
        self.toast.show(words, self.time)
        self._needs_drawing = True

    def save(self, work: Callable[[], str]) -> None:
        self.say("Saving…")
        self._saving.append(jobs.start(work, finish_at_exit=True))

    def listed_keys(self) -> list[Key]:
        """The scene's own keys, and then those that work everywhere."""
        keys = [*self.scene.keys(), Key("Esc", "Back", self.scene.back, [pygame.K_ESCAPE])]
        if not self.scene.is_typing:
            keys.append(Key("M", "Mute", self.speaker.toggle, lit=self.speaker.muted))
        keys.append(Key("F11", "Full screen", self._toggle_full_screen, [pygame.K_F11]))
        return keys

    def run(self) -> None:
        self.tune()
        clock = pygame.time.Clock()
        try:
            self.frame([], 0)
            pygame.display.flip()
            while self.scenes:
                seconds = min(LONGEST_FRAME, clock.tick(FRAMES_A_SECOND) / 1000)
                if self.frame(pygame.event.get(), seconds):
                    pygame.display.flip()
        finally:
            self.quit()
            pygame.display.quit()
            for job in self._saving:
                job.result()

    @staticmethod
    def tune() -> None:
        """Set the interpreter up for steady frames."""
        # Threads that load or learn in Python must hand back to this one well within a frame.
        sys.setswitchinterval(0.0005)
        # A full collection takes longer than a frame, so it is made rare, and skips all that is loaded already.
        gc.set_threshold(5000, 10, 1000)
        gc.freeze()
        compiler.cache.in_helper_process = True

    def frame(self, events: Iterable[pygame.event.Event], seconds: float) -> bool:
        """One turn of the loop: events, update, draw. True if it drew anything."""
        had_toast = self.toast.is_showing(self.time)
        self.time += seconds
        self._handle_all(events)
        if not self.scenes:
            return False
        self._report_finished_saves()
        is_moving = had_toast or self.film.rolling or not self.scene.is_still
        self._update_scene(seconds)
        is_stale = self.time > self._drawn_at + STILL_REDRAW
        if not (self._needs_drawing or is_moving or is_stale):
            return False
        self.draw()
        return True

    def _handle_all(self, events: Iterable[pygame.event.Event]) -> None:
        for raw_event in events:
            for event in self._gamepads.translate(raw_event):
                if not self.scenes:
                    return
                self._needs_drawing = True
                with self._errors_as_notices():
                    self._handle(event)

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type in MOUSE_EVENTS:
            self.pointer = self.canvas.point(event.pos)
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type in (pygame.VIDEORESIZE, pygame.WINDOWSIZECHANGED):
            self._refit()
        elif event.type == pygame.DROPFILE:
            self._open_dropped(Path(event.file))
        else:
            key = self._listed_key_of(event)
            if key and key.action:
                key.action()
            else:
                self.scene.handle(event)

    def _listed_key_of(self, event: pygame.event.Event) -> Key | None:
        if clicked(event):
            return key_at(self.listed_keys(), self.pointer)
        if event.type == pygame.KEYDOWN:
            return next((key for key in self.listed_keys() if key.answers(event)), None)
        return None

    def _open_dropped(self, path: Path) -> None:
        while len(self.scenes) > 1:
            self.pop()
        self.scene.open_file(path)

    def _toggle_full_screen(self) -> None:
        try:
            self._full_screen.toggle(self.canvas.surface.get_size())
        except pygame.error as error:
            self.say(f"The screen cannot be switched: {error}")
        self._refit()

    def _refit(self) -> None:
        self.canvas = Canvas.fitting(pygame.display.get_surface() or self.canvas.surface)

    def _report_finished_saves(self) -> None:
        finished = [job for job in self._saving if job.done()]
        for job in finished:
            self._saving.remove(job)
            with self._errors_as_notices():
                self.say(job.result())

    def _update_scene(self, seconds: float) -> None:
        scene = self.scene
        try:
            scene.update(seconds)
        except InputError as error:
            # A scene that fails on its own is closed, or it would fail again.
            if len(self.scenes) > 1 and self.scene is scene:
                with self._errors_as_notices():
                    self.pop()
            self._show_error(error)

    @contextmanager
    def _errors_as_notices(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._show_error(error)

    def _show_error(self, error: InputError) -> None:
        self.push(Notice(self, "That did not work", str(error)))

    def draw(self) -> None:
        self._needs_drawing = False
        self._drawn_at = self.time
        self._draw_backdrop()
        self.scene.draw(self.canvas)
        write_film = self.film.take(self.canvas, self.time)
        if write_film:
            self.save(write_film)
        if self.toast.is_showing(self.time):
            self.toast.draw(self.canvas)

    def _draw_backdrop(self) -> None:
        """Stripes and the listed keys, which are painted again only when they would look different."""
        keys = self.listed_keys()
        pointed = key_at(keys, self.pointer)

        def paint(canvas: Canvas) -> None:
            top_of_keys = int(key_boxes(keys)[0].y)
            for y in range(0, top_of_keys - 4, 8):
                canvas.fill(Box(0, y, WIDTH, 3), NIGHT)
            draw_keys(canvas, keys, pointed)

        looks = [(key.cap, key.does, key.lit, key is pointed) for key in keys]
        self._backdrop.draw(self.canvas, paint, looks)
