"""By default a race compares the rules and nothing else, and both rules end well."""

import numpy as np
import pytest

import qarcade as qa
from qarcade.learning.contenders import USUAL_AGENTS, contenders, labels
from qarcade.learning.tuning import race_steps_of

TABLE_LEVELS = ["cliff", "windy", "dyna-maze", "find-ball", "maze", "six-rooms", "six-states"]
PLAIN_FILES = {
    "blocking.txt": "S..#....\n.#.#.##.\n.#...#..\n.####.#.\n......#G\n",
    "lake.txt": "SFFFF\nFHFHF\nFFFFH\nHFHFF\nFFFHG\n",
    "rooms.csv": "-1,0,-1,-1,-1\n0,-1,0,0,-1\n-1,0,-1,0,-1\n-1,0,0,-1,100\n-1,-1,-1,0,100\n",
    "traps.toml": 'game = "grid"\nmap = """\nS.....\n.H..H.\n...H..\n.H...G\n"""\n',
    "slippery.toml": 'game = "grid"\nmap = """\nS.....\n.H..H.\n......\n.....G\n"""\n[rules]\nslip = 0.1\n',
}


def check_fair(level):
    first, second = contenders(level, USUAL_AGENTS, {})
    assert dict(first.settings) == dict(second.settings)
    assert first.settings.epsilon > 0


def check_both_end_well(level, success=0.9, runs=20):
    check_fair(level)
    result = qa.compare(level, runs=runs, steps=race_steps_of(level))
    bold, careful = result.agents.values()
    assert bold.success >= success
    assert careful.success >= success
    assert not np.array_equal(bold.mean_steps, careful.mean_steps)


@pytest.mark.parametrize("name", qa.level_names())
def test_q_learning_and_sarsa_race_on_the_same_settings_and_explore(name):
    check_fair(qa.load_level(name))


@pytest.mark.parametrize("name", TABLE_LEVELS)
def test_both_end_well_on_a_built_in_level(name):
    check_both_end_well(qa.load_level(name), success=0.95)


@pytest.mark.parametrize(("name", "success"), [("lake-4x4", 0.78), ("lake-8x8", 0.85), ("gym:Taxi-v4", 0.98)])
def test_both_come_near_the_best_chance(name, success):
    check_both_end_well(qa.load_level(name), success, runs=6)


@pytest.mark.parametrize("name", PLAIN_FILES)
def test_both_end_well_on_a_plain_file(name, tmp_path):
    (tmp_path / name).write_text(PLAIN_FILES[name])
    level = qa.load_level(name)
    check_both_end_well(level, 0.9 * qa.train(level).success, runs=10)


@pytest.mark.parametrize(("side", "moves"), [(6, 8), (15, 4), (25, 8), (30, 4), (33, 8)])
def test_both_end_well_on_a_cell_list_where_walls_are_deadly(side, moves):
    from qarcade.cli.main import main

    assert main(["maze", "--size", f"{side}x{side}", "--seed", "77", "--obstacles", "0.2", "-o", "cells.txt"]) == 0
    check_both_end_well(qa.load_level("cells.txt", moves=moves), runs=10)


def test_the_maze_separates_them():
    level = qa.load_level("maze")
    result = qa.compare(level, runs=10, steps=race_steps_of(level))
    bold, careful = result.agents.values()
    assert bold.typical_score > careful.typical_score


def test_an_environment_with_no_table_races_fairly():
    check_fair(qa.load_level("gym:Blackjack-v1"))


def test_a_racing_table_replaces_an_agents_own_tuning(tmp_path):
    tuned = 'game = "grid"\nmap = "S..G"\n[learning]\nalpha = 0.3\n[learning.sarsa]\nalpha = 0.2\n'
    (tmp_path / "tuned.toml").write_text(tuned)
    (tmp_path / "fair.toml").write_text(tuned + "[racing]\ngamma = 0.9\n")
    assert labels(contenders(qa.load_level("tuned.toml"), USUAL_AGENTS, {})) == [
        "q-learning alpha=0.3",
        "sarsa alpha=0.2",
    ]
    check_fair(qa.load_level("fair.toml"))
    alone = qa.train("fair.toml", "sarsa", steps=1).bot.run.settings
    assert (alone.alpha, alone.gamma) == (0.2, 1)


def test_given_settings_are_constant_in_a_race():
    for name in TABLE_LEVELS:
        for contender in contenders(qa.load_level(name), USUAL_AGENTS, {"alpha": 0.5, "epsilon": 0.1}):
            settings = contender.settings
            assert (settings.alpha_decay, settings.epsilon_decay, settings.initial) == (0, 0, 0)
