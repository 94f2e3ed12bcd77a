"""The keys that are listed along the bottom of the window."""

from collections.abc import Sequence

from qarcade.ui.drawing.assets import TYPE_WIDTH
from qarcade.ui.drawing.canvas import HEIGHT, WIDTH, Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, INK, MIST, SLATE, WHITE
from qarcade.ui.window.scene import Key

TEXT_SIZE = 13
LETTER_WIDTH = TEXT_SIZE * TYPE_WIDTH
ROW_HEIGHT = 24
LONGEST_ROW = WIDTH - 16
BOTTOM = HEIGHT - 4
PADDING = 27  # round a key's cap and its words, in all


def _rows_of_widths(keys: Sequence[Key]) -> list[list[float]]:
    rows: list[list[float]] = [[]]
    for key in keys:
        width = (len(key.cap) + len(key.does)) * LETTER_WIDTH + PADDING
        if sum(rows[-1]) + width > LONGEST_ROW:
            rows.append([])
        rows[-1].append(width)
    return rows


def key_boxes(keys: Sequence[Key]) -> list[Box]:
    """Where each key is, in as many centred rows as they need."""
    rows = _rows_of_widths(keys)
    boxes = []
    y = BOTTOM - ROW_HEIGHT * len(rows)
    for row in rows:
        x = (WIDTH - sum(row)) / 2
        for width in row:
            boxes.append(Box(x, y, width, ROW_HEIGHT))
            x += width
        y += ROW_HEIGHT
    return boxes


def key_at(keys: Sequence[Key], pointer: Point) -> Key | None:
    for key, box in zip(keys, key_boxes(keys), strict=True):
        if box.holds(pointer):
            return key
    return None


def draw_keys(canvas: Canvas, keys: Sequence[Key], pointed: Key | None) -> None:
    for key, box in zip(keys, key_boxes(keys), strict=True):
        cap = Box(box.x + 4, box.y + 3, len(key.cap) * LETTER_WIDTH + 10, ROW_HEIGHT - 6)
        canvas.fill(cap, GOLD if key.lit else SLATE, 4)
        canvas.text(key.cap, cap.centre, TEXT_SIZE, INK if key.lit else WHITE, "center", bold=True)
        colour = GOLD if key is pointed and key.action else MIST
        canvas.text(key.does, (cap.right + 5, cap.centre[1]), TEXT_SIZE, colour)
