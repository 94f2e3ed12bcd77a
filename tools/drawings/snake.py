"""Sprites: snake."""

from PIL import ImageDraw
from pixel_art import art, ball, blank, save

from qarcade.ui.drawing import palette as p


def draw():
    face = """
        ...llllllll...  ..llllllllll..  .llkllllllkll.  .llllllllllll.  lwwwllllllwwwl  lwkkllllllkkwl
        lwkkllllllkkwl  lwwwllggllwwwl  llllllggllllll  gllllggggllllg  .gllllggllllg.  ..ggllllllgg..
    """
    for frame, tongue in enumerate(["." * 14 + " " + "." * 14, ".....r..r..... ......rr......"]):
        save(f"snake-head-{frame}", art(tongue + face))
    for frame, spot in enumerate((p.GREEN, p.GOLD)):
        image, pen = blank()
        pen.rounded_rectangle((1, 1, 14, 14), 5, p.GREEN)
        pen.rounded_rectangle((1, 1, 13, 12), 5, p.LIME)
        pen.polygon([(7, 4), (10, 7), (7, 10), (4, 7)], spot)
        save(f"snake-body-{frame}", image)
    image = ball(p.WINE, p.RED, box=(2, 3, 13, 14))
    pen = ImageDraw.Draw(image)
    pen.line((7, 1, 7, 4), p.BROWN)
    pen.polygon([(8, 2), (10, 0), (12, 1), (10, 3)], p.LIME)
    save("apple", image)
