"""R matrices: states and arrows, beside R and a Q that fills in."""

import math

import numpy as np
import pygame

from qarcade.games.matrix import MatrixLevel
from qarcade.lanes.shown_step import ShownStep
from qarcade.rules import SUCCESS, Array
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import GOLD, INK, LANES, MIST, NIGHT, PANEL, RED, SLATE, STEEL, WHITE, Colour
from qarcade.ui.views.base import HEAT_COLOURS, BotKnowledge, View, lerp
from qarcade.ui.views.heat import differs
from qarcade.ui.views.tooltip import draw_tooltip
from qarcade.ui.window.controls import Pad
from qarcade.wording import brief

MOST_NUMBERED, MOST_NODES, MOST_ARROWS, MOST_PIXELS = 10, 60, 250, 150


class MatrixView(View):
    real_time, icon = False, "icon-graph"
    hint = ("Arrows", "Follow an arrow, or click a state")
    overlays = ("values and policy", "visits", "mistakes")

    def __init__(self, level: MatrixLevel, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = 2, 1
        self.marked: int | None = None  # the state that the editor is drawing an edge from
        self.cursor: tuple[int, int] | None = None  # the editor's, in R
        self._spots, self._radius = np.zeros((len(level.r), 2)), 1.0
        self.r_box = Box(0, 0, 1, 1)

    def _lay_out(self, graph: Box) -> None:
        states = len(self.level.r)
        turns = np.arange(states) * math.tau / states
        spots = np.array(self.level.positions or np.stack([-np.cos(turns), -np.sin(turns)], axis=1), float)
        spots = (spots - spots.min(axis=0)) / np.maximum(np.ptp(spots, axis=0), 1e-9)
        self._radius = min(graph.w, graph.h) * min(0.085, 1.1 / states)
        inner = graph.inset(max(14, self._radius * 1.9))
        inner = inner.fit(min(max(inner.w / inner.h, 1.2), 2)) if self.level.positions else inner.fit(1)
        self._spots = spots * (inner.w, inner.h) + (inner.x, inner.y)

    def state_at(self, point: Point) -> int | None:
        distances = np.hypot(*(self._spots - point).T)
        return int(distances.argmin()) if distances.min() <= max(8, self._radius) else None

    def draw(self, canvas: Canvas, box: Box, moment: ShownStep | None, knowledge: BotKnowledge | None = None) -> None:
        level, self.box = self.level, box
        side = min(box.w / 2 - 6, box.h * 0.52) if knowledge else min(box.w * 0.42, box.h)
        if knowledge:
            graph = Box(box.x, box.y, box.w, box.h - side - 6)
            self.r_box, q_box = (Box(box.centre[0] + x, box.bottom - side, side, side) for x in (-side - 6, 6))
        else:
            graph = Box(box.x, box.y, box.w - side - 8, box.h)
            self.r_box = Box(box.right - side, box.centre[1] - side / 2, side, side)
        self._lay_out(graph)
        canvas.fill(graph, NIGHT, 6)
        self._draw_graph(canvas, moment, knowledge)
        move = (moment.came_from, moment.state) if moment and moment.action >= 0 else self.cursor
        every = slice(None, None, -(-len(level.r) // MOST_PIXELS))
        edges = level.edges[every, every]
        self._draw_matrix(canvas, self.r_box, "R", level.r[every, every], edges, move)
        if knowledge:
            table = knowledge.visits if knowledge.overlay == "visits" else knowledge.q
            slots = np.maximum(level.edges[every].cumsum(axis=1, dtype=np.int16)[:, every] - 1, 0)
            values = np.where(edges, np.take_along_axis(table[every], slots, axis=1), 0)
            self._draw_matrix(canvas, q_box, "N" if knowledge.overlay == "visits" else "Q", values, values != 0, move)
        self.paint_sparks(canvas, 30)

    def draw_tooltip(self, canvas: Canvas, knowledge: BotKnowledge) -> None:
        if (state := self.state_at(knowledge.pointer)) is not None:
            names = [f"to {self.level.state_name(to)}" for to in np.flatnonzero(self.level.edges[state])[:20]]
            draw_tooltip(canvas, knowledge, state, f"State {self.level.state_name(state)}", names)

    def _draw_graph(self, canvas: Canvas, moment: ShownStep | None, knowledge: BotKnowledge | None) -> None:
        level, radius, states = self.level, self._radius, len(self.level.r)
        few = states <= MOST_NODES and level.edges.sum() <= MOST_ARROWS
        sources = range(states) if few else [moment.state if moment else level.start]
        wrong = differs(knowledge, np.array(sources)) if knowledge and knowledge.overlay == "mistakes" else None
        for index, state in enumerate(sources):
            values = knowledge.q[state] if knowledge else None
            for action, to in enumerate(np.flatnonzero(level.edges[state])[:MOST_NODES].tolist()):
                favourite = values is not None and values[action] == values.max() != 0
                colour = (RED if wrong is not None and wrong[index] else LANES[self.colour]) if favourite else STEEL
                self._arrow(canvas, state, to, colour, 4 if favourite and few else 2)
        for state in range(states) if states <= MOST_NODES else (level.start, level.goal):
            at = tuple(self._spots[state])
            if state == self.marked:
                canvas.disc(at, radius * 1.2, WHITE)
            canvas.sprite("node-goal" if state == level.goal else "node", at, max(16, 2.2 * radius))
            colour = INK if state == level.goal else LANES["cyan"] if state == level.start else WHITE
            canvas.text(level.state_name(state), at, max(9, radius * 0.8), colour, "center", True, max(30, 2 * radius))
        if moment:
            x, y = lerp(self._spots[moment.came_from], self._spots[moment.state], moment.blend)
            canvas.sprite(
                f"robot-{self.colour}-{int(0.25 < moment.blend < 0.75)}", (x, y - radius), max(18, 1.5 * radius)
            )

    def _arrow(self, canvas: Canvas, state: int, to: int, colour: Colour, width: float) -> None:
        first, last, radius = complex(*self._spots[state]), complex(*self._spots[to]), self._radius
        if first == last:
            canvas.frame(Box(first.real + radius * 0.5, first.imag, radius * 1.2, radius * 1.2), colour, width, radius)
            return
        along, head = (last - first) / abs(last - first), max(5, radius * 0.42)
        tail, tip = first + along * radius * (1 + 0.28j), last - along * radius * (1.05 - 0.28j)
        canvas.lines([(end.real, end.imag) for end in (tail, tip - along * head)], colour, width)
        corners = tip, tip - along * head * (1 + 0.5j), tip - along * head * (1 - 0.5j)
        canvas.polygon([(corner.real, corner.imag) for corner in corners], colour)

    def _draw_matrix(
        self, canvas: Canvas, box: Box, title: str, values: Array, filled: Array, move: tuple[int, int] | None
    ) -> None:
        states, cells = len(self.level.r), self.cells_of(box)
        side, top = cells.w / states, max(1e-300, float(np.abs(values).max()))
        shades = np.nan_to_num(np.clip(values / top, 0, 1) * 255).astype(np.uint8)
        canvas.image(
            pygame.surfarray.make_surface(np.where(filled[..., None], HEAT_COLOURS[shades], PANEL).swapaxes(0, 1)),
            cells,
        )
        canvas.frame(cells, SLATE, 1)
        canvas.text(
            title,
            (box.x + (cells.x - box.x) / 2, box.y + (cells.y - box.y) / 2),
            min(22, box.w / 11),
            GOLD,
            "center",
            True,
        )
        for row in range(states if states <= MOST_NUMBERED else 0):
            name, middle, size = self.level.state_name(row)[:3], (row + 0.5) * side, min(16, side * 0.36)
            for at in ((cells.x + middle, cells.y - 10), (cells.x - 11, cells.y + middle)):
                canvas.text(name, at, max(size, 10), MIST, "center")
            for column, value in enumerate(values[row]):
                colour = STEEL if not filled[row, column] else INK if shades[row, column] > 100 else WHITE
                at = cells.x + (column + 0.5) * side, cells.y + middle
                canvas.text(brief(value), at, size, colour, "center")
        if move:
            canvas.frame(Box(cells.x + move[1] * side, cells.y + move[0] * side, max(4, side), max(4, side)), WHITE)

    def cells_of(self, box: Box) -> Box:
        """The part of a matrix's box that is not its labels."""
        return Box(box.x + 24, box.y + 24, box.w - 24, box.h - 24)

    def steer(self, pad: Pad, moment: ShownStep) -> int | None:
        targets = np.flatnonzero(self.level.edges[moment.state])
        if pad.wish is not None:
            wish, pad.wish = pad.wish, None
            return targets.tolist().index(wish) if wish in targets else None
        if not pad.taps or len(targets) == 0:
            return None
        offsets = self._spots[targets] - self._spots[moment.state]
        agreement = offsets @ pad.taps.popleft()[::-1] / np.maximum(np.hypot(*offsets.T), 1e-9)
        return int(agreement.argmax()) if agreement.max() > 0.1 else None

    def click(self, pad: Pad, moment: ShownStep, point: Point) -> None:
        pad.wish, pad.idle = self.state_at(point), 0.0

    def react(self, moment: ShownStep) -> str | None:
        if moment.status & SUCCESS:
            self.burst(tuple(self._spots[moment.state]), GOLD)
        return "score" if moment.status & SUCCESS else "step"


VIEW = MatrixView
