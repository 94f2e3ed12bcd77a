"""Sprites: markers."""

import math

from pixel_art import art, ball, blank, outlined, save

from qarcade.ui.drawing import palette as p


def draw():
    for frame in range(2):
        image, pen = blank()
        pen.rectangle((3, 1, 3, 13), p.WHITE)
        pen.rectangle((2, 13, 5, 14), p.STEEL)
        for x in range(4, 14):
            wave = round(math.sin(x / 1.7 + frame * 2.5) * (x > 5))
            pen.line((x, 2 + wave, x, 7 + wave), p.GOLD if 7 <= x <= 9 else p.RED)
        save(f"flag-{frame}", outlined(image))
    image, pen = blank()
    pen.rounded_rectangle((1, 1, 14, 14), 3, p.NAVY, p.SKY)
    pen.line((10, 4, 5, 4, 5, 7, 10, 7, 10, 11, 5, 11), p.SKY)
    save("start", image)
    save("ball-blue", ball(p.NAVY, p.BLUE))
    save("ball-red", ball(p.WINE, p.RED))
    save("node", ball(p.PANEL, p.SLATE, p.STEEL))
    save("node-goal", ball(p.ORANGE, p.GOLD))
    save("arrow", art("...w... ..www.. .wwwww. wwwwwww ..www.. ..www.. ..www.."))
    image, pen = blank()
    pen.line((4, 7, 7, 4, 8, 4, 11, 7), p.FROST)
    pen.line((4, 11, 7, 8, 8, 8, 11, 11), p.SKY)
    save("wind", image)
    save("heart", art(".rr.rr. rwrrrrr rrrrrrr rrrrrrR .rrrrR. ..rrR.. ...R..."))
    save("folder", art("yyyy...... yyyyyyyyyy ywwwwwwwwy oooooooooo oyyyyyyyyo oyyyyyyyyo oyyyyyyyyo oooooooooo"))
