"""A direct test of each promise that docs/learners.md makes about method."""

from dataclasses import replace
from typing import NamedTuple

import msgspec
import numpy as np
import pytest
from oracles import grid, level_from
from scipy import stats
from small_games import level_of

import qarcade as qa
from qarcade.agents import built_in, default_settings
from qarcade.formats.bots.ranks import ranked_policy
from qarcade.formats.levels import built_in_files
from qarcade.games.level import Practice
from qarcade.learning.bot import Bot
from qarcade.learning.pacing import no_progress
from qarcade.learning.significance import Sample, judge
from qarcade.values.table import new_table


class Booth(NamedTuple):
    courses: list


def bandit(worlds):
    """One move an episode, and action 1 pays 1. Each world goes into `worlds`, and notes the courses that it meets."""

    def new_world(rules, human):
        worlds.append(Booth([]))
        return worlds[-1]

    game = qa.Game(
        name="bandit",
        actions=("lose", "win"),
        new_world=new_world,
        reset=lambda world, key: world.courses.append(key),
        step=lambda world, action, key: (float(action), True, False),
        sights=(qa.TableSight(observe=lambda world: 0, states=1),),
    )
    return level_of(game)


def courses_in(worlds):
    return {course for world in worlds for course in world.courses}


@pytest.mark.parametrize("seed", [0, 7])
def test_learning_trials_and_evaluation_each_have_courses_of_their_own(seed):
    worlds = []
    result = qa.train(bandit(worlds), steps=1500, seed=seed)
    qa.evaluate(result, episodes=50, seed=seed)
    learning, trial, score, evaluation = (set(world.courses) for world in worlds if world.courses)
    assert [len(learning), len(trial), len(evaluation)] == [1500, 20, 50]
    assert not learning & trial
    assert not (learning | trial) & (evaluation | score)


def test_a_comparison_gives_agents_the_same_courses_and_tests_them_on_others():
    worlds = []
    qa.compare(bandit(worlds), runs=40, episodes=37)  # more runs than batches, so some worlds are used twice
    learning = [world for world in worlds if len(world.courses) % 37 == 0]
    final_play = [world for world in worlds if len(world.courses) % 37 != 0]
    assert sum(len(world.courses) for world in learning) == 2 * len(courses_in(learning)) == 2 * 40 * 37
    assert final_play and not courses_in(learning) & courses_in(final_play)


def test_a_bot_keeps_its_best_policy_and_not_its_latest():
    bot = Bot.new(bandit([]), "q-learning", {"alpha": 1e-9, "epsilon": 0.5}, seed=0)

    def shown_after_trial(weights, at_step):
        bot.run.q.weights[:] = weights
        qa.resume(bot, steps=at_step - bot.run.steps)
        assert bot.trials.tried_at == at_step
        return qa.evaluate(bot, episodes=5).mean(), bot.trials.best_at

    assert shown_after_trial([1, 0], 1000) == (0, 1000)
    assert shown_after_trial([0, 1], 4000) == (1, 4000)
    assert shown_after_trial([1, 0], 16_000) == (1, 4000)
    assert bot.trials.best_score == 1  # which play that explored would not reach


def test_trials_and_evaluation_teach_nothing():
    level = bandit([])
    tried = qa.train(level, steps=1200, alpha=0.001)
    qa.evaluate(tried)
    untried = Bot.new(level, None, {"alpha": 0.001}, seed=0).run
    untried.advance(1200)
    assert np.array_equal(tried.q, untried.table)


@pytest.mark.parametrize(("rank", "steps"), [("rookie", 2500), ("skilled", 30_000)])
def test_a_rank_plays_the_table_of_exactly_its_steps(rank, steps):
    level = replace(qa.load_level("snake"), practice=Practice(rookie=2500, skilled=30_000, trial=2))
    run = Bot.new(level, "q-learning", {}, seed=0).run
    run.advance(steps)
    assert np.array_equal(ranked_policy(level, "q-learning", rank, no_progress).weights, run.q.weights)


def samples_with_lead(p_value, hopeless=0):
    """Runs differ far more than the agents do, so only a paired test can see the lead."""
    rng = np.random.default_rng(0)
    second = rng.normal(0, 100, 20)
    noise = stats.zscore(rng.normal(size=20), ddof=1)
    first = second + noise + stats.t.isf(p_value / 2, 19) / np.sqrt(20)
    assert stats.ttest_rel(first, second).pvalue == pytest.approx(p_value)
    scores = [first, second, *(second - 1000 + noise for _ in range(hopeless))]
    return [Sample(f"agent {number}", "", each, None) for number, each in enumerate(scores)]


@pytest.mark.parametrize(("agents", "pairs"), [(2, 1), (3, 3), (5, 10)])
def test_a_risk_of_5_percent_is_shared_among_all_pairs(agents, pairs):
    assert judge(samples_with_lead(0.049 / pairs, agents - 2), "", "score").winner == "agent 0"
    assert judge(samples_with_lead(0.051 / pairs, agents - 2), "", "score").winner is None


