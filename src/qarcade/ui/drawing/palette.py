"""The one palette, of the window and of every sprite."""

Colour = tuple[int, int, int]

INK, NIGHT, PANEL, SLATE = (20, 18, 43), (30, 27, 61), (42, 38, 83), (69, 64, 126)
STEEL, MIST, WHITE = (134, 138, 190), (190, 196, 232), (247, 245, 255)
WINE, RED, PINK, VIOLET = (156, 42, 82), (240, 71, 91), (255, 133, 192), (160, 107, 240)
SOIL, BROWN, TAN, SAND = (90, 55, 53), (154, 96, 64), (214, 172, 116), (232, 196, 138)
ORANGE, GOLD = (255, 148, 64), (255, 216, 77)
PINE, MOSS, GREEN, LEAF, LIME = (29, 84, 72), (46, 133, 83), (76, 178, 90), (88, 192, 99), (165, 232, 90)
NAVY, BLUE, SKY, CYAN, FROST = (42, 74, 168), (63, 140, 245), (134, 205, 247), (95, 227, 240), (200, 236, 255)

LANES = {"cyan": CYAN, "orange": ORANGE, "pink": PINK, "lime": LIME, "gold": GOLD}  # the last is yours
HEAT = (NAVY, VIOLET, PINK, ORANGE, GOLD)  # from low to high
