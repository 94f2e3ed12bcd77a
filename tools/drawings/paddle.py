"""Sprites: paddle."""

from pixel_art import ball, blank, save

from qarcade.ui.drawing import palette as p


def draw():
    for name, body, shade in (("left", p.CYAN, p.BLUE), ("right", p.PINK, p.WINE)):
        for frame in range(2):
            image, pen = blank(6, 24)
            pen.rounded_rectangle((0, 0, 5, 23), 2, p.WHITE if frame else shade)
            pen.rounded_rectangle((0, 0, 4, 22), 2, p.WHITE if frame else body)
            pen.line((1, 3, 1, 9), p.WHITE)
            save(f"paddle-{name}-{frame}", image)
    save("ball-gold", ball(p.ORANGE, p.GOLD))
    image, pen = blank(200, 150, p.NIGHT)
    pen.point([(x, y) for x in range(5, 200, 10) for y in range(5, 150, 10)], p.PANEL)
    pen.ellipse((75, 50, 124, 99), outline=p.PANEL, width=2)
    for y in range(3, 150, 10):
        pen.rectangle((99, y, 100, y + 4), p.SLATE)
    pen.rectangle((-1, 0, 200, 149), outline=p.VIOLET)
    save("court", image)
