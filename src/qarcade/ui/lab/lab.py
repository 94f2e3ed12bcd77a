"""What watching and racing share: lanes, speeds, instruments and charts."""

import math
from collections.abc import Sequence
from typing import ClassVar

import pygame

from qarcade.errors import HopelessError
from qarcade.games.grid import GridLevel
from qarcade.games.level import Level
from qarcade.lanes.jobs import Latest, Worker
from qarcade.learning.bot import Bot
from qarcade.learning.referee import Referee
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, LANES, MIST
from qarcade.ui.drawing.widgets import dots, draw_title
from qarcade.ui.lab import keeping
from qarcade.ui.lab.charts import Charts
from qarcade.ui.lab.instruments import LEAST_ALPHA, TIMELINE, Instruments, present_value
from qarcade.ui.lab.lane_card import Cards, insight_of
from qarcade.ui.lab.learning_lane import LearningLane, referees
from qarcade.ui.lab.speedometer import Speedometer
from qarcade.ui.play.lane import YOUR_COLOUR, pace_of
from qarcade.ui.views.grid import GridView
from qarcade.ui.window.dialogs import Notice
from qarcade.ui.window.scene import ENTER, Host, Key, Scene, clicked
from qarcade.wording import brief

TURBO = math.inf
FASTEST_DRAWN = 60  # steps a second; beyond it the worker learns, and each frame shows where it has got to
TIMELINE_BYTES = 160 * 2**20
NUDGE = 0.05


