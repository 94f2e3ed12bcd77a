"""Drawing in design units, at whatever size the window has."""

import math
import textwrap
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from qarcade.ui.drawing import assets
from qarcade.ui.drawing.palette import INK, MIST, PANEL, SLATE, WHITE, Colour

WIDTH = 1280
HEIGHT = 720
SMALLEST_SCALE = 0.4
LINE_SPACING = 1.35  # of the text's size
SMALLEST_PARAGRAPH_TEXT = 9
LONGEST_PARAGRAPH = 3000  # characters
SHORTEST_LINE = 8  # characters
PANEL_RADIUS = 6

Point = tuple[float, float]


class Box(NamedTuple):
    """A rectangle. Unlike pygame's, it holds fractions and never changes."""

    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Box":
        x, y = centre
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def holds(self, point: Point) -> bool:
        x, y = point
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, by: float, top: float = 0, bottom: float = 0) -> "Box":
        """Smaller by `by` on every side, and by more at the `top` and the `bottom`."""
        return Box(self.x + by, self.y + by + top, self.w - 2 * by, self.h - 2 * by - top - bottom)

    def fit(self, aspect: float) -> "Box":
        """The largest box of that width to height, centred in this one."""
        width = min(self.w, self.h * aspect)
        height = width / aspect
        return Box(self.x + (self.w - width) / 2, self.y + (self.h - height) / 2, width, height)

    def columns(self, count: int, gap: float = 10) -> list["Box"]:
        width = (self.w - gap * (count - 1)) / count
        return [Box(self.x + index * (width + gap), self.y, width, self.h) for index in range(count)]


@lru_cache(256)
def wrapped(words: str, width: float, size: float) -> list[str]:
    """The lines that text of that `size` takes in that `width`."""
    columns = max(SHORTEST_LINE, int(width / (size * assets.TYPE_WIDTH)))
    lines = []
    for paragraph in words[:LONGEST_PARAGRAPH].splitlines():
        lines += textwrap.wrap(paragraph, columns) or [""]
    return lines


@lru_cache(16)
def _veil(size: tuple[int, int], colour: Colour, alpha: int) -> pygame.Surface:
    veil = pygame.Surface(size, pygame.SRCALPHA, 32)
    veil.fill((*colour, alpha))
    return veil