def test_a_winner_must_beat_every_other_and_not_just_the_second():
    first, second = samples_with_lead(1e-6)
    erratic = Sample("erratic", "", second.scores - 1 + np.tile([50, -50], 10), None)
    assert judge([first, second, erratic], "", "score").winner is None


def test_where_every_route_pays_the_same_verdicts_count_reward_per_100_steps():
    settings = {"alpha": 0.5, "epsilon": 0.1, "episodes": 200}
    results = qa.compare("dyna-maze", ["q-learning"], runs=1, **settings).agents["q-learning"]
    alone = qa.train("dyna-maze", **settings)
    assert results.learning == pytest.approx([100 * 200 / alone.steps])
    assert results.final == pytest.approx([100 / (len(alone.route) - 1)])


def test_curves_cover_the_episodes_that_every_run_finished():
    settings = {"alpha": 0.5, "epsilon": 0.1, "steps": 3000}
    results = qa.compare("windy", ["q-learning"], runs=5, **settings).agents["q-learning"]
    finished = [qa.train("windy", seed=seed, **settings).episodes for seed in range(5)]
    assert len(results.mean_return) == min(finished) < max(finished)


def test_no_two_built_in_levels_share_an_identity():
    assert len({qa.load_level(name).identity for name in built_in_files()}) == len(built_in_files())


@pytest.mark.parametrize("name", ["snake", "flap", "paddle", "crossing", "muncher"])
def test_every_rule_of_a_game_is_part_of_a_levels_identity_and_its_name_is_not(name):
    level = qa.load_level(name)
    assert replace(level, name="other", title="Other", learning={}).identity == level.identity
    others = {int: lambda old: old + 1, float: lambda old: old / 2, tuple: lambda old: ((0, 0),)}
    others[str] = lambda old: old.replace(".", " ", 1)
    for rule, old in msgspec.structs.asdict(level.rules).items():
        rules = msgspec.structs.replace(level.rules, **{rule: others[type(old)](old)})
        assert replace(level, rules=rules).identity != level.identity, rule


def test_a_maps_rules_and_rewards_are_part_of_its_identity():
    rules = ["moves = 8", 'moves = 8\ncorners = "no-cut"', 'walls = "crash"', 'edges = "crash"', "slip = 0.1"]
    rewards = ["step = -2", "goal = 7", "crash = -9", "distance = -0.5"]
    extras = ["", *(f"[rules]\n{rule}" for rule in rules), *(f"[rewards]\n{reward}" for reward in rewards)]
    assert len({grid("S#. .H. ..G", extra).identity for extra in extras}) == len(extras)
    assert grid("S.G", 'title = "Mine"\n[learning]\nalpha = 0.3').identity == grid("S.G").identity


class Learner:
    """An agent's rule, given moves by hand on a table of two actions."""

    def __init__(self, name, states, **settings):
        self.agent = built_in()[name]
        self.settings = default_settings().changed(settings)
        self.q = new_table(states, 2, 0.0)
        self.table = self.q.as_rows(self.q.weights)
        self.memory = self.agent.memory(self.q)

    def learn(self, state, reward, after, terminal=False, first=False, key=0):
        move = qa.Transition(state, 0, reward, after, 0, terminal, False, first, self.settings.alpha, 0.0, key)
        self.agent.learn(self.q, move, self.settings, self.memory)


def test_dyna_q_replays_a_moves_latest_outcome():
    dyna = Learner("dyna-q", 3, alpha=1, gamma=0.5, planning=3)
    dyna.table[1:] = [[10, 0], [0, 20]]
    for reward, after, terminal, value in [(1.0, 1, False, 6), (3.0, 2, False, 13), (4.0, 2, True, 4)]:
        dyna.learn(0, reward, after, terminal)
        assert dyna.table[0, 0] == value


def test_dyna_q_makes_as_many_more_updates_as_it_plans():
    dyna = Learner("dyna-q", 2, alpha=0.5, planning=3)
    dyna.learn(0, 16.0, 1, terminal=True)
    assert dyna.table.tolist() == [[15, 0], [0, 0]]


def test_double_q_picks_by_one_table_values_by_the_other_and_plays_by_their_mean():
    found = []
    for key in range(400):
        double = Learner("double-q", 2, alpha=1, gamma=0.5)
        double.memory.first[2:] = [8, 2]
        double.memory.second[2:] = [4, 6]
        double.learn(0, 1.0, 1, key=key)
        found.append((double.memory.first[0], double.memory.second[0], double.table[0, 0]))
    assert set(found) == {(3, 0, 1.5), (0, 2, 1)}
    assert found.count((3, 0, 1.5)) == pytest.approx(200, abs=30)


@pytest.mark.parametrize(("trace_decay", "moves", "reached"), [(0.5, 20, 14), (1, 1030, 1024)])
def test_a_trace_is_dropped_below_a_ten_thousandth_or_after_1024_moves(trace_decay, moves, reached):
    sarsa = Learner("sarsa-lambda", moves + 1, alpha=1, gamma=1, trace_decay=0)
    for state in range(moves - 1):
        sarsa.learn(state, 0.0, state + 1, first=state == 0)
    sarsa.settings = sarsa.settings.changed({"trace_decay": trace_decay})
    sarsa.learn(moves - 1, 1.0, moves, terminal=True)
    expected = [trace_decay**back for back in range(reached)] + [0] * (moves - reached)
    assert sarsa.table[:moves, 0][::-1].tolist() == expected


