"""What a bot knows, drawn over a map: heat, arrows, numbers and its route."""

import numpy as np
import pygame

from qarcade.arrays import Array
from qarcade.games.grid import FLOOR, ICE
from qarcade.games.table_levels import GridLevel
from qarcade.ui.drawing.canvas import Canvas, Point
from qarcade.ui.drawing.palette import INK, Colour
from qarcade.ui.views.arrows import arrow_picture
from qarcade.ui.views.camera import Camera
from qarcade.ui.views.heat import HeatMap
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.views.live_route import LiveRoute
from qarcade.ui.views.overlays import Arrows, Shading
from qarcade.ui.views.tiles import MOST_MARKS, area
from qarcade.wording import brief

SMALLEST_MARKED = 11  # of a cell on screen
SMALLEST_NUMBERED = 48
LARGEST_LIVE_MAP = 2500  # cells in a map whose greedy route is traced in every frame
MOST_ROUTE_POINTS = 5000
ARROW_SIDE = 0.55  # of a cell
ARROW_SIDE_OVER_NUMBER = 0.36
TIES_ABOVE_NUMBER = 0.08  # several arrows take more room than one


def cell_centre(level: GridLevel, state: int) -> Point:
    row, column = level.place(state)
    return column + 0.5, row + 0.5


def arrows_of(knowledge: BotKnowledge, states: Array) -> Array:
    """By state and action, which arrows the overlay has."""
    arrows = knowledge.overlay.arrows
    if arrows is Arrows.MISTAKES:
        return knowledge.mistakes(states)
    favourites = knowledge.favourites(states)
    if arrows is Arrows.TIES_ON_ROUTE:
        forks = np.isin(states, knowledge.route or []) & (favourites.sum(axis=1) > 1)
        return favourites & forks[:, None]
    if arrows is Arrows.NONE:
        return np.zeros_like(favourites)
    return favourites


class MapOverlay:
    def __init__(self, camera: Camera, colour: Colour) -> None:
        self._camera = camera
        self._colour = colour
        self._heat = HeatMap(camera.rows, camera.columns)
        self._live_route = LiveRoute()
        self._route_key: object = None
        self._route_pixels: list[list[int]] = []

    def paint(self, board: Canvas, level: GridLevel, knowledge: BotKnowledge) -> None:
        overlay = knowledge.overlay
        shown = area(self._camera.visible)
        if overlay.shading is not Shading.NONE:
            self._heat.refresh(knowledge)
            board.image(self._heat.image.subsurface(shown), shown)

        route = knowledge.route
        if route is None and overlay.live_route and level.map.cells.size <= LARGEST_LIVE_MAP:
            route = self._live_route.of(level.transitions, knowledge.table)
        if route:
            self.paint_route(board, route)

        if self._camera.cell >= SMALLEST_MARKED and shown.w * shown.h <= MOST_MARKS:
            self._paint_marks(board, level, knowledge)

    def _paint_marks(self, board: Canvas, level: GridLevel, knowledge: BotKnowledge) -> None:
        shading = knowledge.overlay.shading
        states = self._open_states_in_view(level)
        states = states[knowledge.is_visited(states)]
        if shading is Shading.MISTAKES:
            states = states[knowledge.mistakes(states).any(axis=1)]
        if shading is Shading.VISITS:
            numbers = knowledge.visits[states].sum(axis=1)
        else:
            numbers = knowledge.table[states].max(axis=1)

        numbered = shading is not Shading.NONE and self._camera.cell >= SMALLEST_NUMBERED
        arrow_side = board.length(ARROW_SIDE_OVER_NUMBER if numbered else ARROW_SIDE)
        number_size = min(0.22, 14 / self._camera.cell)
        arrows = arrows_of(knowledge, states).tolist()
        for state, marked, number in zip(states.tolist(), arrows, numbers, strict=True):
            x, y = cell_centre(level, state)
            if any(marked):
                lift = TIES_ABOVE_NUMBER if numbered and marked.count(True) > 1 else 0
                board.place(arrow_picture(tuple(marked), arrow_side), (x, y - lift), "center")
            if numbered:
                board.text(brief(number), (x, y + 0.35), number_size, INK, "center", bold=True)

    def _open_states_in_view(self, level: GridLevel) -> Array:
        rows, columns = self._camera.visible
        down, right = np.nonzero(np.isin(level.map.cells[rows, columns], (FLOOR, ICE)))
        return np.asarray((rows.start + down) * self._camera.columns + columns.start + right)

    def paint_route(self, board: Canvas, route: list[int]) -> None:
        # A long route is turned into pixels only when it, or the camera, has changed.
        key = id(route), len(route), route[len(route) // 2], board.scale, board.origin
        if key != self._route_key or len(route) <= LARGEST_LIVE_MAP:
            stride = 1 + len(route) // MOST_ROUTE_POINTS
            rows, columns = np.divmod([*route[::stride], route[-1]], self._camera.columns)
            centres = np.stack([columns, rows], axis=1) + 0.5
            self._route_key = key
            self._route_pixels = (centres * board.scale + board.origin).round().astype(int).tolist()
        for colour, width in ((INK, 0.24), (self._colour, 0.16)):
            thickness = board.length(self._camera.large_enough(width))
            pygame.draw.lines(board.surface, colour, False, self._route_pixels, thickness)
