"""Panning and zooming over a map."""

import math

import pygame

from qarcade.ui.drawing.canvas import Box, Canvas, Point

FEWEST_CELLS = 6  # in view, at the closest
LARGEST_CELL = 130


class Camera:
    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.zoom, self.centre = 1.0, (columns / 2, rows / 2)
        self.box, self.cell = Box(0, 0, 1, 1), 1.0  # the part of the screen in use, and a cell's size there

    def look(self, canvas: Canvas, room: Box) -> Canvas:
        """A canvas in which a cell is one unit."""
        self.cell = min(room.w / self.columns, room.h / self.rows, LARGEST_CELL) * self.zoom
        width, height = min(room.w, self.columns * self.cell), min(room.h, self.rows * self.cell)
        self.box = Box(room.centre[0] - width / 2, room.centre[1] - height / 2, width, height)
        across, down = width / self.cell / 2, height / self.cell / 2
        self.centre = (
            min(max(self.centre[0], across), self.columns - across),
            min(max(self.centre[1], down), self.rows - down),
        )
        board = canvas.within(self.box, 2 * across)
        x, y = self.to_map((self.box.x, self.box.y))
        board.origin = board.origin[0] - x * board.scale, board.origin[1] - y * board.scale
        return board

    def to_map(self, point: Point) -> Point:
        (x, y), (middle_x, middle_y) = point, self.box.centre
        return self.centre[0] + (x - middle_x) / self.cell, self.centre[1] + (y - middle_y) / self.cell

    def cell_at(self, point: Point) -> tuple[int, int] | None:
        x, y = self.to_map(point)
        return (int(y), int(x)) if self.box.holds(point) and 0 <= x < self.columns and 0 <= y < self.rows else None

    @property
    def visible(self) -> tuple[slice, slice]:
        (left, top), (right, bottom) = (
            self.to_map((self.box.x, self.box.y)),
            self.to_map((self.box.right, self.box.bottom)),
        )
        return (
            slice(max(0, int(top)), min(self.rows, math.ceil(bottom))),
            slice(max(0, int(left)), min(self.columns, math.ceil(right))),
        )

    def magnify(self, factor: float, about: Point | None = None) -> None:
        zoom = min(max(1.0, self.zoom * factor), max(1.0, max(self.rows, self.columns) / FEWEST_CELLS))
        x, y = self.to_map(about) if about else self.centre
        self.centre = x + (self.centre[0] - x) * self.zoom / zoom, y + (self.centre[1] - y) * self.zoom / zoom
        self.cell, self.zoom = self.cell * zoom / self.zoom, zoom

    def keep_in_view(self, x: float, y: float) -> None:
        across, down = self.box.w / self.cell / 3, self.box.h / self.cell / 3
        self.centre = min(max(self.centre[0], x - across), x + across), min(max(self.centre[1], y - down), y + down)

    def handle(self, event: pygame.event.Event, pointer: Point, scale: float) -> None:
        """The wheel or Page Up and Down zoom; dragging with the right or middle button pans."""
        if event.type == pygame.MOUSEWHEEL and self.box.holds(pointer):
            self.magnify(1.25 ** max(-5, min(event.y, 5)), pointer)
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_PAGEUP, pygame.K_PAGEDOWN):
            self.magnify(1.5 if event.key == pygame.K_PAGEUP else 1 / 1.5)
        elif event.type == pygame.MOUSEMOTION and any(event.buttons[1:3]) and self.box.holds(pointer):
            self.centre = (
                self.centre[0] - event.rel[0] / scale / self.cell,
                self.centre[1] - event.rel[1] / scale / self.cell,
            )
