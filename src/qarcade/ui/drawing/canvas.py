"""Drawing in design units, at whatever size the window has."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import pygame

from qarcade.ui.drawing import assets
from qarcade.ui.drawing.palette import INK, MIST, PANEL, SLATE, WHITE, Colour

WIDTH, HEIGHT = 1280, 720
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
    columns = max(8, int(width / (size * assets.TYPE_WIDTH)))
    return [line for paragraph in words[:3000].splitlines() for line in textwrap.wrap(paragraph, columns) or [""]]


@lru_cache(16)
def _veil(size: tuple[int, int], colour: Colour, alpha: int) -> pygame.Surface:
    veil = pygame.Surface(size, pygame.SRCALPHA, 32)
    veil.fill((*colour, alpha))
    return veil


class Canvas:
    def __init__(self, surface: pygame.Surface, scale: float, origin: Point = (0, 0)) -> None:
        self.surface, self.scale, self.origin = surface, scale, origin

    @classmethod
    def fitting(cls, surface: pygame.Surface, smallest: float = 0.4) -> "Canvas":
        width, height = surface.get_size()
        scale = max(smallest, min(width / WIDTH, height / HEIGHT))
        return cls(surface, scale, (max(0, (width - WIDTH * scale) // 2), max(0, (height - HEIGHT * scale) // 2)))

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
        (left, top), (right, bottom) = self.pixel((box.x, box.y)), self.pixel((box.right, box.bottom))
        return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))

    def fill(self, box: Box, colour: Colour, radius: float = 0) -> None:
        pygame.draw.rect(self.surface, colour, self.rect(box), border_radius=round(radius * self.scale))

    def frame(self, box: Box, colour: Colour, width: float = 2, radius: float = 0) -> None:
        pygame.draw.rect(self.surface, colour, self.rect(box), self.length(width), round(radius * self.scale))

    def panel(self, box: Box, edge: Colour = SLATE, colour: Colour = PANEL) -> None:
        self.fill(box, colour, 6)
        self.frame(box, edge, 2, 6)

    def veil(self, box: Box, colour: Colour, alpha: int) -> None:
        rect = self.rect(box)
        self.surface.blit(_veil(rect.size, colour, alpha), rect)

    def lines(self, points: Iterable[Point], colour: Colour, width: float = 2) -> None:
        if len(pixels := [self.pixel(point) for point in points]) > 1:
            pygame.draw.lines(self.surface, colour, False, pixels, self.length(width))

    def polygon(self, points: Iterable[Point], colour: Colour) -> None:
        pygame.draw.polygon(self.surface, colour, [self.pixel(point) for point in points])

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        pygame.draw.circle(self.surface, colour, self.pixel(centre), self.length(radius))

    def place(self, image: pygame.Surface, at: Point, anchor: str) -> float:
        self.surface.blit(image, image.get_rect(**{anchor: self.pixel(at)}))
        return image.get_width() / self.scale

    def text(
        self, words: str, at: Point, size: float = 16, colour: Colour = WHITE, anchor: str = "midleft",
        bold: bool = False, width: float = math.inf,
    ) -> float:  # fmt: skip
        """One line, cut short if it would pass `width`. Gives the width that it took."""
        if len(words) * size * assets.TYPE_WIDTH > width:
            words = words[: max(0, int(width / (size * assets.TYPE_WIDTH)) - 1)] + "…"
        return self.place(assets.text(words, max(4, int(size * self.scale)), colour, bold), at, anchor)

    def spans(self, parts: Sequence[tuple[str, Colour]], at: Point, size: float) -> None:
        x, y = at
        for words, colour in parts:
            x += self.text(words, (x, y), size, colour)

    def paragraph(self, words: str, box: Box, size: float = 16, colour: Colour = MIST, centred: bool = False) -> None:
        """Wrapped text, made smaller if that is what it takes to fit."""
        while size > 9 and len(wrapped(words, box.w, size)) * size * 1.35 > box.h + 2:
            size -= 1
        for index, line in enumerate(wrapped(words, box.w, size)[: max(1, int((box.h + 2) / (size * 1.35)))]):
            at = box.centre[0] if centred else box.x, box.y + (index + 0.5) * size * 1.35
            self.text(line, at, size, colour, "center" if centred else "midleft")

    def headline(
        self, words: str, at: Point, size: float = 32, colour: Colour = WHITE, anchor: str = "midleft",
        width: float = WIDTH,
    ) -> float:  # fmt: skip
        dot = min(round(size * self.scale / 8), int(width * self.scale / max(1, assets.GLYPH_WIDTH * len(words))))
        if dot < 1 or not assets.HEADLINE.fullmatch(words.upper()):
            return self.text(words, at, size * 0.9, colour, anchor, True, width)
        return self.place(assets.headline(words.upper(), dot, colour), at, anchor)

    def sprite(
        self, name: str, centre: Point, width: float, height: float = 0, angle: float = 0, mirrored: bool = False
    ) -> None:
        columns, rows = assets.original(name).get_size()
        size = self.length(width), self.length(height or width * rows / columns)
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
        self._key: Any = None
        self._image = pygame.Surface((1, 1), 0, 32)

    def draw(self, canvas: Canvas, paint: Any, key: Any = None) -> None:
        key = key, canvas.surface.get_size(), canvas.scale, canvas.origin
        if key != self._key:
            self._key, self._image = key, pygame.Surface(canvas.surface.get_size(), 0, 32)
            self._image.fill(INK)
            paint(Canvas(self._image, canvas.scale, canvas.origin))
        canvas.surface.blit(self._image, (0, 0))
