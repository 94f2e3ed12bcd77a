"""Flap's two sights, which differ only in how finely they see the next gap."""

from pathlib import Path

import gymnasium

import qarcade as qa
from qarcade.learning.contenders import contenders, titled

STORED_BOT = Path(__file__).parent / "stored" / "format-1" / "flap-q-learning.qbot"


def test_a_bot_of_format_1_sees_finely_and_is_not_labelled_for_it():
    sight = qa.load_bot(STORED_BOT, qa.load_level("flap")).run.sight
    assert sight.name == "fine"
    assert sight.labelled("Q-Learning") == "Q-Learning"


def test_a_race_names_the_sight_only_where_the_lanes_differ_in_it():
    level = qa.load_level("flap")

    def names(*lanes):
        return [contender.name for contender in titled(contenders(level, lanes, {}), level.game)]

    assert names("q-learning,sight=fine", "sarsa") == ["Q-Learning, fine sight", "Sarsa, plain sight"]
    both_fine = contenders(level, ["q-learning", "sarsa"], {"sight": "fine"})
    assert [contender.name for contender in titled(both_fine, level.game)] == ["Q-Learning", "Sarsa"]


def test_the_gymnasium_environment_sees_finely():
    environment = gymnasium.make("qarcade:qarcade/flap-v0")
    assert environment.observation_space == gymnasium.spaces.Discrete(95_200)
    assert environment.reset(seed=0)[0] >= 16 * 100 * 7 * 8  # the farthest bin of distance


def test_q_learning_all_but_stops_dying():
    assert qa.evaluate(qa.train("flap", steps=100_000_000), episodes=30).mean() > 9000
