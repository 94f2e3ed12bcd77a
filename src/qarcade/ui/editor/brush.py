"""Painting a map."""

import numpy as np
import pygame

from qarcade.games.grid import CLIFF, FLOOR, GOAL, ICE, TRAP, WALL, Cell, GridLevel
from qarcade.ui.editor.draft import Draft
from qarcade.ui.window.scene import clicked

KINDS = {"floor": FLOOR, "wall": WALL, "trap": TRAP, "cliff": CLIFF, "ice": ICE, "goal": GOAL}
TOOLS = (*KINDS, "start", "wind")
STRONGEST_WIND = 3


class Brush:
    def __init__(self, tool: str = "wall") -> None:
        self.tool = tool
        self._last: Cell | None = None
        self._paint, self._stroke_began = 0, False

    def handle(self, event: pygame.event.Event, cell: Cell | None, draft: Draft[GridLevel]) -> bool:
        """True if the map changed."""
        if event.type == pygame.MOUSEBUTTONUP:
            self._last = None
        if cell and clicked(event):
            return self.dab(cell, draft, keep_down=True)
        if cell and self._last and event.type == pygame.MOUSEMOTION and event.buttons[0]:
            return self._stroke_to(cell, draft)
        return False

    def dab(self, cell: Cell, draft: Draft[GridLevel], keep_down: bool = False) -> bool:
        """Begin a stroke. One that begins on its own kind of cell erases; wind grows with each, up to a limit."""
        level = draft.level
        if self.tool == "wind":
            self._paint = (0 if level.wind is None else int(level.wind[cell])) + 1
            self._paint *= self._paint <= STRONGEST_WIND
        elif self.tool in KINDS:
            self._paint = FLOOR if level.cells[cell] == KINDS[self.tool] else KINDS[self.tool]
        self._last, self._stroke_began = cell, False
        changed = self._stroke_to(cell, draft)
        self._last = cell if keep_down else None
        return changed

    def _stroke_to(self, cell: Cell, draft: Draft[GridLevel]) -> bool:
        level, first = draft.level, np.minimum(self._last or cell, np.subtract(draft.level.cells.shape, 1))
        line = tuple(np.linspace(first, cell, np.abs(first - cell).max() + 1).round().astype(int).T)
        cells, start, self._last = level.cells.copy(), cell if self.tool == "start" else level.start, cell
        wind = level.wind
        if self.tool == "wind":
            wind = np.zeros_like(cells) if wind is None else wind.copy()
            wind[line] = self._paint
        elif self.tool in KINDS:
            cells[line] = self._paint
        if cells[start] not in (FLOOR, ICE):
            cells[start] = level.cells[start] if start == level.start else FLOOR
        if start == level.start and np.array_equal(cells, level.cells) and np.array_equal(wind, level.wind):  # type: ignore[arg-type]
            return False
        draft.change(cells=cells, start=start, wind=wind, same_stroke=self._stroke_began)
        self._stroke_began = True
        return True
