"""A preview of a file with the reading that was used, or a question if there are several."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pygame

from qarcade.errors import InputError
from qarcade.games.level import Level
from qarcade.games.routes import Route
from qarcade.lanes import jobs
from qarcade.learning.diagnosis import examine
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, LIME, MIST, ORANGE, SLATE, WHITE
from qarcade.ui.drawing.widgets import draw_title
from qarcade.ui.menus.choice import Choice
from qarcade.ui.play.lane import Lane, playing
from qarcade.ui.views.grid import GridView
from qarcade.ui.window.controls import WAY_OF
from qarcade.ui.window.scene import ENTER, Key, Scene, clicked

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
            self.question or "This is how it was read. Enter takes it to the menu.", (16, 72), 17, MIST, width=1248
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
                answer.words, notes._replace(y=notes.bottom + 2, h=58), 16, LIME if answer.is_fine else ORANGE, True
            )


def show_reading(front: "Front", choice: Choice, level: Level) -> None:
    front.app.push(Readings(front, [Reading(Path(choice.source).name, choice, level)]))
