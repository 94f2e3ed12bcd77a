"""Sprites: crossing."""

from pixel_art import art, blank, outlined, save, speckled

from qarcade.ui.drawing import palette as p


def draw():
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
