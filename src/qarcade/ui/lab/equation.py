"""An update, written out as its equation and then with its numbers."""

from qarcade.agents.spec import AgentSpec
from qarcade.lanes.shown_update import Choice, ShownUpdate
from qarcade.ui.drawing.assets import TYPE_WIDTH
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, LIME, MIST, ORANGE, WHITE, Colour
from qarcade.wording import brief

USUAL_LENGTH = 42  # characters. The lines start at one place, so that they do not jitter
LARGEST_TYPE = 16
CHOICES = {
    Choice.GREEDY: ("greedy", LIME),
    Choice.EXPLORED: ("explored", ORANGE),
    Choice.STEERED: ("your move", GOLD),
    Choice.OWN_RULE: ("its choice", MIST),
}

Line = list[tuple[str, Colour]]


def equation_lines(update: ShownUpdate, agent: AgentSpec, colour: Colour) -> list[Line]:
    move = [(update.move + "  ", MIST), CHOICES[update.choice]]
    if update.is_waiting:
        return [move, [("The update waits for a', your next move.", WHITE)]]
    old = brief(update.old)
    new = brief(update.new)
    reward = brief(update.reward)
    if not agent.ahead:  # its rule is not known
        return [move, [(f"Reward {reward}: Q(s,a) went from {old} to {new}", WHITE)]]

    symbols = [(f"{agent.updated} ← (1-α) {agent.updated} + α [r + γ ", MIST), (agent.ahead, colour), ("]", MIST)]
    up_to_ahead = f"{new} ← {1 - update.alpha:.3g}×{old} + {update.alpha:.3g}×[{reward} + {update.gamma:g}×"
    lines = [move, symbols, [(up_to_ahead, WHITE), (_ahead_in_numbers(update), colour), ("]", WHITE)]]
    if agent.note:
        lines.append([(agent.note, MIST)])
    return lines


def _ahead_in_numbers(update: ShownUpdate) -> str:
    if update.terminated:
        return "0 (end)"
    return "anything" if update.ahead is None else brief(update.ahead)


def draw_equation(canvas: Canvas, box: Box, lines: list[Line]) -> None:
    row_height = box.h / max(3, len(lines))
    size = min(LARGEST_TYPE, box.w / (USUAL_LENGTH * TYPE_WIDTH), row_height * 0.8)
    left = box.centre[0] - USUAL_LENGTH * TYPE_WIDTH * size / 2
    for row, line in enumerate(lines):
        length = sum(len(words) for words, _ in line)
        size_that_fits = (box.right - left) / (length * TYPE_WIDTH)
        canvas.spans(line, (left, box.y + row_height * (row + 0.5)), min(size, size_that_fits))
