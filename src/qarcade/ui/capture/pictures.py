"""Pictures of a level, made with no display."""

import io

import numpy as np
import pygame

from qarcade.games.grid import GridLevel
from qarcade.games.matrix import MatrixLevel
from qarcade.lanes.shown_step import ShownStep
from qarcade.learning.training import Training
from qarcade.rules import Array
from qarcade.ui.capture.film import picture_of
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import INK
from qarcade.ui.views import view_type
from qarcade.ui.views.base import BotKnowledge, View

LONGEST_SIDE, SMALLEST_CELL = 1000, 2


def drawn(view: View, side: float, moment: ShownStep, knowledge: BotKnowledge | None = None) -> pygame.Surface:
    scale = side / max(view.size)
    size = max(8, round(view.size[0] * scale)), max(8, round(view.size[1] * scale))
    surface = pygame.Surface(size, 0, 32)
    surface.fill(INK)
    view.draw(Canvas(surface, 1), Box(0, 0, *size), moment, knowledge)
    return surface


def pixels(surface: pygame.Surface) -> Array:
    return np.array(picture_of(surface))


def present(surface: pygame.Surface, a_second: float) -> None:
    """Show a picture in a window of its own, for one frame."""
    pygame.display.init()
    (pygame.display.get_surface() or pygame.display.set_mode(surface.get_size())).blit(surface, (0, 0))
    pygame.event.pump()
    pygame.display.flip()
    pygame.time.wait(round(1000 / a_second))


def route_picture(training: Training) -> bytes | None:
    run = training.bot.run
    level = run.level
    if not isinstance(level, GridLevel | MatrixLevel):
        return None
    view, start = view_type(level)(level), int(level.table.starts[0])
    side = min(100 * max(view.size), max(LONGEST_SIDE, SMALLEST_CELL * max(view.size)))
    if isinstance(level, MatrixLevel):
        view.size, side = (10, 8), LONGEST_SIDE
    route = training.verdict.route if training.verdict else None
    knowledge = BotKnowledge(run.q, run.visits, "nothing" if route else "policy", route=route)
    file = io.BytesIO()
    picture_of(drawn(view, side, ShownStep(run.world, run.world, start, start), knowledge)).save(
        file, "PNG", compress_level=3
    )
    return file.getvalue()
