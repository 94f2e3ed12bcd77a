"""Small things that several screens draw."""

from qarcade.ui.drawing.canvas import WIDTH, Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, INK, MIST, SLATE, WHITE, Colour

MARGIN = 16
MOST_DOTS = 3
DOTS_A_SECOND = 3
HOPS_A_SECOND = 3
NO_BREAK_SPACE = "\u00a0"


def draw_title(canvas: Canvas, title: str, note: str = "", colour: Colour = MIST) -> None:
    taken = canvas.headline(title, (MARGIN, 29), 32, GOLD, width=520)
    canvas.text(note, (WIDTH - MARGIN, 28), 16, colour, "midright", width=WIDTH - taken - 3 * MARGIN)


def draw_bar(canvas: Canvas, box: Box, share: float, colour: Colour = GOLD) -> None:
    canvas.fill(box, SLATE, box.h / 2)
    if share > 0:
        canvas.fill(box._replace(w=max(box.h, box.w * min(1.0, share))), colour, box.h / 2)


def dots(time: float) -> str:
    """A growing ellipsis, always as wide, so that the words before it stay still."""
    count = int(time * DOTS_A_SECOND) % (MOST_DOTS + 1)
    return ("." * count).ljust(MOST_DOTS, NO_BREAK_SPACE)


def draw_busy(canvas: Canvas, centre: Point, time: float, words: str, share: float | None) -> None:
    """A hopping robot over `words`, and a bar if the `share` that is done is known."""
    x, y = centre
    frame = int(time * 2 * HOPS_A_SECOND) % 2
    canvas.sprite(f"robot-cyan-{frame}", (x, y - 60 - 6 * frame), 96)
    canvas.paragraph(words + dots(time), Box(x - 450, y + 5, 900, 50), 20, WHITE, centred=True)
    if share is not None:
        draw_bar(canvas, Box(x - 200, y + 60, 400, 12), share)


def draw_banner(canvas: Canvas, box: Box, headline: str, words: str = "", colour: Colour = GOLD) -> None:
    canvas.veil(box, INK, 225)
    canvas.frame(box, colour, 2)
    x, middle = box.centre
    y = box.y + 38 if words else middle + 3
    canvas.headline(headline, (x, y), 40, colour, "center", box.w - 20)
    if words:
        canvas.paragraph(words, box.inset(14, top=56), 18, WHITE, centred=True)
