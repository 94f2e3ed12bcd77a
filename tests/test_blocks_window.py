"""Blocks in the window: a person's keys, and how a bot's move is shown."""

import random

import numpy as np
import pygame
import pytest
from driver import FRAME, Driver

from qarcade.formats.levels import load_level
from qarcade.games.blocks import GAME
from qarcade.games.blocks.pieces import NAMES
from qarcade.lanes.lane import Mode
from qarcade.lanes.runs import playing
from qarcade.learning.bot import Bot
from qarcade.ui.lab.watch import Watch
from qarcade.ui.play.lane import Lane
from qarcade.ui.play.match import YOURSELF, Player
from qarcade.ui.play.play import Play
from qarcade.ui.views import blocks
from qarcade.ui.views.blocks_steering import HARD_DROP, TURN_BACK, FallingPiece, gravity_after
from qarcade.ui.window.controls import DOWN, LEFT, RIGHT, UP, Pad


@pytest.fixture
def window():
    driver = Driver()
    yield driver
    driver.app.quit()


def falling(name, columns=(0,) * 10, gravity=2):
    return FallingPiece(np.array(columns), NAMES.index(name), gravity)


def tap(piece, *ways):
    pad = Pad()
    pad.taps.extend(ways)
    piece.play(pad, 0)


def hold(piece, way, seconds):
    pad = Pad()
    if way:
        pad.held.append(way)
        pad.tap(way)
    for _ in range(round(seconds / FRAME)):
        piece.play(pad, FRAME)


def keys_for(piece, action):
    """The taps that drop a new piece as that action does."""
    trial = FallingPiece(np.zeros(10, int), piece, 1)
    turn, left = divmod(action, 10)
    tap(trial, *[UP] * turn)
    return ["up"] * turn + ["left"] * (trial.left - left) + ["right"] * (left - trial.left) + ["space"]


def test_gravity_soft_drop_and_the_wait_on_the_floor():
    piece = falling("T")
    hold(piece, None, 2.1)
    assert piece.row == 16
    hold(piece, DOWN, 0.75)
    assert (piece.row, piece.has_landed) == (0, False)
    hold(piece, None, 0.5)
    assert piece.has_landed
    assert 2 == gravity_after(4, 2) < gravity_after(5, 2) < gravity_after(10**6, 2) == 30


def test_a_held_key_moves_once_and_then_repeats():
    piece = falling("O")
    hold(piece, LEFT, 0.12)
    assert piece.left == 3
    hold(piece, RIGHT, 0.5)
    assert piece.left == 8


@pytest.mark.parametrize("name", NAMES)
def test_turning_leaves_a_piece_in_place(name):
    piece = falling(name)
    start = piece.action
    tap(piece, UP, TURN_BACK)
    assert piece.action == start
    tap(piece, UP, UP, UP, UP)
    assert piece.action == start


def test_a_piece_turns_away_from_a_wall_but_never_through_the_pile():
    piece = falling("I")
    tap(piece, UP, *[RIGHT] * 9, UP)
    assert piece.action == 6
    piece = falling("I", [0, 0, 0, 0, 255, 0, 255, 0, 0, 0])
    tap(piece, UP, *[DOWN] * 15)
    tap(piece, UP, LEFT, RIGHT)
    assert piece.action == 15


def test_whatever_is_pressed_a_person_lands_only_where_a_bot_could():
    luck = random.Random(0)
    world = load_level("blocks").new_world(human=True)
    GAME.reset(world, 0)
    for key in range(200):
        piece = FallingPiece(world.columns, int(world.pieces[0]), 20)
        while not piece.has_landed:
            tap(piece, luck.choice([LEFT, RIGHT, UP, TURN_BACK, DOWN] * 9 + [HARD_DROP]))
            hold(piece, None, 0.05)
        assert GAME.is_legal(world, piece.action)
        assert piece.row == piece.landing_row
        if GAME.step(world, piece.action, 0)[1]:
            GAME.reset(world, key)


def test_the_same_drops_give_a_person_and_a_bot_the_same_well(window):
    level = load_level("blocks")
    heard = []
    window.app.speaker.play = heard.append
    window.app.push(Play(window.app, level, (YOURSELF, Player("Rule", GAME.baseline_policy())), seed=5))
    window.press("space")  # during the count, it throws no piece away
    window.frames(130)
    yours = window.scene.first.run
    assert yours.steps == 0
    bot = playing(level, GAME.baseline_policy(), 5)
    for _ in range(20):
        window.press(*keys_for(int(yours.world.pieces[0]), GAME.baseline(yours.world)))
        window.frames(4, 0.1)
        bot.advance(1)
        assert np.array_equal(yours.world.cells, bot.world.cells)
    assert window.scene.match.first.points == bot.score > 0
    assert {"step", "hop", "thud", "score"} <= set(heard)


def test_a_gamepad_turns_and_drops_and_hammering_space_does_not_skip_the_result(window):
    window.app.push(Play(window.app, load_level("blocks"), seed=5))
    window.frames(130)
    run = window.scene.first.run
    window.send(pygame.JOYHATMOTION, value=(0, 1))
    window.send(pygame.JOYBUTTONDOWN, button=0)
    assert (run.steps, run.last_move.action // 10) == (1, 1)
    window.press(*["space"] * 90)
    assert window.scene.is_over
    assert window.scene.first.run is run


@pytest.mark.parametrize("agent", ["q-learning", "sarsa"])
def test_taking_over_leaves_time_to_think_however_many_lines_the_bot_has(window, agent):
    bot = Bot.new(load_level("blocks"), agent, {}, 0, defer_compile=True)
    window.app.push(Watch(window.app, bot, montage=False))
    bot.run.world.state[0].lines = 500
    window.scene.lane.training.show_present()
    window.press("left")
    window.frames(30, 0.1)
    assert (window.scene.lane.mode, bot.run.steps) == (Mode.STEERED, 0)
    window.press(*["left"] * 5, "space")
    assert (bot.run.steps, bot.run.last_move.action) == (1, 0)
    window.frames(60, 0.1)
    assert window.scene.lane.mode is Mode.TRAINING


def test_a_bots_piece_is_seen_to_turn_and_fall_and_is_heard_as_it_lands():
    lane = Lane(playing(load_level("blocks"), GAME.baseline_policy(), 5))
    while lane.shown_step.action < 10:
        lane.step()
    step = lane.shown_step
    seen = []
    while step.blend < blocks.LANDED_AT:
        assert lane.take_sounds() == []
        seen.append(blocks._on_its_way(step))
        lane.animate(FRAME, lane.pace)
    lane.animate(FRAME, lane.pace)
    assert lane.take_sounds() in (["thud"], ["score"])
    assert (seen[0].turn, seen[0].row) == (0, 20)
    assert (seen[-1].turn, seen[-1].left) == divmod(step.action, 10)
    assert len({placed.row for placed in seen}) > 5
    assert seen[-1].row < 6
