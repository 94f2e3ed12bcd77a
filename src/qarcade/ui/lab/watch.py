"""Watching one bot learn."""

from dataclasses import replace

import pygame

from qarcade.games.arcade import ArcadeLevel
from qarcade.games.grid import FLOOR, ICE, GridLevel
from qarcade.lanes.jobs import Latest
from qarcade.learning.bot import Bot
from qarcade.learning.run import ENDLESS
from qarcade.learning.training import last_step
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, INK, SLATE, WHITE
from qarcade.ui.editor.brush import TOOLS, Brush
from qarcade.ui.editor.draft import Draft
from qarcade.ui.lab.lab import TURBO, Lab
from qarcade.ui.lab.montage import Montage
from qarcade.ui.views.grid import GridView
from qarcade.ui.window.scene import Host, Key
from qarcade.wording import brief

ENDINGS = {
    "optimal": "Learned! The solver confirms it.",
    "settled": "Its policy has stopped changing.",
    "limit": "Training is over.",
}


class Watch(Lab):
    stage, caption_box = Box(16, 96, 880, 566), Box(16, 56, 880, 34)
    chart_boxes = Box(906, 56, 358, 210), Box(906, 274, 358, 210)
    instrument_box = Box(906, 492, 358, 170)

    def __init__(self, app: Host, bot: Bot, label: str = "", *, anyway: bool = False, turbo: bool = False) -> None:
        super().__init__(app, [(label or bot.run.agent.title, bot)], anyway)
        level, self.lane = bot.run.level, self.lanes[0]
        self.montage = Montage(level, bot.budget) if isinstance(level, ArcadeLevel) and self.lane.learns else None
        self.automatic_name = "Montage" if self.montage else ""
        self.automatic = self.montage is not None and not turbo
        self.rate = TURBO if turbo else self.pace
        self.brush: Brush | None = None
        self.draft = Draft(level) if isinstance(level, GridLevel) and self.lane.learns else None
        self._rebuilding = Latest[GridLevel]()
        self._set_limit()

    def _set_limit(self) -> None:
        lane = self.lane
        lane.until_converged = lane.learns
        lane.limit = last_step(lane.bot, lane.solution) if lane.learns else ENDLESS

    def seated(self) -> None:
        if self.lane.until_converged and not self.lane.stopped:
            self._set_limit()  # the solution shows how long the route is

    def own_keys(self) -> list[Key]:
        keys = [Key("R", "Restart episode", self.restart)]
        if self.lane.learns:
            keys.append(Key("F", "Forget", self.forget))
            keys.append(Key("B", "Learn on" if self.lane.showing else "Best play", self.toggle_best))
        if self.draft:
            keys.append(
                Key("X", f"Paint: {self.brush.tool}" if self.brush else "Paint", self.next_brush, lit=bool(self.brush))
            )
        return keys

    def restart(self) -> None:
        self.worker.stop()
        shown = self.lane.showing or self.lane
        shown.run.abandon_episode()
        shown.begin()

    def forget(self) -> None:
        self.worker.stop()
        self.lane.bot.forget(self.lane.run.seed)
        self._set_limit()
        self.lane.changed_course()
        self.lane.timeline.clear()
        if self.montage:
            self.montage.restart()

    def toggle_best(self) -> None:
        self.worker.stop()
        self.paused = False
        if self.lane.showing:
            self.automatic, self.rate = False, self.pace
            self.lane.go_on()
        elif self.ready:
            self.lane.show_off()

    def next_brush(self) -> None:
        tools = [None, *TOOLS[1:], TOOLS[0], None]
        tool = tools[tools.index(self.brush.tool if self.brush else None) + 1]
        self.brush = Brush(tool) if tool else None

    def handle(self, event: pygame.event.Event) -> None:
        view = self.lane.view
        if self.brush and self.draft and isinstance(view, GridView):
            cell = view.camera.cell_at(self.app.pointer)
            if self.brush.handle(event, cell, self.draft):
                view.level = self.draft.level
                self._rebuilding.request(lambda: _built(view.level))
        super().handle(event)

    def update(self, seconds: float) -> None:
        if level := self._rebuilding.poll():
            self.worker.stop()
            lane = self.lane
            lane.run.move_to(level)
            if level.cells.flat[lane.run.now["state"]] not in (FLOOR, ICE):
                lane.run.abandon_episode()
            lane.referee, lane.until_converged, lane.limit = None, False, ENDLESS
            lane.changed_course()
            self.judge()
        super().update(seconds)

    def direct(self, seconds: float) -> None:
        if self.montage and (self.ready or not self.montage.bursting):
            self.rate = self.montage.rate(seconds, self.lane.run.steps, self.pace)

    def close(self) -> None:
        super().close()
        if self.draft:
            self.draft.save_and_say(self.app)

    def status(self) -> str:
        return "Greedy play" if self.lane.showing and not self.paused else super().status()

    def caption(self) -> str:
        lane, run = self.lane, self.lane.run
        practice = f"{run.episodes:,} game{'s' * (run.episodes != 1)}, {brief(run.steps)} steps"
        if lane.stopped:
            return f"{ENDINGS[lane.stopped]}  B: learn on.  F: start afresh."
        if lane.steered:
            return "You have the controls, and it learns from your moves."
        if self.brush:
            return f"Drag on the map to paint: {self.brush.tool}.  X: next brush."
        if self.automatic and self.montage and not lane.showing:
            if self.montage.bursting:
                return f"Practising: {practice}"
            return f"After {practice} of practice" if run.steps > 500 else "No practice yet"
        if run.steps > 60 and self.rate == self.pace and self.app.time % 12 < 4:
            return "Press + to speed it up, or T for turbo."
        return self.level.about or self.level.reading

    def draw_panels(self, canvas: Canvas) -> None:
        super().draw_panels(canvas)
        canvas.panel(self.caption_box, GOLD if self.lane.stopped or self.automatic else SLATE, INK)
        canvas.text(self.caption(), self.caption_box.centre, 17, WHITE, "center", width=self.caption_box.w)


def _built(level: GridLevel) -> GridLevel:
    """A copy with its table made, which on a large map is too slow for the window's thread."""
    level = replace(level)
    _ = level.table
    return level
