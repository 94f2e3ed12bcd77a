"""The one loop that owns the clock, the events and the display."""

import gc
import os
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from pathlib import Path

import pygame

from qarcade.errors import InputError
from qarcade.lanes import jobs
from qarcade.learning import compiler
from qarcade.ui.capture.film import Film
from qarcade.ui.drawing import assets
from qarcade.ui.drawing.canvas import HEIGHT, WIDTH, Backdrop, Box, Canvas, wrapped
from qarcade.ui.drawing.palette import GOLD, INK, NIGHT, WHITE
from qarcade.ui.window import sound
from qarcade.ui.window.dialogs import Notice
from qarcade.ui.window.gamepads import Gamepads
from qarcade.ui.window.scene import Key, Scene, clicked, draw_keys, key_boxes

FRAMES_A_SECOND = 60
LONGEST_FRAME, STILL_REDRAW = 0.1, 0.5
NO_DISPLAY = (
    "There is no display to open a window on. These commands need none: "
    "train, evaluate, compare, solve, maze, record and levels."
)


def open_window() -> pygame.Surface:
    try:
        pygame.display.init()
        # With no display, SDL would pick a driver that shows nothing, and run on unseen.
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise InputError(NO_DISPLAY)
        if pygame.display.get_driver() == "x11":
            # Plain shared memory is quick enough, and far quicker than OpenGL where that is emulated.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        pygame.display.set_caption("Q Arcade")
        pygame.display.set_icon(assets.sprite("robot-cyan-0", (64, 64)))
        width, height = pygame.display.get_desktop_sizes()[0]
        scale = min(1, width / WIDTH, height / HEIGHT)
        window = pygame.display.set_mode((round(WIDTH * scale), round(HEIGHT * scale)), pygame.RESIZABLE)
    except pygame.error as error:
        raise InputError(f"{NO_DISPLAY} ({error})") from error
    pygame.mixer.pre_init(sound.RATE, -16, 1, 512, allowedchanges=0)
    pygame.init()
    return window


