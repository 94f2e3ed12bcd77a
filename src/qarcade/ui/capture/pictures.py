"""Pictures of a level, made with no display."""

import io

import numpy as np
import pygame

from qarcade.arrays import Array
from qarcade.lanes.shown_step import ShownStep
from qarcade.learning.training import Training
from qarcade.ui.capture.film import picture_of
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import INK
from qarcade.ui.views import view_type
from qarcade.ui.views.base import View
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.views.overlays import POLICY, ROUTE

# In pixels.
LONGEST_SIDE = 1000
SHORTEST_SIDE = 8
LARGEST_CELL = 100
SMALLEST_CELL = 2

MATRIX_PROPORTIONS = 10, 8  # room for the graph above R and Q


def drawn(view: View, side: float, step: ShownStep, knowledge: BotKnowledge | None = None) -> pygame.Surface:
    """A picture whose longer side is `side` pixels."""
    scale = side / max(view.size)
    width, height = (max(SHORTEST_SIDE, round(units * scale)) for units in view.size)
    surface = pygame.Surface((width, height), 0, 32)
    surface.fill(INK)
    view.draw(Canvas(surface, 1), Box(0, 0, width, height), step, knowledge)
    return surface


def pixels(surface: pygame.Surface) -> Array:
    return np.array(picture_of(surface))


def present(surface: pygame.Surface, a_second: float) -> None:
    """Show a picture in a window of its own, for one frame."""
    pygame.display.init()
    window = pygame.display.get_surface() or pygame.display.set_mode(surface.get_size())
    window.blit(surface, (0, 0))
    pygame.event.pump()
    pygame.display.flip()
    pygame.time.wait(round(1000 / a_second))


def route_picture(training: Training) -> bytes | None:
    """A PNG of the learned route and the ties along it or, if there is no route, of the whole policy."""
    run = training.bot.run
    level = run.level
    if not (level.transitions and (level.map or level.graph)):
        return None
    view = view_type(level)(level)
    if level.graph:
        view.size = MATRIX_PROPORTIONS
    cells = max(view.size)
    side = min(LARGEST_CELL * cells, max(LONGEST_SIDE, SMALLEST_CELL * cells))

    route = training.verdict.route if training.verdict else None
    knowledge = BotKnowledge(run.q, run.visits, ROUTE if route else POLICY, route=route)
    start = level.transitions.start
    surface = drawn(view, side, ShownStep(run.world, run.world, start, start), knowledge)
    file = io.BytesIO()
    picture_of(surface).save(file, "PNG", compress_level=3)
    return file.getvalue()
