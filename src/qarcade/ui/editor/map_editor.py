"""The editor for maps."""

import secrets
from typing import Any, get_args

import numpy as np
import pygame

from qarcade.formats.options import changed
from qarcade.games.grid import FLOOR, GOAL, ICE, Cell, GridLevel, GridRules, Rewards, Theme, check_size
from qarcade.games.random_maze import random_cells
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import WHITE
from qarcade.ui.editor.brush import TOOLS, Brush
from qarcade.ui.editor.draft import Draft
from qarcade.ui.editor.editor import Editor
from qarcade.ui.menus import fields
from qarcade.ui.views.grid import GridView
from qarcade.ui.views.tiles import THEMES
from qarcade.ui.window.controls import WAY_OF
from qarcade.ui.window.scene import ENTER, Host, Key

OBSTACLES = 0.3


def blank_map() -> GridLevel:
    cells = np.zeros((9, 15), np.uint8)
    cells[4, -2] = GOAL
    return GridLevel(name="level", title="My level", about="Reach the flag.", cells=cells, start=(4, 1))


def resized(level: GridLevel, size: Cell) -> dict[str, Any]:
    """The changes that crop a map or add floor to it, with its start and a goal kept inside."""
    check_size(*size)

    def fitted(values: Any) -> Any:
        kept = values[: size[0], : size[1]]
        return np.pad(kept, [(0, size[0] - len(kept)), (0, size[1] - kept.shape[1])])

    cells, start = fitted(level.cells), (min(level.start[0], size[0] - 1), min(level.start[1], size[1] - 1))
    cells[start] = ICE if cells[start] == ICE else FLOOR
    if not (cells == GOAL).any() and (level.cells == GOAL).any():
        cells[(0, 0) if start == (size[0] - 1, size[1] - 1) else (-1, -1)] = GOAL
    return {"cells": cells, "start": start, "wind": None if level.wind is None else fitted(level.wind)}


class MapEditor(Editor):
    def __init__(self, app: Host, draft: Draft[GridLevel]) -> None:
        super().__init__(app, draft, "wall")
        self.brush, self.view = Brush(), GridView(draft.level)
        self.cursor: Cell = draft.level.start
        self.obstacles = OBSTACLES

    @property
    def tools(self) -> dict[str, str]:  # type: ignore[override]
        floor, wall, trap = THEMES[self.draft.level.theme]
        return dict(zip(TOOLS, (f"{floor}-0", wall, trap, "ledge", "ice-1", "flag-0", "start", "wind"), strict=True))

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
        level = self.draft.level
        rows, columns = size = level.cells.shape
        cells = random_cells(
            size, self.obstacles, (0, 0), (rows - 1, columns - 1), secrets.randbits(32), level.rules.squeezes
        )
        self.draft.change(cells=cells, start=(0, 0), wind=None)

    def own_fields(self) -> list[fields.Field]:
        level = self.draft.level
        rules, rewards = level.rules, level.rewards
        return [
            fields.size(level.cells.shape),
            fields.choice("theme", "Look", get_args(Theme), level.theme),
            fields.choice("moves", "Moves", (4, 8), rules.moves),
            fields.choice("corners", "Corners", ("cut", "no-cut"), rules.corners),
            fields.choice("walls", "Walls", ("block", "crash"), rules.walls),
            fields.choice("edges", "Edges", ("block", "crash", "illegal"), rules.edges),
            fields.number("slip", "Slip", 0, 1, rules.slip, "The chance that a move goes sideways, off the ice."),
            fields.reward("step", "Step reward", rewards.step),
            fields.reward("goal", "Goal reward", rewards.goal),
            fields.reward("crash", "Crash reward", rewards.crash, "Blank: worse than the longest route."),
            fields.number("obstacles", "Maze obstacles", 0, 0.9, self.obstacles, "For the random maze key."),
        ]

    def own_changes(self, values: dict[str, Any]) -> dict[str, Any]:
        level = self.draft.level
        self.obstacles = OBSTACLES if values["obstacles"] is None else values["obstacles"]
        rules = changed(GridRules(), {name: values[name] for name in GridRules.__struct_fields__}, "")
        rewards = changed(
            Rewards(distance=level.rewards.distance), {name: values[name] for name in ("step", "goal", "crash")}, ""
        )
        changes = resized(level, values["size"] or level.cells.shape)
        return changes | {"theme": values["theme"], "rules": rules, "rewards": rewards}

    def _follow_level(self) -> None:
        level = self.draft.level
        if level.cells.shape != self.view.level.cells.shape:
            self.view, self.cursor = GridView(level), level.start
        self.view.level = level

    def edit(self, event: pygame.event.Event) -> None:
        self._follow_level()
        camera, self.brush.tool = self.view.camera, self.tool
        camera.handle(event, self.app.pointer, self.app.canvas.scale)
        pointed = camera.cell_at(self.app.pointer)
        self.brush.handle(event, pointed, self.draft)
        if event.type == pygame.MOUSEMOTION and pointed:
            self.cursor = pointed
        if event.type == pygame.KEYDOWN and event.key in WAY_OF:
            row, column = np.clip(np.add(self.cursor, WAY_OF[event.key]), 0, (camera.rows - 1, camera.columns - 1))
            self.cursor = int(row), int(column)
            camera.keep_in_view(column + 0.5, row + 0.5)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._follow_level()
        self.view.time = self.app.time
        self.view.draw(canvas, self.stage, None)
        board = self.view.camera.look(canvas, self.stage)
        if self.route and self._checked is self.draft.level:
            self.view.paint_route(board, self.route)
        board.frame(Box(self.cursor[1], self.cursor[0], 1, 1), WHITE, 0.07)
        canvas.text("Cell {},{}".format(*self.cursor), (101, 580), 15, WHITE, "center")
