"""Draws every PNG in sprites/. Run it after a change: python tools/draw_sprites.py"""

import math
import random
from pathlib import Path

from PIL import Image, ImageDraw
from pixel_font import GLYPHS

from qarcade.ui import palette as p

FOLDER = Path(__file__).parent.parent / "sprites"
KEY = {
    "k": p.INK, "d": p.SLATE, "s": p.STEEL, "m": p.MIST, "w": p.WHITE, "r": p.RED, "R": p.WINE, "p": p.PINK,
    "v": p.VIOLET, "o": p.ORANGE, "y": p.GOLD, "b": p.BROWN, "l": p.LIME, "g": p.GREEN, "G": p.MOSS,
}  # fmt: skip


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


def robots():
    head = """
        ......rr......  ......ss......  ..cccccccccc..  .cwcccccccccc.  .cckkkkkkkkcc.  sckkwwkkwwkkcs
        sckkwwkkwwkkcs  .cckkkkkkkkcc.  ..cccccccccc..  ....dddddd....  ..smmmyymmms..  ..s.mmmmmm.s..
    """
    for name, colour in p.LANES.items():
        for frame, feet in enumerate(["....ss..ss.... ...ddd..ddd...", "...ddd..ss.... ........ddd..."]):
            save(f"robot-{name}-{frame}", art(head + feet, c=colour))


def floors():
    for n in range(2):
        save(f"grass-{n}", speckled((p.GREEN, p.LEAF)[n], [p.MOSS, p.LIME, (p.LEAF, p.GREEN)[n]], n, 5, True)[0])
        save(f"sand-{n}", speckled((p.SAND, p.TAN)[n], [(p.TAN, p.SAND)[n]] * 3 + [p.BROWN], n + 2)[0])
        save(f"cave-{n}", speckled((p.PANEL, p.NIGHT)[n], [p.SLATE, (p.NIGHT, p.PANEL)[n]], n + 4, 4)[0])
        save(f"lawn-{n}", speckled(p.PINE, [p.MOSS], n + 8, n * 2, True)[0])
        image, pen = blank(colour=p.FROST)
        pen.rectangle((0, 0, 16, 16), outline=p.SKY)
        for x, y, length in [(3, 7, 4), (9, 13, 3)] if n else [(8, 7, 4), (4, 12, 2)]:
            pen.line((x, y, x + length, y - length), p.WHITE)
        save(f"ice-{n}", image)
        image, pen = blank(colour=(p.MIST, p.FROST)[n])
        pen.line((0, 15, 15, 15, 15, 0), p.STEEL)
        pen.line((0, 14, 0, 0, 14, 0), p.WHITE)
        save(f"board-{n}", image)


def hazards():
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


def markers():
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


def snake():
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


def flap():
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


def paddle():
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


def icons():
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


def crossing():
    chick = """
        ......oo......  .....yyyy.....  ....ykyyky....  ....yyrryy....  ....yyrryy....  ...yyyyyyyy...
        {0}  {1}  {0}  ...yyyyyyyy...  ....yyyyyy....  .....yooy.....  ....o....o....  ...oo....oo...
    """
    save("chick-0", art(chick.format("..oyyyyyyyyo..", "..oyyywwyyyo..")))
    save("chick-1", art(chick.format(".yyyyyyyyyyyy.", "oyyyyywwyyyyyo")))
    colours = [(p.RED, p.WINE), (p.BLUE, p.NAVY), (p.ORANGE, p.BROWN), (p.LIME, p.MOSS)]
    for index, (body, shade) in enumerate(colours):
        for name, length in (("car", 24), ("lorry", 44)):
            image, pen = blank(length, 16)
            for x in (4, length - 8):
                pen.rectangle((x, 1, x + 3, 14), p.NIGHT)
            pen.rounded_rectangle((1, 2, length - 2, 13), 2, shade)
            pen.rounded_rectangle((1, 2, length - 2, 11), 2, body)
            if name == "car":
                pen.rounded_rectangle((5, 4, 17, 10), 2, p.FROST)
                pen.rectangle((8, 4, 14, 10), body)
            else:
                pen.rectangle((1, 2, 31, 13), p.MIST, p.STEEL)
                pen.rectangle((4, 6, 28, 8), body)
                pen.rectangle((37, 4, 39, 10), p.FROST)
            pen.point([(length - 2, y) for y in (4, 5, 9, 10)], p.GOLD)
            save(f"{name}-{index}", outlined(image))
    image, pen = speckled(p.SLATE, [p.PANEL], 6, 3)
    pen.line((3, 0, 10, 0), p.MIST)
    save("road", image)


def muncher():
    top = "..www....www.. .wwkkl..lkkww. .wwkkllllkkww. .llllllllllll. llllllllllllll plllllllllllpl "
    mouths = [
        "llllllllllllll lkkkkkkkkkkkkl llllllllllllll llllllllllllll gllllllllllllg .gllllllllllg. ",
        "lkwkwkkkkwkwkl lkkkkkkkkkkkkl lkkkRrrrrRkkkl llkkrrrrrrkkll gllkwkkkkwkllg .gllllllllllg. ",
    ]
    for frame, mouth in enumerate(mouths):
        save(f"muncher-{frame}", art(top + mouth + "..gggggggggg.. ..oo......oo.."))
    ghost = """
        .c....cc....c.  .cc.cccccc.cc.  .cccccccccccc.  .ccccwwwwcccc.  ccccwwwwwwcccc  ccccwwkkwwcccc
        ccccwwkkwwcccc  cccccwwwwccccc  cccccccccccccc  ccckwkwkwkkccc  .cccccccccccc.  .cccccccccccc.
    """
    tails = [".cc.ccc.ccc.c. .c...c...c....", ".c.ccc.ccc.cc. ....c...c...c."]
    for name, colour in {"0": p.RED, "1": p.ORANGE, "2": p.PINK, "scared": p.NAVY, "fading": p.MIST}.items():
        for frame, tail in enumerate(tails):
            save(f"ghost-{name}-{frame}", art(ghost + tail, c=colour))
    image, pen = blank(colour=p.SLATE)
    pen.line((0, 15, 0, 0, 15, 0), p.VIOLET)
    pen.line((1, 15, 15, 15, 15, 1), p.PANEL)
    pen.point([(3, 3), (12, 3), (3, 12), (12, 12)], p.STEEL)
    save("block", image)
    save("pellet", art(".yy. ywyy yyyo .oo."))
    save("power", ball(p.BLUE, p.CYAN))


def font():
    image, pen = blank(6 * 64, 7)
    for character, drawing in GLYPHS.items():
        for y, row in enumerate(drawing.split()):
            pen.point([(6 * (ord(character) - 32) + x, y) for x, mark in enumerate(row) if mark == "#"], p.WHITE)
    save("font", image)


if __name__ == "__main__":
    for old in FOLDER.glob("*.png"):
        old.unlink()
    for draw in (robots, floors, hazards, markers, snake, flap, paddle, icons, crossing, muncher, font):
        draw()
