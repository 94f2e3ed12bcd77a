"""A form. A bad value is explained beside the field that it was typed in."""

from collections.abc import Callable
from typing import Any

import pygame

from qarcade.errors import InputError
from qarcade.ui.drawing import assets
from qarcade.ui.drawing.canvas import Box, Canvas, wrapped
from qarcade.ui.drawing.palette import INK, ORANGE, RED, STEEL
from qarcade.ui.drawing.widgets import draw_title
from qarcade.ui.menus.fields import Field
from qarcade.ui.menus.menu_scene import MenuScene
from qarcade.ui.window.dialogs import Waiting
from qarcade.ui.window.scene import ENTER, Host, Key

LABEL_LENGTH, ENTRY_LENGTH = 17, 24


class Form(MenuScene):
    text_size, row_height = 18, 36

    def __init__(
        self, app: Host, title: str, fields: list[Field], check: Callable[[dict[str, Any]], Any],
        done: Callable[[Any], object], *, note: str = "", button: str = "Done",
    ) -> None:  # fmt: skip
        """`check` runs off the window's thread, and what it gives goes to `done`."""
        super().__init__(app)
        self.title, self.fields, self.note, self.button = title, fields, note, button
        self._check, self._done, self._edited = check, done, fields[0].name
        self.errors: dict[str, str] = {}
        self.box = Box(40, 80 + 70 * bool(note), 540, (len(fields) + 1) * self.row_height + 4)

    def fill(self, menu: Any) -> None:
        for field in self.fields:
            label = field.label.ljust(LABEL_LENGTH)

            def changed(entry: Any, field: Field = field) -> None:
                field.entry, self._edited = entry, field.name
                self._validate()

            if field.options:
                self.selector(menu, field.name, label, field.options, field.entry, changed)
            else:
                menu.add.text_input(
                    label, assets.printable(field.entry)[:300], maxchar=300, maxwidth=ENTRY_LENGTH, onchange=changed,
                    textinput_id=field.name, repeat_keys=False, copy_paste_enable=False, cursor_selection_enable=False,
                )  # fmt: skip
        menu.add.button(self.button, self.submit, button_id="submit")

    def enter(self) -> None:
        pygame.key.set_repeat(350, 40)

    def leave(self) -> None:
        pygame.key.set_repeat()

    def keys(self) -> list[Key]:
        return [Key("↑↓", "Choose"), Key("←→", "Change"), Key("Enter", self.button, self.submit, ENTER)]

    def _validate(self) -> dict[str, Any]:
        values, self.errors = {}, {}
        for field in self.fields:
            try:
                values[field.name] = field.value()
            except InputError as error:
                self.errors[field.name] = str(error)
        return values

    def submit(self) -> None:
        values = self._validate()
        if self.errors:
            self.menu.select_widget(next(iter(self.errors)))
        else:
            self.app.push(
                Waiting(self.app, "One moment", lambda progress: self._check(values), self._accepted, self._refused)
            )

    def _accepted(self, result: Any) -> None:
        self.app.pop()
        self._done(result)

    def _refused(self, error: InputError) -> None:
        """The values were fine one by one, but not together: blame the field that the message names first."""
        words = str(error).lower()
        named = [field.name for field in self.fields if field.name in words and not field.options]
        self.errors[min(named, key=words.index, default=self._edited)] = str(error)

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, self.title)
        canvas.paragraph(self.note, Box(32, 62, 1216, 72), 17, ORANGE)
        super().draw(canvas)
        for field in self.fields:
            row = self.row_of(field.name)
            if not field.options:
                canvas.lines([(row.x + 202, row.bottom - 5), (row.right - 14, row.bottom - 5)], STEEL, 1)
            if field.name in self.errors:
                canvas.frame(row, RED, 2, 6)
            canvas.text(field.help, (row.right + 24, row.centre[1]), 15, STEEL, width=660)
        for name, error in self.errors.items():
            row = self.row_of(name)
            box = Box(row.right + 16, row.y, 668, max(row.h, 21 * len(wrapped(error, 654, 15)) + 14))
            canvas.panel(box, RED, INK)
            canvas.paragraph(error, box.inset(7), 15, ORANGE)
