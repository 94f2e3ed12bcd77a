"""What the Watch and Race screens share. They draw a runner's lanes, and pass the user's input on to it."""

from collections.abc import Sequence
from typing import ClassVar

import pygame

from qarcade.errors import HopelessError
from qarcade.games.level import Level
from qarcade.lanes.lane import Lane, Mode
from qarcade.lanes.runner import Runner
from qarcade.lanes.speed import FASTEST_SHOWN
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import GOLD, MIST
from qarcade.ui.drawing.widgets import dots, draw_title
from qarcade.ui.lab import saving
from qarcade.ui.lab.charts import Charts
from qarcade.ui.lab.instruments import Instruments
from qarcade.ui.lab.lane_card import Cards
from qarcade.ui.play.lane import LaneDisplay
from qarcade.ui.views.grid import GridView
from qarcade.ui.window.dialogs import Notice
from qarcade.ui.window.scene import ENTER, Host, Key, Scene, clicked
from qarcade.wording import brief, plural

ROUTINE_SOUNDS = ("step", "nibble", "hop", "thud")  # heard only when a person makes the move
WIDEST_MAP_WITHOUT_ZOOM = 15


class Lab(Scene):
    stage: ClassVar[Box]
    chart_boxes: ClassVar[tuple[Box, Box]]
    instrument_box: ClassVar[Box]

    def __init__(self, app: Host, runner: Runner, displays: Sequence[LaneDisplay]) -> None:
        super().__init__(app)
        self.runner = runner
        self.lanes = runner.lanes
        self.displays = dict(zip(self.lanes, displays, strict=True))
        self.focus = next((lane for lane in self.lanes if lane.learns), self.lanes[0])
        self.overlay_index = 0
        self.cards = Cards(runner, self.displays, self.stage)
        self.charts = Charts(runner, self.displays)
        self.instruments = Instruments(runner, self.displays, self.instrument_box)

    @property
    def level(self) -> Level:
        return self.runner.level

    @property
    def keyboard_lane(self) -> Lane:
        """The lane that the arrow keys go to."""
        return next((lane for lane in self.lanes if lane.mode is Mode.HUMAN), self.focus)

    @property
    def is_still(self) -> bool:
        return self.runner.is_still

    @property
    def has_instruments(self) -> bool:
        return self.focus.learns

    # Input

    def keys(self) -> list[Key]:
        return [
            *self.speed_keys(),
            Key("V", "Overlay", self.next_overlay),
            *self._hints(),
            *self.own_keys(),
            Key("G", "GIF", lambda: self.app.film.start(self.level.name), lit=self.app.film.rolling),
            *self._learner_keys(),
        ]

    def own_keys(self) -> list[Key]:
        raise NotImplementedError

    def speed_keys(self) -> list[Key]:
        speed = self.runner.speed
        pause_codes = () if self._space_is_a_move() else (pygame.K_SPACE, *ENTER)
        return [
            Key("P", "Pause", speed.toggle_pause, pause_codes, lit=speed.paused),
            Key("N", "Step", self.runner.single_step),
            Key("-", "Slower", speed.slower, [pygame.K_KP_MINUS]),
            Key("+", "Faster", speed.faster, [pygame.K_EQUALS, pygame.K_KP_PLUS]),
            Key("T", "Turbo", speed.toggle_turbo, lit=speed.is_turbo),
        ]

    def _hints(self) -> list[Key]:
        lane = self.keyboard_lane
        view = self.displays[lane].view
        controls = view.hint[0].removeprefix("Space ")
        hints = [Key(controls, "Your lane" if lane.mode is Mode.HUMAN else "Take over")]
        if isinstance(view, GridView) and max(view.level.map.cells.shape) > WIDEST_MAP_WITHOUT_ZOOM:
            hints.append(Key("Wheel", "Zoom"))
        return hints

    def _learner_keys(self) -> list[Key]:
        lane = self.focus
        if not lane.learns:
            return []
        keys = self.instruments.timeline_keys(lane)
        if self.has_instruments:
            keys += self.instruments.slider_keys(lane)
        keys.append(Key("K", "Save bot", lambda: saving.save_bot(self.app, self.runner.training_so_far(lane))))
        keys.append(Key("O", "Report", lambda: saving.save_report(self.app, self.runner.training_so_far(lane))))
        return keys

    def _space_is_a_move(self) -> bool:
        lane = self.keyboard_lane
        view = self.displays[lane].view
        if pygame.K_SPACE in view.buttons:
            return lane.follows_a_person
        return lane.mode is Mode.HUMAN and view.one_button

    def next_overlay(self) -> None:
        view = self.displays[self.focus].view
        self.overlay_index = (self.overlay_index + 1) % len(view.overlays)
        words = view.help_for(view.overlays[self.overlay_index], self.focus.run.sight.name)
        if words:
            self.app.say(words)

    def handle(self, event: pygame.event.Event) -> None:
        lane = self.keyboard_lane
        if self.displays[lane].pad.handle(event, self._space_is_a_move()):
            self.runner.steer(lane)
        self._move_cameras(event)
        if self.has_instruments:
            self.instruments.handle(event, self.app.pointer, self.focus)
        if clicked(event):
            self._click_on_lane()

    def _move_cameras(self, event: pygame.event.Event) -> None:
        for lane, display in self.displays.items():
            is_for_this_lane = lane is self.focus or event.type != pygame.KEYDOWN
            if isinstance(display.view, GridView) and is_for_this_lane:
                display.view.camera.handle(event, self.app.pointer, self.app.canvas.scale)

    def _click_on_lane(self) -> None:
        lane = self.cards.lane_at(self.app.pointer)
        if lane is None:
            return
        if lane.follows_a_person:
            display = self.displays[lane]
            display.view.click(display.pad, lane.shown_step, self.app.pointer)
        else:
            self.focus = lane

    # Frames

    def leave(self) -> None:
        self.runner.suspend()

    def close(self) -> None:
        if self.level.game.match.is_one_episodes_score:
            saving.save_scores(self.app, self.lanes)

    def update(self, seconds: float) -> None:
        try:
            self.runner.update(seconds)
        except HopelessError as error:
            run_anyway = Key("A", "Run it anyway", self._run_anyway)
            self.app.replace(Notice(self.app, "This cannot work", str(error), run_anyway))
        self._play_sounds()

    def _run_anyway(self) -> None:
        self.runner.run_anyway()
        self.app.replace(self)

    def _play_sounds(self) -> None:
        for lane, display in self.displays.items():
            for sound in display.take_sounds():
                if lane is self.keyboard_lane and self._is_heard(lane, sound):
                    self.app.speaker.play(sound)

    def _is_heard(self, lane: Lane, sound: str) -> bool:
        if lane.follows_a_person:
            return True
        return self.runner.rate <= self.runner.speed.pace and sound not in ROUTINE_SOUNDS

    # Drawing

    def status(self) -> str:
        speed = self.runner.speed
        if speed.paused:
            return "Paused"
        if speed.rate <= FASTEST_SHOWN:
            return f"{speed.rate:.2g} {plural(speed.rate, 'step')} a second"
        if not self.runner.ready:
            return "Getting ready to go faster" + dots(self.app.time)
        measured = f"{brief(round(self.runner.speedometer.steps_a_second))} steps a second"
        return f"Turbo: {measured}" if speed.is_turbo else measured

    def draw(self, canvas: Canvas) -> None:
        overlay = self.displays[self.focus].view.overlays[self.overlay_index]
        colour = GOLD if self.runner.speed.paused else MIST
        draw_title(canvas, self.level.label, f"{self.status()}  |  Overlay: {overlay.name}", colour)
        self.cards.draw(canvas, self.focus, overlay, self.app.pointer)
        self.draw_panels(canvas)
        self.cards.draw_tooltips(canvas, overlay, self.app.pointer)

    def draw_panels(self, canvas: Canvas) -> None:
        for index, box in enumerate(self.chart_boxes):
            self.charts.draw(canvas, index, box, self.app.time)
        self.instruments.draw(canvas, self.focus)
