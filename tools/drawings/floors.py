"""Sprites: floors."""

from pixel_art import blank, save, speckled

from qarcade.ui.drawing import palette as p


def draw():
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
