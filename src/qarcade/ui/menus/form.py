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

LABEL_LENGTH = 17
ENTRY_LENGTH = 24  # as shown; a longer entry scrolls
LONGEST_ENTRY = 300
REPEAT_DELAY_MS = 350
REPEAT_INTERVAL_MS = 40
NOTE_BOX = Box(32, 62, 1216, 72)

HELP_WIDTH = 660
HELP_TYPE = 15


class Form(MenuScene):
    text_size = 18
    row_height = 36

    def __init__(
        self,
        app: Host,
        title: str,
        fields: list[Field],
        check: Callable[[dict[str, Any]], Any],
        done: Callable[[Any], object],
        *,
        note: str = "",
        button: str = "Done",
    ) -> None:
        """`check` runs off the window's thread, and what it gives goes to `done`."""
        super().__init__(app)
        self.title = title
        self.fields = fields
        self.note = note
        self.button = button
        self.errors: dict[str, str] = {}  # by the name of the field
        self._check = check
        self._done = done
        self._last_edited = fields[0].name
        top = 150 if note else 80
        rows = len(fields) + 1  # and the button
        self.box = Box(40, top, 540, rows * self.row_height + 4)

    def fill(self, menu: Any) -> None:
        for field in self.fields:
            self._add_field(menu, field)
        menu.add.button(self.button, self.submit, button_id="submit")

    def _add_field(self, menu: Any, field: Field) -> None:
        def edit(entry: Any) -> None:
            field.entry = entry
            self._last_edited = field.name
            self._validate()

        label = field.label.ljust(LABEL_LENGTH)
        if field.options:
            self.selector(menu, field.name, label, field.options, field.entry, edit)
        else:
            menu.add.text_input(
                label,
                assets.printable(field.entry)[:LONGEST_ENTRY],
                maxchar=LONGEST_ENTRY,
                maxwidth=ENTRY_LENGTH,
                onchange=edit,
                textinput_id=field.name,
                repeat_keys=False,
                copy_paste_enable=False,
                cursor_selection_enable=False,
            )

    def enter(self) -> None:
        pygame.key.set_repeat(REPEAT_DELAY_MS, REPEAT_INTERVAL_MS)

    def leave(self) -> None:
        pygame.key.set_repeat()

    def keys(self) -> list[Key]:
        return [Key("↑↓", "Choose"), Key("←→", "Change"), Key("Enter", self.button, self.submit, ENTER)]

    def _validate(self) -> dict[str, Any]:
        """The values that are fine. What is wrong with the others goes in `errors`."""
        values = {}
        self.errors = {}
        for field in self.fields:
            try:
                values[field.name] = field.value()
            except InputError as error:
                self.errors[field.name] = str(error)
        return values

    def submit(self) -> None:
        values = self._validate()
        if self.errors:
            first_wrong = next(iter(self.errors))
            self.menu.select_widget(first_wrong)
            return
        self.app.push(Waiting(self.app, "One moment", lambda progress: self._check(values), self._accept, self._refuse))

    def _accept(self, result: Any) -> None:
        self.app.pop()
        self._done(result)

    def _refuse(self, error: InputError) -> None:
        """The values were fine one by one, but not together: blame the error's likeliest field, or the last edited."""
        names = {field.name for field in self.fields}
        suspects = [name for name in error.fields if name in names]
        blamed = suspects[0] if suspects else self._last_edited
        self.errors[blamed] = str(error)

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, self.title)
        canvas.paragraph(self.note, NOTE_BOX, 17, ORANGE)
        super().draw(canvas)
        for field in self.fields:
            self._draw_around(canvas, field)
        for name, message in self.errors.items():
            self._draw_error(canvas, self.row_of(name), message)

    def _draw_around(self, canvas: Canvas, field: Field) -> None:
        row = self.row_of(field.name)
        if not field.options:
            underline = [(row.x + 202, row.bottom - 5), (row.right - 14, row.bottom - 5)]
            canvas.lines(underline, STEEL, 1)
        if field.name in self.errors:
            canvas.frame(row, RED, 2, 6)
        help_box = Box(row.right + 24, row.y, HELP_WIDTH, row.h)
        if len(wrapped(field.help, HELP_WIDTH, HELP_TYPE)) > 1:
            canvas.paragraph(field.help, help_box, HELP_TYPE, STEEL)
        else:
            canvas.text(field.help, (help_box.x, row.centre[1]), HELP_TYPE, STEEL)

    def _draw_error(self, canvas: Canvas, row: Box, message: str) -> None:
        width = 668
        padding = 7
        line_height = 21
        lines = wrapped(message, width - 2 * padding, 15)
        height = max(row.h, line_height * len(lines) + 2 * padding)
        box = Box(row.right + 16, row.y, width, height)
        canvas.panel(box, RED, INK)
        canvas.paragraph(message, box.inset(padding), 15, ORANGE)
