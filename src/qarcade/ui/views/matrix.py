"""R matrices: states and arrows, beside R and a Q that fills in."""

import math

import numpy as np

from qarcade.arrays import Array
from qarcade.games.table_levels import MatrixLevel
from qarcade.lanes.shown_step import NO_ACTION, ShownStep
from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import CYAN, GOLD, INK, LANES, NIGHT, RED, STEEL, WHITE, Colour
from qarcade.ui.views.base import View, lerp
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.views.matrix_table import cells_of, draw_matrix, frame_cell
from qarcade.ui.views.overlays import MISTAKES, VALUES_AND_POLICY, VISITS, Arrows, Shading
from qarcade.ui.views.tooltip import draw_tooltip
from qarcade.ui.window.controls import Pad

MOST_NODES = 60
MOST_ARROWS = 250
MOST_ROWS_DRAWN = 150  # of a matrix; a larger one is sampled
THIN = 2
THICK = 4
LEAST_AGREEMENT = 0.1  # the cosine between an arrow key and the edge that it follows
TINY = 1e-9  # stands in for a length of zero, in a division


class MatrixView(View):
    icon = "icon-graph"
    hint = ("Arrows", "Follow an arrow, or click a state")
    overlays = (VALUES_AND_POLICY, VISITS, MISTAKES)

    def __init__(self, level: MatrixLevel, colour: str = "cyan") -> None:
        super().__init__(level, colour)
        self.size = 2, 1
        self.marked: int | None = None  # the state that the editor is drawing an edge from
        self.cursor: tuple[int, int] | None = None  # the editor's, in R
        self.r_box = Box(0, 0, 1, 1)
        self._spots = np.zeros((self._states, 2))  # where each state was last drawn
        self._radius = 1.0

    @property
    def _states(self) -> int:
        return len(self.level.graph.r)

    def _targets(self, state: int) -> list[int]:
        """By action, the states that a state's edges lead to."""
        return np.flatnonzero(self.level.graph.edges[state]).tolist()

    def cells_of(self, box: Box) -> Box:
        return cells_of(box)

    def state_at(self, point: Point) -> int | None:
        distances = np.linalg.norm(self._spots - point, axis=1)
        if distances.min() > max(8, self._radius):
            return None
        return int(distances.argmin())

    def draw(self, canvas: Canvas, box: Box, step: ShownStep | None, knowledge: BotKnowledge | None = None) -> None:
        self.box = box
        middle_x, middle_y = box.centre
        if knowledge:  # R and Q go under the graph
            side = min(box.w / 2 - 6, box.h * 0.52)
            graph = box._replace(h=box.h - side - 6)
            self.r_box = Box(middle_x - side - 6, box.bottom - side, side, side)
        else:  # R goes beside it
            side = min(box.w * 0.42, box.h)
            graph = box._replace(w=box.w - side - 8)
            self.r_box = Box(box.right - side, middle_y - side / 2, side, side)

        self._lay_out(graph)
        canvas.fill(graph, NIGHT, 6)
        self._draw_edges(canvas, step, knowledge)
        self._draw_nodes(canvas)
        if step:
            x, y = lerp(self._spots[step.came_from], self._spots[step.state], step.blend)
            canvas.sprite(self.robot_sprite(step), (x, y - self._radius), max(18, 1.5 * self._radius))
        self._draw_matrices(canvas, step, knowledge)
        self.sparks.paint(canvas, self.time, unit=30)

    def draw_tooltip(self, canvas: Canvas, knowledge: BotKnowledge) -> None:
        state = self.state_at(knowledge.pointer)
        if state is not None:
            names = [f"to {self.level.state_name(target)}" for target in self._targets(state)]
            draw_tooltip(canvas, knowledge, state, f"State {self.level.state_name(state)}", names)

    def _lay_out(self, graph: Box) -> None:
        """Put the states where the level says, or else round a circle."""
        self._radius = min(graph.w, graph.h) * min(0.085, 1.1 / self._states)
        inner = graph.inset(max(14, self._radius * 1.9))
        if self.level.graph.positions:
            spots = np.array(self.level.graph.positions, float)
            inner = inner.fit(min(max(inner.w / inner.h, 1.2), 2))
        else:
            angles = np.arange(self._states) * math.tau / self._states
            spots = np.stack([-np.cos(angles), -np.sin(angles)], axis=1)
            inner = inner.fit(1)
        shares = (spots - spots.min(axis=0)) / np.maximum(np.ptp(spots, axis=0), TINY)
        self._spots = shares * (inner.w, inner.h) + (inner.x, inner.y)

    def _draw_edges(self, canvas: Canvas, step: ShownStep | None, knowledge: BotKnowledge | None) -> None:
        """All of them, or in a large graph only those that leave the player's state."""
        few = self._states <= MOST_NODES and self.level.graph.edges.sum() <= MOST_ARROWS
        here = step.state if step else self.level.graph.start
        for state in range(self._states) if few else [here]:
            favourites = self._favourite_colours(knowledge, state) if knowledge else {}
            targets = self._targets(state)
            # If there are too many to draw, the favourites are the last to be left out.
            actions = sorted(range(len(targets)), key=lambda action: action not in favourites)[:MOST_NODES]
            for action in sorted(actions):
                width = THICK if few and action in favourites else THIN
                self._draw_arrow(canvas, state, targets[action], favourites.get(action, STEEL), width)

    def _favourite_colours(self, knowledge: BotKnowledge, state: int) -> dict[int, Colour]:
        """By action, the colour of each edge that the bot rates best."""
        colours = dict.fromkeys(np.flatnonzero(knowledge.favourites(state)).tolist(), LANES[self.colour])
        if knowledge.overlay.arrows is Arrows.MISTAKES:
            colours |= dict.fromkeys(np.flatnonzero(knowledge.mistakes(state)).tolist(), RED)
        return colours

    def _draw_arrow(self, canvas: Canvas, state: int, target: int, colour: Colour, width: float) -> None:
        # Points are complex numbers here: multiplying by 1j turns a quarter circle.
        radius = self._radius
        start = complex(*self._spots[state])
        end = complex(*self._spots[target])
        if start == end:
            loop = Box(start.real + radius * 0.5, start.imag, radius * 1.2, radius * 1.2)
            canvas.frame(loop, colour, width, radius)
            return
        along = (end - start) / abs(end - start)
        head = along * max(5, radius * 0.42)
        # It keeps to one side, clear of an arrow that comes back.
        tail = start + along * radius * (1 + 0.28j)
        tip = end - along * radius * (1.05 - 0.28j)
        canvas.lines([(point.real, point.imag) for point in (tail, tip - head)], colour, width)
        corners = tip, tip - head * (1 + 0.5j), tip - head * (1 - 0.5j)
        canvas.polygon([(point.real, point.imag) for point in corners], colour)

    def _draw_nodes(self, canvas: Canvas) -> None:
        level = self.level
        radius = self._radius
        name_colours = {level.graph.start: CYAN, level.graph.goal: INK}
        for state in range(self._states) if self._states <= MOST_NODES else (level.graph.start, level.graph.goal):
            at = tuple(self._spots[state])
            if state == self.marked:
                canvas.disc(at, radius * 1.2, WHITE)
            canvas.sprite("node-goal" if state == level.graph.goal else "node", at, max(16, 2.2 * radius))
            colour = name_colours.get(state, WHITE)
            size = max(9, radius * 0.8)
            canvas.text(level.state_name(state), at, size, colour, "center", bold=True, width=max(30, 2 * radius))

    def _draw_matrices(self, canvas: Canvas, step: ShownStep | None, knowledge: BotKnowledge | None) -> None:
        level = self.level
        sample = slice(None, None, math.ceil(self._states / MOST_ROWS_DRAWN))
        draw_matrix(canvas, self.r_box, level, "R", level.graph.r[sample, sample], level.graph.edges[sample, sample])
        boxes = [self.r_box]
        if knowledge:
            q_box = self.r_box._replace(x=self.box.centre[0] + 6)
            counts_visits = knowledge.overlay.shading is Shading.VISITS
            values = self._laid_out_like_r(knowledge.visits if counts_visits else knowledge.table, sample)
            draw_matrix(canvas, q_box, level, "N" if counts_visits else "Q", values, values != 0)
            boxes.append(q_box)

        framed = self.cursor
        if step and step.action != NO_ACTION:
            framed = step.came_from, step.state
        if framed:
            for box in boxes:
                frame_cell(canvas, box, self._states, framed)

    def _laid_out_like_r(self, table: Array, sample: slice) -> Array:
        """Like the level's `square`, but only the sampled rows and columns, which is much faster."""
        edges = self.level.graph.edges[sample]
        edges_so_far = edges.cumsum(axis=1, dtype=np.int16)[:, sample]
        actions = np.maximum(edges_so_far - 1, 0)
        return np.where(edges[:, sample], np.take_along_axis(table[sample], actions, axis=1), 0)

    def steer(self, pad: Pad, step: ShownStep) -> int | None:
        targets = self._targets(step.state)
        if pad.wish is not None:
            clicked_state = pad.wish
            pad.wish = None
            return targets.index(clicked_state) if clicked_state in targets else None
        if not pad.taps or not targets:
            return None
        down, right = pad.taps.popleft()
        offsets = self._spots[targets] - self._spots[step.state]
        agreement = offsets @ (right, down) / np.maximum(np.linalg.norm(offsets, axis=1), TINY)
        if agreement.max() <= LEAST_AGREEMENT:
            return None
        return int(agreement.argmax())

    def click(self, pad: Pad, step: ShownStep, point: Point) -> None:
        pad.wish = self.state_at(point)
        pad.idle = 0.0

    def react(self, step: ShownStep) -> str | None:
        if step.succeeded:
            self.burst(tuple(self._spots[step.state]), GOLD)
            return "score"
        return "step"


VIEW = MatrixView
