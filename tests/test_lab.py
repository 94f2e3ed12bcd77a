"""What the Watch and Race screens say, and what their sliders do."""

import re
from pathlib import Path

import numpy as np
import pytest
from test_window import cell_on_screen, start

from qarcade.formats.plots import Curve
from qarcade.ui.drawing.canvas import Canvas
from qarcade.ui.lab.charts import episodes_a_point
from qarcade.ui.lab.many_seeds import ManySeeds
from qarcade.ui.lab.race import Race
from qarcade.ui.lab.watch import Watch
from qarcade.ui.menus.form import Form


@pytest.fixture
def written(monkeypatch):
    """Every piece of text that is drawn."""
    pieces = []
    draw_text = Canvas.text

    def noting(canvas, words, *arguments, **options):
        pieces.append(words)
        return draw_text(canvas, words, *arguments, **options)

    monkeypatch.setattr(Canvas, "text", noting)
    return pieces


def epsilons(race):
    return [lane.run.settings.epsilon for lane in race.lanes]


def test_sliders_move_all_lanes_until_u_asks_for_one(window):
    race = start(window, "cliff", "race", Race)
    track = race.instruments.tracks["epsilon"]
    window.press("p")
    window.drag(track.centre)
    assert epsilons(race) == [0.5, 0.5]
    window.press(".")
    assert epsilons(race) == [0.55, 0.55]
    window.press("u", "tab", ",", ",")
    assert epsilons(race) == [0.55, 0.45]
    window.press("u", ",")
    assert epsilons(race) == [0.4, 0.4]


def test_a_click_on_the_result_moves_no_slider_beneath_it(window):
    race = start(window, "cliff", "race", Race, race_steps=500)
    window.press("t")
    window.until(lambda: race.runner.result)
    before = epsilons(race)
    window.drag(race.instruments.tracks["epsilon"].centre)
    assert epsilons(race) == before


@pytest.mark.parametrize(("agent", "table"), [("q-learning", "Q"), ("double-q", "Q1")])
def test_the_equation_keeps_its_own_gamma_and_names_its_table(window, written, agent, table):
    watch = start(window, "cliff", "watch", Watch, agent=agent, settings={"gamma": 0.9})
    window.press("p", "n")
    window.drag(watch.instruments.tracks["gamma"].centre)
    written.clear()
    window.app.draw()
    assert watch.lane.run.settings.gamma == 0.5
    assert [words for words in written if words.endswith("+ 0.9×")]
    assert f"{table} ← (1-α) {table} + α [r + γ " in written


def test_a_curve_says_over_how_many_episodes_it_is_averaged(window, written):
    watch = start(window, "cliff", "watch", Watch)
    assert "Steps per episode" in written
    watch.runner.wait_until_ready()
    watch.runner.stop_at(20_000)
    window.press("t")
    window.until(lambda: watch.lane.verdict)
    window.frames(1)
    episodes = -(-watch.lane.run.episodes // 120)
    assert episodes > 1
    assert f"Steps, averaged over {episodes} episodes" in written


def test_the_curves_of_many_seeds_say_how_they_are_averaged(window, written):
    start(window, "cliff", "race", Race, race_steps=20_000)
    window.press("l")
    screen = window.until(ManySeeds)
    window.until(lambda: screen.result)
    window.app.draw()
    assert [words for words in written if re.search(r"mean of 200 seeds × \d+( to \d+)? episodes", words)]


def test_the_episodes_in_a_point_count_those_that_the_history_has_merged():
    assert episodes_a_point([Curve(np.zeros(120))]) == ""
    assert episodes_a_point([Curve(np.zeros(240), span=4)]) == "8"
    assert episodes_a_point([Curve(np.zeros(50)), Curve(np.zeros(600))]) == "1 to 5"


@pytest.mark.parametrize("arguments", [("cliff", "--agents", "sarsa", "double-q"), ("flap", "--agents", "q-learning")])
def test_a_recording_is_the_same_every_time(qarcade, arguments):
    for name in ("first.gif", "second.gif"):
        qarcade("record", *arguments, "--steps", 200_000, "-o", name)
    assert Path("first.gif").read_bytes() == Path("second.gif").read_bytes()


@pytest.mark.parametrize(
    ("agent", "heading", "true_value"), [("q-learning", "optimal", "-13"), ("sarsa", "true, ε 0.1", "-21.7")]
)
def test_true_values_are_those_of_the_agents_own_rule(window, written, agent, heading, true_value):
    watch = start(window, "cliff", "watch", Watch, agent=agent)
    watch.runner.wait_until_ready()
    window.frames(1)
    window.point(cell_on_screen(watch.view, 3, 0))
    assert heading in written and true_value in written


def test_settings_say_that_alpha_decays(window):
    form = start(window, "snake", "settings", Form)
    assert "halved after" in form.fields[0].help
