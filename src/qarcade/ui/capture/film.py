"""GIFs and PNGs of what the window draws."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pygame
from PIL import Image

from qarcade.storage import data_folder, replacing, unused_path
from qarcade.ui.drawing.canvas import HEIGHT, WIDTH, Box, Canvas

GIF_SIZE = 960, 540
FRAME_SECONDS = 0.1
LAST_FRAME_SECONDS = 3
CLIP_SECONDS = 6
EARLY_SECONDS = 0.005  # a frame that comes this much too soon is taken, since the next would be far too late
PALETTE_SAMPLES = 3
PALETTE_COLOURS = 255  # the last of a GIF's 256 is kept for the pixels that have not changed


def picture_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def write_gif(frames: Sequence[Image.Image], path: Path) -> None:
    milliseconds = [1000 * FRAME_SECONDS for _ in frames]
    milliseconds[-1] = 1000 * LAST_FRAME_SECONDS
    palette = _shared_palette(frames)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    with replacing(path) as file:
        first.save(file, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)


def _shared_palette(frames: Sequence[Image.Image]) -> Image.Image:
    """One palette for all, so that each frame need only hold what has changed."""
    stride = max(1, len(frames) // PALETTE_SAMPLES)
    samples = [*frames[::stride], frames[-1]]
    width, height = frames[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, frame in enumerate(samples):
        sheet.paste(frame, (0, index * height))
    return sheet.quantize(PALETTE_COLOURS, Image.Quantize.FASTOCTREE)


class Film:
    """Records a few seconds of the live window."""

    def __init__(self) -> None:
        self.rolling = False
        self._name = ""
        self._due = 0.0
        self._frames: list[pygame.Surface] = []

    def start(self, name: str) -> None:
        self.rolling = True
        self._name = name

    def take(self, canvas: Canvas, time: float) -> Callable[[], str] | None:
        """Keep this frame if one is due. With the last, gives the job that writes the file."""
        if not self.rolling or time < self._due:
            return None
        shown = canvas.within(Box(0, 0, WIDTH, HEIGHT), WIDTH).surface
        self._frames.append(pygame.transform.smoothscale(shown, GIF_SIZE))
        self._due = time + FRAME_SECONDS - EARLY_SECONDS
        if len(self._frames) * FRAME_SECONDS < CLIP_SECONDS:
            return None
        frames = self._frames
        self._frames = []
        self.rolling = False
        path = unused_path(data_folder() / "recordings", self._name, ".gif")

        def write() -> str:
            write_gif([picture_of(frame) for frame in frames], path)
            return f"Recorded to {path}"

        return write
