import numpy as np
import pytest
from oracles import grid

import qarcade as qa
from qarcade.agents import built_in, default_settings
from qarcade.agents.finding import find_agent
from qarcade.agents.spec import Transition
from qarcade.games.gym.levels import GymLevel
from qarcade.games.transitions import OUTCOME, new_transitions, table_game
from qarcade.learning.run import Run
from qarcade.randomness import random_bits
from qarcade.values.policy import epsilon_greedy
from qarcade.values.table import new_table


def settings(**changes):
    return default_settings().changed(changes)


def table(rows):
    q = new_table(*np.shape(rows), 0.0)
    q.weights[:] = np.ravel(rows)
    return q


@pytest.mark.parametrize(
    ("agent", "terminal", "expected"),
    [
        ("q-learning", False, 0.5 * 2 + 0.5 * (1 + 0.9 * 10)),
        ("sarsa", False, 0.5 * 2 + 0.5 * (1 + 0.9 * 4)),
        ("expected-sarsa", False, 0.5 * 2 + 0.5 * (1 + 0.9 * (0.9 * 10 + 0.1 * 4))),
        *[(agent, True, 1.5) for agent in ("q-learning", "sarsa", "expected-sarsa", "sarsa-lambda", "dyna-q")],
    ],
)
def test_one_update(agent, terminal, expected):
    q = table([[2, 0, 0], [4, 10, -np.inf]])
    spec = find_agent(agent)
    move = Transition(0, 0, 1.0, 1, 0, terminal=terminal, truncated=False, first=True, alpha=0.5, epsilon=0.2, key=0)
    spec.learn(q, move, settings(gamma=0.9, planning=0), spec.memory(q))
    assert q.weights[:3].tolist() == pytest.approx([expected, 0, 0])


def test_ties_and_exploring_are_even_among_legal_actions():
    q = table([[1, -np.inf, 1, 0, 1]])
    keys = np.random.default_rng(0).integers(2**63, size=12_000).tolist()
    shares = np.bincount([epsilon_greedy(q, 0, 0.4, key) for key in keys]) / len(keys)
    assert shares == pytest.approx([0.3, 0, 0.3, 0.1, 0.3], abs=0.015)


@pytest.mark.parametrize("agent", ["q-learning", "sarsa"])
def test_the_loop_is_the_rule_applied_to_the_moves_really_made(agent):
    run, moves = Run(qa.load_level("cliff"), find_agent(agent), settings(alpha=0.5, gamma=0.9, epsilon=0.3), 3), []
    while len(moves) < 3000 or not run.ended:
        run.advance(1)
        moves.append((run.last_move.state, run.last_move.action, run.last_move.reward, run.state))
    q = np.zeros((48, 4))
    for (state, action, reward, after), following in zip(moves, [*moves[1:], None], strict=True):
        ahead = 0 if after == 47 else q[after].max() if agent == "q-learning" else q[after, following[1]]
        q[state, action] += 0.5 * (reward + 0.9 * ahead - q[state, action])
    assert run.table == pytest.approx(q)


def test_a_time_limit_still_looks_ahead():
    level = grid("S#G")
    result = qa.train(level, episodes=3, alpha=1, gamma=0.5, epsilon=0, max_steps=1000, anyway=True)
    assert result.lengths.tolist() == [1000] * 3
    assert result.q[0] == pytest.approx([-2] * 4)


def test_sarsa_learns_from_the_moves_that_a_person_makes():
    run = Run(grid("S..G"), find_agent("sarsa"), settings(alpha=1, gamma=1, epsilon=0), 0)
    run.table[1] = [-5, -7, 0, -9]
    for action in (1, 3):  # right, and back again
        run.steer(action)
    assert run.table[0, 1] == -1 - 9
    run.advance(1)
    assert run.steps == 3 and run.visits.sum() == 3


def test_given_values_are_constant_unless_a_decay_comes_with_them(qarcade):
    assert qarcade("train", "cliff", "--steps", 9)["settings"]["alpha_decay"] > 0
    assert qarcade("train", "cliff", "--steps", 9, "--alpha", 0.3)["settings"]["alpha_decay"] == 0
    run = qa.train("cliff", steps=50_000, epsilon=0.8, epsilon_decay=1000, epsilon_min=0.05).bot.run
    assert run.last_move.epsilon == 0.05


@pytest.mark.parametrize("agent", built_in())
@pytest.mark.parametrize("level", ["lake-4x4", "six-rooms"])
def test_a_seed_gives_one_table_in_any_slices_compiled_or_not(agent, level):
    level, learner = qa.load_level(level), find_agent(agent)
    whole, sliced, plain = (
        Run(level, learner, settings(), 5, defer_compile=deferred) for deferred in (False, False, True)
    )
    whole.advance(600)
    plain.advance(600)
    for steps in [1] * 100 + [7] * 50 + [150]:
        sliced.advance(steps)
        sliced.begin_episode()
    for other in (sliced, plain):
        assert np.array_equal(whole.table, other.table) and np.array_equal(whole.curves(), other.curves())


