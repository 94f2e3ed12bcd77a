"""What a bot knows of the state that is pointed at."""

from collections.abc import Sequence

from qarcade.ui.drawing.canvas import HEIGHT, WIDTH, Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, INK, LIME, MIST, STEEL, WHITE, Colour
from qarcade.ui.views.knowledge import BotKnowledge, leading_actions, left_out_in_words, tied_for_best
from qarcade.wording import brief

MOST_ACTIONS = 10
BOX_WIDTH = 350
ROW_HEIGHT = 18
POINTER_GAP = 18
COLUMNS = ((10, "midleft"), (185, "midright"), (270, "midright"), (340, "midright"))  # offsets and anchors

Entry = tuple[str, Colour]


def draw_tooltip(canvas: Canvas, knowledge: BotKnowledge, state: int, title: str, names: Sequence[str]) -> None:
    rows = [[(title, WHITE), ("learned", MIST), ("true", MIST), ("visits", MIST)]]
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


def _true_value(knowledge: BotKnowledge, state: int, action: int) -> Entry:
    solution = knowledge.solution
    if solution is None:
        return "?", WHITE
    return brief(solution.q[state, action]), LIME if solution.best_actions[state, action] else WHITE


def _beside(pointer: Point, height: float) -> Box:
    """Below the pointer and to its right, as far as the screen allows."""
    x, y = pointer
    left = x + POINTER_GAP
    if x >= WIDTH - BOX_WIDTH - 30:
        left = x - POINTER_GAP - BOX_WIDTH
    return Box(left, min(y + 14, HEIGHT - 60 - height), BOX_WIDTH, height)
