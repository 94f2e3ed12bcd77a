"""The rules of a match, and that no way of leaving one loses a score."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest

import qarcade as qa
from qarcade.formats.scores import add_score, high_scores
from qarcade.lanes.shown_step import ShownStep
from qarcade.ui.play.match import YOURSELF, Match, Player, Tally
from qarcade.ui.play.play import Play

BOT = Player("Bot!", np.zeros((1, 1)))
THREE_LIVES = replace(qa.load_level("crossing").game, match=qa.Match(wins=25, losses=3, points=int))
FIRST_TO_TWO = replace(THREE_LIVES, match=qa.Match(wins=2, losses=2, points=int, has_opponent=True))
WON, LOST = True, False


def tally_of(player, game, *endings):
    """Each episode that is won is worth a point. A world here is just its points."""
    tally = Tally(player, game)
    for won in endings:
        tally.count_step(ShownStep(0, 0, 0, 0))
        tally.count_step(ShownStep(0, int(won), 0, 0, terminated=True, succeeded=won))
    return tally


def test_the_rules_need_no_pygame(python):
    assert python("-c", "import sys, qarcade.ui.play.match; print('pygame' in sys.modules)").stdout == "False\n"


@pytest.mark.parametrize(
    ("bots_endings", "headline", "won"),
    [
        ([LOST, LOST, LOST], "You beat the bot!", True),
        ([LOST, LOST, WON, LOST], "A draw", False),
        ([WON, WON], "The bot wins", False),
    ],
)
def test_beside_a_bot_more_points_win(bots_endings, headline, won):
    yours = tally_of(YOURSELF, THREE_LIVES, WON, LOST, LOST, LOST)
    match = Match([yours, tally_of(BOT, THREE_LIVES, *bots_endings)])
    result = match.result(is_record=False, solution=None)
    assert match.is_decided
    assert (result.headline, result.won) == (headline, won)


def test_a_match_waits_for_a_bot_that_may_yet_pass_you():
    yours = tally_of(YOURSELF, THREE_LIVES, WON, LOST, LOST, LOST)
    assert not Match([yours, tally_of(BOT, THREE_LIVES, WON)]).is_decided


@pytest.mark.parametrize("name", ["Bot!", "You"])
def test_a_bots_name_does_not_make_its_win_yours(name):
    match = Match([tally_of(YOURSELF, FIRST_TO_TWO, WON, LOST, LOST)], rival=BOT._replace(label=name))
    assert match.result(is_record=False, solution=None) == (f"{name} wins", "1 to 2.", False)
    assert match.scores() == []


def crossing_once(window):
    """A game with one crossing made, and lives to spare."""
    Path("empty.toml").write_text('game = "crossing"\n[rules]\ntraffic = 0.0\n')
    play = Play(window.app, qa.load_level("empty.toml"), seed=1)
    window.app.push(play)
    while play.match.first.points == 0:
        window.press("up")
        window.frames(2, 0.1)
    assert not play.is_over
    return play


def drop_a_level(window):
    Path("dropped.txt").write_text("S.G")
    window.send(pygame.DROPFILE, file="dropped.txt")


WAYS_OUT = {
    "escape": lambda window: window.press("escape"),
    "retry": lambda window: window.press("r"),
    "retry while paused": lambda window: window.press("p", "r"),
    "close": lambda window: window.send(pygame.QUIT),
    "drop": drop_a_level,
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_a_record_is_kept_however_the_game_is_left(window, way):
    play = crossing_once(window)
    WAYS_OUT[way](window)
    assert high_scores(play.level) == {"You": 1}


def test_leaving_early_does_not_lower_a_record(window):
    play = crossing_once(window)
    add_score(play.level, "You", 5)
    window.press("escape")
    assert high_scores(play.level) == {"You": 5}


@pytest.mark.parametrize(("name", "key"), [("snake", "up"), ("cliff", "up")])
def test_a_game_left_with_nothing_achieved_makes_no_entry(window, name, key):
    play = Play(window.app, qa.load_level(name))
    window.app.push(play)
    window.press(key)
    window.until(lambda: play.match.first.moves)
    window.press("escape")
    assert high_scores(play.level) == {}


def test_a_maze_counts_as_soon_as_the_last_move_is_made(window):
    Path("short.txt").write_text("SG")
    play = Play(window.app, qa.load_level("short.txt", moves=4, rewards={"goal": 7}))
    window.app.push(play)
    window.press("right")
    window.until(lambda: play.match.first.moves)
    assert not play.is_over
    window.press("escape")
    assert high_scores(play.level) == {"You": 7}
