"""Sprites: flap."""

import math
import random

from pixel_art import blank, outlined, save

from qarcade.ui.drawing import palette as p


def draw():
    for frame, wing in enumerate([[(3, 1), (8, 6), (3, 6)], [(1, 6), (8, 5), (7, 8)], [(3, 5), (8, 6), (3, 10)]]):
        image, pen = blank(17, 12)
        pen.ellipse((2, 1, 13, 10), p.VIOLET)
        pen.ellipse((6, 6, 12, 10), p.PINK)
        pen.rectangle((9, 3, 11, 5), p.WHITE)
        pen.line((11, 4, 11, 5), p.INK)
        pen.polygon([(13, 5), (15, 6), (13, 7)], p.GOLD)
        pen.polygon(wing, p.WHITE)
        save(f"bird-{frame}", outlined(image))
    stripes = [p.INK, p.BROWN, *[p.ORANGE] * 2, *[p.GOLD] * 3, *[p.ORANGE] * 11, *[p.BROWN] * 5, *[p.SOIL] * 2, p.INK]
    for name, height in (("pipe", 1), ("pipe-cap", 10)):
        image, pen = blank(26, height)
        for x, colour in enumerate(stripes):
            pen.line((x, 0, x, height), colour)
        if height > 1:
            pen.rectangle((0, 0, 25, 9), outline=p.INK)
            pen.point([(x, y) for x in range(3, 25, 5) for y in (4, 5)], p.SOIL)
        save(name, image)
    image, pen = blank(144, 202, p.SKY)
    for y in range(90, 202):
        pen.point([(x, y) for x in range(144) if y > 120 or ((x + y) % 2 == 0 and y % (4 - y // 35) == 0)], p.FROST)
    for x, y in ((12, 30), (84, 58), (50, 100)):
        for dx, dy, size in ((0, 6, 9), (6, 0, 15), (17, 4, 11), (24, 8, 7)):
            pen.ellipse((x + dx, y + dy, x + dx + size, y + 15), p.WHITE)
    for colour, base, height, waves in ((p.MIST, 160, 14, 2), (p.LEAF, 180, 7, 3), (p.MOSS, 193, 3, 6)):
        for x in range(144):
            pen.line((x, base - round(height * math.sin(x * waves * math.tau / 144 + waves)), x, 202), colour)
    save("sky", image)
    image, pen = blank(144, 54, p.BROWN)
    luck = random.Random(1)
    pen.point([(luck.randrange(144), luck.randrange(9, 54)) for _ in range(150)], p.SOIL)
    for x in range(144):
        pen.line((x, 0, x, 5 + x // 3 % 2), p.MOSS)
        pen.line((x, 0, x, 2 + x // 4 % 2), p.LIME)
    pen.line((0, 0, 144, 0), p.INK)
    save("ground", image)
