"""The panel that shows a race's result: a row for each lane, and what the race showed."""

from collections.abc import Sequence
from typing import NamedTuple

from qarcade.games.level import Level
from qarcade.lanes.race_result import RaceResult
from qarcade.learning.evaluation import Performance
from qarcade.learning.verdict import SURE
from qarcade.ui.drawing.assets import TYPE_WIDTH
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, MIST, WHITE, Colour
from qarcade.wording import brief

# From the left of the panel.
NAME_WIDTH = 146
LEARNING_COLUMN = 232
FINAL_COLUMN = 372
LESSON_COLUMN = 456
FIGURE_WIDTH = 68
ROW_HEIGHT = 28
NAME_TYPE = 15
CLIFF_KEY = "Y"


class Row(NamedTuple):
    name: str
    colour: Colour
    learning: Performance | None
    final: Performance | str  # a person's lane has words in place of greedy play


def draw_result(canvas: Canvas, box: Box, level: Level, rows: Sequence[Row], result: RaceResult) -> None:
    canvas.panel(box, GOLD)
    canvas.headline("Result", (box.x + 14, box.y + 24), 24, GOLD)
    for column, heading in ((LEARNING_COLUMN, "While learning"), (FINAL_COLUMN, "Greedy play")):
        canvas.text(heading, (box.x + column, box.y + 18), 13, WHITE, "center")
        _draw_cells(canvas, _headings(level), box.x + column, box.y + 38, 13, MIST)

    for index, row in enumerate(rows):
        y = box.y + 68 + ROW_HEIGHT * index
        _draw_name(canvas, row, box.x + 14, y)
        _draw_cells(canvas, _figures(level, row.learning), box.x + LEARNING_COLUMN, y, 15, WHITE)
        final = [row.final] if isinstance(row.final, str) else _figures(level, row.final)
        _draw_cells(canvas, final, box.x + FINAL_COLUMN, y, 15, WHITE)

    left = box.x + LESSON_COLUMN
    width = box.right - left - 12
    canvas.paragraph(result.lesson, Box(left, box.y + 10, width, 140), 16, WHITE)
    offer = f"Press {CLIFF_KEY} for a race that does: the Cliff."
    luck = "One seed can be luck. Press L to find out."
    canvas.text(offer if result.is_level else luck, (left, box.bottom - 18), 13, GOLD)


def _draw_name(canvas: Canvas, row: Row, x: float, y: float) -> None:
    if len(row.name) * NAME_TYPE * TYPE_WIDTH <= NAME_WIDTH:
        canvas.text(row.name, (x, y), NAME_TYPE, row.colour, bold=True)
    else:
        canvas.paragraph(row.name, Box(x, y - ROW_HEIGHT / 2, NAME_WIDTH, ROW_HEIGHT), NAME_TYPE, row.colour)


def _headings(level: Level) -> list[str]:
    measure = "moves" if level.time_is_free else "score"
    return ["succeed", measure] if level.game.goal else [measure]


def _figures(level: Level, performance: Performance | None) -> list[str]:
    if performance is None:
        return ["-"]
    measure = brief(performance.steps) if level.time_is_free else performance.brief_score
    if performance.success is None:
        return [measure]
    return [_percent(performance.success), measure]


def _percent(share: float) -> str:
    """In few characters, and 0% or 100% only if the share is."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < SURE:
        return ">99.9%"
    return f"{100 * share:.3g}%"


def _draw_cells(canvas: Canvas, cells: Sequence[str], centre: float, y: float, size: int, colour: Colour) -> None:
    for index, cell in enumerate(cells):
        x = centre + FIGURE_WIDTH * (index - (len(cells) - 1) / 2)
        canvas.text(cell, (x, y), size, colour, "center")
