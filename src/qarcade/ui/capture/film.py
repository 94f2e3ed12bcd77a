"""GIFs and PNGs of what the window draws."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pygame
from PIL import Image

from qarcade.storage import data_folder, replacing, unused_path
from qarcade.ui.drawing.canvas import HEIGHT, WIDTH, Box, Canvas

GIF_SIZE = 960, 540
FRAME_SECONDS, CLIP_SECONDS, LAST_FRAME_SECONDS = 0.1, 6, 3


def picture_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def write_gif(frames: Sequence[Image.Image], path: Path) -> None:
    durations = [1000 * FRAME_SECONDS] * (len(frames) - 1) + [1000 * LAST_FRAME_SECONDS]
    # One palette for all, so that each frame need only hold what has changed.
    samples = [*frames[:: max(1, len(frames) // 3)], frames[-1]]
    sheet = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for index, frame in enumerate(samples):
        sheet.paste(frame, (0, index * frame.height))
    colours = sheet.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    with replacing(path) as file:
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


class Film:
    """Records a few seconds of the live window."""

    def __init__(self) -> None:
        self.rolling, self._name, self._due = False, "", 0.0
        self._frames: list[pygame.Surface] = []

    def start(self, name: str) -> None:
        self.rolling, self._name = True, name

    def take(self, canvas: Canvas, time: float) -> Callable[[], str] | None:
        """Keep this frame if one is due. With the last, gives the job that writes the file."""
        if not self.rolling or time < self._due:
            return None
        shown = canvas.within(Box(0, 0, WIDTH, HEIGHT), WIDTH).surface
        self._frames.append(pygame.transform.smoothscale(shown, GIF_SIZE))
        self._due = time + FRAME_SECONDS - 0.005
        if len(self._frames) * FRAME_SECONDS < CLIP_SECONDS:
            return None
        frames, self._frames, self.rolling = self._frames, [], False
        path = unused_path(data_folder() / "recordings", self._name, ".gif")

        def write() -> str:
            write_gif([picture_of(frame) for frame in frames], path)
            return f"Recorded to {path}"

        return write
