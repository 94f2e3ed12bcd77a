"""What the two editors share: tools, undo, settings and saving."""

from typing import Any

import pygame

from qarcade.errors import InputError
from qarcade.lanes.jobs import Latest
from qarcade.learning.tuning import usual_gamma
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, INK, PANEL, RED, SLATE, WHITE
from qarcade.ui.drawing.widgets import draw_title
from qarcade.ui.editor.draft import Draft, saved_message
from qarcade.ui.editor.route_check import Note, RouteCheck
from qarcade.ui.menus import fields, launch
from qarcade.ui.menus.form import Form
from qarcade.ui.window.scene import Host, Key, Scene, clicked

AUTOSAVE_SECONDS = 2
STAGE = Box(196, 60, 1068, 540)
NOTE_BOX = Box(196, 608, 1068, 56)
ONE_LINE_NOTE = 80  # characters


def _tool_box(index: int) -> Box:
    return Box(16, 60 + 62 * index, 170, 56)


class Editor(Scene):
    def __init__(self, app: Host, draft: Draft[Any], tool: str) -> None:
        super().__init__(app)
        self.draft = draft
        self.tool = tool
        self.check = RouteCheck()
        self._autosave = Latest[object]()
        self._autosave_at = 0.0
        self._autosave_error = ""
        self._warned_of_loss = False

    def tools(self) -> dict[str, str]:
        """Each tool's sprite."""
        raise NotImplementedError

    def own_keys(self) -> list[Key]:
        raise NotImplementedError

    def own_fields(self) -> list[fields.Field]:
        raise NotImplementedError

    def own_changes(self, values: dict[str, Any]) -> dict[str, Any]:
        """What those fields change in the level."""
        raise NotImplementedError

    def edit(self, event: pygame.event.Event) -> None:
        """Use the tool or move the cursor."""
        raise NotImplementedError

    @property
    def note(self) -> Note:
        if self._autosave_error:
            return Note(self._autosave_error, RED)
        return self.check.note

    def keys(self) -> list[Key]:
        undo = "Earlier version" if self.draft.undo_goes_to_earlier_version else "Undo"
        return [
            Key(f"1-{len(self.tools())}", "Tool"),
            *self.own_keys(),
            Key("U", undo, self.undo),
            Key("Y", "Redo", self.draft.redo),
            Key("F", "Settings", self.open_settings),
            Key("K", "Save", self.save),
            Key("P", "Play it", lambda: launch.play(self.app, self.draft.level.edited())),
            Key("T", "Train a bot", lambda: launch.watch(self.app, self.draft.level.edited())),
        ]

    def undo(self) -> None:
        wants_version = self.draft.undo_goes_to_earlier_version
        before = self.draft.level
        self.draft.undo()
        if not wants_version:
            return
        if self.draft.level is before:
            self.app.say("There is no earlier version that differs from this one.")
        else:
            self.app.say("Went back to an earlier version. Y goes forward again.")

    def open_settings(self) -> None:
        level = self.draft.level
        entries = [
            fields.words("title", "Name", level.title),
            *self.own_fields(),
            fields.setting("gamma", level.learning.get("gamma"), f"{usual_gamma(level):g}"),
        ]
        self.app.push(Form(self.app, "Level settings", entries, self._checked_changes, self._apply_settings))

    def _checked_changes(self, values: dict[str, Any]) -> dict[str, Any]:
        changes = self.own_changes(values)
        changes["title"] = values["title"] or ""
        changes["learning"] = fields.without_blanks({**self.draft.level.learning, "gamma": values["gamma"]})
        self.draft.level.edited(**changes)  # raises if they do not make a level
        return changes

    def _apply_settings(self, changes: dict[str, Any]) -> None:
        self.draft.keep_version()  # a smaller size crops the level
        self.draft.change(**changes)

    def save(self) -> None:
        self.draft.keep_version()
        self.app.say(saved_message(self.draft.save()))

    def close(self) -> None:
        try:
            self.draft.save_and_say(self.app)
        except InputError as error:
            if not self._warned_of_loss:
                self._warned_of_loss = True
                self.app.push(self)
                raise InputError(f"{error} Your edits are still here; leaving again drops them.") from error

    def handle(self, event: pygame.event.Event) -> None:
        is_key = event.type == pygame.KEYDOWN
        for index, tool in enumerate(self.tools()):
            is_clicked = clicked(event) and _tool_box(index).holds(self.app.pointer)
            is_pressed = is_key and event.key == pygame.K_1 + index
            if is_clicked or is_pressed:
                self.tool = tool
        if is_key and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
            self._handle_shortcut(event)
        else:
            self.edit(event)

    def _handle_shortcut(self, event: pygame.event.Event) -> None:
        if event.key == pygame.K_z and event.mod & pygame.KMOD_SHIFT:
            self.draft.redo()
        elif event.key == pygame.K_z:
            self.undo()
        elif event.key == pygame.K_s:
            self.save()

    def update(self, seconds: float) -> None:
        if self.draft.level is not self.check.level:
            self.check.start(self.draft.level)
            self._autosave_at = self.app.time + AUTOSAVE_SECONDS
        self.check.poll()
        self._autosave_if_due()

    def _autosave_if_due(self) -> None:
        if self.draft.is_dirty and self.app.time > self._autosave_at and not self._autosave.busy:
            self._autosave_at = self.app.time + AUTOSAVE_SECONDS
            self._autosave.request(self.draft.save)
        try:
            self._autosave.poll()
        except InputError as error:
            self._autosave_error = str(error)
        if not self.draft.is_dirty:
            self._autosave_error = ""

    def _save_state(self) -> str:
        if self.draft.is_dirty:
            return "Not saved yet"
        if self.draft.path:
            return f"Saved as {self.draft.path.stem}"
        return "Edits are saved as you go"

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "Editor", f"{self.draft.level.label}  |  {self._save_state()}")
        self._draw_tools(canvas)
        words, colour = self.note
        top = 9 if len(words) < ONE_LINE_NOTE else 0
        canvas.panel(NOTE_BOX, colour)
        canvas.paragraph(words, NOTE_BOX.inset(6, top=top), 18, colour, centred=True)

    def _draw_tools(self, canvas: Canvas) -> None:
        for index, (tool, sprite) in enumerate(self.tools().items()):
            box = _tool_box(index)
            if tool == self.tool:
                canvas.panel(box, GOLD, PANEL)
            else:
                canvas.panel(box, SLATE, INK)
            canvas.sprite(sprite, (box.x + 30, box.centre[1]), 40)
            colour = GOLD if tool == self.tool else WHITE
            canvas.text(f"{index + 1} {tool.title()}", (box.x + 60, box.centre[1]), 17, colour)
