"""What a bot knows of the state that is pointed at."""

import math
from collections.abc import Sequence

from qarcade.ui.drawing.canvas import HEIGHT, WIDTH, Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, INK, LIME, MIST, STEEL, WHITE, Colour
from qarcade.ui.views.knowledge import BotKnowledge, leading_actions, left_out_in_words, tied_for_best
from qarcade.wording import brief

MOST_ACTIONS = 10
BOX_WIDTH = 380
ROW_HEIGHT = 18
POINTER_GAP = 18
COLUMNS = ((10, "midleft"), (185, "midright"), (300, "midright"), (370, "midright"))  # offsets and anchors

Entry = tuple[str, Colour]


def draw_tooltip(canvas: Canvas, knowledge: BotKnowledge, state: int, title: str, names: Sequence[str]) -> None:
    rows = [[(title, WHITE), ("learned", MIST), (_true_heading(knowledge), MIST), ("visits", MIST)]]
    if names:  # an R matrix's dead end has no actions
        rows += _action_rows(knowledge, state, names)
    box = _beside(knowledge.pointer, height=ROW_HEIGHT * (len(rows) + 1))
    canvas.panel(box, GOLD, INK)
    for index, row in enumerate(rows):
        y = box.y + 17 + ROW_HEIGHT * index
        width = 105 if len(row) > 1 else BOX_WIDTH
        for (words, colour), (offset, anchor) in zip(row, COLUMNS, strict=False):
            canvas.text(words, (box.x + offset, y), 13, colour, anchor, width=width)


def _action_rows(knowledge: BotKnowledge, state: int, names: Sequence[str]) -> list[list[Entry]]:
    values = knowledge.values_of(state)
    best = tied_for_best(values)
    actions = leading_actions(values, MOST_ACTIONS)
    rows = []
    for action in actions:
        learned = brief(values[action]), GOLD if best[action] else WHITE
        visits = brief(knowledge.visits[state, action]), WHITE
        rows.append([(names[action], MIST), learned, _true_value(knowledge, state, action), visits])
    left_out = left_out_in_words(values, actions)
    if left_out:
        rows.append([(left_out, STEEL)])
    return rows


def _true_heading(knowledge: BotKnowledge) -> str:
    """Sarsa's true values include its own exploring, so they are not the optimal ones."""
    epsilon = knowledge.referee.epsilon if knowledge.referee else 0
    return f"true, ε {epsilon:.2g}" if epsilon else "optimal"


def _true_value(knowledge: BotKnowledge, state: int, action: int) -> Entry:
    true_values = knowledge.referee.true_values if knowledge.referee else None
    if true_values is None:
        return "?", WHITE
    value = true_values[state, action]
    return brief(value), LIME if math.isclose(value, true_values[state].max()) else WHITE


def _beside(pointer: Point, height: float) -> Box:
    """Below the pointer and to its right, as far as the screen allows."""
    x, y = pointer
    left = x + POINTER_GAP
    if x >= WIDTH - BOX_WIDTH - 30:
        left = x - POINTER_GAP - BOX_WIDTH
    return Box(left, min(y + 14, HEIGHT - 60 - height), BOX_WIDTH, height)
