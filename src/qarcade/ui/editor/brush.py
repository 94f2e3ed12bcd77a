"""Painting a map."""

from typing import Any

import numpy as np
import pygame

from qarcade.arrays import Array
from qarcade.games.grid import CLIFF, FLOOR, GOAL, ICE, TRAP, WALL, Cell
from qarcade.games.table_levels import GridLevel
from qarcade.ui.editor.draft import Draft
from qarcade.ui.window.scene import clicked

KINDS = {"floor": FLOOR, "wall": WALL, "trap": TRAP, "cliff": CLIFF, "ice": ICE, "goal": GOAL}
TOOLS = (*KINDS, "start", "wind")
STRONGEST_WIND = 3


def _line_between(first: Cell, last: Cell, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """The rows and the columns of the cells along it."""
    inside = np.minimum(first, np.subtract(shape, 1))  # an undo may have shrunk the map in mid-stroke
    length = np.abs(inside - last).max() + 1
    points = np.linspace(inside, last, length).round().astype(int)
    return points[:, 0], points[:, 1]


def _wind_of(level: GridLevel) -> Array:
    return np.zeros_like(level.map.cells) if level.map.wind is None else level.map.wind


class Brush:
    def __init__(self, tool: str = "wall") -> None:
        self.tool = tool
        self._last_cell: Cell | None = None  # None between strokes
        self._paint = 0  # a kind of cell, or a strength of wind
        self._stroke_has_painted = False

    def handle(self, event: pygame.event.Event, cell: Cell | None, draft: Draft[GridLevel]) -> bool:
        """True if the map changed."""
        if event.type == pygame.MOUSEBUTTONUP:
            self._last_cell = None
        if cell is None:
            return False
        if clicked(event):
            return self._begin_stroke(cell, draft)
        is_dragging = event.type == pygame.MOUSEMOTION and event.buttons[0]
        if is_dragging and self._last_cell:
            return self._stroke_to(cell, draft)
        return False

    def dab(self, cell: Cell, draft: Draft[GridLevel]) -> None:
        """A stroke of one cell."""
        self._begin_stroke(cell, draft)
        self._last_cell = None

    def _begin_stroke(self, cell: Cell, draft: Draft[GridLevel]) -> bool:
        """A stroke that begins on its own kind of cell erases. Wind grows with each, and then starts again at 0."""
        if self.tool == "wind":
            stronger = int(_wind_of(draft.level)[cell]) + 1
            self._paint = stronger if stronger <= STRONGEST_WIND else 0
        elif self.tool in KINDS:
            kind = KINDS[self.tool]
            self._paint = FLOOR if draft.level.map.cells[cell] == kind else kind
        self._last_cell = cell
        self._stroke_has_painted = False
        return self._stroke_to(cell, draft)

    def _stroke_to(self, cell: Cell, draft: Draft[GridLevel]) -> bool:
        level = draft.level
        line = _line_between(self._last_cell or cell, cell, level.map.cells.shape)
        self._last_cell = cell
        if self.tool == "start":
            changes = _with_start(level, cell)
        elif self.tool == "wind":
            changes = _with_wind(level, line, self._paint)
        else:
            changes = _with_cells(level, line, self._paint)
        if not changes:
            return False
        draft.change(same_stroke=self._stroke_has_painted, **changes)
        self._stroke_has_painted = True
        return True


# Each of these gives the changes to make to the level, which are none if it is like that already.


def _with_start(level: GridLevel, start: Cell) -> dict[str, Any]:
    if start == level.map.start:
        return {}
    cells = level.map.cells.copy()
    if cells[start] != ICE:
        cells[start] = FLOOR
    return {"cells": cells, "start": start}


def _with_wind(level: GridLevel, line: tuple[Array, Array], strength: int) -> dict[str, Any]:
    wind = _wind_of(level).copy()
    if (wind[line] == strength).all():
        return {}
    wind[line] = strength
    return {"wind": wind}


def _with_cells(level: GridLevel, line: tuple[Array, Array], kind: int) -> dict[str, Any]:
    cells = level.map.cells.copy()
    cells[line] = kind
    if cells[level.map.start] not in (FLOOR, ICE):
        cells[level.map.start] = level.map.cells[level.map.start]
    if np.array_equal(cells, level.map.cells):
        return {}
    return {"cells": cells}
