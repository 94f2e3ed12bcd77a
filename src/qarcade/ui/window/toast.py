"""A message that shows at the top of the window for as long as it takes to read."""

from qarcade.ui.drawing.assets import TYPE_WIDTH
from qarcade.ui.drawing.canvas import WIDTH, Box, Canvas, wrapped
from qarcade.ui.drawing.palette import GOLD, INK, WHITE

SECONDS_TO_NOTICE = 2.5
LETTERS_A_SECOND = 30
TEXT_SIZE = 16
LINE_HEIGHT = 22
LONGEST_LINE = 900
MOST_LINES = 4


class Toast:
    def __init__(self) -> None:
        self.words = ""
        self._until = 0.0

    def show(self, words: str, time: float) -> None:
        self.words = words
        self._until = time + SECONDS_TO_NOTICE + len(words) / LETTERS_A_SECOND

    def is_showing(self, time: float) -> bool:
        return time < self._until

    def draw(self, canvas: Canvas) -> None:
        lines = wrapped(self.words, LONGEST_LINE, TEXT_SIZE)[:MOST_LINES]
        width = max(map(len, lines)) * TEXT_SIZE * TYPE_WIDTH + 50
        height = LINE_HEIGHT * len(lines) + 20
        box = Box((WIDTH - width) / 2, 8, width, height)
        canvas.panel(box, GOLD, INK)
        canvas.paragraph("\n".join(lines), box.inset(10), TEXT_SIZE, WHITE, centred=True)
