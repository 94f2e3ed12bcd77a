"""What the sprites are drawn with."""

import random
from pathlib import Path

from PIL import Image, ImageDraw

from qarcade.ui.drawing import palette as p

FOLDER = Path(__file__).parent.parent / "sprites"
KEY = {
    "k": p.INK,
    "d": p.SLATE,
    "s": p.STEEL,
    "m": p.MIST,
    "w": p.WHITE,
    "r": p.RED,
    "R": p.WINE,
    "p": p.PINK,
    "v": p.VIOLET,
    "o": p.ORANGE,
    "y": p.GOLD,
    "b": p.BROWN,
    "l": p.LIME,
    "g": p.GREEN,
    "G": p.MOSS,
}


def blank(width=16, height=16, colour=(0, 0, 0, 0)):
    image = Image.new("RGBA", (width, height), colour)
    return image, ImageDraw.Draw(image)


def save(name, image):
    image.save(FOLDER / f"{name}.png", optimize=True)


def outlined(image):
    result = image.copy()
    for x in range(image.width):
        for y in range(image.height):
            around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
            inside = [(i, j) for i, j in around if 0 <= i < image.width and 0 <= j < image.height]
            if not image.getpixel((x, y))[3] and any(image.getpixel(point)[3] for point in inside):
                result.putpixel((x, y), p.INK)
    return result


def art(drawing, **colours):
    """A sprite from rows of letters, with a pixel of room for its outline."""
    rows = drawing.split()
    image, pen = blank(len(rows[0]) + 2, len(rows) + 2)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark != ".":
                pen.point((x + 1, y + 1), (KEY | colours)[mark])
    return outlined(image)


def speckled(base, specks, seed, count=7, tall=False):
    image, pen = blank(colour=base)
    luck = random.Random(seed)
    for _ in range(count):
        x, y = luck.randrange(1, 14), luck.randrange(1, 14)
        pen.line((x, y, x + (not tall), y + tall), luck.choice(specks))
    return image, pen


def ball(dark, body, shine=p.WHITE, box=(1, 1, 14, 14)):
    image, pen = blank()
    left, top, right, bottom = box
    pen.ellipse(box, dark)
    pen.ellipse((left, top, right - 2, bottom - 2), body)
    pen.rectangle((left + 3, top + 3, left + 4, top + 4), shine)
    return outlined(image)
