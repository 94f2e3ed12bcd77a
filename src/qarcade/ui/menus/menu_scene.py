"""Scenes built on pygame-menu, in our theme and with its rough edges smoothed."""

from typing import Any

import pygame
import pygame_menu
from pygame_menu.widgets import Selector, TextInput

from qarcade.ui.drawing import assets
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, MIST, SLATE, WHITE
from qarcade.ui.window.controls import KEYS, WAY_OF, WAYS, key_event
from qarcade.ui.window.scene import ENTER, Host, Key, Scene

TAKEN = (pygame.KEYDOWN, pygame.KEYUP, pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class _Stopwatch:
    """Stands in for a text input's clock, which would sleep for a frame on every event."""

    def tick(self, rate: int) -> None:
        pass

    def get_time(self) -> int:
        return 0


class MenuScene(Scene):
    box = Box(340, 120, 600, 520)
    text_size, row_height = 22, 42

    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self._menu: Any = None
        self._built_for: object = None
        self.selected: str | None = None  # a widget's id, kept across rebuilds

    def fill(self, menu: Any) -> None:
        """Add the widgets, each with an id. Called again whenever the window changes size."""
        raise NotImplementedError

    def rebuild(self) -> None:
        self._built_for = None

    @property
    def menu(self) -> Any:
        canvas = self.app.canvas
        if self._built_for != (canvas.scale, canvas.origin):
            self._built_for, rect = (canvas.scale, canvas.origin), canvas.rect(self.box)
            self._menu = menu = pygame_menu.Menu(
                "", rect.w, rect.h, position=(rect.x, rect.y, False), theme=self._theme(canvas), center_content=False,
                keyboard_ignore_nonphysical=False, joystick_enabled=False, mouse_motion_selection=True,
                screen_dimension=(rect.right, rect.bottom), overflow=False, verbose=False,
            )  # fmt: skip
            menu.disable_render()
            self.fill(menu)
            menu.enable_render()
            for widget in menu.get_widgets():
                if isinstance(widget, TextInput):
                    widget._clock = _Stopwatch()
            if self.selected and menu.get_widget(self.selected):
                menu.select_widget(self.selected)
        return self._menu

    def _theme(self, canvas: Canvas) -> Any:
        size = max(6, int(self.text_size * canvas.scale))
        font = assets.font(size, True)
        padding = max(0, (int(self.row_height * canvas.scale) - font.get_height()) // 2)
        return pygame_menu.Theme(
            background_color=(0, 0, 0, 0), title=False, widget_font=font, widget_font_size=size,
            widget_font_color=WHITE, selection_color=GOLD, cursor_color=GOLD, readonly_color=MIST,
            widget_alignment=pygame_menu.locals.ALIGN_LEFT, widget_padding=(padding, canvas.length(14)),
            widget_margin=(0, 0), widget_selection_effect=pygame_menu.widgets.SimpleSelection(),
        )  # fmt: skip

    def selector(self, menu: Any, name: str, label: str, items: dict[str, Any], value: Any, changed: Any) -> None:
        """Add a selector, or bring one up to date. `items` maps what is shown to what is chosen."""
        index = list(items.values()).index(value) if value in items.values() else 0
        shown = [(assets.printable(words), item) for words, item in items.items()]
        if existing := menu.get_widget(name):
            existing.update_items(shown)
            existing.set_value(index)
            return
        # Building a selector steps it to its default, and it would report each of those steps.
        menu.add.selector(label, shown, index, selector_id=name).set_onchange(lambda _, item: changed(item))

    @property
    def is_typing(self) -> bool:
        return isinstance(self.menu.get_selected_widget(), TextInput)

    def keys(self) -> list[Key]:
        return [Key("↑↓", "Choose"), Key("←→", "Change"), Key("Enter", "Select")]

    def handle(self, event: pygame.event.Event) -> None:
        if event.type not in TAKEN:
            return
        menu, before = self.menu, self.selected
        if event.type in (pygame.KEYDOWN, pygame.KEYUP) and not self.is_typing:
            way, down = WAY_OF.get(event.key), event.type == pygame.KEYDOWN
            if event.key in (pygame.K_SPACE, *ENTER):
                cycles = isinstance(menu.get_selected_widget(), Selector)
                event = key_event(pygame.K_RIGHT if cycles else pygame.K_RETURN, down)
            elif way in WAYS:
                event = key_event(KEYS[way][0], down)
        menu.update([self._on_widget(event) if hasattr(event, "pos") else event])
        if widget := menu.get_selected_widget():
            self.selected = widget.get_id()
            widget.active = False  # or a text input would dim the menu and keep the mouse to itself
        if before and self.selected != before:
            self.app.speaker.play("select")

    def _on_widget(self, event: pygame.event.Event) -> pygame.event.Event:
        """A widget is only as wide as its words, but its whole row should answer to the mouse."""
        for widget in self.menu.get_widgets():
            if self.row_of(widget.get_id()).holds(self.app.pointer):
                x = min(event.pos[0], widget.get_rect(to_real_position=True).right - 2)
                return pygame.event.Event(event.type, event.dict | {"pos": (x, event.pos[1])})
        return event

    def row_of(self, name: str) -> Box:
        """Where a widget's row is, in design units."""
        canvas, rect = self.app.canvas, self.menu.get_widget(name).get_rect(to_real_position=True)
        return Box(self.box.x, canvas.point(rect.topleft)[1], self.box.w, rect.h / canvas.scale)

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(self.box.inset(-8))
        if widget := self.menu.get_selected_widget():
            canvas.fill(self.row_of(widget.get_id()), SLATE, 6)
        self.menu.draw(canvas.surface)
