"""Opening a user's file: a preview with the reading that was used, or a question."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pygame

from qarcade.errors import AmbiguousError, InputError
from qarcade.formats import bot_file
from qarcade.formats.levels import level_files
from qarcade.games.level import Level
from qarcade.games.routes import Route
from qarcade.learning.diagnosis import examine
from qarcade.ui import jobs, launch
from qarcade.ui.canvas import Box, Canvas
from qarcade.ui.controls import WAY_OF
from qarcade.ui.dialogs import Notice, Waiting
from qarcade.ui.lane import Lane, playing
from qarcade.ui.menus import fields
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.form import Form
from qarcade.ui.palette import GOLD, LIME, MIST, ORANGE, SLATE, WHITE
from qarcade.ui.scene import ENTER, Key, Scene, clicked
from qarcade.ui.views.grid import GridView
from qarcade.ui.widgets import draw_title

if TYPE_CHECKING:
    from qarcade.ui.menus.front import Front


class Reading(NamedTuple):
    label: str
    choice: Choice
    level: Level


class Answer(NamedTuple):
    words: str
    route: Route | None = None
    is_fine: bool = True


def _answer(reading: Reading) -> Answer:
    try:
        solution = examine(reading.level, reading.level.gamma(reading.choice.settings.get("gamma")))
    except InputError as error:
        return Answer(str(error), is_fine=False)
    if solution is None:
        return Answer("It cannot be solved exactly, but it can be played and learned.")
    moves = f"The best route takes {solution.moves:,} moves. " if solution.moves else ""
    return Answer(f"{moves}The start is worth {solution.value:.6g} at γ {solution.gamma:g}.", solution.route)


class Readings(Scene):
    """One reading of a file to confirm, or several to choose from."""

    def __init__(self, front: "Front", readings: list[Reading], question: str = "") -> None:
        super().__init__(front.app)
        self.front, self.readings, self.question, self.index = front, readings, question, 0
        self.lanes = [Lane(playing(reading.level, None, 0)) for reading in readings]
        self.answers = [jobs.start(lambda reading=reading: _answer(reading)) for reading in readings]  # type: ignore[misc]
        self.boxes = Box(16, 96, 1248, 584).columns(len(readings))

    def keys(self) -> list[Key]:
        return [*[Key("←→", "Choose")] * (len(self.readings) > 1), Key("Enter", "Use this", self.use, ENTER)]

    def use(self) -> None:
        self.app.pop()
        self.front.choose(self.readings[self.index].choice)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key in WAY_OF:
            self.index = (self.index + WAY_OF[event.key][1]) % len(self.readings)
        for index, (box, lane) in enumerate(zip(self.boxes, self.lanes, strict=True)):
            if isinstance(lane.view, GridView):
                lane.view.camera.handle(event, self.app.pointer, self.app.canvas.scale)
            if (event.type == pygame.MOUSEMOTION or clicked(event)) and box.holds(self.app.pointer):
                self.index = index
                if clicked(event):
                    self.use()

    def draw(self, canvas: Canvas) -> None:
        draw_title(canvas, "Which is it?" if self.question else self.readings[0].level.label)
        canvas.text(
            self.question or "This is how it was read. Enter takes it to the menu.",
            (16, 72),
            17,
            MIST,
            width=1248,
        )
        for index, (reading, lane, box) in enumerate(zip(self.readings, self.lanes, self.boxes, strict=True)):
            canvas.panel(box, GOLD if index == self.index else SLATE)
            canvas.text(reading.label, (box.centre[0], box.y + 22), 20, GOLD, "center", True, box.w)
            lane.view.time, stage = self.app.time, box.inset(12, top=32, bottom=110)
            lane.view.draw(canvas, stage, lane.moment)
            answer = self.answers[index].result() if self.answers[index].done() else Answer("Solving")
            if answer.route and isinstance(lane.view, GridView):
                lane.view.paint_route(lane.view.camera.look(canvas, stage), answer.route)
            notes = Box(box.x + 14, box.bottom - 112, box.w - 28, 46)
            canvas.paragraph(f"Read as: {reading.level.reading}", notes, 16, WHITE, centred=True)
            canvas.paragraph(
                answer.words,
                notes._replace(y=notes.bottom + 2, h=58),
                16,
                LIME if answer.is_fine else ORANGE,
                True,
            )


def show_reading(front: "Front", choice: Choice, level: Level) -> None:
    front.app.push(Readings(front, [Reading(Path(choice.source).name, choice, level)]))


def open_path(front: "Front", path: Path | str) -> None:
    """From the file browser, or dropped on any screen."""
    app = front.app
    while app.scenes and app.scene is not front:
        app.pop()
    if bot_file.looks_like_one(Path(path)):
        app.push(
            Waiting(
                app,
                "Opening the bot",
                lambda progress: _load_bot(front.choice, Path(path)),
                lambda found: _offer(front, *found),
            )
        )
    else:
        _open_level(front, replace(front.choice, source=path, options={}, settings={}))


def _readings(choice: Choice) -> tuple[list[Reading], str]:
    try:
        return [Reading(Path(choice.source).name, choice, choice.load())], ""
    except AmbiguousError as error:
        choices = {label: replace(choice, options=choice.options | options) for label, options in error.choices.items()}
        question = str(error).removeprefix(f"{choice.source}: ").partition(". ")[0] + ". Pick the right picture."
        return [Reading(label, each, each.load()) for label, each in choices.items()], question


def _open_level(front: "Front", choice: Choice) -> None:
    app = front.app

    def show(found: tuple[list[Reading], str]) -> None:
        app.push(Readings(front, *found))

    def ask_for_ends(error: InputError) -> None:
        if "--start" not in str(error) and "--goal" not in str(error):
            raise error

        def check(values: dict[str, Any]) -> tuple[list[Reading], str]:
            return _readings(
                replace(choice, options={name: value for name, value in values.items() if value is not None})
            )

        entries = [fields.place(name, name.title(), None, "ROW,COLUMN, counting from 0.") for name in ("start", "goal")]
        app.push(Form(app, "Where to?", entries, check, show, note=str(error)))

    app.push(Waiting(app, "Opening the file", lambda progress: _readings(choice), show, ask_for_ends))


def _load_bot(choice: Choice, path: Path) -> tuple[bot_file.SavedBot, Level]:
    """On the level that is chosen in the menu if that is the bot's, and otherwise on the one that it names."""
    saved = bot_file.open_bot(path)
    level = replace(choice, seed=saved.header.seed).load()
    if level.identity != saved.header.identity and saved.header.level in level_files():
        level = Choice(saved.header.level, seed=saved.header.seed).load()
    saved.table(level)
    return saved, level


def _offer(front: "Front", saved: bot_file.SavedBot, level: Level) -> None:
    app, header = front.app, saved.header

    def start(scene: Callable[[], Scene]) -> None:
        app.replace(scene())

    own = front.choice.own_agent if header.agent.count(".py:") else None
    show = Key("B", "Show it off", lambda: start(lambda: launch.showing_off(app, level, saved)))
    resume = Key(
        "R",
        "Resume training",
        lambda: start(lambda: launch.resuming(app, saved.resume(level, own, **launch.ON_SCREEN))),
    )
    app.push(Notice(app, "Saved bot", f"{header.agent} on {level.label}, after {header.steps:,} steps.", show, resume))
