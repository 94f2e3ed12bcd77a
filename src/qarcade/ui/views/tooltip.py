"""What a bot knows of the state that is pointed at."""

from collections.abc import Sequence

import numpy as np

from qarcade.ui.drawing.canvas import HEIGHT, WIDTH, Box, Canvas
from qarcade.ui.drawing.palette import GOLD, INK, LIME, MIST, WHITE
from qarcade.ui.views.base import BotKnowledge
from qarcade.wording import brief

MOST_ROWS = 10


def draw_tooltip(canvas: Canvas, knowledge: BotKnowledge, state: int, title: str, names: Sequence[str]) -> None:
    values, truth = knowledge.q[state].copy(), knowledge.solution
    actions = np.flatnonzero(values > -np.inf)[: min(MOST_ROWS, len(names))]
    (x, y), height = knowledge.pointer, 36 + 18 * len(actions)
    box = Box(x + 18 if x < WIDTH - 380 else x - 368, min(y + 14, HEIGHT - 60 - height), 350, height)
    canvas.panel(box, GOLD, INK)
    rows = [[(title, WHITE), ("learned", MIST), ("true", MIST), ("visits", MIST)]]
    for action in actions:
        favourite, best = values[action] == values.max(), truth is not None and truth.best_actions[state, action]
        rows.append([
            (names[action], MIST),
            (brief(values[action]), GOLD if favourite else WHITE),
            (brief(truth.q[state, action]) if truth else "?", LIME if best else WHITE),
            (brief(knowledge.visits[state, action]), WHITE),
        ])  # fmt: skip
    for index, row in enumerate(rows):
        for (words, colour), offset in zip(row, (10, 185, 270, 340), strict=True):
            canvas.text(
                words,
                (box.x + offset, box.y + 17 + 18 * index),
                13,
                colour,
                "midright" if offset > 10 else "midleft",
                width=105,
            )
