"""The editor for R matrices."""

from typing import Any

import numpy as np
import pygame

from qarcade.checks import MOST_REWARD
from qarcade.games.matrix import MOST_STATES, NO_EDGE, USUAL_GOAL_REWARD, Graph, with_goal
from qarcade.games.table_levels import MatrixLevel
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.drawing.palette import MIST
from qarcade.ui.editor.draft import Draft
from qarcade.ui.editor.editor import STAGE, Editor
from qarcade.ui.menus import fields
from qarcade.ui.views.matrix import MatrixView
from qarcade.ui.window.controls import way_pressed
from qarcade.ui.window.scene import ENTER, Host, Key, clicked

HELP = {
    "edge": "Click one state and then another, or a cell of R, to add or remove that edge.",
    "door": "Like Edge, but both ways at once.",
    "goal": "Click the state that is to be the goal.",
    "start": "Click the state where routes begin.",
}
HELP_BOX = Box(20, 320, 166, 280)
FEWEST_STATES = 2
BLANK_STATES = 5
LEAST_GOAL_REWARD = 1e-9
FIRST_CURSOR = (0, 1)


def blank_matrix() -> MatrixLevel:
    """States in a row, each with a door to the next, and the last the goal."""
    r = np.full((BLANK_STATES, BLANK_STATES), NO_EDGE)
    goal = BLANK_STATES - 1
    for state in range(goal):
        r[state, state + 1] = 0
        r[state + 1, state] = 0
    return MatrixLevel(name="matrix", title="My matrix", graph=Graph(r=with_goal(r, None, goal, None), goal=goal))


def goal_reward(level: MatrixLevel) -> float:
    top = float(level.graph.r[:, level.graph.goal].max())
    return top if top > 0 else USUAL_GOAL_REWARD


def resized(level: MatrixLevel, states: int) -> dict[str, Any]:
    """The changes that drop the last states or add ones with no edges, with the start and the goal kept inside."""
    old_states = len(level.graph.r)
    if states == old_states:
        return {"r": level.graph.r, "goal": level.graph.goal}
    kept = min(states, old_states)
    r = np.full((states, states), NO_EDGE)
    r[:kept, :kept] = level.graph.r[:kept, :kept]
    goal = min(level.graph.goal, states - 1)
    if goal != level.graph.goal:
        r = with_goal(r, None, goal, goal_reward(level))
    labels = level.graph.labels[:kept]
    if labels:
        labels += tuple(str(state) for state in range(kept, states))
    return {"r": r, "goal": goal, "start": min(level.graph.start, states - 1), "labels": labels, "positions": ()}


def _edge_reward(level: MatrixLevel, target: int) -> float:
    return goal_reward(level) if target == level.graph.goal else 0.0


class MatrixEditor(Editor):
    def __init__(self, app: Host, draft: Draft[MatrixLevel]) -> None:
        super().__init__(app, draft, "edge")
        self.view = MatrixView(draft.level)
        self.cursor = FIRST_CURSOR

    @property
    def states(self) -> int:
        return len(self.draft.level.graph.r)

    def tools(self) -> dict[str, str]:
        return {"edge": "arrow", "door": "wind", "goal": "node-goal", "start": "start"}

    def own_keys(self) -> list[Key]:
        return [
            Key("Arrows", "Cursor in R"),
            Key("Space", "Use the tool there", self._use_at_cursor, (pygame.K_SPACE, *ENTER)),
            Key("+", "Add a state", self._add_state, [pygame.K_EQUALS]),
            Key("-", "Remove the last", self._remove_state),
        ]

    def _add_state(self) -> None:
        if self.states < MOST_STATES:
            self.draft.change(**resized(self.draft.level, self.states + 1))

    def _remove_state(self) -> None:
        if self.states > FEWEST_STATES:
            self.draft.overwrite(**resized(self.draft.level, self.states - 1))

    def _use_at_cursor(self) -> None:
        self._follow_level()
        self._use(*self.cursor)

    def _use(self, state: int, target: int) -> None:
        level = self.draft.level
        if self.tool == "goal":
            self.draft.change(r=with_goal(level.graph.r, level.graph.goal, target, goal_reward(level)), goal=target)
        elif self.tool == "start":
            self.draft.change(start=state)
        else:
            self._toggle_edge(state, target, both_ways=self.tool == "door")

    def _toggle_edge(self, state: int, target: int, both_ways: bool) -> None:
        level = self.draft.level
        is_there = level.graph.edges[state, target]
        r = level.graph.r.copy()
        r[state, target] = NO_EDGE if is_there else _edge_reward(level, target)
        if both_ways:
            r[target, state] = NO_EDGE if is_there else _edge_reward(level, state)
        self.draft.change(r=r)

    def own_fields(self) -> list[fields.Field]:
        reward = goal_reward(self.draft.level)
        reward_help = "Paid on each edge into the goal."
        return [
            fields.whole("states", "States", FEWEST_STATES, MOST_STATES, self.states),
            fields.number("reward", "Goal reward", LEAST_GOAL_REWARD, MOST_REWARD, reward, reward_help),
        ]

    def own_changes(self, values: dict[str, Any]) -> dict[str, Any]:
        changes = resized(self.draft.level, values["states"] or self.states)
        goal = changes["goal"]
        changes["r"] = with_goal(changes["r"], goal, goal, values["reward"])
        return changes

    def _follow_level(self) -> None:
        if self.states != len(self.view.level.graph.r):
            self.view = MatrixView(self.draft.level)
            self.cursor = FIRST_CURSOR
        self.view.level = self.draft.level

    def edit(self, event: pygame.event.Event) -> None:
        self._follow_level()
        table = self.view.cells_of(self.view.r_box)
        if way := way_pressed(event):
            down, right = way
            row, column = self.cursor
            self.cursor = ((row + down) % self.states, (column + right) % self.states)
        elif clicked(event) and table.holds(self.app.pointer):
            self._click_table(table)
        elif clicked(event):
            self._click_graph()

    def _click_table(self, table: Box) -> None:
        x, y = self.app.pointer
        row = int((y - table.y) / table.h * self.states)
        column = int((x - table.x) / table.w * self.states)
        self.cursor = (min(row, self.states - 1), min(column, self.states - 1))
        self._use(*self.cursor)

    def _click_graph(self) -> None:
        """An edge or a door takes two clicks, the first of which marks its state."""
        state = self.view.state_at(self.app.pointer)
        marked = self.view.marked
        self.view.marked = None
        if state is None:
            return
        if marked is not None:
            self._use(marked, state)
        elif self.tool in ("edge", "door"):
            self.view.marked = state
        else:
            self._use(state, state)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._follow_level()
        self.view.cursor = self.cursor
        self.view.draw(canvas, STAGE, None)
        state, target = self.cursor
        canvas.paragraph(f"{HELP[self.tool]}\n\nCursor: {state} to {target}", HELP_BOX, 15, MIST)
