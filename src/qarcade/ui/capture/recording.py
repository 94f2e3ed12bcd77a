"""Recording a race or a watch to a file, with no display and the same result every time."""

from pathlib import Path

import pygame

from qarcade.errors import InputError
from qarcade.learning.pacing import Progress
from qarcade.storage import replacing
from qarcade.ui.capture.film import FRAME_SECONDS, GIF_SIZE, picture_of, write_gif
from qarcade.ui.drawing.canvas import HEIGHT, WIDTH
from qarcade.ui.lab.lab import Lab
from qarcade.ui.window.app import App

LEARNING_FRAMES = 90
CLOSING_FRAMES = 30
FRAMES = LEARNING_FRAMES + CLOSING_FRAMES
SIZES = {".gif": GIF_SIZE, ".png": (WIDTH, HEIGHT)}


def offscreen_app(path: Path) -> App:
    size = SIZES.get(path.suffix.lower())
    if size is None:
        raise InputError(f"A recording's name must end in .gif or .png, unlike {path.name}.")
    return App(pygame.Surface(size, depth=32))


def record(app: App, scene: Lab, steps: int, path: Path, progress: Progress) -> None:
    is_animated = path.suffix.lower() == ".gif"
    app.push(scene)
    scene.runner.wait_until_ready()
    scene.runner.stop_at(steps, scene.lanes[0].stop_rule.until)
    pictures = []
    for frame, step in enumerate(_step_of_each_frame(steps)):
        if progress(frame, FRAMES):
            return
        app.time += FRAME_SECONDS
        scene.runner.jump_to(step, FRAME_SECONDS)
        # A still needs the first frame too, since a view lays itself out when it is first drawn.
        if is_animated or frame in (0, FRAMES - 1):
            scene.cards.forget_pictures()
            app.draw()
            pictures.append(picture_of(app.canvas.surface))
    if is_animated:
        write_gif(pictures, path)
    else:
        with replacing(path) as file:
            pictures[-1].save(file, "PNG")


def _step_of_each_frame(last_step: int) -> list[int]:
    """It starts at a step a frame and speeds up, so that both the first moves and the end can be seen."""
    steps = []
    step = 0
    for frame in range(1, FRAMES + 1):
        on_the_curve = round(last_step ** (frame / LEARNING_FRAMES))
        step = min(last_step, max(step + 1, on_the_curve))
        steps.append(step)
    return steps
