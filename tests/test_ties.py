"""Where actions tie for best, a picture shows them all. These tests read the pixels."""

import io
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

import qarcade as qa
from qarcade.lanes.shown_step import ShownStep
from qarcade.learning.referee import Referee
from qarcade.learning.solver import solve
from qarcade.learning.training import train
from qarcade.ui.capture import pictures
from qarcade.ui.drawing.canvas import Canvas
from qarcade.ui.drawing.palette import CYAN, GOLD, RED
from qarcade.ui.views import overlays, view_type
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.views.live_route import live_route
from qarcade.ui.views.tooltip import draw_tooltip
from qarcade.ui.views.value_bars import draw_value_bars
from qarcade.values.table import new_table

UP, RIGHT, DOWN, LEFT = range(4)
CELL = 80
ABOVE_THE_CLIFF = 29  # row 2, column 5


def as_values(table):
    return new_table(*table.shape, 0.0).with_weights(table.reshape(-1))


def picture(level, q, overlay, visited, solution=None):
    visits = np.zeros(level.transitions.legal.shape, int)
    visits[visited, 0] = 1
    view = view_type(level)(level)
    step = ShownStep(None, None, level.transitions.start, level.transitions.start)
    knowledge = BotKnowledge(as_values(q), visits, overlay, Referee(level, solution))
    return pictures.pixels(pictures.drawn(view, 12 * CELL, step, knowledge)).astype(int)


def cliff_cell(best, overlay=overlays.POLICY, visited=(ABOVE_THE_CLIFF,)):
    level = qa.load_level("cliff")
    q = np.full(level.transitions.legal.shape, -1.0)
    q[ABOVE_THE_CLIFF, best] = 0
    whole = picture(level, q, overlay, list(visited), solve(level, 1.0))
    return whole[2 * CELL : 3 * CELL, 5 * CELL : 6 * CELL]


def sides_with_arrows(cell, bare):
    """The ways in which something is drawn well out from the cell's middle."""
    drawn = (cell != bare).any(axis=2)
    edge = len(cell) // 4
    sides = {UP: drawn[:edge], RIGHT: drawn[:, -edge:], DOWN: drawn[-edge:], LEFT: drawn[:, :edge]}
    return [way for way, side in sides.items() if side.any()]


def count(pixels, colour):
    return int((pixels == colour).all(axis=2).sum())


@pytest.mark.parametrize("best", [[UP, RIGHT], [RIGHT, DOWN], [UP, DOWN, LEFT], [UP, RIGHT, DOWN, LEFT]])
def test_a_map_has_an_arrow_for_each_tied_action(best):
    assert sides_with_arrows(cliff_cell(best), cliff_cell(best, visited=())) == best


def test_a_tie_with_a_step_over_the_cliff_is_a_mistake():
    bare = cliff_cell([RIGHT], overlays.MISTAKES, visited=())
    assert np.array_equal(cliff_cell([RIGHT], overlays.MISTAKES), bare)
    tied = cliff_cell([RIGHT, DOWN], overlays.MISTAKES)
    assert tied[2, 2, 1] < bare[2, 2, 1]  # reddened
    assert np.array_equal(tied, cliff_cell([DOWN], overlays.MISTAKES))


def rooms(values, overlay):
    """Room 4's doors lead to rooms 0, 3 and 5, and 5 is the goal."""
    level = qa.load_level("six-rooms")
    q = np.where(level.transitions.legal, 0.0, -np.inf)
    q[4] = values
    whole = picture(level, q, overlay, [4], solve(level, 0.8))
    return whole[: len(whole) * 45 // 100]  # the graph, without R and Q


def test_a_matrix_colours_each_tied_edge_even_at_zero():
    plain = overlays.VALUES_AND_POLICY
    assert np.array_equal(rooms([0, -1, 0], plain), rooms([5, 1, 5], plain))
    assert count(rooms([0, -1, 0], plain), CYAN) > count(rooms([0, -1, -1], plain), CYAN)


def test_a_matrix_reddens_only_the_tied_edge_that_is_wrong():
    right, wrong, tied = (rooms(values, overlays.MISTAKES) for values in ([1, 1, 5], [5, 1, 1], [5, 1, 5]))
    assert count(tied, RED) == count(wrong, RED) > count(right, RED)
    assert count(tied, CYAN) == count(right, CYAN) > count(wrong, CYAN)


def square():
    """The start is top left, and the goal is bottom right."""
    Path("square.txt").write_text("S.\n.G")
    return qa.load_level("square.txt", moves=4)


def test_a_live_route_does_not_rest_on_a_lucky_tie():
    level = square()
    q = np.full(level.transitions.legal.shape, -1.0)
    q[0, [RIGHT, DOWN]] = q[1, DOWN] = q[2, RIGHT] = 0
    assert live_route(level.transitions, q) in ([0, 1, 3], [0, 2, 3])
    for state, onward, astray in ((1, DOWN, LEFT), (2, RIGHT, UP), (1, DOWN, UP), (2, RIGHT, LEFT)):
        spoilt = q.copy()
        spoilt[state, astray] = spoilt[state, onward]
        assert live_route(level.transitions, spoilt) is None


def test_a_reports_route_shows_where_it_was_one_of_two():
    Path("room.txt").write_text("S..\n...\n..G")
    training = train(qa.Bot.new(qa.load_level("room.txt", moves=4), None, {}, 0))
    run = training.bot.run
    fork = training.verdict.route[1]
    row, column = divmod(fork, 3)

    def fork_cell(values):
        run.table[fork] = values
        whole = np.array(Image.open(io.BytesIO(pictures.route_picture(training))))
        return whole[100 * row : 100 * row + 100, 100 * column : 100 * column + 100]

    assert sides_with_arrows(fork_cell([0, 1, 1, 0]), fork_cell([0, 1, 0, 0])) == [RIGHT, DOWN]


class Listener(Canvas):
    """Notes the colour of each piece of text."""

    def __init__(self):
        super().__init__(pygame.Surface((1280, 720)), 1)
        self.colours = {}

    def text(self, words, at, size, colour, *others, **named):
        self.colours[words] = colour


NAMES = [f"action {action}" for action in range(12)]


def test_the_bars_show_every_best_action_however_late_it_comes():
    values = np.zeros(12)
    values[[3, 9, 11]] = 1, 2, 2
    canvas = Listener()
    draw_value_bars(canvas, (0, 0), NAMES, values)
    assert [words for words, colour in canvas.colours.items() if colour == GOLD] == ["action 9", "action 11"]
    assert "4 more, lower" in canvas.colours


def test_a_tooltip_says_how_many_tied_actions_it_has_no_room_for():
    canvas = Listener()
    draw_tooltip(
        canvas, BotKnowledge(as_values(np.ones((1, 12))), np.ones((1, 12)), overlays.NOTHING), 0, "State", NAMES
    )
    assert "2 more tie" in canvas.colours
