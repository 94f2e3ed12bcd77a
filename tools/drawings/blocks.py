"""Sprites: blocks."""

from pixel_art import blank, outlined, save

from qarcade.games.blocks.pieces import NAMES
from qarcade.ui.drawing import palette as p

# By piece: its face, its shaded side, and the corners of the mark that tells it apart without colour.
LOOKS = {
    "I": (p.RED, p.WINE, [(4, 7), (11, 7), (11, 8), (4, 8)]),
    "O": (p.BLUE, p.NAVY, [(5, 5), (10, 5), (10, 10), (5, 10)]),
    "T": (p.LIME, p.MOSS, [(7, 5), (8, 5), (11, 10), (4, 10)]),
    "S": (p.PINK, p.WINE, [(10, 4), (11, 5), (5, 11), (4, 10)]),
    "Z": (p.CYAN, p.BLUE, [(5, 4), (11, 10), (10, 11), (4, 5)]),
    "J": (p.GOLD, p.BROWN, [(7, 4), (11, 8), (8, 11), (4, 7)]),
    "L": (p.VIOLET, p.SLATE, [(7, 7), (8, 7), (8, 8), (7, 8)]),
}


def draw():
    for name in NAMES:
        face, shade, mark = LOOKS[name]
        image, pen = blank(colour=p.INK)
        pen.rounded_rectangle((0, 0, 14, 14), 2, shade)
        pen.rounded_rectangle((0, 0, 13, 12), 2, face)
        pen.line((2, 1, 6, 1), p.WHITE)
        pen.line((1, 2, 1, 4), p.WHITE)
        pen.polygon([(x - 1, y - 1) for x, y in mark], shade)
        save(f"block-{name.lower()}", image)

    image, pen = blank()
    icon = {"T": [(1, 0), (2, 0), (3, 0), (2, 1)], "J": [(0, 2), (0, 3), (1, 3)], "Z": [(3, 2), (3, 3)]}
    for name, cells in icon.items():
        face, shade, _ = LOOKS[name]
        for x, y in cells:
            pen.rectangle((4 * x, 4 * y, 4 * x + 3, 4 * y + 3), shade)
            pen.rectangle((4 * x, 4 * y, 4 * x + 2, 4 * y + 2), face)
    save("icon-blocks", outlined(image))
