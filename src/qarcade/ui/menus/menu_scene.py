"""Scenes built on pygame-menu, in our theme and with its rough edges smoothed."""

from collections.abc import Callable
from typing import Any

import pygame
import pygame_menu
from pygame_menu.widgets import Selector, TextInput

from qarcade.ui.drawing import assets
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, MIST, SLATE, WHITE
from qarcade.ui.window.controls import ARROW_OF, KEY_EVENTS, MOUSE_EVENTS, WAY_OF, key_event
from qarcade.ui.window.scene import ENTER, Host, Key, Scene

SMALLEST_TEXT = 6
TRANSPARENT = (0, 0, 0, 0)


class _Stopwatch:
    """Stands in for a text input's clock, which would sleep for a frame on every event."""

    def tick(self, rate: int) -> None:
        pass

    def get_time(self) -> int:
        return 0


class MenuScene(Scene):
    box = Box(340, 120, 600, 520)
    text_size = 22
    row_height = 42

    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self.selected: str | None = None  # a widget's id, kept across rebuilds
        self._menu: Any = None
        self._built_for: object = None

    def fill(self, menu: Any) -> None:
        """Add the widgets, each with an id. Called again whenever the window changes size."""
        raise NotImplementedError

    def rebuild(self) -> None:
        self._built_for = None

    @property
    def menu(self) -> Any:
        canvas = self.app.canvas
        layout = (canvas.scale, canvas.origin)
        if self._built_for != layout:
            self._built_for = layout
            self._menu = self._empty_menu(canvas)
            self._add_widgets(self._menu)
        return self._menu

    def _empty_menu(self, canvas: Canvas) -> Any:
        rect = canvas.rect(self.box)
        return pygame_menu.Menu(
            "",
            rect.w,
            rect.h,
            position=(rect.x, rect.y, False),  # in pixels, not as a share of the window
            theme=self._theme(canvas),
            center_content=False,
            keyboard_ignore_nonphysical=False,
            joystick_enabled=False,
            mouse_motion_selection=True,
            screen_dimension=(rect.right, rect.bottom),
            overflow=False,
            verbose=False,
        )

    def _add_widgets(self, menu: Any) -> None:
        menu.disable_render()
        self.fill(menu)
        menu.enable_render()
        for widget in menu.get_widgets():
            if isinstance(widget, TextInput):
                widget._clock = _Stopwatch()
        if self.selected and menu.get_widget(self.selected):
            menu.select_widget(self.selected)

    def _theme(self, canvas: Canvas) -> Any:
        size = max(SMALLEST_TEXT, int(self.text_size * canvas.scale))
        font = assets.font(size, True)
        spare_height = max(0, int(self.row_height * canvas.scale) - font.get_height())
        return pygame_menu.Theme(
            background_color=TRANSPARENT,
            title=False,
            widget_font=font,
            widget_font_size=size,
            widget_font_color=WHITE,
            selection_color=GOLD,
            cursor_color=GOLD,
            readonly_color=MIST,
            widget_alignment=pygame_menu.locals.ALIGN_LEFT,
            widget_padding=(spare_height // 2, canvas.length(14)),
            widget_margin=(0, 0),
            widget_selection_effect=pygame_menu.widgets.SimpleSelection(),
        )

    def selector(
        self, menu: Any, name: str, label: str, items: dict[str, Any], value: Any, changed: Callable[[Any], object]
    ) -> None:
        """Add a selector, or bring one up to date. `items` maps what is shown to what is chosen."""
        values = list(items.values())
        index = values.index(value) if value in values else 0
        shown = [(assets.printable(words), item) for words, item in items.items()]
        if existing := menu.get_widget(name):
            existing.update_items(shown)
            existing.set_value(index)
            return
        selector = menu.add.selector(label, shown, index, selector_id=name)
        # Set afterwards: building a selector steps it to its default, and it would report each of those steps.
        selector.set_onchange(lambda _, item: changed(item))

    @property
    def is_typing(self) -> bool:
        return isinstance(self.menu.get_selected_widget(), TextInput)

    @property
    def is_on_selector(self) -> bool:
        return isinstance(self.menu.get_selected_widget(), Selector)

    def keys(self) -> list[Key]:
        return [Key("↑↓", "Choose"), Key("←→", "Change"), Key("Enter", "Select")]

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in KEY_EVENTS:
            self._pass_on(self._as_menu_key(event))
        elif event.type in MOUSE_EVENTS:
            self._pass_on(self._on_widget(event))

    def _pass_on(self, event: pygame.event.Event) -> None:
        menu = self.menu
        selected_before = self.selected
        menu.update([event])
        if widget := menu.get_selected_widget():
            self.selected = widget.get_id()
            widget.active = False  # or a text input would dim the menu and keep the mouse to itself
        if selected_before and self.selected != selected_before:
            self.app.speaker.play("select")

    def _as_menu_key(self, event: pygame.event.Event) -> pygame.event.Event:
        """pygame-menu knows only the arrows and Return, so Space, WASD and the keypad become those."""
        if self.is_typing:
            return event
        is_down = event.type == pygame.KEYDOWN
        if event.key in (pygame.K_SPACE, *ENTER):
            return key_event(pygame.K_RIGHT if self.is_on_selector else pygame.K_RETURN, is_down)
        way = WAY_OF.get(event.key)
        if way in ARROW_OF:
            return key_event(ARROW_OF[way], is_down)
        return event

    def _on_widget(self, event: pygame.event.Event) -> pygame.event.Event:
        """A widget is only as wide as its words, but its whole row should answer to the mouse."""
        x, y = event.pos
        for widget in self.menu.get_widgets():
            if self.row_of(widget.get_id()).holds(self.app.pointer):
                just_inside = widget.get_rect(to_real_position=True).right - 2
                return pygame.event.Event(event.type, event.dict | {"pos": (min(x, just_inside), y)})
        return event

    def row_of(self, name: str) -> Box:
        """Where a widget's row is, in design units."""
        canvas = self.app.canvas
        rect = self.menu.get_widget(name).get_rect(to_real_position=True)
        _, top = canvas.point(rect.topleft)
        return Box(self.box.x, top, self.box.w, rect.h / canvas.scale)

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(self.box.inset(-8))
        if widget := self.menu.get_selected_widget():
            canvas.fill(self.row_of(widget.get_id()), SLATE, 6)
        self.menu.draw(canvas.surface)
