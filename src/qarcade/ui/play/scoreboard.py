"""A match's tally, and a level's high scores, on screen."""

from qarcade.formats.scores import YOU
from qarcade.learning.solver import Solution
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import CYAN, GOLD, INK, MIST, PINK, WHITE, Colour
from qarcade.ui.play.match import Player, Tally, optimum_in_words
from qarcade.wording import brief

NAME_GAP = 110  # from the middle of a duel's score to each side's name
HEART_SPACING = 30
NOTE_HEIGHT = 40
NARROWEST_NOTE = 480
ROW_SPACING = 1.7  # of the text's size


def draw_moves(canvas: Canvas, box: Box, tally: Tally, solution: Solution | None) -> None:
    words = f"Moves {tally.moves:,}    Reward {brief(tally.total_reward)}    {optimum_in_words(solution)}"
    canvas.text(words, box.centre, 20, WHITE, "center")


def draw_duel(canvas: Canvas, box: Box, tally: Tally, rival: Player | None) -> None:
    x, y = box.centre
    canvas.headline(f"{tally.won} : {tally.lost}", (x, y), 32, WHITE, "center")
    canvas.text(tally.player.label, (x - NAME_GAP, y), 18, CYAN, "midright", bold=True, width=box.w / 2 - NAME_GAP)
    canvas.text(rival.label if rival else "House", (x + NAME_GAP, y), 18, PINK, bold=True)


def draw_points(canvas: Canvas, box: Box, tally: Tally, colour: Colour) -> None:
    x, y = box.centre
    canvas.text(tally.player.label, (x - 14, y), 20, colour, "midright", bold=True, width=box.w / 2 - 20)
    taken = canvas.headline(f"{tally.points:,}", (x + 6, y + 2), 32)
    if tally.game.match.losses > 1:
        for life in range(tally.lives):
            canvas.sprite("heart", (x + taken + 40 + HEART_SPACING * life, y), 27)


def draw_note(canvas: Canvas, board: Box, words: str) -> None:
    strip = Box.around(board.centre, max(board.w, NARROWEST_NOTE), NOTE_HEIGHT)
    canvas.veil(strip, INK, 225)
    canvas.text(words, strip.centre, 18, WHITE, "center")


def draw_scores(canvas: Canvas, box: Box, scores: dict[str, float], size: float) -> None:
    """`scores` are by player, as they are stored: a person's are under the key `YOU`."""
    if not scores:
        canvas.paragraph("None yet. Be the first!", box, size, MIST, centred=True)
    rows = int(box.h / size / ROW_SPACING)
    for row, (player, score) in enumerate(list(scores.items())[:rows]):
        y = box.y + (row + 0.5) * size * ROW_SPACING
        colour = GOLD if player == YOU else MIST
        taken = canvas.text(f"{score:,.6g}", (box.right, y), size, colour, "midright", bold=True)
        canvas.text(player, (box.x, y), size, colour, width=box.w - taken - 6)
