"""Sprites: 2048. The view writes each tile's number on it."""

from pixel_art import blank, outlined, save

from qarcade.ui.drawing import palette as p

SIDE = 32
# By rank, from the 2 up: they warm from slate to the gold of 2048, and the larger ones are dark with a bright rim.
# Each is its face, its lit edge and its shaded edge.
TILES = (
    (p.SLATE, p.STEEL, p.PANEL),
    (p.NAVY, p.BLUE, p.PANEL),
    (p.BLUE, p.SKY, p.NAVY),
    (p.MOSS, p.LEAF, p.PINE),
    (p.GREEN, p.LIME, p.MOSS),
    (p.VIOLET, p.PINK, p.SLATE),
    (p.PINK, p.WHITE, p.WINE),
    (p.WINE, p.RED, p.SOIL),
    (p.RED, p.PINK, p.WINE),
    (p.ORANGE, p.GOLD, p.BROWN),
    (p.GOLD, p.WHITE, p.ORANGE),
    *((p.INK, rim, rim) for rim in (p.CYAN, p.LIME, p.PINK, p.ORANGE, p.GOLD, p.WHITE)),
)
FIRST_WITH_STUDS = 7
GOLD_RANK = 11
ICON_DIGITS = """
    ####.####
    ...#.#..#
    ####.#..#
    #....#..#
    ####.####
    .........
    #..#.####
    #..#.#..#
    ####.####
    ...#.#..#
    ...#.####
"""


def draw():
    for rank, colours in enumerate(TILES, start=1):
        save(f"tile-{rank}", tile(rank, *colours))
    save("tile-0", socket())
    save("icon-2048", icon())


def tile(rank, face, lit, shaded):
    image, pen = blank(SIDE, SIDE)
    pen.rounded_rectangle((0, 0, 31, 31), 3, shaded)
    pen.rounded_rectangle((0, 0, 31, 28), 3, lit)
    pen.rounded_rectangle((1, 1, 30, 28), 2, face)
    if rank >= GOLD_RANK:
        for x, y in ((5, 5), (26, 24)):
            pen.line((x - 2, y, x + 2, y), p.WHITE)
            pen.line((x, y - 2, x, y + 2), p.WHITE)
    elif rank >= FIRST_WITH_STUDS:
        pen.point([(3, 3), (28, 3), (3, 26), (28, 26)], lit)
    return image


def socket():
    image, pen = blank(SIDE, SIDE)
    pen.rounded_rectangle((0, 0, 31, 31), 3, p.PANEL)
    pen.rounded_rectangle((0, 0, 31, 30), 3, p.NIGHT)
    pen.rectangle((15, 15, 16, 16), p.PANEL)
    return image


def icon():
    """A gold tile, with 20 over 48."""
    face, lit, shaded = TILES[GOLD_RANK - 1]
    image, pen = blank(17, 18)
    pen.rounded_rectangle((1, 1, 15, 16), 2, shaded)
    pen.rounded_rectangle((1, 1, 15, 14), 2, face)
    pen.line((3, 1, 13, 1), lit)
    for y, row in enumerate(ICON_DIGITS.split()):
        pen.point([(4 + x, 3 + y) for x, mark in enumerate(row) if mark == "#"], p.INK)
    return outlined(image)