def test_a_full_history_keeps_its_totals():
    level = qa.load_level("cliff")
    small, large = (Run(level, find_agent("sarsa"), settings(), 0, rows=rows) for rows in (8, 4096))
    for run in (small, large):
        run.advance(episodes=1001)
    assert small.span == 128 and small.history.sum(axis=0) == pytest.approx(large.history.sum(axis=0))


def test_expected_sarsa_beats_both_on_the_cliff_at_alpha_1():
    """Figure 6.3: at α 1 it loses nothing, while Sarsa falls apart."""
    result = qa.compare(
        "cliff", ["expected-sarsa", "q-learning", "sarsa"], runs=50, episodes=1000, alpha=1, epsilon=0.1
    )
    late = {name: each.mean_return[500:].mean() for name, each in result.agents.items()}
    assert late["expected-sarsa"] == pytest.approx(-21, abs=1.5)
    assert late["expected-sarsa"] > late["q-learning"] > late["sarsa"]


def test_double_q_escapes_maximization_bias():
    """Example 6.7: going left leads to many actions that each pay -0.1 on average, with a spread of 1."""
    outcomes = np.zeros((2, 10, 2), OUTCOME)
    outcomes["terminated"] = True
    outcomes["reward"][1] = [-1.1, 0.9]
    outcomes["terminated"][0, :5] = False
    outcomes["next_state"][0, :5] = 1
    transitions = new_transitions(outcomes, [0.5], [0])
    game = table_game("bias", 2, tuple("abcdefghij"), lambda: transitions, lambda: "", max_steps=9)
    level = GymLevel(name="bias", declared=game, published=transitions)
    result = qa.compare(level, ["q-learning", "double-q"], runs=500, episodes=100, alpha=0.1, epsilon=0.1, gamma=1)
    left = {name: each.mean_steps[20:].mean() - 1 for name, each in result.agents.items()}
    assert left["q-learning"] > 0.6 and left["double-q"] < 0.3


def test_sarsa_lambda_strengthens_the_whole_path_in_one_episode():
    """Example 12.1: each earlier move gains γλ times what the next one did."""
    level = grid("S....G", "[rewards]\nstep = 0\ngoal = 1")
    run = Run(level, find_agent("sarsa-lambda"), settings(alpha=0.5, gamma=0.9, trace_decay=0.8), 0)
    for action in (1, 3, 1, 1, 1, 1, 1):  # the first move is made twice, and only its latest trace counts
        run.steer(action)
    assert run.table[:5, 1] == pytest.approx([0.5 * 0.72**back for back in (4, 3, 2, 1, 0)])


def test_sarsa_lambda_at_0_is_sarsa():
    tables = [qa.train("windy", agent, steps=5000, trace_decay=0).q for agent in ("sarsa", "sarsa-lambda")]
    assert np.array_equal(*tables)


def test_dyna_q_needs_fewer_episodes_the_more_it_plans():
    """Figure 8.2: about 25 episodes with no planning, 5 with 5 planning steps and 3 with 50."""
    sweep = {"planning": [0, 5, 50]}
    result = qa.compare("dyna-maze", ["dyna-q"], sweep=sweep, runs=100, episodes=50, alpha=0.1, epsilon=0.1)
    none, five, fifty = (int(np.argmax(each.mean_steps < 30)) for each in result.agents.values())
    assert result.winner == "dyna-q planning=50"
    assert 18 <= none <= 32 and 4 <= five <= 7 and fifty <= 3


@pytest.mark.parametrize(
    ("agent", "given"), [("double-q", {}), ("sarsa-lambda", {}), ("sarsa", {"epsilon": 0.1})], ids=str
)
def test_agents_that_crashes_mislead_still_learn_a_maze(agent, given):
    result = qa.train(qa.load_level("maze", size=(12, 12), seed=6), agent, steps=3_000_000, **given)
    assert len(result.route) - 1 <= 1.3 * result.optimal_moves


@pytest.mark.parametrize("agent", ["q-learning", "sarsa"])
def test_a_slippery_maze_is_learned_with_the_usual_settings(agent):
    level = qa.load_level("maze", slip=0.1)
    learned = qa.evaluate(qa.train(level, agent, steps=20_000_000), episodes=5000).mean()
    assert learned > 1.2 * qa.solve(level).value


def test_random_bits_are_splitmix64():
    """The first outputs for seed 0, as published with the generator, less their lowest bit."""
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [random_bits(0, index) for index in (1, 2, 3)] == [bits >> 1 for bits in published]
