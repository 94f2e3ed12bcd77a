"""Each lane's card: who it is, its game, and the update that has just happened."""

from collections.abc import Mapping

import pygame

from qarcade.lanes import runs
from qarcade.lanes.lane import Lane, Mode
from qarcade.lanes.runner import Runner
from qarcade.ui.drawing.assets import TYPE_WIDTH
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, MIST, SLATE
from qarcade.ui.lab.equation import draw_equation, equation_lines
from qarcade.ui.play.lane import LaneDisplay
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.views.overlays import Overlay
from qarcade.wording import brief, counted

HEAD_HEIGHT = 30
FOOT_HEIGHT = 70
SETTINGS_HEIGHT = 32
LABEL_TYPE = 17
TALLY_TYPE = 13
LABEL_SHARE = 0.7  # of a card's width, at most
NARROWEST_WITH_POINTS = 500
NARROWEST_WITH_VALUES = 700


class Cards:
    """Of several lanes that train too fast for their steps to be seen, only one a frame is drawn afresh."""

    def __init__(self, runner: Runner, displays: Mapping[Lane, LaneDisplay], stage: Box) -> None:
        self._runner = runner
        self._displays = displays
        self._boxes = dict(zip(runner.lanes, stage.columns(len(runner.lanes)), strict=True))
        self._pictures: dict[Lane, pygame.Surface] = {}
        self._turn = 0

    def lane_at(self, point: Point) -> Lane | None:
        return next((lane for lane, box in self._boxes.items() if box.holds(point)), None)

    def forget_pictures(self) -> None:
        """Have every card drawn afresh in the next frame."""
        self._pictures.clear()

    def draw(self, canvas: Canvas, focus: Lane, overlay: Overlay, pointer: Point) -> None:
        lanes = self._runner.lanes
        self._turn = (self._turn + 1) % len(lanes)
        self._pictures.pop(lanes[self._turn], None)
        for lane, box in self._boxes.items():
            rect = canvas.rect(box).clip(canvas.surface.get_rect())
            takes_turns = len(lanes) > 1 and self._runner.is_fast_forwarding(lane)
            picture = self._pictures.get(lane)
            if takes_turns and picture and picture.get_size() == rect.size:
                canvas.surface.blit(picture, rect)
                continue
            self._draw_card(canvas, lane, _knowledge(lane, overlay, pointer), lane is focus)
            self._pictures.pop(lane, None)
            if takes_turns and rect:
                self._pictures[lane] = canvas.surface.subsurface(rect).copy()

    def draw_tooltips(self, canvas: Canvas, overlay: Overlay, pointer: Point) -> None:
        for lane, display in self._displays.items():
            knowledge = _knowledge(lane, overlay, pointer)
            if knowledge:
                display.view.draw_tooltip(canvas, knowledge)

    def _labels_fit(self, box: Box) -> bool:
        longest = max(len(self._runner.label_of(lane)) for lane in self._runner.lanes)
        return longest * LABEL_TYPE * TYPE_WIDTH <= box.w * LABEL_SHARE

    def _draw_card(self, canvas: Canvas, lane: Lane, knowledge: BotKnowledge | None, is_in_focus: bool) -> None:
        box = self._boxes[lane]
        display = self._displays[lane]
        canvas.panel(box, display.colour if is_in_focus else SLATE)
        label = self._runner.label_of(lane)
        head_height = HEAD_HEIGHT
        if not self._labels_fit(box):  # the settings go on lines of their own
            label, _, settings = label.partition(", ")
            settings_box = Box(box.x + 10, box.y + HEAD_HEIGHT - 2, box.w - 20, SETTINGS_HEIGHT)
            canvas.paragraph(settings, settings_box, TALLY_TYPE, display.colour)
            head_height += SETTINGS_HEIGHT
        _draw_head(canvas, box, label, lane, display)
        board = box.inset(8, top=head_height - 2, bottom=FOOT_HEIGHT - 4)
        display.view.draw(canvas, board, lane.shown_step, knowledge)
        foot = Box(box.x + 12, box.bottom - FOOT_HEIGHT, box.w - 24, FOOT_HEIGHT - 4)
        _draw_foot(canvas, foot, lane, display)


def _knowledge(lane: Lane, overlay: Overlay, pointer: Point) -> BotKnowledge | None:
    if lane.mode is Mode.HUMAN:
        return None
    route = lane.verdict.route if lane.verdict else None
    return BotKnowledge(
        lane.playback.run.q, lane.run.visits, overlay, lane.referee, route, pointer, lane.run.sight.name
    )


def _draw_head(canvas: Canvas, box: Box, label: str, lane: Lane, display: LaneDisplay) -> None:
    y = box.y + 18
    label_width = canvas.text(label, (box.x + 10, y), LABEL_TYPE, display.colour, bold=True, width=box.w * LABEL_SHARE)
    room = box.w - label_width - 26
    tally = f"episode {lane.run.episodes + 1:,} · step {lane.run.steps:,}"
    if len(tally) * TALLY_TYPE * TYPE_WIDTH > room:
        tally = f"{brief(lane.run.steps)} steps"
    game = lane.run.level.game
    if not game.is_puzzle and game.match.is_one_episodes_score and box.w > NARROWEST_WITH_POINTS:
        points = game.points(lane.shown_step.world, lane.shown_step.episode_return)
        tally = f"{game.match.unit} {points:,} · {tally}"
    canvas.text(tally, (box.right - 10, y), TALLY_TYPE, MIST, "midright", width=room)


def _draw_foot(canvas: Canvas, box: Box, lane: Lane, display: LaneDisplay) -> None:
    update = lane.update
    caption_box = box.inset(0, top=4)
    if lane.mode is Mode.GREEDY_PLAY:
        canvas.paragraph(_greedy_play_caption(lane, box.w), caption_box, 17, GOLD, centred=True)
    elif lane.learns and update:
        draw_equation(canvas, box, equation_lines(update, lane.run.agent, display.colour))
    else:
        canvas.paragraph(_caption(lane, display), caption_box, 17, MIST, centred=True)


def _greedy_play_caption(lane: Lane, width: float) -> str:
    if lane.verdict and width > NARROWEST_WITH_VALUES:
        return f"{lane.verdict.words} {lane.verdict.value_words}"
    if lane.verdict:
        return lane.verdict.words
    words = "Playing its best policy, with no exploring."
    score = runs.best_trial_score(lane.bot)
    practice = lane.run.level.practice
    if score is not None and practice and practice.trial_steps:
        words += f" It averaged at least {brief(score)} in a short trial of its own."
    elif score is not None:
        words += f" It averaged {brief(score)} in its own trial."
    return words


def _caption(lane: Lane, display: LaneDisplay) -> str:
    run = lane.run
    if lane.mode is Mode.HUMAN:
        return "  ".join(display.view.hint)
    if lane.learns:
        return "Its next step will show its update." if run.steps else "An empty table: it knows nothing yet."
    if run.episodes:
        return f"Mean score {brief(runs.mean_per_episode(run, 'score'))} over {counted(run.episodes, 'episode')}."
    return "It plays, and learns nothing."
