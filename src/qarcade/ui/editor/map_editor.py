"""The editor for maps."""

import secrets
from typing import Any, get_args

import numpy as np
import pygame

from qarcade.arrays import Array
from qarcade.formats.options import changed
from qarcade.games.grid import FLOOR, GOAL, ICE, Cell, GridRules, Map, Rewards, Theme, check_size
from qarcade.games.random_maze import random_cells
from qarcade.games.table_levels import GridLevel
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import WHITE
from qarcade.ui.editor.brush import TOOLS, Brush
from qarcade.ui.editor.draft import Draft
from qarcade.ui.editor.editor import STAGE, Editor
from qarcade.ui.menus import fields
from qarcade.ui.views.grid import GridView
from qarcade.ui.views.tiles import THEMES
from qarcade.ui.window.controls import Way, way_pressed
from qarcade.ui.window.scene import ENTER, Host, Key

TOP_LEFT = (0, 0)


def blank_map() -> GridLevel:
    cells = np.full((9, 15), FLOOR, np.uint8)
    cells[4, 13] = GOAL
    return GridLevel(name="level", title="My level", about="Reach the flag.", map=Map(cells=cells, start=(4, 1)))


def _bottom_right(size: tuple[int, ...]) -> Cell:
    rows, columns = size
    return rows - 1, columns - 1


def _nearest_inside(cell: Cell, size: tuple[int, ...]) -> Cell:
    row, column = np.clip(cell, TOP_LEFT, _bottom_right(size))
    return int(row), int(column)


def _fitted(values: Array, size: Cell) -> Array:
    """Cropped to `size`, or filled out to it with zeros: floor, or no wind."""
    rows, columns = np.minimum(values.shape, size)
    fitted = np.zeros(size, values.dtype)
    fitted[:rows, :columns] = values[:rows, :columns]
    return fitted


def resized(level: GridLevel, size: Cell) -> dict[str, Any]:
    """The changes that crop a map or add floor to it, with its start and a goal kept inside."""
    check_size(*size)
    cells = _fitted(level.map.cells, size)
    start = _nearest_inside(level.map.start, size)
    if cells[start] != ICE:
        cells[start] = FLOOR
    if GOAL in level.map.cells and GOAL not in cells:
        corner = _bottom_right(size)
        goal = TOP_LEFT if start == corner else corner
        cells[goal] = GOAL
    wind = None if level.map.wind is None else _fitted(level.map.wind, size)
    return {"cells": cells, "start": start, "wind": wind}


class MapEditor(Editor):
    def __init__(self, app: Host, draft: Draft[GridLevel]) -> None:
        super().__init__(app, draft, "wall")
        self.brush = Brush()
        self.view = GridView(draft.level)
        self.cursor: Cell = draft.level.map.start
        self.obstacles = fields.USUAL_OBSTACLES

    @property
    def size(self) -> Cell:
        return self.draft.level.map.cells.shape

    def tools(self) -> dict[str, str]:
        floor, wall, trap = THEMES[self.draft.level.map.theme]
        sprites = (f"{floor}-0", wall, trap, "ledge", "ice-1", "flag-0", "start", "wind")
        return dict(zip(TOOLS, sprites, strict=True))

    def own_keys(self) -> list[Key]:
        return [
            Key("Arrows", "Cursor"),
            Key("Space", "Paint, or drag the mouse", self.dab, (pygame.K_SPACE, *ENTER)),
            Key("Wheel", "Zoom"),
            Key("Right drag", "Pan"),
            Key("G", "Random maze", self.generate),
        ]

    def dab(self) -> None:
        self._follow_level()
        self.brush.tool = self.tool
        self.brush.dab(self.cursor, self.draft)

    def generate(self) -> None:
        seed = secrets.randbits(32)
        goal = _bottom_right(self.size)
        cells = random_cells(self.size, self.obstacles, TOP_LEFT, goal, seed, self.draft.level.map.rules.squeezes)
        self.draft.overwrite(cells=cells, start=TOP_LEFT, wind=None)

    def own_fields(self) -> list[fields.Field]:
        level = self.draft.level
        rules = level.map.rules
        rewards = level.map.rewards
        return [
            fields.size(self.size),
            fields.choice("theme", "Look", get_args(Theme), level.map.theme),
            fields.choice("moves", "Moves", (4, 8), rules.moves),
            fields.choice("corners", "Corners", ("cut", "no-cut"), rules.corners),
            fields.choice("walls", "Walls", ("block", "crash"), rules.walls),
            fields.choice("edges", "Edges", ("block", "crash", "illegal"), rules.edges),
            fields.number("slip", "Slip", 0, 1, rules.slip, "The chance that a move goes sideways, off the ice."),
            fields.reward("step", "Step reward", rewards.step),
            fields.reward("goal", "Goal reward", rewards.goal),
            fields.reward("crash", "Crash reward", rewards.crash, "Blank: worse than the longest route."),
            fields.obstacles("Maze obstacles", self.obstacles, "For the random maze key."),
        ]

    def own_changes(self, values: dict[str, Any]) -> dict[str, Any]:
        level = self.draft.level
        self.obstacles = fields.USUAL_OBSTACLES if values["obstacles"] is None else values["obstacles"]
        rules = {name: values[name] for name in GridRules.__struct_fields__}
        rewards = {name: values[name] for name in ("step", "goal", "crash")}
        changes = resized(level, values["size"] or self.size)
        changes["theme"] = values["theme"]
        changes["rules"] = changed(GridRules(), rules, "")
        changes["rewards"] = changed(Rewards(distance=level.map.rewards.distance), rewards, "")
        return changes

    def _follow_level(self) -> None:
        level = self.draft.level
        if self.size != self.view.level.map.cells.shape:
            self.view = GridView(level)
            self.cursor = level.map.start
        self.view.level = level

    def edit(self, event: pygame.event.Event) -> None:
        self._follow_level()
        self.view.camera.handle(event, self.app.pointer, self.app.canvas.scale)
        pointed = self.view.camera.cell_at(self.app.pointer)
        self.brush.tool = self.tool
        self.brush.handle(event, pointed, self.draft)
        if event.type == pygame.MOUSEMOTION and pointed:
            self.cursor = pointed
        if way := way_pressed(event):
            self._move_cursor(way)

    def _move_cursor(self, way: Way) -> None:
        down, right = way
        row, column = self.cursor
        self.cursor = _nearest_inside((row + down, column + right), self.size)
        row, column = self.cursor
        self.view.camera.keep_in_view(column + 0.5, row + 0.5)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._follow_level()
        self.view.time = self.app.time
        self.view.draw(canvas, STAGE, None)
        board = self.view.camera.look(canvas, STAGE)
        if self.check.route and self.check.level is self.draft.level:
            self.view.paint_route(board, self.check.route)
        row, column = self.cursor
        board.frame(Box(column, row, 1, 1), WHITE, 0.07)
        canvas.text(f"Cell {row},{column}", (101, 580), 15, WHITE, "center")
