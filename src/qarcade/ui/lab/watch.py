"""The Watch screen: one bot, learning."""

import pygame

from qarcade.lanes.lane import Entry, Mode
from qarcade.lanes.speed import TURBO
from qarcade.lanes.watch import WatchRunner
from qarcade.learning.bot import Bot
from qarcade.learning.referee import Until
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, INK, SLATE, WHITE
from qarcade.ui.editor.brush import TOOLS, Brush
from qarcade.ui.editor.draft import Draft
from qarcade.ui.lab.lab import Lab
from qarcade.ui.play.lane import LaneDisplay
from qarcade.ui.views.grid import GridView
from qarcade.ui.window.scene import Host, Key
from qarcade.wording import brief, counted

ENDINGS = {
    "optimal": "Its play is optimal.",
    "settled": "Its play has settled.",
    "limit": "Training is over.",
}
BRUSH_TOOLS = (*TOOLS[1:], TOOLS[0])  # the eraser comes last
LEAST_PRACTICE = 500  # steps
STEPS_BEFORE_SPEED_HINT = 60
HINT_SECONDS = 4
SECONDS_BETWEEN_HINTS = 12


def _title_of(bot: Bot) -> str:
    """With any help that it has."""
    title = bot.run.sight.labelled(bot.run.agent.title)
    return f"{title}, told how far the goal is" if bot.run.settings.initial_per_move else title


class Watch(Lab):
    stage = Box(16, 96, 880, 566)
    caption_box = Box(16, 56, 880, 34)
    chart_boxes = Box(906, 56, 358, 210), Box(906, 274, 358, 210)
    instrument_box = Box(906, 492, 358, 170)
    runner: WatchRunner

    def __init__(
        self,
        app: Host,
        bot: Bot,
        label: str = "",
        *,
        anyway: bool = False,
        turbo: bool = False,
        montage: bool = True,
        until: Until = "route",
    ) -> None:
        """An arcade game opens as a `montage`, unless it opens in `turbo`."""
        display = LaneDisplay(bot.run.level, "cyan")
        super().__init__(
            app,
            WatchRunner(Entry(label or _title_of(bot), bot), display, anyway, until),
            [display],
        )
        self.lane = self.runner.lane
        self.view = display.view
        self.brush: Brush | None = None
        self.draft: Draft | None = None
        if self.level.map and self.lane.learns:
            self.draft = Draft(self.level)
        if turbo:
            self.runner.speed.set_rate(TURBO)
        elif not montage:
            self.runner.speed.set_rate(self.runner.speed.pace)

    def speed_keys(self) -> list[Key]:
        keys = super().speed_keys()
        if self.runner.montage:
            keys.append(Key("J", "Montage", self.runner.speed.toggle_automatic, lit=self.runner.speed.automatic))
        return keys

    def own_keys(self) -> list[Key]:
        keys = [Key("R", "Restart episode", self.runner.restart_episode)]
        if self.lane.learns:
            other_mode = "Learn on" if self.lane.mode is Mode.GREEDY_PLAY else "Best play"
            keys.append(Key("F", "Forget", self.runner.forget))
            keys.append(Key("B", other_mode, self.runner.toggle_greedy_play))
        if self.runner.values_could_converge:
            keys.append(Key("U", "Until the values converge", self.runner.learn_until_values_converge, lit=True))
        if self.brush:
            keys.append(Key("X", f"Paint: {self.brush.tool}", self.next_brush, lit=True))
        elif self.draft:
            keys.append(Key("X", "Paint", self.next_brush))
        return keys

    def next_brush(self) -> None:
        """Each tool in turn, and then none."""
        index = BRUSH_TOOLS.index(self.brush.tool) + 1 if self.brush else 0
        self.brush = Brush(BRUSH_TOOLS[index]) if index < len(BRUSH_TOOLS) else None

    def handle(self, event: pygame.event.Event) -> None:
        if self.brush and self.draft and isinstance(self.view, GridView):
            cell = self.view.camera.cell_at(self.app.pointer)
            if self.brush.handle(event, cell, self.draft):
                self.view.level = self.draft.level
                self.runner.move_to(self.draft.level)
        super().handle(event)

    def close(self) -> None:
        super().close()
        if self.draft:
            self.draft.save_and_say(self.app)

    def status(self) -> str:
        if self.lane.mode is Mode.GREEDY_PLAY and not self.runner.speed.paused:
            return "Greedy play"
        return super().status()

    def caption(self) -> str:
        lane = self.lane
        montage = self.runner.montage
        ending = lane.ending
        if ending and self.runner.values_could_converge:
            return f"{ENDINGS[ending]} Its values are still off.  U: until they converge."
        if ending:
            return f"{ENDINGS[ending]}  B: learn on.  F: start afresh."
        if lane.mode is Mode.STEERED:
            return "You have the controls, and it learns from your moves."
        if self.brush:
            return f"Drag on the map to paint: {self.brush.tool}.  X: next brush."
        if montage and self.runner.speed.automatic and lane.mode is Mode.TRAINING:
            return self._montage_caption(montage.bursting)
        if self._is_time_for_speed_hint():
            return "Press + to speed it up, or T for turbo."
        return self.level.about or self.level.reading

    def _montage_caption(self, bursting: bool) -> str:
        run = self.lane.run
        practice = f"{counted(run.episodes, 'game')}, {brief(run.steps)} steps"
        if bursting:
            return f"Practising: {practice}"
        return f"After {practice} of practice" if run.steps > LEAST_PRACTICE else "No practice yet"

    def _is_time_for_speed_hint(self) -> bool:
        speed = self.runner.speed
        has_been_slow = speed.rate == speed.pace and self.lane.run.steps > STEPS_BEFORE_SPEED_HINT
        return has_been_slow and self.app.time % SECONDS_BETWEEN_HINTS < HINT_SECONDS

    def draw_panels(self, canvas: Canvas) -> None:
        super().draw_panels(canvas)
        stands_out = self.lane.ending or self.runner.speed.automatic
        canvas.panel(self.caption_box, GOLD if stands_out else SLATE, INK)
        canvas.text(self.caption(), self.caption_box.centre, 17, WHITE, "center", width=self.caption_box.w)
