"""One lane's card: who it is, its game, and the update that has just happened."""

import pygame

from qarcade.games.grid import GridLevel
from qarcade.games.matrix import MatrixLevel
from qarcade.learning.loop import SCORE
from qarcade.learning.run import Run
from qarcade.rules import TERMINAL
from qarcade.ui.drawing.assets import TYPE_WIDTH
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, LIME, MIST, ORANGE, SLATE, WHITE
from qarcade.ui.lab.learning_lane import LearningLane
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.views.overlays import Overlay
from qarcade.wording import brief

HEAD, FOOT = 30, 70
EQUATION_LENGTH = 42


def insight_of(lane: LearningLane, overlay: Overlay, pointer: Point) -> BotKnowledge | None:
    if lane.run.human:
        return None
    q = lane.showing.run.q if lane.showing else lane.run.q
    return BotKnowledge(
        q, lane.run.visits, overlay, lane.solution, lane.verdict.route if lane.verdict else None, pointer
    )


class Cards:
    """Of several lanes that learn too fast for their steps to be seen, one a frame is drawn afresh."""

    def __init__(self, lanes: list[LearningLane]) -> None:
        self._lanes, self._turn = lanes, 0
        self._kept: dict[LearningLane, pygame.Surface] = {}

    def forget(self) -> None:
        self._kept.clear()

    def draw(self, canvas: Canvas, stage: Box, insights: list[BotKnowledge | None], focus: LearningLane) -> None:
        lanes, self._turn = self._lanes, (self._turn + 1) % len(self._lanes)
        for lane, insight, box in zip(lanes, insights, stage.columns(len(lanes)), strict=True):
            rect, kept = canvas.rect(box).clip(canvas.surface.get_rect()), self._kept.pop(lane, None)
            hurrying = lane.is_hurrying and len(lanes) > 1
            if hurrying and kept and kept.get_size() == rect.size and lane is not lanes[self._turn]:
                canvas.surface.blit(kept, rect)
                self._kept[lane] = kept
            else:
                _draw_card(canvas, box, lane, insight, lane is focus)
                if hurrying and rect:
                    self._kept[lane] = canvas.surface.subsurface(rect).copy()


def _draw_card(canvas: Canvas, box: Box, lane: LearningLane, insight: BotKnowledge | None, focused: bool) -> None:
    run, shown = lane.run, lane.showing or lane
    canvas.panel(box, lane.colour if focused else SLATE)
    taken = canvas.text(lane.label, (box.x + 10, box.y + 18), 17, lane.colour, bold=True, width=box.w * 0.55)
    tally = f"episode {run.episodes + 1:,} · step {run.steps:,}"
    if len(tally) * 13 * TYPE_WIDTH > box.w - taken - 30:
        tally = f"{brief(run.steps)} steps"
    if lane.view.points_are_score and box.w > 500:
        tally = f"{lane.view.unit} {lane.view.points(shown.moment.world):,} · {tally}"
    canvas.text(tally, (box.right - 10, box.y + 18), 13, MIST, "midright", width=box.w - taken - 26)
    lane.view.draw(canvas, box.inset(8, top=HEAD - 2, bottom=FOOT - 4), shown.moment, insight)
    foot = Box(box.x + 12, box.bottom - FOOT, box.w - 24, FOOT - 4)
    if lane.showing or not lane.learns or run.steps == 0:
        canvas.paragraph(_caption(lane), foot.inset(0, top=4), 17, GOLD if lane.showing else MIST, centred=True)
    else:
        _draw_equation(canvas, foot, lane)


def _caption(lane: LearningLane) -> str:
    run, record = lane.run, lane.bot.record[0]
    if lane.showing and lane.verdict:
        return lane.verdict.words
    if lane.showing:
        trial = f" It averaged {brief(record.best_score)} in its own trial." if record.best_at else ""
        return f"Playing its best table, with no exploring.{trial}"
    if not lane.learns and run.episodes and not run.human:
        mean = run.history[: run.rows_used, SCORE].sum() / run.episodes
        return f"Mean score {brief(mean)} over {run.episodes:,} episode{'s' * (run.episodes > 1)}."
    if run.human:
        return f"{lane.view.hint[0]}  {lane.view.hint[1]}"
    return "An empty table: it knows nothing yet." if lane.learns else "It plays, and learns nothing."


def _move_in_words(run: Run, state: int, action: int) -> str:
    level = run.level
    if isinstance(level, MatrixLevel):
        return (
            f"s = {level.state_name(state)}, a = to {level.state_name(level.table.outcomes['after'][state, action, 0])}"
        )
    return f"s = {level.place(state) if isinstance(level, GridLevel) else state}, a = {level.action_names[action]}"


def _draw_equation(canvas: Canvas, box: Box, lane: LearningLane) -> None:
    run, now = lane.run, lane.run.progress.copy()[0]
    size = min(16, box.w / (EQUATION_LENGTH * TYPE_WIDTH))
    x, rows = box.centre[0] - EQUATION_LENGTH * TYPE_WIDTH * size / 2, [box.y + 12 + 21 * row for row in range(3)]
    how = ("your move", GOLD) if lane.steered else ("explored", ORANGE) if now.explored else ("greedy", LIME)
    canvas.spans([(_move_in_words(run, now.last_state, now.last_action) + "  ", MIST), how], (x, rows[0]), size)
    old, new, reward = brief(now.old), brief(now.new), brief(now.last_reward)
    if now.waiting:
        canvas.text("The update waits for a', your next move.", (x, rows[1]), size, WHITE)
    elif not run.agent.ahead:
        canvas.text(f"Reward {reward}: Q(s,a) went from {old} to {new}", (x, rows[1]), size, WHITE)
    else:
        canvas.spans(
            [("Q ← (1-α) Q + α [r + γ ", MIST), (run.agent.ahead, lane.colour), ("]", MIST)], (x, rows[1]), size
        )
        numbers = f"{new} ← {1 - now.alpha:.3g}×{old} + {now.alpha:.3g}×[{reward} + {run.settings.gamma:g}×"
        ahead = "0 (end)" if now.status & TERMINAL else brief(now.ahead)
        size = min(size, (box.right - x) / ((len(numbers) + len(ahead) + 1) * TYPE_WIDTH))
        canvas.spans([(numbers, WHITE), (ahead, lane.colour), ("]", WHITE)], (x, rows[2]), size)
