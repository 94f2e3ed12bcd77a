"""The sliders for α, γ and ε, and the timeline."""

from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, MIST, STEEL, WHITE
from qarcade.ui.drawing.widgets import draw_bar
from qarcade.ui.lab.learning_lane import LearningLane
from qarcade.wording import brief

SLIDERS = {"alpha": "α step", "gamma": "γ future", "epsilon": "ε explore"}
TIMELINE = "timeline"
LEAST_ALPHA = 0.01


def present_value(lane: LearningLane, name: str) -> float:
    """A setting as it stands now, after any decay."""
    settings = lane.run.settings
    decays = name != "gamma" and getattr(settings, f"{name}_decay") and lane.run.steps
    return float(lane.run.now[name] if decays else getattr(settings, name))


class Instruments:
    def __init__(self, box: Box) -> None:
        self.box, self.chosen = box, "epsilon"
        self.dragged: str | None = None
        gap = (box.h - 34) / 4
        self.tracks = {
            name: Box(box.x + 104, box.y + 30 + gap * (index + 0.5) - 4, box.w - 186, 8)
            for index, name in enumerate([*SLIDERS, TIMELINE])
        }

    def choose_next(self) -> None:
        names = list(SLIDERS)
        self.chosen = names[(names.index(self.chosen) + 1) % len(names)]

    def track_at(self, point: Point) -> str | None:
        return next((name for name, track in self.tracks.items() if track.inset(-11).holds(point)), None)

    def share(self, name: str, point: Point) -> float:
        return min(1.0, max(0.0, (point[0] - self.tracks[name].x) / self.tracks[name].w))

    def draw(self, canvas: Canvas, lane: LearningLane) -> None:
        canvas.panel(self.box)
        canvas.text(lane.label, (self.box.x + 10, self.box.y + 16), 14, lane.colour, bold=True, width=self.box.w - 20)
        if not lane.learns:
            canvas.paragraph(
                "Nothing is learned in this lane, so there is nothing to set.", self.box.inset(12, top=30), 14
            )
            return
        timeline = lane.timeline
        for name, track in self.tracks.items():
            if name == TIMELINE:
                share = 1.0 if timeline.place is None else timeline.place / max(1, len(timeline.marks) - 1)
                label, value, live = "Episode", brief(lane.run.episodes), bool(timeline.marks)
            else:
                share, label = present_value(lane, name), SLIDERS[name]
                value, live = f"{share:.2g}" if share < 0.1 else f"{share:.3g}", name not in lane.run.agent.fixed
            y = track.centre[1]
            canvas.text(label, (self.box.x + 10, y), 14, GOLD if name == self.chosen else MIST)
            canvas.text(value, (self.box.right - 8, y), 13, WHITE if live else STEEL, "midright")
            draw_bar(canvas, track, share, lane.colour if live else STEEL)
            if live:
                canvas.disc((track.x + track.w * share, y), 8, WHITE)
