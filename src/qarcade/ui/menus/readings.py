"""A preview of a file with the reading that was used, or a question if there are several."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from qarcade.errors import AmbiguousError, InputError
from qarcade.games.level import Level
from qarcade.games.routes import Route
from qarcade.lanes import jobs
from qarcade.lanes.runs import playing
from qarcade.learning.diagnosis import examine
from qarcade.learning.tuning import usual_gamma
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, LIME, MIST, ORANGE, SLATE, WHITE
from qarcade.ui.drawing.widgets import draw_title
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.selection import Selection
from qarcade.ui.play.lane import Lane
from qarcade.ui.views.grid import GridView
from qarcade.ui.window.controls import way_pressed
from qarcade.ui.window.scene import ENTER, Host, Key, Scene, clicked

CARDS_BOX = Box(16, 96, 1248, 584)


class Reading(NamedTuple):
    label: str
    choice: Choice
    level: Level


class Candidates(NamedTuple):
    readings: list[Reading]
    question: str = ""  # empty if the file reads in only one way


class Answer(NamedTuple):
    words: str
    route: Route | None = None
    is_fine: bool = True


def only_reading(choice: Choice, level: Level) -> Candidates:
    return Candidates([Reading(Path(choice.source).name, choice, level)])


def read_every_way(choice: Choice) -> Candidates:
    try:
        return only_reading(choice, choice.load())
    except AmbiguousError as error:
        readings = []
        for label, options in error.choices.items():
            settled = replace(choice, options=choice.options | options)
            readings.append(Reading(label, settled, settled.load()))
        return Candidates(readings, error.question)


def _solve(reading: Reading) -> Answer:
    try:
        gamma = usual_gamma(reading.level, reading.choice.settings.get("gamma"))
        solution = examine(reading.level, gamma)
    except InputError as error:
        return Answer(str(error), is_fine=False)
    if solution is None:
        return Answer("It cannot be solved exactly, but it can be played and learned.")
    words = f"The start is worth {solution.value:.6g} at γ {solution.gamma:g}."
    if solution.moves:
        words = f"The best route takes {solution.moves:,} moves. {words}"
    return Answer(words, solution.route)


class Card:
    """One reading's picture, with its best route once that is known."""

    def __init__(self, reading: Reading, box: Box) -> None:
        self.reading = reading
        self.box = box
        self.lane = Lane(playing(reading.level, None, 0))
        self._solving = jobs.start(partial(_solve, reading))

    def draw(self, canvas: Canvas, time: float, is_chosen: bool) -> None:
        box = self.box
        view = self.lane.view
        answer = self._solving.result() if self._solving.done() else Answer("Solving")
        canvas.panel(box, GOLD if is_chosen else SLATE)
        canvas.text(self.reading.label, (box.centre[0], box.y + 22), 20, GOLD, "center", bold=True, width=box.w)

        stage = box.inset(12, top=32, bottom=110)
        view.time = time
        view.draw(canvas, stage, self.lane.shown_step)
        if answer.route and isinstance(view, GridView):
            view.paint_route(view.camera.look(canvas, stage), answer.route)

        reading_box = Box(box.x + 14, box.bottom - 112, box.w - 28, 46)
        answer_box = reading_box._replace(y=reading_box.bottom + 2, h=58)
        canvas.paragraph(f"Read as: {self.reading.level.reading}", reading_box, 16, WHITE, centred=True)
        canvas.paragraph(answer.words, answer_box, 16, LIME if answer.is_fine else ORANGE, centred=True)


class Readings(Scene):
    """One reading of a file to confirm, or several to choose from."""

    def __init__(self, app: Host, selection: Selection, candidates: Candidates) -> None:
        super().__init__(app)
        self.selection = selection
        self.readings = candidates.readings
        self.question = candidates.question
        self.index = 0
        boxes = CARDS_BOX.columns(len(self.readings))
        self.cards = [Card(reading, box) for reading, box in zip(self.readings, boxes, strict=True)]

    def keys(self) -> list[Key]:
        use = Key("Enter", "Use this", self.use, ENTER)
        if len(self.readings) > 1:
            return [Key("←→", "Choose"), use]
        return [use]

    def use(self) -> None:
        self.app.pop()
        self.selection.choose(self.readings[self.index].choice)

    def handle(self, event: pygame.event.Event) -> None:
        if way := way_pressed(event):
            _, right = way
            self.index = (self.index + right) % len(self.readings)
        for index, card in enumerate(self.cards):
            if isinstance(card.lane.view, GridView):
                card.lane.view.camera.handle(event, self.app.pointer, self.app.canvas.scale)
            if not card.box.holds(self.app.pointer):
                continue
            if event.type == pygame.MOUSEMOTION:
                self.index = index
            elif clicked(event):
                self.index = index
                self.use()

    def draw(self, canvas: Canvas) -> None:
        if self.question:
            title = "Which is it?"
            note = f"{self.question} Pick the right picture."
        else:
            title = self.readings[0].level.label
            note = "This is how it was read. Enter takes it to the menu."
        draw_title(canvas, title)
        canvas.text(note, (16, 72), 17, MIST, width=CARDS_BOX.w)
        for index, card in enumerate(self.cards):
            card.draw(canvas, self.app.time, is_chosen=index == self.index)
