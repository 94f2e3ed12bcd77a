"""The game and the compiled agent of docs/extending.md, and the mistakes that are made in copying them."""

import re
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
    ],
)
def test_a_mistake_in_a_game_gets_a_message(qarcade, old, new, message):
    write_example("catch.py", old, new)
    assert re.search(message, qarcade("train", "catch.py:GAME", "--steps", 10, status=2))


def test_a_bare_python_file_is_read_as_text_and_never_run(qarcade):
    write_example("catch.py", "ROWS = 10", "ROWS = 10\nopen('ran', 'w')")
    qarcade("train", "catch.py", status=2)
    assert not Path("ran").exists()
