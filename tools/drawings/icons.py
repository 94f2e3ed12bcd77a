"""Sprites: icons."""

from pixel_art import blank, outlined, save

from qarcade.ui.drawing import palette as p


def draw():
    image, pen = blank()
    pen.rectangle((1, 2, 3, 9), p.CYAN)
    pen.rectangle((12, 6, 14, 13), p.PINK)
    pen.rectangle((7, 6, 8, 7), p.GOLD)
    save("icon-paddle", outlined(image))
    image, pen = blank()
    pen.line((3, 11, 7, 3, 12, 11, 3, 11), p.MIST)
    for (x, y), colour in {(3, 11): p.CYAN, (7, 3): p.VIOLET, (12, 11): p.GOLD}.items():
        pen.ellipse((x - 2, y - 2, x + 2, y + 2), colour)
    save("icon-graph", outlined(image))
