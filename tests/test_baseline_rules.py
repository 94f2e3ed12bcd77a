"""The baseline rules of Muncher, Flap, Paddle and Crossing."""

import numpy as np
import pytest

import qarcade as qa
from qarcade.games import paddle
from qarcade.games.muncher.plain_sight import seen_in
from qarcade.learning.run import Run


def observation(level, world):
    if level.game.name == "muncher":
        return repr(seen_in(world))
    return level.game.sight().observe(world)


def worlds_of_its_play(level, count):
    run = Run.playing(level, level.game.baseline_policy(), 0)
    for _ in range(count):
        run.advance(7)
        run.begin_episode()
        yield run.world


@pytest.mark.parametrize(("name", "at_least"), [("muncher", 0.93), ("flap", 40), ("paddle", 0.92), ("crossing", 0.85)])
def test_it_plays_well(qarcade, name, at_least):
    assert qarcade("evaluate", name, "--agent", "rule", "--episodes", 500)["mean_score"] >= at_least


@pytest.mark.parametrize("name", ["muncher", "flap", "paddle", "crossing"])
def test_it_uses_only_what_plain_sight_shows(name):
    level = qa.load_level(name)
    chosen = {}
    for world in worlds_of_its_play(level, 3000):
        action = level.game.baseline(world)
        assert chosen.setdefault(observation(level, world), action) == action
    assert len(chosen) < 2900  # so some observations were met in more than one world


def test_what_paddles_overlay_draws_is_the_observation_and_all_of_it():
    for world in worlds_of_its_play(qa.load_level("paddle"), 500):
        offset, climb, arrival, height = np.unravel_index(paddle.observe(world), (25, 13, 8, 5))
        assert paddle.seen_in(world) == (8 * (offset - 12), 2.5 * (climb - 6), arrival, 30 + 60 * height)
