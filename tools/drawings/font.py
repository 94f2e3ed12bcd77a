"""Sprites: font."""

from pixel_art import blank, save
from pixel_font import GLYPHS

from qarcade.ui.drawing import palette as p


def draw():
    image, pen = blank(6 * 64, 7)
    for character, drawing in GLYPHS.items():
        for y, row in enumerate(drawing.split()):
            pen.point([(6 * (ord(character) - 32) + x, y) for x, mark in enumerate(row) if mark == "#"], p.WHITE)
    save("font", image)
