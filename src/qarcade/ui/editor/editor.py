"""What the two editors share: undo, saving, and saying whether the level can be won."""

from dataclasses import replace
from typing import Any

import pygame

from qarcade.errors import InputError
from qarcade.games.routes import Route, shortest_route, ways_to_finish
from qarcade.games.table import TableLevel
from qarcade.lanes.jobs import Latest
from qarcade.learning.diagnosis import examine
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, INK, LIME, MIST, ORANGE, PANEL, RED, SLATE, WHITE
from qarcade.ui.drawing.widgets import draw_title
from qarcade.ui.editor.draft import Draft
from qarcade.ui.menus import fields, launch
from qarcade.ui.menus.form import Form
from qarcade.ui.window.scene import Host, Key, Scene, clicked

AUTOSAVE_SECONDS = 2


class Editor(Scene):
    stage, note_box = Box(196, 60, 1068, 540), Box(196, 608, 1068, 56)
    tools: dict[str, str]  # each tool's sprite

    def __init__(self, app: Host, draft: Draft[Any], tool: str) -> None:
        super().__init__(app)
        self.draft, self.tool = draft, tool
        self.route: Route | None = None
        self.note = ("Looking for a route", MIST)
        self._routing, self._examining = Latest[tuple[Route | None]](), Latest[tuple[object, str]]()
        self._checked: object = None
        self._changed_at = 0.0
        self._autosave = Latest[object]()
        self._save_failed = False

    def keys(self) -> list[Key]:
        return [
            Key(f"1-{len(self.tools)}", "Tool"),
            *self.own_keys(),
            Key("U", "Undo", self.draft.undo),
            Key("Y", "Redo", self.draft.redo),
            Key("F", "Settings", self.open_settings),
            Key("K", "Save", self.save),
            Key("P", "Play it", lambda: launch.play(self.app, replace(self.draft.level))),
            Key("T", "Train a bot", lambda: launch.watch(self.app, replace(self.draft.level))),
        ]

    def own_keys(self) -> list[Key]:
        raise NotImplementedError

    def own_fields(self) -> list[fields.Field]:
        raise NotImplementedError

    def own_changes(self, values: dict[str, Any]) -> dict[str, Any]:
        """What those fields change in the level."""
        raise NotImplementedError

    def open_settings(self) -> None:
        level = self.draft.level
        gamma = fields.setting("gamma", level.learning.get("gamma"), level.gamma())
        entries = [fields.words("title", "Name", level.title), *self.own_fields(), gamma]

        def check(values: dict[str, Any]) -> dict[str, Any]:
            learning = {name: v for name, v in {**level.learning, "gamma": values["gamma"]}.items() if v is not None}
            changes = self.own_changes(values) | {"title": values["title"] or "", "learning": learning}
            replace(level, **changes)
            return changes

        self.app.push(Form(self.app, "Level settings", entries, check, lambda changes: self.draft.change(**changes)))

    def save(self) -> None:
        self.app.say(f"Saved as {self.draft.save().stem}, under Yours in the menu.")

    def close(self) -> None:
        try:
            self.draft.save_and_say(self.app)
        except InputError as error:
            if not self._save_failed:
                self._save_failed = True
                self.app.push(self)
                raise InputError(f"{error} Your edits are still here; leaving again drops them.") from error

    def _tool_boxes(self) -> dict[str, Box]:
        return {tool: Box(16, 60 + 62 * index, 170, 56) for index, tool in enumerate(self.tools)}

    def handle(self, event: pygame.event.Event) -> None:
        for index, (tool, box) in enumerate(self._tool_boxes().items()):
            if (clicked(event) and box.holds(self.app.pointer)) or (
                event.type == pygame.KEYDOWN and event.key == pygame.K_1 + index
            ):
                self.tool = tool
        if event.type == pygame.KEYDOWN and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            if event.key == pygame.K_z:
                self.draft.redo() if event.mod & pygame.KMOD_SHIFT else self.draft.undo()
            elif event.key == pygame.K_s:
                self.save()
        else:
            self.edit(event)

    def edit(self, event: pygame.event.Event) -> None:
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        level = self.draft.level
        if level is not self._checked:
            self._checked, self._changed_at, self.route = level, self.app.time, None
            self._routing.request(lambda: (_route_of(replace(level)),))
        if found := self._routing.poll():
            self.route = found[0]
            luck = "" if level.certain or not self.route else ", if no move slips"
            self.note = (
                (f"There is a route: {len(self.route) - 1:,} moves{luck}.", LIME)
                if self.route
                else ("There is no route to a goal.", RED)
            )
            if self.route:
                self._examining.request(lambda: (level, _trouble_with(replace(level))))
        if (examined := self._examining.poll()) and examined[0] is level and examined[1]:
            self.note = examined[1], ORANGE
        if self.draft.is_dirty and self.app.time > self._changed_at + AUTOSAVE_SECONDS and not self._autosave.busy:
            self._changed_at = self.app.time
            self._autosave.request(self.draft.save)
        try:
            self._autosave.poll()
        except InputError as error:
            self.note = str(error), RED

    def draw(self, canvas: Canvas) -> None:
        state = (
            "Not saved yet"
            if self.draft.is_dirty
            else f"Saved as {self.draft.path.stem}"
            if self.draft.path
            else "Edits are saved as you go"
        )
        draw_title(canvas, "Editor", f"{self.draft.level.label}  |  {state}")
        for index, (tool, box) in enumerate(self._tool_boxes().items()):
            canvas.panel(box, GOLD if tool == self.tool else SLATE, PANEL if tool == self.tool else INK)
            canvas.sprite(self.tools[tool], (box.x + 30, box.centre[1]), 40)
            canvas.text(
                f"{index + 1} {tool.title()}", (box.x + 60, box.centre[1]), 17, GOLD if tool == self.tool else WHITE
            )
        canvas.panel(self.note_box, self.note[1])
        canvas.paragraph(
            self.note[0], self.note_box.inset(6, top=9 * (len(self.note[0]) < 80)), 18, self.note[1], centred=True
        )


def _route_of(level: TableLevel) -> Route | None:
    return shortest_route(level, level.allowed, ways_to_finish(level, level.allowed))


def _trouble_with(level: TableLevel) -> str:
    try:
        examine(level, level.gamma())
    except InputError as error:
        return str(error)
    return ""
