"""The editor for R matrices."""

from dataclasses import replace
from typing import Any

import numpy as np
import pygame

from qarcade.formats.options import USUAL_GOAL_REWARD, with_goal
from qarcade.games.matrix import MOST_STATES, NO_EDGE, MatrixLevel
from qarcade.ui.drawing.canvas import Canvas
from qarcade.ui.drawing.palette import MIST
from qarcade.ui.editor.draft import Draft
from qarcade.ui.editor.editor import Editor
from qarcade.ui.menus import fields
from qarcade.ui.views.matrix import MatrixView
from qarcade.ui.window.controls import WAY_OF
from qarcade.ui.window.scene import ENTER, Host, Key, clicked

HELP = {
    "edge": "Click one state and then another, or a cell of R, to add or remove that edge.",
    "door": "Like Edge, but both ways at once.",
    "goal": "Click the state that is to be the goal.",
    "start": "Click the state where routes begin.",
}


def blank_matrix() -> MatrixLevel:
    r = np.where(np.abs(np.subtract.outer(range(5), range(5))) == 1, 0, NO_EDGE)
    return MatrixLevel(name="matrix", title="My matrix", r=with_goal(r, None, 4, None), goal=4)


def goal_reward(level: MatrixLevel) -> float:
    top = float(level.r[:, level.goal].max())
    return top if top > 0 else USUAL_GOAL_REWARD


class MatrixEditor(Editor):
    tools = {"edge": "arrow", "door": "wind", "goal": "node-goal", "start": "start"}  # noqa: RUF012

    def __init__(self, app: Host, draft: Draft[MatrixLevel]) -> None:
        super().__init__(app, draft, "edge")
        self.view, self.cursor = MatrixView(draft.level), (0, 1)

    def own_keys(self) -> list[Key]:
        return [
            Key("Arrows", "Cursor in R"),
            Key("Space", "Use the tool there", lambda: self.use(*self.cursor), (pygame.K_SPACE, *ENTER)),
            Key(
                "+",
                "Add a state",
                lambda: self.draft.change(**self._sized(len(self.draft.level.r) + 1)),
                [pygame.K_EQUALS],
            ),
            Key("-", "Remove the last", lambda: self.draft.change(**self._sized(len(self.draft.level.r) - 1))),
        ]

    def _sized(self, states: int) -> dict[str, Any]:
        level, states = self.draft.level, min(max(states, 2), MOST_STATES)
        if states == len(level.r):
            return {"r": level.r}
        r = np.pad(level.r[:states, :states], (0, max(0, states - len(level.r))), constant_values=NO_EDGE)
        goal = min(level.goal, states - 1)
        labels = (*level.labels, *map(str, range(len(level.r), states)))[:states] if level.labels else ()
        r = r if goal == level.goal else with_goal(r, None, goal, goal_reward(level))
        return {"r": r, "goal": goal, "start": min(level.start, states - 1), "labels": labels, "positions": ()}

    def use(self, state: int, to: int) -> None:
        level = self.draft.level
        state, to = min(state, len(level.r) - 1), min(to, len(level.r) - 1)
        if self.tool == "goal":
            self.draft.change(r=with_goal(level.r, level.goal, to, goal_reward(level)), goal=to)
        elif self.tool == "start":
            self.draft.change(start=state)
        else:
            r = level.r.copy()
            for first, last in [(state, to), (to, state)][: 1 + (self.tool == "door")]:
                r[first, last] = NO_EDGE if level.edges[state, to] else goal_reward(level) * (last == level.goal)
            self.draft.change(r=r)

    def own_fields(self) -> list[fields.Field]:
        level = self.draft.level
        return [
            fields.whole("states", "States", 2, MOST_STATES, len(level.r)),
            fields.number("reward", "Goal reward", 1e-9, 1e12, goal_reward(level), "Paid on each edge into the goal."),
        ]

    def own_changes(self, values: dict[str, Any]) -> dict[str, Any]:
        changes = self._sized(values["states"] or len(self.draft.level.r))
        level = replace(self.draft.level, **changes)
        r = with_goal(level.r, level.goal, level.goal, values["reward"])
        return changes | {"r": r}

    def _follow_level(self) -> None:
        if len(self.draft.level.r) != len(self.view.level.r):
            self.view, self.cursor = MatrixView(self.draft.level), (0, 1)
        self.view.level = self.draft.level

    def edit(self, event: pygame.event.Event) -> None:
        self._follow_level()
        view, pointer, states = self.view, self.app.pointer, len(self.draft.level.r)
        cells = view.cells_of(view.r_box)
        if event.type == pygame.KEYDOWN and event.key in WAY_OF:
            row, column = np.add(self.cursor, WAY_OF[event.key]) % states
            self.cursor = int(row), int(column)
        elif clicked(event) and cells.holds(pointer):
            self.cursor = (
                int((pointer[1] - cells.y) / cells.h * states),
                int((pointer[0] - cells.x) / cells.w * states),
            )
            self.use(*self.cursor)
        elif clicked(event):
            state, marked, view.marked = view.state_at(pointer), view.marked, None
            if state is not None and marked is None and self.tool in ("edge", "door"):
                view.marked = state
            elif state is not None:
                self.use(state if marked is None else marked, state)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._follow_level()
        self.view.cursor = self.cursor
        self.view.draw(canvas, self.stage, None)
        canvas.paragraph(
            f"{HELP[self.tool]}\n\nCursor: {self.cursor[0]} to {self.cursor[1]}",
            self.stage._replace(x=20, y=320, w=166, h=280),
            15,
            MIST,
        )
