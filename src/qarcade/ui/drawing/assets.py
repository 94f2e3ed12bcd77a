"""Sprites, fonts and rendered text, each made once."""

import re
from functools import cache, lru_cache
from importlib.resources import files

import pygame
from pygame_menu.font import FONT_FIRACODE, FONT_FIRACODE_BOLD

from qarcade.ui.drawing.palette import INK, Colour

HEADLINE = re.compile(r"[A-Z0-9 !?:+.,-]*")  # the characters that the pixel font has
GLYPH_WIDTH = 6
GLYPH_HEIGHT = 7
HEADLINE_HEIGHT = GLYPH_HEIGHT + 1  # with its shadow
TYPE_WIDTH = 0.62  # of a character of text, as a share of its size
SMALLEST_FONT = 4  # pixels
LONGEST_TEXT = 400  # characters in one line


@lru_cache(64)
def font(size: int, bold: bool) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(FONT_FIRACODE_BOLD if bold else FONT_FIRACODE, size)


def printable(words: str) -> str:
    return "".join(mark if mark.isprintable() else " " for mark in words)


@lru_cache(1500)
def text(words: str, size: int, colour: Colour, bold: bool) -> pygame.Surface:
    line = printable(words[:LONGEST_TEXT])
    if not any(mark.isascii() for mark in line):
        line += " "  # it might have no width at all, and pygame refuses to render that
    return font(size, bold).render(line, True, colour)


@cache
def original(name: str) -> pygame.Surface:
    loaded = pygame.image.load(str(files("qarcade.sprites") / f"{name}.png"))
    image = pygame.Surface(loaded.get_size(), pygame.SRCALPHA, 32)
    image.blit(loaded, (0, 0))
    if pygame.surfarray.array_alpha(image).all():
        image = pygame.Surface(loaded.get_size(), 0, 32)  # an opaque sprite is drawn much faster
        image.blit(loaded, (0, 0))
    return image


@lru_cache(600)
def sprite(name: str, size: tuple[int, int], angle: int = 0, mirrored: bool = False) -> pygame.Surface:
    """`angle` is in degrees, clockwise."""
    image = pygame.transform.scale(original(name), size)
    if mirrored:
        image = pygame.transform.flip(image, flip_x=True, flip_y=False)
    if angle:
        image = pygame.transform.rotate(image, -angle)
    return image


@lru_cache(100)
def headline(words: str, dot: int, colour: Colour) -> pygame.Surface:
    """`words` in our pixel font, with a shadow; each of the font's pixels is `dot` wide."""
    letters = pygame.Surface((GLYPH_WIDTH * len(words), HEADLINE_HEIGHT), pygame.SRCALPHA, 32)
    for index, mark in enumerate(words):
        glyph = (GLYPH_WIDTH * (ord(mark) - ord(" ")), 0, GLYPH_WIDTH, GLYPH_HEIGHT)
        letters.blit(original("font"), (GLYPH_WIDTH * index, 0), glyph)
    image = pygame.Surface(letters.get_size(), pygame.SRCALPHA, 32)
    for tint, offset in ((INK, 1), (colour, 0)):
        layer = letters.copy()
        layer.fill((*tint, 255), special_flags=pygame.BLEND_RGBA_MULT)
        image.blit(layer, (0, offset))
    return pygame.transform.scale_by(image, dot)