class App:
    def __init__(self, surface: pygame.Surface) -> None:
        self.canvas, self.scenes = Canvas.fitting(surface), list[Scene]()
        self.speaker, self.film = sound.Speaker(), Film()
        self.pointer, self.time = (-1.0, -1.0), 0.0
        self._gamepads, self._backdrop = Gamepads(), Backdrop()
        self._toast, self._toast_until, self._drawn_at = "", 0.0, -1.0
        self._saving: list[Future[str]] = []
        self._windowed: tuple[int, int] | None = None

    @property
    def scene(self) -> Scene:
        return self.scenes[-1]

    def push(self, scene: Scene) -> None:
        if self.scenes:
            self.scene.leave()
        self.scenes.append(scene)
        self._entered()

    def pop(self) -> None:
        try:
            self._close_top()
        finally:
            self._entered()

    def replace(self, scene: Scene) -> None:
        self._close_top()
        self.scenes.append(scene)
        self._entered()

    def _close_top(self) -> None:
        scene = self.scenes.pop()
        try:
            scene.leave()
        finally:
            scene.close()

    def _entered(self) -> None:
        self._drawn_at = -1.0
        if self.scenes:
            self.scene.enter()

    def quit(self) -> None:
        while self.scenes:
            self._close_top()

    def say(self, words: str) -> None:
        self._toast, self._toast_until = words, self.time + 2.5 + len(words) / 30

    def save(self, work: Callable[[], str]) -> None:
        """Write something without holding up the window, and then say what `work` says."""
        self.say("Saving…")
        self._saving.append(jobs.start(work, finish_at_exit=True))

    def listed_keys(self) -> list[Key]:
        keys = [*self.scene.keys(), Key("Esc", "Back", self.scene.back, [pygame.K_ESCAPE])]
        if not self.scene.is_typing:
            keys.append(Key("M", "Mute", self.speaker.toggle, lit=self.speaker.muted))
        return [*keys, Key("F11", "Full screen", self._toggle_full_screen, [pygame.K_F11])]

    def _toggle_full_screen(self) -> None:
        if self._windowed:
            size, flags, self._windowed = self._windowed, pygame.RESIZABLE, None
        else:
            size, flags = pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN
            self._windowed = self.canvas.surface.get_size()
        try:
            pygame.display.set_mode(size, flags)
        except pygame.error as error:
            self.say(f"The screen cannot be switched: {error}")
        self._refit()

    def _refit(self) -> None:
        self.canvas = Canvas.fitting(pygame.display.get_surface() or self.canvas.surface)

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer = self.canvas.point(event.pos)
        keys = self.listed_keys() if event.type == pygame.KEYDOWN or clicked(event) else []
        if clicked(event):
            keys = [key for key, box in zip(keys, key_boxes(keys), strict=True) if box.holds(self.pointer)]
        else:
            keys = [key for key in keys if key.answers(event)]
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type in (pygame.VIDEORESIZE, pygame.WINDOWSIZECHANGED):
            self._refit()
        elif event.type == pygame.DROPFILE:
            while len(self.scenes) > 1:
                self.pop()
            self.scene.open_file(Path(event.file))
        elif keys and keys[0].action:
            keys[0].action()
        else:
            self.scene.handle(event)

    def _guarded(self, act: Callable[[], object], closes: bool = False) -> None:
        """Bad input becomes a notice. A scene that fails on its own is closed, or it would fail again."""
        scene = self.scene
        try:
            act()
        except InputError as error:
            if closes and len(self.scenes) > 1 and self.scene is scene:
                self._guarded(self.pop)
            self.push(Notice(self, "That did not work", str(error)))

    def frame(self, events: Iterable[pygame.event.Event], seconds: float) -> bool:
        """One turn of the loop. True if it drew anything."""
        self.time += seconds
        changed = self.time < self._toast_until + seconds or self.time > self._drawn_at + STILL_REDRAW
        for raw in events:
            for event in self._gamepads.translate(raw):
                if self.scenes:
                    self._guarded(lambda: self._handle(event))  # noqa: B023
                    changed = True
        if not self.scenes:
            return False
        for job in [job for job in self._saving if job.done()]:
            self._saving.remove(job)
            self._guarded(lambda: self.say(job.result()))  # noqa: B023
        changed = changed or not self.scene.is_still or self.film.rolling
        self._guarded(lambda: self.scene.update(seconds), closes=True)
        if changed or self._drawn_at < 0:
            self.draw()
        return changed or self._drawn_at == self.time

    def draw(self) -> None:
        canvas, self._drawn_at = self.canvas, self.time
        keys = self.listed_keys()
        pointed = [box.holds(self.pointer) for box in key_boxes(keys)]
        looks = [(key.cap, key.does, key.lit) for key in keys], pointed
        self._backdrop.draw(canvas, lambda behind: self._paint_behind(behind, keys), looks)
        self.scene.draw(canvas)
        if finished := self.film.take(canvas, self.time):
            self.save(finished)
        if self.time < self._toast_until:
            lines = wrapped(self._toast, 900, 16)[:4]
            box = Box(0, 0, max(map(len, lines)) * 16 * assets.TYPE_WIDTH + 50, 22 * len(lines) + 20)
            box = box._replace(x=(WIDTH - box.w) / 2, y=8)
            canvas.panel(box, GOLD, INK)
            canvas.paragraph("\n".join(lines), box.inset(10), 16, WHITE, centred=True)

    def _paint_behind(self, canvas: Canvas, keys: list[Key]) -> None:
        for y in range(0, int(key_boxes(keys)[0].y) - 4, 8):
            canvas.fill(Box(0, y, WIDTH, 3), NIGHT)
        draw_keys(canvas, keys, self.pointer)

    @staticmethod
    def tune() -> None:
        """Set the interpreter up for steady frames."""
        # Threads that load or learn in Python must hand back to this one well within a frame.
        sys.setswitchinterval(0.0005)
        gc.set_threshold(5000, 10, 1000)
        gc.freeze()
        compiler.in_helper_process = True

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
