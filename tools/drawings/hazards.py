"""Sprites: hazards."""

from pixel_art import blank, outlined, save, speckled

from qarcade.ui.drawing import palette as p


def draw():
    image, pen = blank(colour=p.SOIL)
    for row, y in enumerate(range(0, 16, 4)):
        for x in range(-4 * (row % 2), 16, 8):
            pen.rectangle((x, y, x + 6, y + 2), p.BROWN)
            pen.line((x, y, x + 5, y), p.TAN)
    save("bricks", image)
    image, pen = blank()
    pen.polygon([(1, 13), (1, 7), (5, 2), (10, 1), (14, 6), (14, 12), (11, 14), (3, 14)], p.SLATE)
    pen.polygon([(1, 9), (2, 6), (5, 2), (10, 1), (13, 5), (11, 10), (5, 11)], p.STEEL)
    pen.polygon([(4, 5), (6, 3), (9, 2), (8, 5)], p.MIST)
    save("rock", outlined(image))
    image, pen = blank()
    pen.ellipse((1, 1, 14, 14), p.SLATE)
    pen.ellipse((2, 2, 13, 13), p.INK)
    for x, y in ((5, 7), (10, 7), (7, 11)):
        pen.polygon([(x - 1, y), (x, y - 3), (x + 1, y)], p.SLATE)
        pen.point((x, y - 3), p.MIST)
    save("trap", outlined(image))
    image, pen = blank()
    rim = [(1, 6), (4, 2), (9, 1), (13, 3), (14, 9), (12, 13), (6, 14), (2, 12)]
    pen.polygon(rim, p.NAVY, p.WHITE)
    pen.line((4, 3, 11, 3), p.INK, 2)
    pen.line((4, 8, 6, 8), p.BLUE)
    pen.line((8, 11, 11, 11), p.BLUE)
    save("hole", image)
    image, pen = speckled(p.INK, [p.NIGHT], 3, 9, True)
    save("chasm", image)
    for x in range(16):
        depth = (7, 9, 8, 6, 5, 7, 10, 8)[x % 8] + x // 8
        pen.line((x, 0, x, depth), p.SOIL)
        pen.line((x, 0, x, depth // 2), p.BROWN)
        pen.line((x, 0, x, depth % 2), p.TAN)
    save("ledge", image)
