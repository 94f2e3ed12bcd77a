"""2048 in the window: its keys, its moving tiles, and a match that waits for each move."""

import numpy as np
import pygame
import pytest
from test_2048 import DOWN, LEFT, ONE_MOVE_LEFT, UP, world_of

import qarcade as qa
from qarcade.formats.scores import high_scores
from qarcade.games.sights import Policy
from qarcade.lanes.runs import playing, standing_still
from qarcade.ui.drawing.canvas import Box, Canvas
from qarcade.ui.play.match import YOURSELF, Match, Player, Tally
from qarcade.ui.play.play import Play
from qarcade.ui.views import view_type
from qarcade.ui.views.game_2048.afterstates import patches
from qarcade.ui.views.game_2048.moves import journeys
from qarcade.ui.views.knowledge import BotKnowledge
from qarcade.ui.views.overlays import SIGHT
from qarcade.ui.views.value_bars import in_words
from qarcade.ui.window.controls import key_event

ONE_TILE = [2] + [0] * 15


def play_from(window, tiles, *, beside_a_bot=False):
    level = qa.load_level("2048")
    players = [YOURSELF]
    if beside_a_bot:
        sight = level.game.sight()
        players.append(Player("Bot", Policy(sight, level.new_values(sight).weights)))
    play = Play(window.app, level, tuple(players), seed=1)
    set_board(play, tiles)
    window.app.push(play)
    return play


def set_board(play, tiles):
    play.first.run.world.ranks[:] = world_of(tiles).ranks
    play.first.run.enter_episode(0, 0.0)
    play.first.show_present()


def test_each_tile_travels_to_where_it_ends():
    ranks = world_of([[2, 2, 2, 0], [0, 4, 0, 8], [4, 2, 2, 0], [0] * 4]).ranks
    ends = {start: end for _, start, end in journeys(ranks, LEFT)}
    assert ends == {0: 0, 1: 0, 2: 1, 5: 4, 7: 5, 8: 8, 9: 9, 10: 9}


def test_the_overlay_shows_32_different_patches():
    assert len({frozenset(patch) for patch in patches()}) == 32


@pytest.mark.parametrize("width", [280, 860])
def test_the_overlay_leaves_the_board_uncovered(width):
    level = qa.load_level("2048")
    run = playing(level, None, 0)
    run.world.ranks[:] = world_of(ONE_MOVE_LEFT).ranks
    run.enter_episode(0, 0.0)
    view = view_type(level)(level)
    with_overlay, without = (Canvas(pygame.Surface((900, 320)), 1) for _ in range(2))
    view.draw(with_overlay, Box(10, 10, width, 300), standing_still(run), BotKnowledge(run.q, run.visits, SIGHT))
    view.draw(without, view.box, standing_still(run))
    pictures = [canvas.surface for canvas in (with_overlay, without)]
    boards = [picture.subsurface(without.rect(view.box)) for picture in pictures]
    assert np.array_equal(*map(pygame.surfarray.array3d, boards))
    assert not np.array_equal(*map(pygame.surfarray.array3d, pictures))


def test_large_values_that_differ_read_differently():
    assert (in_words(41_210.2), in_words(41_249.0)) == ("41210", "41249")


def test_illegal_moves_and_diagonals_do_nothing(window):
    play = play_from(window, ONE_TILE)
    window.press("left", "up", "c")
    window.frames(30)
    assert play.match.first.moves == 0
    assert play.first.run.world.ranks.tolist() == [1] + [0] * 15


def test_a_held_key_makes_one_move(window):
    play = play_from(window, ONE_TILE)
    window.app.frame([key_event(pygame.K_DOWN)], 0.1)
    window.frames(20, 0.1)
    assert play.match.first.moves == 1


def test_quick_taps_are_not_kept_waiting(window):
    play = play_from(window, ONE_TILE)
    window.frames(10)
    for name in ("right", "down", "left", "up") * 3:
        window.press(name)
        window.frames(3)  # 15 taps a second
    assert not play.first.pad.taps
    assert play.match.first.moves >= 10


def test_a_gamepad_and_the_mouse_slide_too(window):
    play = play_from(window, ONE_TILE)
    window.send(pygame.JOYHATMOTION, value=(0, -1))
    window.frames(20)
    assert play.first.shown_step.action == DOWN
    box = play.first.view.box
    window.drag((box.centre[0], box.y + 10))
    window.frames(20)
    assert play.first.shown_step.action == UP


def test_making_2048_does_not_end_the_game(window):
    play = play_from(window, [1024, 1024] + [0] * 14)
    window.press("left")
    window.frames(20, 0.1)
    assert (play.match.first.points, play.is_over) == (2048, False)


@pytest.mark.parametrize(("corner", "headline"), [(1024, "Game over"), (2048, "Well played!")])
def test_getting_stuck_is_never_called_a_win(window, corner, headline):
    tiles = np.array(ONE_MOVE_LEFT)
    tiles[3, 3] = corner
    play = play_from(window, tiles)
    window.press("left")
    window.until(lambda: play.is_over)
    assert play.result().headline == headline
    assert high_scores(play.level) == {"You": 16}


def test_a_bot_makes_one_move_for_each_of_yours_and_plays_on_once_you_are_out(window):
    play = play_from(window, ONE_TILE, beside_a_bot=True)
    yours, bots = play.match.tallies
    window.frames(20, 0.1)
    assert bots.moves == 0
    assert "one move for each" in play.match.note_on(bots)
    window.press("right", "down", "left")
    window.frames(20, 0.1)
    assert (yours.moves, bots.moves) == (3, 3)
    assert play.match.note_on(bots) == ""

    set_board(play, ONE_MOVE_LEFT)
    window.press("left")
    window.until(lambda: play.is_over)
    assert bots.points > yours.points
    assert play.result().headline == "The bot wins"


@pytest.mark.parametrize(("points", "words"), [(900, "1,000 to beat"), (1000, "1,000 to beat"), (1004, "passed it")])
def test_a_bot_that_has_finished_shows_the_score_to_beat(points, words):
    game = qa.load_level("2048").game
    bots = Tally(Player("Bot"), game, lost=1, banked=1000)
    match = Match([Tally(YOURSELF, game, episode_points=points), bots])
    assert words in match.note_on(bots)
    assert not match.is_decided
