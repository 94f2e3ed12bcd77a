"""Students' agents, and Gymnasium in both directions."""

from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from oracles import policy_value

import qarcade as qa
from qarcade.formats.levels import built_in_files

STUDENT = """import qarcade

class Mine(qarcade.Agent):
    def learn(self, move):
        ahead = 0 if move.terminal else self.q[move.after].max()
        old = self.q[move.state, move.action]
        target = move.reward + self.settings.gamma * ahead
        self.q[move.state, move.action] = (1 - move.alpha) * old + move.alpha * target
"""


@pytest.mark.parametrize("level", ["cliff", "snake"])
def test_a_students_q_learning_matches_ours(level):
    Path("mine.py").write_text(STUDENT)
    theirs = qa.train(level, "mine.py:Mine", steps=1500)
    assert np.array_equal(theirs.q, qa.train(level, "q-learning", steps=1500, sight=theirs.bot.run.sight.name).q)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("move.reward", "move.prize", "mine.py, line 7: AttributeError"),
        ("old = self", "old = = self", "mine.py, line 6: SyntaxError"),
        ("def learn", "def choose(self, state, epsilon): return 9\n    def learn", "not a legal action"),
        ("* target", "* float('nan')", "left nan"),
        ("class Mine", "class Other", "needs a class Mine"),
    ],
)
def test_a_students_error_is_shown_with_its_line(qarcade, old, new, message):
    Path("mine.py").write_text(STUDENT.replace(old, new))
    assert message in qarcade("train", "cliff", "--agent", "mine.py:Mine", status=2)


def test_a_students_bot_runs_no_code_unless_its_agent_is_named(qarcade):
    Path("mine.py").write_text(STUDENT)
    qarcade("train", "cliff", "--agent", "mine.py:Mine", "--save", "b")
    Path("mine.py").write_text(STUDENT + "open('ran', 'w')")
    assert qarcade("evaluate", "cliff", "--bot", "b")["mean_score"] == -13
    assert "--agent" in qarcade("train", "cliff", "--resume", "b", status=2) and not Path("ran").exists()
    qarcade("train", "cliff", "--resume", "b", "--agent", "mine.py:Mine", "--steps", 5)


@pytest.mark.parametrize("name", built_in_files())
def test_every_level_is_a_gymnasium_environment(name):
    env = gymnasium.make(f"qarcade:qarcade/{name}-v0", render_mode="rgb_array")
    check_env(env.unwrapped, skip_render_check=name != "snake")
    env.reset(seed=0)
    picture = env.render()
    assert picture.dtype == np.uint8 and picture.shape[2] == 3 and picture.std() > 5


def test_our_cliff_plays_like_gymnasiums():
    ours, theirs = gymnasium.make("qarcade/cliff-v0"), gymnasium.make("CliffWalking-v1")
    assert ours.reset(seed=0)[0] == theirs.reset(seed=0)[0]
    for action in [1, 3, 2, 0, 1, 2, 0, *[1] * 12, 2]:
        assert (outcome := ours.step(action)[:4]) == theirs.step(action)[:4]
    assert outcome[2]


@pytest.mark.parametrize("imports", ["import gymnasium", "import qarcade, gymnasium"])
def test_environments_register_in_either_order_of_import(python, imports):
    assert python("-c", f"{imports}; gymnasium.make('qarcade:qarcade/snake-v0')").stderr == ""


def test_taxi_reaches_the_optimum():
    result, env = qa.train("gym:Taxi-v4"), gymnasium.make("Taxi-v4").unwrapped
    assert result.stopped == "optimal" and result.bot.run.program.can_compile
    value = policy_value(env.P, result.q.argmax(axis=1), 0.99) @ env.initial_state_distrib
    assert value == pytest.approx(qa.solve("gym:Taxi-v4").value)


def test_a_slippery_published_table_is_solved(qarcade):
    assert qarcade("solve", "gym:FrozenLake8x8-v1")["value"] == pytest.approx(0.414640, abs=1e-6)


def test_blackjack_is_learned_with_no_table():
    assert qa.evaluate(qa.train("gym:Blackjack-v1", steps=20_000), episodes=2000).mean() > -0.2  # random: -0.39


@pytest.mark.parametrize(("name", "words"), [("CartPole-v1", "continuous"), ("Nothing-v9", "Nothing")])
def test_other_environments_are_refused_with_the_reason(qarcade, name, words):
    assert words in qarcade("train", f"gym:{name}", status=2)
