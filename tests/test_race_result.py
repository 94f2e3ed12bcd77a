"""What the window says at the end of a race."""

import re

import pytest

import qarcade as qa
from qarcade.lanes.race_result import THE_TWO_RULES
from qarcade.ui.lab.race import Race
from qarcade.ui.menus import launch
from qarcade.ui.menus.choice import Choice

BOTH = ["q-learning", "sarsa"]


def start(window, level, lanes=BOTH, **choice):
    launch.race(window.app, qa.load_level(level), Choice(lanes=lanes, **choice))
    return window.until(Race).runner


def finish(window):
    runner = window.scene.runner
    window.press("t")
    window.until(lambda: runner.result)
    return runner.result


def offers_the_cliff(window):
    listed = window.scene.keys()
    return any(key.does == "Cliff race" for key in listed)


def test_the_cliffs_lesson_counts_the_falls_of_this_race(window):
    runner = start(window, "cliff")
    result = finish(window)
    counts = re.search(r"crashed ([\d,]+) times while learning against ([\d,]+)", result.lesson).groups()
    for lane, count in zip(reversed(runner.lanes), counts, strict=True):
        # Every step costs 1, and a fall 99 more.
        returns, steps = lane.run.totals()[:2]
        if not lane.run.ended:
            returns += lane.run.episode_return
            steps = lane.run.steps
        assert int(count.replace(",", "")) == (-returns - steps) / 99
    assert [standing.final.score for standing in result.standings] == [-13, -17]
    assert not offers_the_cliff(window)


def test_a_level_race_offers_one_that_separates_them(window):
    start(window, "six-rooms")
    assert "does not separate them" in finish(window).lesson
    assert offers_the_cliff(window)
    window.press("y")
    assert window.scene.level.name == "cliff"
    assert "riskier route" in finish(window).lesson


def test_with_no_exploring_it_says_why_the_lanes_agree(window):
    start(window, "maze", settings={"epsilon": 0})
    assert "at ε 0" in finish(window).lesson


def test_the_rule_is_not_credited_when_settings_differ(window):
    start(window, "cliff", ["q-learning", "sarsa,epsilon=0.2"])
    lesson = finish(window).lesson
    assert "Q-Learning ends ahead" in lesson
    assert "They differ in epsilon" in lesson
    assert "explor" not in lesson


def test_the_rule_is_not_credited_when_one_lane_was_changed_and_changed_back(window):
    runner = start(window, "cliff")
    runner.adjust("gamma", 0.5, runner.lanes[1])
    runner.adjust("gamma", 1, runner.lanes[1])
    assert "You stepped in" in finish(window).lesson


def test_crashing_sooner_is_not_better(window):
    start(window, "maze", ["random", "q-learning"])
    assert finish(window).lesson.startswith("Q-Learning ends ahead: in greedy play 100% of its episodes reach the goal")


@pytest.mark.parametrize("level", ["maze", "flap"])
def test_it_says_when_nobody_has_learned(window, level):
    start(window, level, race_steps=200)
    assert finish(window).lesson.startswith("Nobody has learned yet")
    assert not offers_the_cliff(window)


def test_an_arcade_race_is_judged_by_the_score_and_not_the_return(window):
    start(window, "snake", ["q-learning", "random"], race_steps=300_000)
    result = finish(window)
    assert result.lesson.startswith("Q-Learning ends ahead")
    assert THE_TWO_RULES not in result.lesson
    assert result.standings[1].learning.score >= 0  # each of its returns is about -100
