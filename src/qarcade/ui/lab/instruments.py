"""A slider for each setting that declares one, and the timeline."""

from collections.abc import Mapping, Sequence

import pygame

from qarcade.lanes.lane import Lane
from qarcade.lanes.runner import Runner
from qarcade.lanes.runs import present_setting
from qarcade.settings import SHARED, Setting
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, MIST, STEEL, WHITE, Colour
from qarcade.ui.drawing.widgets import draw_bar
from qarcade.ui.play.lane import LaneDisplay
from qarcade.ui.window.scene import Key, clicked
from qarcade.wording import brief

TIMELINE = "timeline"
NUDGE = 0.05  # of a slider's length
HEADING_HEIGHT = 30
LABEL_WIDTH = 104
VALUE_WIDTH = 82
TRACK_HEIGHT = 8
KNOB_RADIUS = 8
GRIP = 11  # how far from a track a click still takes hold of it


class Instruments:
    """They move every lane, unless the user asks for only the one in focus."""

    def __init__(self, runner: Runner, displays: Mapping[Lane, LaneDisplay], box: Box) -> None:
        self.box = box
        self.chosen = "epsilon"
        self.one_lane_only = False
        self.sliders = _sliders_of(runner.lanes)
        self.tracks = _lay_out_tracks(box, [*self.sliders, TIMELINE])
        self._runner = runner
        self._displays = displays
        self._has_choice_of_lanes = len([lane for lane in runner.lanes if lane.learns]) > 1
        self._dragged: str | None = None

    # Input

    def timeline_keys(self, focus: Lane) -> list[Key]:
        return [
            Key("[", "Earlier", lambda: self._runner.travel(by=-1, only=self._only(focus))),
            Key("]", "Later", lambda: self._runner.travel(by=1, only=self._only(focus))),
        ]

    def slider_keys(self, focus: Lane) -> list[Key]:
        keys = [
            Key("/", "Slider", self._choose_next),
            Key(",", "Less", lambda: self._nudge(focus, -NUDGE)),
            Key(".", "More", lambda: self._nudge(focus, NUDGE)),
        ]
        if self._has_choice_of_lanes:
            keys.append(Key("U", "One lane only", self._toggle_one_lane, lit=self.one_lane_only))
        return keys

    def handle(self, event: pygame.event.Event, pointer: Point, focus: Lane) -> None:
        if clicked(event):
            self._dragged = self._track_at(pointer)
        elif event.type == pygame.MOUSEBUTTONUP or (event.type == pygame.MOUSEMOTION and not event.buttons[0]):
            self._dragged = None
        if self._dragged and event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION):
            self._drag(self._dragged, pointer, focus)

    def _track_at(self, point: Point) -> str | None:
        return next((name for name, track in self.tracks.items() if track.inset(-GRIP).holds(point)), None)

    def _drag(self, name: str, pointer: Point, focus: Lane) -> None:
        track = self.tracks[name]
        share = min(1.0, max(0.0, (pointer[0] - track.x) / track.w))
        if name == TIMELINE:
            self._runner.travel(share, only=self._only(focus))
        else:
            self.chosen = name
            setting = self.sliders[name]
            self._runner.adjust(name, setting.low + share * (setting.high - setting.low), self._only(focus))

    def _choose_next(self) -> None:
        names = list(self.sliders)
        self.chosen = names[(names.index(self.chosen) + 1) % len(names)]

    def _nudge(self, focus: Lane, by: float) -> None:
        setting = self.sliders[self.chosen]
        value = self._value(self.chosen, focus) + by * (setting.high - setting.low)
        self._runner.adjust(self.chosen, value, self._only(focus))

    def _toggle_one_lane(self) -> None:
        self.one_lane_only = not self.one_lane_only

    def _only(self, focus: Lane) -> Lane | None:
        return focus if self.one_lane_only else None

    def _value(self, name: str, focus: Lane) -> float:
        """Where a slider stands: at the value in the lane in focus, unless it moves only other lanes."""
        moved = self._runner.lanes_with_setting(name, self._only(focus))
        if moved and focus not in moved:
            return present_setting(moved[0].run, name)
        return present_setting(focus.run, name) if name in focus.run.settings else self.sliders[name].low

    # Drawing

    def draw(self, canvas: Canvas, focus: Lane) -> None:
        canvas.panel(self.box)
        heading, colour = self._heading(focus)
        canvas.text(heading, (self.box.x + 10, self.box.y + 16), 14, colour, bold=True, width=self.box.w - 20)
        if not focus.learns:
            words = "Nothing is learned in this lane, so there is nothing to set."
            canvas.paragraph(words, self.box.inset(12, top=HEADING_HEIGHT), 14)
            return
        for name in self.sliders:
            self._draw_slider(canvas, name, focus, colour)
        self._draw_timeline(canvas, focus, colour)

    def _heading(self, focus: Lane) -> tuple[str, Colour]:
        label = self._runner.label_of(focus)
        colour = self._displays[focus].colour
        if not (self._has_choice_of_lanes and focus.learns):
            return label, colour
        if self.one_lane_only:
            return f"Sliders move only {label}", colour
        return "Sliders move all lanes.  U: only one", WHITE

    def _draw_slider(self, canvas: Canvas, name: str, focus: Lane, colour: Colour) -> None:
        value = self._value(name, focus)
        digits = f"{value:.2g}" if value < 0.1 else f"{value:.3g}"
        can_move = bool(self._runner.lanes_with_setting(name, self._only(focus)))
        setting = self.sliders[name]
        label = f"{setting.symbol} {setting.slider}".strip()
        self._draw_track(canvas, name, label, digits, _share(setting, value), colour if can_move else None)
        if self._has_choice_of_lanes:
            self._mark_other_values(canvas, name, value)

    def _mark_other_values(self, canvas: Canvas, name: str, shown_value: float) -> None:
        """A tick in its own colour for each lane whose value is not the slider's."""
        track = self.tracks[name]
        for lane in self._runner.lanes_with_setting(name):
            value = present_setting(lane.run, name)
            if value != shown_value:
                tick = Box(track.x + track.w * _share(self.sliders[name], value) - 2, track.y - 4, 4, track.h + 8)
                canvas.fill(tick, self._displays[lane].colour)

    def _draw_timeline(self, canvas: Canvas, focus: Lane, colour: Colour) -> None:
        timeline = focus.timeline
        share = 1.0 if timeline.place is None else timeline.place / max(1, len(timeline.marks) - 1)
        episode = brief(focus.run.episodes)
        self._draw_track(canvas, TIMELINE, "Episode", episode, share, colour if timeline.marks else None)

    def _draw_track(
        self, canvas: Canvas, name: str, label: str, value: str, share: float, colour: Colour | None
    ) -> None:
        """A track with no colour cannot be moved."""
        track = self.tracks[name]
        y = track.centre[1]
        canvas.text(label, (self.box.x + 10, y), 14, GOLD if name == self.chosen else MIST)
        canvas.text(value, (self.box.right - 8, y), 13, WHITE if colour else STEEL, "midright")
        draw_bar(canvas, track, share, colour or STEEL)
        if colour:
            canvas.disc((track.x + track.w * share, y), KNOB_RADIUS, WHITE)


def _sliders_of(lanes: Sequence[Lane]) -> dict[str, Setting]:
    declared = [*SHARED, *(setting for lane in lanes for setting in lane.run.agent.settings)]
    return {setting.name: setting for setting in declared if setting.slider}


def _share(setting: Setting, value: float) -> float:
    return (value - setting.low) / (setting.high - setting.low)


def _lay_out_tracks(box: Box, names: Sequence[str]) -> dict[str, Box]:
    row_height = (box.h - HEADING_HEIGHT - 4) / len(names)
    width = box.w - LABEL_WIDTH - VALUE_WIDTH
    tracks = {}
    for row, name in enumerate(names):
        middle = box.y + HEADING_HEIGHT + row_height * (row + 0.5)
        tracks[name] = Box(box.x + LABEL_WIDTH, middle - TRACK_HEIGHT / 2, width, TRACK_HEIGHT)
    return tracks
