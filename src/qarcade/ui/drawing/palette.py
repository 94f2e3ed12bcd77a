"""The one palette, of the window and of every sprite."""

Colour = tuple[int, int, int]

# Backgrounds and text, from dark to light.
INK = (20, 18, 43)
NIGHT = (30, 27, 61)
PANEL = (42, 38, 83)
SLATE = (69, 64, 126)
STEEL = (134, 138, 190)
MIST = (190, 196, 232)
WHITE = (247, 245, 255)

WINE = (156, 42, 82)
RED = (240, 71, 91)
PINK = (255, 133, 192)
VIOLET = (160, 107, 240)

SOIL = (90, 55, 53)
BROWN = (154, 96, 64)
TAN = (214, 172, 116)
SAND = (232, 196, 138)
ORANGE = (255, 148, 64)
GOLD = (255, 216, 77)

PINE = (29, 84, 72)
MOSS = (46, 133, 83)
GREEN = (76, 178, 90)
LEAF = (88, 192, 99)
LIME = (165, 232, 90)

NAVY = (42, 74, 168)
BLUE = (63, 140, 245)
SKY = (134, 205, 247)
CYAN = (95, 227, 240)
FROST = (200, 236, 255)

LANES = {"cyan": CYAN, "orange": ORANGE, "pink": PINK, "lime": LIME, "gold": GOLD}  # the last is yours
HEAT = (NAVY, VIOLET, PINK, ORANGE, GOLD)  # from low to high
