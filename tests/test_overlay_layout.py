"""The value bars and the legend take room of their own, so that they hide nothing of the game."""

import pygame
import pytest

import qarcade as qa
from qarcade.lanes.runs import playing, standing_still
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.views import view_type
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.views.overlays import SIGHT
from qarcade.ui.window.display import open_window

IN_WATCH = Box(0, 0, 860, 455)
IN_A_FOUR_LANE_RACE = Box(0, 0, 290, 300)


@pytest.mark.parametrize("box", [IN_WATCH, IN_A_FOUR_LANE_RACE])
@pytest.mark.parametrize("name", ["muncher", "flap", "paddle", "crossing"])
def test_the_board_is_not_covered_and_the_legend_is_whole(name, box, monkeypatch):
    open_window()
    level = qa.load_level(name)
    run = playing(level, None, 0)
    run.begin_episode()
    step = standing_still(run)
    view = view_type(level)(level)
    written = []
    monkeypatch.setattr(Canvas, "text", lambda canvas, words, *arguments, **options: written.append(words))

    for sight in level.game.sights:
        knowledge = BotKnowledge(run.q, run.visits, SIGHT, sight=sight.name)
        view.draw(Canvas(pygame.Surface((box.w, box.h)), 1), box, step, knowledge)
        assert view.legends[sight.name] in " ".join(written)

        blank = Canvas(pygame.Surface((box.w, box.h)), 1)
        view.draw_values(blank, box, step, knowledge)
        assert pygame.surfarray.array3d(blank.surface).any()
        assert not pygame.surfarray.array3d(blank.surface.subsurface(blank.rect(view.box))).any()
