"""Sprites: muncher."""

from pixel_art import art, ball, blank, save

from qarcade.ui.drawing import palette as p


def draw():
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
