import gymnasium
import numpy as np
import pytest
from oracles import ALL_WAYS, fewest_moves, level_from, policy_value

import qarcade as qa
from qarcade.games.grid import WALL

SIX_STATES_Q = [
    [0, 90, 0, 72.9, 0, 0],
    [81, 0, 100, 0, 81, 0],
    [0, 0, 0, 0, 0, 0],
    [81, 0, 0, 0, 81, 0],
    [0, 90, 0, 72.9, 0, 90],
    [0, 0, 100, 0, 81, 0],
]


@pytest.mark.parametrize(
    ("level", "value", "moves"),
    [
        ("find-ball", -3.72186, 6),
        ("cliff", -13, 13),
        ("windy", -15, 15),
        ("dyna-maze", 0.95**13, 14),
        ("lake-4x4", 0.542026, None),
        ("lake-8x8", 0.414640, None),
    ],
)
def test_the_solver_and_the_learner_find_the_optimum(qarcade, level, value, moves):
    solved, trained = qarcade("solve", level), qarcade("train", level)
    assert solved["value"] == pytest.approx(value, abs=5e-6)
    assert solved["moves"] == trained["optimal_moves"] == moves
    assert trained["stopped"] == "optimal"
    assert (trained["route"] and len(trained["route"]) - 1) == moves


def test_six_states(qarcade):
    assert np.allclose(qarcade("train", "six-states")["q"], SIX_STATES_Q)


@pytest.mark.parametrize("agent", ["r-matrix", "q-learning"])
def test_six_rooms(qarcade, agent):
    q = np.array(qarcade("train", "six-rooms", "--agent", agent)["q"])
    assert q[[1, 5, 3, 2, 3], [5, 5, 1, 3, 2]] == pytest.approx([500, 500, 400, 320, 256])


def test_the_goal_reward_of_a_matrix_is_the_users_choice(qarcade):
    assert np.allclose(qarcade("train", "six-states", "--rewards", "goal=10")["q"], np.divide(SIX_STATES_Q, 10))


def test_the_cliff_figure_of_the_book():
    result = qa.compare("cliff", runs=2000, episodes=500, alpha=0.5, epsilon=0.1)
    assert result.agents["q-learning"].mean_return[400:].mean() == pytest.approx(-50.2, abs=0.7)
    assert result.agents["sarsa"].mean_return[400:].mean() == pytest.approx(-27.0, abs=0.7)
    assert (result.winner, result.final.winner) == ("sarsa", "q-learning")
    assert set(result.agents["q-learning"].final) == {-13}
    sarsa = result.agents["sarsa"].final
    assert (sarsa < -100).mean() == pytest.approx(1 / 6, abs=0.04)
    assert np.median(sarsa) == -17


def test_sarsa_settles_on_a_safer_route(qarcade):
    result = qarcade("train", "cliff", "--agent", "sarsa")
    assert result["stopped"] == "settled"
    assert len(result["route"]) > 14 and [2, 5] not in result["route"]


@pytest.mark.parametrize(("name", "value"), [("4x4", 0.542026), ("8x8", 0.414640)])
def test_an_optimal_table_on_the_lake_is_optimal_in_gymnasium(name, value):
    policy = 3 - qa.train(f"lake-{name}").q.argmax(axis=1)  # its actions go round the other way
    model = gymnasium.make("FrozenLake-v1", map_name=name).unwrapped.P
    assert policy_value(model, policy, 0.99)[0] == pytest.approx(value, abs=1e-6)


@pytest.mark.parametrize(
    ("size", "obstacles", "seed"),
    [((20, 20), 0.3, seed) for seed in range(5)]
    + [
        ((50, 50), 0.3, 1),
        ((7, 90), 0.4, 2),
        ((90, 7), 0.2, 3),
        ((1, 2), 0, 4),
        ((30, 30), 0.8, 5),
        ((110, 120), 0.1, 6),
    ],
)
def test_default_training_finds_a_shortest_route(size, obstacles, seed):
    level = qa.load_level("maze", size=size, obstacles=obstacles, seed=seed)
    result, walls, goal = qa.train(level, seed=seed), level.map.cells == WALL, (size[0] - 1, size[1] - 1)
    assert result.stopped == "optimal"
    assert (result.route[0], result.route[-1]) == ((0, 0), goal)
    assert np.abs(np.diff(result.route, axis=0)).max() == 1 and not walls[tuple(np.transpose(result.route))].any()
    assert len(result.route) - 1 == fewest_moves(walls.tolist(), (0, 0), goal, ALL_WAYS)


def test_a_winding_maze_is_learned_too():
    rows = ["." * 61 if row % 2 == 0 else ("#" * 60 + ".")[:: 1 if row % 4 == 1 else -1] for row in range(61)]
    result = qa.train(level_from("S" + "\n".join(rows)[1:-1] + "G"))
    assert result.stopped == "optimal" and len(result.route) - 1 == 31 * 60 + 60


def test_find_ball_never_tries_to_leave_the_board():
    run = qa.train("find-ball", steps=20_000, epsilon=1).bot.run
    visits = run.visits.reshape(4, 4, 4)
    assert visits[0, :, 0].sum() == visits[:, 3, 1].sum() == visits[3, :, 2].sum() == visits[:, 0, 3].sum() == 0
    assert visits[0, 0, 1] == pytest.approx(visits[0, 0, 2], rel=0.1)
