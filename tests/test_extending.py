"""The game and the compiled agent of docs/extending.md, and the mistakes that are made in copying them."""

import re
import runpy
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import qarcade as qa
from qarcade.ui.play.play import Play

PAGE = (Path(__file__).parent.parent / "docs" / "extending.md").read_text("utf-8")


def write_example(name, old="", new=""):
    [code] = re.findall(rf"(?ms)^```python\n# file: {name}\n(.*?)^```", PAGE)
    assert old in code
    Path(name).write_text(code.replace(old, new, 1), "utf-8")


def test_the_game_is_learned_and_an_edit_takes_effect():
    write_example("catch.py")
    result = qa.train("catch.py:GAME", steps=50_000)
    assert result.bot.run.program.can_compile and set(qa.evaluate(result)) == {1}
    write_example("catch.py", "reward = 1.0", "reward = 3.0")
    assert qa.train("catch.py:GAME", steps=50_000).score == 3


def test_a_person_can_play_it_with_no_view_of_its_own(window):
    write_example("catch.py")
    play = Play(window.app, qa.load_level("catch.py:GAME"))
    window.app.push(play)
    window.press("a")
    window.until(lambda: play.match.first.moves)
    assert play.first.run.world.state[0].basket == 2


def test_the_agent_at_no_boldness_is_sarsa():
    write_example("blend.py")
    settings = {"steps": 5000, "alpha": 0.5, "epsilon": 0.1}
    blend = qa.train("cliff", "blend.py:AGENT", boldness=0, **settings)
    assert np.array_equal(blend.q, qa.train("cliff", "sarsa", **settings).q)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ball_row += 1", "ball_row += len([1, 2][:1])", r"line 40: .*\n.*len\(\[1, 2\].*\nIt makes a list"),
        ("@jitable\ndef reset", "def reset", "Mark the function reset with @jitable"),
        ("state.basket = COLUMNS", "state.basket = world.width", "line 33: AttributeError"),
        ("states=ROWS * OFFSETS", "states=20", "outside the sight's states"),
        ("GAME = Game(", "OTHER = Game(", "needs a line GAME"),
        ("OFFSETS),),", "OFFSETS)),", "sights must be a tuple"),
    ],
)
def test_a_mistake_in_a_game_gets_a_message(qarcade, old, new, message):
    write_example("catch.py", old, new)
    assert re.search(message, qarcade("train", "catch.py:GAME", "--steps", 10, status=2))


def test_a_bare_python_file_is_read_as_text_and_never_run(qarcade):
    write_example("catch.py", "ROWS = 10", "ROWS = 10\nopen('ran', 'w')")
    qarcade("train", "catch.py", status=2)
    assert not Path("ran").exists()


STAY_ONLY_IN_THE_MIDDLE = """@jitable
def is_legal(world, action):
    return action != 1 or world.state[0].basket == 3


GAME = Game(
    is_legal=is_legal,"""


def test_a_table_keeps_its_states_where_the_legal_moves_change():
    """The basket's own column is not observed, so one state is met with different legal moves."""

    class Plain(qa.Agent):
        def learn(self, move):
            ahead = 0.0 if move.terminal else self.q[move.after].max()
            target = move.reward + self.settings.gamma * ahead
            self.q[move.state, move.action] = (1 - move.alpha) * self.q[move.state, move.action] + move.alpha * target

    write_example("catch.py", "GAME = Game(", STAY_ONLY_IN_THE_MIDDLE)
    ours, theirs = (qa.train("catch.py:GAME", agent, steps=3000) for agent in ("q-learning", Plain))
    assert ours.q.shape == (130, 3) and np.array_equal(ours.q, theirs.q)
    run = ours.bot.run
    for _ in range(500):
        run.begin_episode()
        may_stay = run.world.state[0].basket == 3
        run.advance(1)
        assert may_stay or run.last_move.action != 1


def test_a_bot_moves_between_python_and_the_commands(qarcade):
    write_example("blend.py")
    write_example("catch.py")
    game, agent = (runpy.run_path(file)[name] for file, name in (("catch.py", "GAME"), ("blend.py", "AGENT")))
    qa.save_bot(qa.train(replace(game, compiled=False), agent, steps=90), "bot")
    write_example("catch.py", "GAME = Game(", "GAME = Game(compiled=False,")
    assert (
        qarcade("train", "catch.py:GAME", "--resume", "bot", "--agent", "blend.py:AGENT", "--steps", 9)["steps"] == 99
    )


def test_a_game_may_import_the_file_beside_it():
    Path("own").mkdir()
    Path("own/catch_sizes.py").write_text("ROWS = 4")
    write_example("catch.py", "ROWS = 10", "from catch_sizes import ROWS")
    Path("catch.py").rename("own/catch.py")
    assert qa.load_level("own/catch.py:GAME").game.sights[0].states == 4 * 13


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("blend.py", "return q.move", "q.move", "learn must return"),
        ("curious.py", "len(q.weights)", "q.shape", r"curious.py, line \d+: AttributeError"),
    ],
)
def test_a_mistake_in_an_agent_gets_a_message(qarcade, name, old, new, message):
    write_example(name, old, new)
    assert re.search(message, qarcade("train", "cliff", "--agent", f"{name}:AGENT", status=2))