def moves_of(level, agent, steps, **settings):
    run = Bot.new(level, agent, settings, seed=0).run
    moves = []
    for _ in range(steps):
        run.advance(1)
        moves.append(run.last_move)
    return run, moves


def test_r_matrix_starts_anywhere_and_moves_at_random_at_alpha_1():
    _, moves = moves_of(grid("S..G"), "r-matrix", 3000, alpha=0.1, epsilon=0)
    assert {(move.alpha, move.epsilon) for move in moves} == {(1, 1)}
    assert {move.state for move in moves if move.first} == {0, 1, 2}
    assert np.bincount([move.action for move in moves]) == pytest.approx([750] * 4, rel=0.1)


def test_random_play_learns_nothing():
    assert not qa.train("cliff", "random", steps=3000).q.any()


def test_an_illegal_action_counts_in_no_maximum():
    """All that is legal here is worth less than the 0 that a table starts with."""
    level = grid("S.G", '[rules]\nedges = "illegal"')
    for agent in ("q-learning", "dyna-q", "double-q"):
        q = qa.train(level, agent, steps=2000, alpha=1, gamma=1, epsilon=1).q
        assert q[:2].tolist() == [[-np.inf, -2, -np.inf, -np.inf], [-np.inf, -1, -np.inf, -3]]


def test_from_1_up_a_decay_is_a_half_life_in_visits_or_steps():
    settings = {"alpha": 0.8, "alpha_decay": 9, "alpha_min": 0.1, "epsilon": 0.9, "epsilon_decay": 50}
    _, moves = moves_of(grid("S..G"), "q-learning", 600, epsilon_min=0.2, **settings)
    visits = np.zeros((4, 4))
    for steps, move in enumerate(moves):
        if move.first:
            epsilon = max(0.2, 0.9 * 50 / (50 + steps))
        assert move.alpha == pytest.approx(max(0.1, 0.8 * 9 / (9 + visits[move.state, move.action])))
        assert move.epsilon == pytest.approx(epsilon)
        visits[move.state, move.action] += 1
    assert moves[-1].epsilon == 0.2 and min(move.alpha for move in moves) == 0.1


def test_below_1_a_decay_is_a_factor_for_each_episode():
    settings = {"alpha": 0.8, "alpha_decay": 0.9, "alpha_min": 0.1, "epsilon": 1, "epsilon_decay": 0.995}
    _, moves = moves_of(grid("S..G"), "q-learning", 600, epsilon_min=0, **settings)
    episodes = np.cumsum([move.first for move in moves]) - 1
    assert episodes[-1] > 30
    assert [move.epsilon for move in moves] == pytest.approx(0.995**episodes)
    assert [move.alpha for move in moves] == pytest.approx(np.maximum(0.1, 0.8 * 0.9**episodes))


def test_the_solver_never_fills_a_table_or_picks_its_moves():
    judged = qa.train("windy", alpha=0.5, epsilon=0.1, initial=-3)
    unjudged = Bot.new(qa.load_level("windy"), None, {"alpha": 0.5, "epsilon": 0.1, "initial": -3}, seed=0).run
    unjudged.advance(judged.steps)
    assert judged.stopped == "optimal" and np.array_equal(judged.q, unjudged.table)
    assert set(judged.q[unjudged.visits == 0]) == {-3}


def test_settled_play_has_not_changed_for_three_quarters_of_at_least_5_million_steps():
    result = qa.train("cliff", "sarsa")
    assert result.stopped == "settled" and result.steps >= 5_000_000
    for share in (0.25, 0.5, 0.75):
        assert qa.train("cliff", "sarsa", steps=int(share * result.steps) + 1).route == result.route


def test_slow_loops_have_small_budgets():
    class Idle(qa.Agent):
        pass

    assert Bot.new(qa.load_level("snake"), Idle, {}, 0).budget == 500_000
    assert Bot.new(qa.load_level("gym:Blackjack-v1"), None, {}, 0).budget == 200_000


@pytest.mark.parametrize(
    ("name", "rewards"),
    [("snake", {1, -100, 0.1, -0.1}), ("flap", {0, -1}), ("muncher", {0.95, -0.05, -50})],
)
def test_arcade_bots_are_paid_what_the_manual_says(name, rewards):
    _, moves = moves_of(qa.load_level(name), "q-learning", 3000)
    assert {round(move.reward, 6) for move in moves} == rewards


def test_a_plain_map_is_learned_greedily_from_a_table_that_overrates_every_move():
    level = level_from("S..\n.#.\n..G", rewards={"goal": 50})
    run = Bot.new(level, None, {}, 0).run
    assert (run.settings.alpha, run.settings.epsilon) == (1, 0)
    assert (run.table >= qa.solve(level).q).all()
