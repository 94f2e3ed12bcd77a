"""Recording a race or a watch to a file, with no display and the same result every time."""

from pathlib import Path

import pygame

from qarcade.errors import InputError
from qarcade.learning.training import Progress
from qarcade.storage import replacing
from qarcade.ui.capture.film import FRAME_SECONDS, GIF_SIZE, picture_of, write_gif
from qarcade.ui.drawing.canvas import HEIGHT, WIDTH
from qarcade.ui.lab.lab import Lab
from qarcade.ui.window.app import App

LEARNING_FRAMES, CLOSING_FRAMES = 90, 30


def offscreen_app(path: Path) -> App:
    if path.suffix.lower() not in (".gif", ".png"):
        raise InputError(f"A recording's name must end in .gif or .png, unlike {path.name}.")
    return App(pygame.Surface(GIF_SIZE if path.suffix.lower() == ".gif" else (WIDTH, HEIGHT), 0, 32))


def record(app: App, scene: Lab, steps: int, path: Path, progress: Progress) -> None:
    """It starts a step a frame and speeds up, so that both the first moves and the end can be seen."""
    animated, frames = path.suffix.lower() == ".gif", []
    app.push(scene)
    scene.wait_until_ready()
    scene.automatic, done = False, 0
    for lane in scene.lanes:
        lane.limit = steps
    total = LEARNING_FRAMES + CLOSING_FRAMES
    for frame in range(total):
        if progress(frame, total):
            return
        wanted = min(steps, max(done + 1, round(steps ** ((frame + 1) / LEARNING_FRAMES))))
        app.time += FRAME_SECONDS
        scene.jump_to(wanted, FRAME_SECONDS)
        done = wanted
        if animated or frame in (0, total - 1):  # a view lays itself out when it is first drawn
            app.draw()
            frames.append(picture_of(app.canvas.surface))
    if animated:
        write_gif(frames, path)
    else:
        with replacing(path) as file:
            frames[-1].save(file, "PNG")
