"""The number on a tile."""

from qarcade.ui.drawing.palette import INK, WHITE, Colour

NUMBER_HEIGHT = 0.46  # of a cell
LIGHT_RANKS = (7, 10, 11)  # whose numbers are dark


def number_colour(rank: int) -> Colour:
    return INK if rank in LIGHT_RANKS else WHITE


def short_number(rank: int) -> str:
    """1024 is 1k."""
    thousands = 2**rank // 1024
    return f"{thousands}k" if thousands else str(2**rank)
