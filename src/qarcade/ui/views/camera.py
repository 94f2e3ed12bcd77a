"""Panning and zooming over a map."""

import math

import pygame
from pygame.math import clamp

from qarcade.ui.drawing.canvas import Box, Canvas, Point

FEWEST_CELLS = 6  # in view, at the closest
LARGEST_CELL = 130
SMALLEST_SPRITE = 12  # a cell's worth of it, on screen
WHEEL_ZOOM = 1.25
MOST_WHEEL_CLICKS = 5
KEY_ZOOM = {pygame.K_PAGEUP: 1.5, pygame.K_PAGEDOWN: 1 / 1.5}


class Camera:
    def __init__(self, rows: int, columns: int) -> None:
        self.rows = rows
        self.columns = columns
        self.zoom = 1.0
        self.centre = columns / 2, rows / 2
        self.box = Box(0, 0, 1, 1)  # the part of the screen in use
        self.cell = 1.0  # a cell's size there

    def look(self, canvas: Canvas, room: Box) -> Canvas:
        """A canvas in which a cell is one unit."""
        self.cell = min(room.w / self.columns, room.h / self.rows, LARGEST_CELL) * self.zoom
        width = min(room.w, self.columns * self.cell)
        height = min(room.h, self.rows * self.cell)
        self.box = Box.around(room.centre, width, height)

        # Nothing beyond the map's edge comes into view.
        half_across = width / self.cell / 2
        half_down = height / self.cell / 2
        x, y = self.centre
        x = min(max(x, half_across), self.columns - half_across)
        y = min(max(y, half_down), self.rows - half_down)
        self.centre = x, y

        board = canvas.within(self.box, 2 * half_across)
        left, top = self.to_map((self.box.x, self.box.y))
        board.origin = board.origin[0] - left * board.scale, board.origin[1] - top * board.scale
        return board

    def to_map(self, point: Point) -> Point:
        x, y = point
        middle_x, middle_y = self.box.centre
        return self.centre[0] + (x - middle_x) / self.cell, self.centre[1] + (y - middle_y) / self.cell

    def cell_at(self, point: Point) -> tuple[int, int] | None:
        x, y = self.to_map(point)
        if self.box.holds(point) and 0 <= x < self.columns and 0 <= y < self.rows:
            return int(y), int(x)
        return None

    @property
    def visible(self) -> tuple[slice, slice]:
        """The rows and the columns in view."""
        left, top = self.to_map((self.box.x, self.box.y))
        right, bottom = self.to_map((self.box.right, self.box.bottom))
        rows = slice(max(0, int(top)), min(self.rows, math.ceil(bottom)))
        columns = slice(max(0, int(left)), min(self.columns, math.ceil(right)))
        return rows, columns

    @property
    def first_cell(self) -> tuple[int, int]:
        """The top left cell in view."""
        rows, columns = self.visible
        return rows.start, columns.start

    def large_enough(self, cells: float) -> float:
        """That length, made longer where cells are too small to be seen."""
        return cells * max(1, SMALLEST_SPRITE / self.cell)

    def magnify(self, factor: float, about: Point | None = None) -> None:
        """Zoom, keeping the point `about` where it is on screen."""
        closest = max(1.0, max(self.rows, self.columns) / FEWEST_CELLS)
        zoom = clamp(self.zoom * factor, 1.0, closest)
        x, y = self.to_map(about) if about else self.centre
        self.centre = x + (self.centre[0] - x) * self.zoom / zoom, y + (self.centre[1] - y) * self.zoom / zoom
        self.cell = self.cell * zoom / self.zoom
        self.zoom = zoom

    def keep_in_view(self, x: float, y: float) -> None:
        """Pan until that point is no further from the middle than a third of the view."""
        across = self.box.w / self.cell / 3
        down = self.box.h / self.cell / 3
        self.centre = clamp(self.centre[0], x - across, x + across), clamp(self.centre[1], y - down, y + down)

    def handle(self, event: pygame.event.Event, pointer: Point, scale: float) -> None:
        """The wheel or Page Up and Down zoom; dragging with the right or middle button pans."""
        if event.type == pygame.MOUSEWHEEL and self.box.holds(pointer):
            clicks = clamp(event.y, -MOST_WHEEL_CLICKS, MOST_WHEEL_CLICKS)
            self.magnify(WHEEL_ZOOM**clicks, pointer)
        elif event.type == pygame.KEYDOWN and event.key in KEY_ZOOM:
            self.magnify(KEY_ZOOM[event.key])
        elif event.type == pygame.MOUSEMOTION and any(event.buttons[1:3]) and self.box.holds(pointer):
            x, y = self.centre
            dx, dy = event.rel
            self.centre = x - dx / scale / self.cell, y - dy / scale / self.cell
