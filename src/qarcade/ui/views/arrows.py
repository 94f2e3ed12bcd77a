"""The arrows in a map's cell: one for a best move, and a smaller one for each of several that tie."""

import math
from functools import lru_cache

import pygame

from qarcade.games.grid import DIRECTIONS
from qarcade.ui.drawing import assets
from qarcade.ui.drawing.palette import INK, WHITE

# By action, in degrees clockwise from up.
ANGLES = [round(math.degrees(math.atan2(right, -down))) % 360 for down, right in DIRECTIONS.values()]
# As shares of a lone arrow's side.
TIED_SIDE = 0.62
TIED_DISTANCE = 0.43
SPOKE_LENGTH = 0.6
PICTURE_SIDE = 1.7

SMALLEST_TIED_ARROW = 10  # pixels; a smaller one cannot be made out, so a spoke stands for it


@lru_cache(512)
def arrow_picture(marked: tuple[bool, ...], side: int) -> pygame.Surface:
    """The marked actions' arrows as one picture, so that a cell costs one blit. A lone arrow is `side` pixels."""
    angles = [angle for angle, is_marked in zip(ANGLES, marked, strict=False) if is_marked]
    if len(angles) == 1:
        return assets.sprite("arrow", (side, side), angles[0])
    width = math.ceil(side * PICTURE_SIDE)
    picture = pygame.Surface((width, width), pygame.SRCALPHA, 32)
    small = round(side * TIED_SIDE)
    if small < SMALLEST_TIED_ARROW:
        _paint_spokes(picture, angles, side * SPOKE_LENGTH)
        return picture
    for angle in angles:
        arrow = assets.sprite("arrow", (small, small), angle)
        picture.blit(arrow, arrow.get_rect(center=_out_from_middle(picture, angle, side * TIED_DISTANCE)))
    return picture


def _paint_spokes(picture: pygame.Surface, angles: list[int], length: float) -> None:
    middle = picture.get_rect().center
    for colour, width in ((INK, 3), (WHITE, 1)):
        for angle in angles:
            pygame.draw.line(picture, colour, middle, _out_from_middle(picture, angle, length), width)


def _out_from_middle(picture: pygame.Surface, angle: int, distance: float) -> tuple[int, int]:
    x, y = pygame.Vector2(0, -distance).rotate(angle) + picture.get_rect().center
    return round(x), round(y)
