"""A large map's table starts from the distance to the goal."""

import numpy as np
import pytest
from oracles import ALL_WAYS, STRAIGHT, fewest_moves, grid

import qarcade as qa
from qarcade.cli.main import main
from qarcade.games.grid import WALL
from qarcade.learning.contenders import contenders

LARGE = (190, 220)


@pytest.mark.parametrize(("agent", "ways", "goal_reward"), [("q-learning", ALL_WAYS, -1), ("sarsa", STRAIGHT, 50)])
def test_a_large_maze_is_learned_to_a_shortest_route_in_every_episode(agent, ways, goal_reward):
    level = qa.load_level("maze", size=LARGE, moves=len(ways), obstacles=0.25, rewards={"goal": goal_reward}, seed=2)
    fewest = fewest_moves((level.map.cells == WALL).tolist(), (0, 0), (189, 219), ways)
    result = qa.train(level, agent)
    assert result.stopped == "optimal" and len(result.route) - 1 == fewest
    assert (result.score, result.success) == (goal_reward - (fewest - 1), 1)
    assert result.steps < qa.train(level, agent, initial=max(0, goal_reward)).steps / 3


def test_the_first_values_know_the_goal_and_not_the_walls():
    table = qa.Bot.new(grid("S#G ..."), None, {"initial_per_move": -1}, 0).run.table
    assert table[0].tolist() == [-3, -1, -3, -3]  # up, right, down, left


def test_it_is_said_and_small_maps_learn_from_nothing(capsys):
    main(["train", "maze", "--size", "190x220", "--steps", "1"])
    assert "starts from the distance to the goal" in capsys.readouterr().out
    assert not np.any(qa.Bot.new(qa.load_level("maze", size=(200, 200)), None, {}, 0).run.table)


@pytest.mark.parametrize(("options", "given"), [({}, {"gamma": 0.999}), ({}, {"initial": 0}), ({"slip": 0.1}, {})])
def test_there_is_none_where_it_could_mislead_or_is_unwanted(options, given):
    level = qa.load_level("maze", size=LARGE, **options)
    assert qa.Bot.new(level, None, given, 0).run.settings.initial_per_move == 0


def test_no_lane_of_a_race_is_helped_unasked():
    field = contenders(qa.load_level("maze", size=LARGE), ["q-learning", "sarsa"], {})
    assert [contender.settings.initial_per_move for contender in field] == [0, 0]