class Canvas:
    """A surface on which one unit is `scale` pixels, and the point (0, 0) is the pixel `origin`."""

    def __init__(self, surface: pygame.Surface, scale: float, origin: Point = (0, 0)) -> None:
        self.surface = surface
        self.scale = scale
        self.origin = origin

    @classmethod
    def fitting(cls, surface: pygame.Surface, smallest: float = SMALLEST_SCALE) -> "Canvas":
        """The whole design, as large as fits and centred."""
        width, height = surface.get_size()
        scale = max(smallest, min(width / WIDTH, height / HEIGHT))
        left = max(0, (width - WIDTH * scale) // 2)
        top = max(0, (height - HEIGHT * scale) // 2)
        return cls(surface, scale, (left, top))

    def within(self, box: Box, units: float) -> "Canvas":
        """A canvas clipped to `box`, which is `units` wide in its own coordinates."""
        rect = self.rect(box)
        shown = rect.clip(self.surface.get_rect())
        part = self.surface.subsurface(shown) if shown else pygame.Surface((1, 1), 0, 32)
        return Canvas(part, rect.w / units, (rect.x - shown.x, rect.y - shown.y))

    def pixel(self, point: Point) -> tuple[int, int]:
        return round(self.origin[0] + point[0] * self.scale), round(self.origin[1] + point[1] * self.scale)

    def point(self, pixel: Point) -> Point:
        return (pixel[0] - self.origin[0]) / self.scale, (pixel[1] - self.origin[1]) / self.scale

    def length(self, units: float) -> int:
        return max(1, round(units * self.scale))

    def rect(self, box: Box) -> pygame.Rect:
        left, top = self.pixel((box.x, box.y))
        right, bottom = self.pixel((box.right, box.bottom))
        return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))

    def fill(self, box: Box, colour: Colour, radius: float = 0) -> None:
        pygame.draw.rect(self.surface, colour, self.rect(box), border_radius=round(radius * self.scale))

    def frame(self, box: Box, colour: Colour, width: float = 2, radius: float = 0) -> None:
        pygame.draw.rect(self.surface, colour, self.rect(box), self.length(width), round(radius * self.scale))

    def panel(self, box: Box, edge: Colour = SLATE, colour: Colour = PANEL) -> None:
        self.fill(box, colour, PANEL_RADIUS)
        self.frame(box, edge, 2, PANEL_RADIUS)

    def veil(self, box: Box, colour: Colour, alpha: int) -> None:
        rect = self.rect(box)
        self.surface.blit(_veil(rect.size, colour, alpha), rect)

    def lines(self, points: Iterable[Point], colour: Colour, width: float = 2) -> None:
        pixels = [self.pixel(point) for point in points]
        if len(pixels) > 1:
            pygame.draw.lines(self.surface, colour, False, pixels, self.length(width))

    def polygon(self, points: Iterable[Point], colour: Colour) -> None:
        pygame.draw.polygon(self.surface, colour, [self.pixel(point) for point in points])

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        pygame.draw.circle(self.surface, colour, self.pixel(centre), self.length(radius))

    def place(self, image: pygame.Surface, at: Point, anchor: str) -> float:
        """Draw `image` unscaled. `anchor` names a point of a pygame Rect. Gives the width that it took."""
        self.surface.blit(image, image.get_rect(**{anchor: self.pixel(at)}))
        return image.get_width() / self.scale

    def text(
        self,
        words: str,
        at: Point,
        size: float = 16,
        colour: Colour = WHITE,
        anchor: str = "midleft",
        bold: bool = False,
        width: float = math.inf,
    ) -> float:
        """One line, cut short if it would pass `width`. Gives the width that it took."""
        if len(words) * size * assets.TYPE_WIDTH > width:
            room = int(width / (size * assets.TYPE_WIDTH))
            words = words[: max(0, room - 1)] + "…"
        pixel_size = max(assets.SMALLEST_FONT, int(size * self.scale))
        return self.place(assets.text(words, pixel_size, colour, bold), at, anchor)

    def spans(self, parts: Sequence[tuple[str, Colour]], at: Point, size: float) -> None:
        """One line in several colours."""
        x, y = at
        for words, colour in parts:
            x += self.text(words, (x, y), size, colour)

    def paragraph(self, words: str, box: Box, size: float = 16, colour: Colour = MIST, centred: bool = False) -> None:
        """Wrapped text, made smaller if that is what it takes to fit."""
        room = box.h + 2
        while size > SMALLEST_PARAGRAPH_TEXT and len(wrapped(words, box.w, size)) * size * LINE_SPACING > room:
            size -= 1
        most_lines = max(1, int(room / (size * LINE_SPACING)))
        for index, line in enumerate(wrapped(words, box.w, size)[:most_lines]):
            y = box.y + (index + 0.5) * size * LINE_SPACING
            if centred:
                self.text(line, (box.centre[0], y), size, colour, "center")
            else:
                self.text(line, (box.x, y), size, colour)

    def headline(
        self,
        words: str,
        at: Point,
        size: float = 32,
        colour: Colour = WHITE,
        anchor: str = "midleft",
        width: float = WIDTH,
    ) -> float:
        """In the pixel font or, where that lacks a character or the room, in bold text. Gives the width taken."""
        dot_for_size = round(size * self.scale / assets.HEADLINE_HEIGHT)
        dot_for_width = int(width * self.scale / max(1, assets.GLYPH_WIDTH * len(words)))
        dot = min(dot_for_size, dot_for_width)
        if dot < 1 or not assets.HEADLINE.fullmatch(words.upper()):
            return self.text(words, at, size * 0.9, colour, anchor, bold=True, width=width)
        return self.place(assets.headline(words.upper(), dot, colour), at, anchor)

    def sprite(
        self,
        name: str,
        centre: Point,
        width: float,
        height: float | None = None,
        angle: float = 0,
        mirrored: bool = False,
    ) -> None:
        """With no `height`, it keeps its proportions. `angle` is in degrees, clockwise."""
        if height is None:
            columns, rows = assets.original(name).get_size()
            height = width * rows / columns
        size = self.length(width), self.length(height)
        self.place(assets.sprite(name, size, round(angle) % 360, mirrored), centre, "center")

    def tile(self, name: str, box: Box) -> None:
        """A sprite that fills `box` to the pixel, so that neighbours leave no gap."""
        rect = self.rect(box)
        self.surface.blit(assets.sprite(name, rect.size), rect)

    def image(self, image: pygame.Surface, box: Box) -> None:
        rect = self.rect(box)
        self.surface.blit(pygame.transform.scale(image, rect.size), rect)


class Backdrop:
    """A part of a picture that seldom changes, painted once for each size and `key`."""

    def __init__(self) -> None:
        self._key: object = None
        self._image = pygame.Surface((1, 1), 0, 32)

    def draw(self, canvas: Canvas, paint: Callable[[Canvas], object], key: object = None) -> None:
        key = key, canvas.surface.get_size(), canvas.scale, canvas.origin
        if key != self._key:
            self._key = key
            self._image = pygame.Surface(canvas.surface.get_size(), 0, 32)
            self._image.fill(INK)
            paint(Canvas(self._image, canvas.scale, canvas.origin))
        canvas.surface.blit(self._image, (0, 0))