class Lab(Scene):
    stage: ClassVar[Box]
    chart_boxes: ClassVar[tuple[Box, Box]]
    instrument_box: ClassVar[Box]
    automatic_name: str

    def __init__(self, app: Host, entries: Sequence[tuple[str, Bot]], anyway: bool = False) -> None:
        super().__init__(app)
        self.lanes = [
            LearningLane(bot, label, YOUR_COLOUR if bot.run.human else colour, TIMELINE_BYTES // len(entries))
            for (label, bot), colour in zip(entries, LANES, strict=False)
        ]
        self.focus = next((lane for lane in self.lanes if lane.learns), self.lanes[0])
        self.pace = pace_of(self.level)
        self.rates = sorted({1, *(self.pace * times for times in (0.4, 1, 2, 10, 100, 10_000)), TURBO})
        self.rate, self.paused, self.overlay = self.pace, False, 0
        self.automatic = False  # the scene sets the speed, until the user does
        self.instruments, self.worker = Instruments(self.instrument_box), Worker(self._work)
        self.judging, self.ready, self.anyway = Latest[list[Referee | None]](), False, anyway
        self.cards, self.charts, self.speedometer = Cards(self.lanes), Charts(self.lanes), Speedometer()
        self.judge()

    @property
    def level(self) -> Level:
        return self.lanes[0].run.level

    @property
    def steps(self) -> int:
        return sum(lane.run.steps for lane in self.lanes)

    @property
    def driven(self) -> LearningLane:
        """The lane that the arrow keys go to."""
        return next((lane for lane in self.lanes if lane.run.human), self.focus)

    @property
    def is_still(self) -> bool:
        return self.paused and not self.judging.busy and all(lane.moment.blend >= 1 for lane in self.lanes)

    def judge(self) -> None:
        """Solve the level as it now stands. Only the first time may that end in a refusal."""
        anyway = self.anyway or self.ready
        self.judging.request(lambda: referees(self.lanes, anyway))

    def keys(self) -> list[Key]:
        one_button = self.driven.run.human and self.driven.view.one_button
        keys = [
            Key("P", "Pause", self.toggle_pause, () if one_button else (pygame.K_SPACE, *ENTER), self.paused),
            Key("N", "Step", self.single_step),
            Key("-", "Slower", lambda: self.shift_speed(-1), [pygame.K_KP_MINUS]),
            Key("+", "Faster", lambda: self.shift_speed(1), [pygame.K_EQUALS, pygame.K_KP_PLUS]),
            Key("T", "Turbo", self.toggle_turbo, lit=self.rate == TURBO and not self.automatic),
            *[Key("J", self.automatic_name, self.toggle_automatic, lit=self.automatic)] * bool(self.automatic_name),
            Key("V", "Overlay", self.next_overlay),
            Key(self.driven.view.hint[0].removeprefix("Space "), "Your lane" if self.driven.run.human else "Take over"),
            *[Key("Wheel", "Zoom")] * (isinstance(self.level, GridLevel) and max(self.level.cells.shape) > 15),
            *self.own_keys(),
            Key("G", "GIF", lambda: self.app.film.start(self.level.name), lit=self.app.film.rolling),
        ]
        if self.focus.learns:
            keys += [
                Key("[", "Earlier", lambda: self.travel(by=-1)),
                Key("]", "Later", lambda: self.travel(by=1)),
                Key("/", "Slider", self.instruments.choose_next),
                Key(",", "Less", lambda: self.nudge(-NUDGE)),
                Key(".", "More", lambda: self.nudge(NUDGE)),
                Key("K", "Save bot", lambda: self.keep(keeping.save_bot)),
                Key("O", "Report", lambda: self.keep(keeping.save_report)),
            ]
        return keys

    def own_keys(self) -> list[Key]:
        raise NotImplementedError

    def keep(self, save: keeping.Keeper) -> None:
        self.worker.stop()
        save(self.app, self.focus)

    def leave(self) -> None:
        self.worker.stop()

    def close(self) -> None:
        keeping.save_scores(self.app, self.lanes)

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def set_rate(self, rate: float) -> None:
        self.rate, self.automatic, self.paused = rate, False, False

    def shift_speed(self, by: int) -> None:
        slower, faster = [r for r in self.rates if r < self.rate], [r for r in self.rates if r > self.rate]
        self.set_rate((faster or [TURBO])[0] if by > 0 else (slower or [1])[-1])

    def toggle_turbo(self) -> None:
        self.set_rate(self.pace if self.rate == TURBO and not self.automatic else TURBO)

    def toggle_automatic(self) -> None:
        self.rate, self.automatic, self.paused = self.pace, not self.automatic, False

    def next_overlay(self) -> None:
        self.overlay = (self.overlay + 1) % len(self.focus.view.overlays)
        view = self.focus.view
        if words := view.help_for(view.overlays[self.overlay]):
            self.app.say(words)

    def single_step(self) -> None:
        self.worker.stop()
        self.paused = True
        for lane in self.lanes:
            if lane.showing:
                lane.showing.step()
            elif lane.can_step and not lane.run.human:
                lane.step()

    def travel(self, share: float | None = None, by: int = 0) -> None:
        self.worker.stop()
        self.paused = True
        self.focus.timeline.go_to(share, by)
        self.focus.changed_course()

    def nudge(self, by: float) -> None:
        self.adjust(self.instruments.chosen, present_value(self.focus, self.instruments.chosen) + by)

    def adjust(self, name: str, value: float) -> None:
        self.instruments.chosen = name
        self.focus.run.adjust({name: min(1.0, max(round(value, 2), LEAST_ALPHA * (name == "alpha")))})
        if name == "gamma":
            self.judge()

    def handle(self, event: pygame.event.Event) -> None:
        lane, instruments, pointer = self.driven, self.instruments, self.app.pointer
        if lane.pad.handle(event, lane.run.human and lane.view.one_button):
            self.paused = False
            if not lane.steered and not (lane.stopped and len(self.lanes) > 1):  # a race allows no extra steps
                self.worker.stop()
                lane.take_controls()
        for each in self.lanes:
            if isinstance(each.view, GridView) and (each is self.focus or event.type != pygame.KEYDOWN):
                each.view.camera.handle(event, pointer, self.app.canvas.scale)
        if clicked(event):
            instruments.dragged = instruments.track_at(pointer) if self.focus.learns else None
            for each, box in zip(self.lanes, self.stage.columns(len(self.lanes)), strict=True):
                if box.holds(pointer) and each.steered:
                    each.view.click(each.pad, each.moment, pointer)
                elif box.holds(pointer):
                    self.focus = each
        if event.type == pygame.MOUSEBUTTONUP:
            instruments.dragged = None
        if instruments.dragged and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            share = instruments.share(instruments.dragged, pointer)
            self.travel(share) if instruments.dragged == TIMELINE else self.adjust(instruments.dragged, share)

    def _work(self) -> bool:
        behind = [lane for lane in self.lanes if lane.has_work]
        if behind:
            min(behind, key=lambda lane: lane.run.steps).work()
        return bool(behind)

    def direct(self, seconds: float) -> None:
        """Set `rate`, while the speed is `automatic`."""

    def update(self, seconds: float) -> None:
        if not self.worker.busy:
            self.worker.stop()
        self._take_judges()
        if self.automatic and not self.paused:
            self.direct(seconds)
        # Until its loop is compiled, a lane plays in plain Python.
        rate = 0 if self.paused else self.rate if self.ready else min(self.rate, FASTEST_DRAWN)
        steered = any(lane.steered and not lane.run.human for lane in self.lanes)
        rate = min(rate, self.pace) if steered else rate
        for lane in self.lanes:
            self._update_lane(lane, seconds, rate)
        if self.ready and any(lane.has_work for lane in self.lanes):
            self.worker.go()
        self.speedometer.note(self.app.time, self.steps)

    def _take_judges(self) -> None:
        try:
            self._seat(self.judging.poll())
        except HopelessError as error:
            self.app.replace(
                Notice(self.app, "This cannot work", str(error), Key("A", "Run it anyway", self._run_anyway))
            )

    def _seat(self, judges: list[Referee | None] | None) -> None:
        if judges:
            self.worker.stop()
            self.ready = True
            for lane, judge in zip(self.lanes, judges, strict=True):
                lane.referee = judge
            self.seated()

    def seated(self) -> None:
        """Called once the lanes are compiled and have their referees."""

    def wait_until_ready(self) -> None:
        self.judging.wait()
        self._seat(self.judging.poll())

    def jump_to(self, steps: int, seconds: float) -> None:
        """For a recording: learn up to `steps` at once, whatever time it takes, as a frame of `seconds`."""
        before = self.steps
        for lane in self.lanes:
            lane.target = steps
        while self._work():
            pass
        for lane in self.lanes:
            self._update_lane(lane, seconds, TURBO)
        self.cards.forget()
        self.speedometer.speed = (self.steps - before) / seconds
        self.rate = max(1, self.speedometer.speed / len(self.lanes))

    def _run_anyway(self) -> None:
        self.anyway = True
        self.app.replace(self)
        self.judge()

    def _update_lane(self, lane: LearningLane, seconds: float, rate: float) -> None:
        working = self.worker.busy
        lane.mind_controls()
        if lane.stopped and not lane.showing and not lane.run.human and self.ready:
            self.worker.stop()
            lane.show_off()
        shown = lane.showing or lane
        hurries = rate > FASTEST_DRAWN and not (lane.showing or lane.steered)
        # A lane that cannot keep up is not left with a backlog.
        ahead = min(max(lane.target, lane.run.steps) + rate * max(seconds, 1e-6), lane.run.steps + rate / 10)
        lane.target = ahead if hurries else 0
        if hurries or self.paused or (working and not (lane.showing or lane.run.human)):
            shown.animate(seconds, shown.pace)
        elif lane.showing or lane.run.human:
            shown.play(seconds, shown.pace)
        else:
            lane.play(seconds, lane.pace if lane.steered else rate)
        for sound in shown.take_sounds():
            if lane is self.driven and (lane.steered or (rate <= self.pace and sound not in ("step", "nibble", "hop"))):
                self.app.speaker.play(sound)

    def status(self) -> str:
        if self.paused:
            return "Paused"
        if not self.ready and self.rate > FASTEST_DRAWN:
            return "Getting ready to go faster" + dots(self.app.time)
        if self.rate > FASTEST_DRAWN:
            return f"{'Turbo: ' * (self.rate == TURBO)}{brief(round(self.speedometer.speed))} steps a second"
        return f"{self.rate:.2g} step{'s' * (self.rate != 1)} a second"

    def draw(self, canvas: Canvas) -> None:
        overlay = self.focus.view.overlays[self.overlay]
        draw_title(
            canvas, self.level.label, f"{self.status()}  |  Overlay: {overlay.name}", GOLD if self.paused else MIST
        )
        insights = [insight_of(lane, overlay, self.app.pointer) for lane in self.lanes]
        self.cards.draw(canvas, self.stage, insights, self.focus)
        self.draw_panels(canvas)
        for lane, insight in zip(self.lanes, insights, strict=True):
            if insight:
                lane.view.draw_tooltip(canvas, insight)

    def draw_panels(self, canvas: Canvas) -> None:
        for index, box in enumerate(self.chart_boxes):
            self.charts.draw(canvas, index, box, self.app.time)
        self.instruments.draw(canvas, self.focus)
