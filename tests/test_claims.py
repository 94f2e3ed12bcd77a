"""What `train` and `compare` say, held against answers that are worked out here."""

import csv
import re
from dataclasses import replace
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from oracles import grid

import qarcade as qa
from qarcade.agents import built_in
from qarcade.cli.main import main
from qarcade.formats import sheets
from qarcade.formats.levels import built_in_files
from qarcade.learning.bot import Bot
from qarcade.learning.evaluation import TRIAL_EPISODES


class Published:
    """One of Gymnasium's tables, as matrices by state and action."""

    def __init__(self, name, goal):
        env = gymnasium.make(name).unwrapped
        self.start = int(env.initial_state_distrib.argmax())
        shape = len(env.P), len(env.P[0])
        self.onward = np.zeros((*shape, len(env.P)))
        self.reward = np.zeros(shape)
        self.arrival = np.zeros(shape)
        for move in np.ndindex(shape):
            for chance, after, reward, ended in env.P[move[0]][move[1]]:
                self.reward[move] += chance * reward
                if not ended:
                    self.onward[move][after] += chance
                elif after == goal:
                    self.arrival[move] += chance

    def greedy_total(self, q, paid, steps=1000):
        policy = q == q.max(axis=1, keepdims=True)
        policy = policy / policy.sum(axis=1, keepdims=True)
        totals = np.zeros(len(q))
        for _ in range(steps):
            totals = (policy * (paid + self.onward @ totals)).sum(axis=1)
        return totals[self.start]

    def true_values(self, gamma, epsilon=0.0):
        q = np.zeros(self.reward.shape)
        for _ in range(3000):
            q = self.reward + gamma * self.onward @ ((1 - epsilon) * q.max(axis=1) + epsilon * q.mean(axis=1))
        return q

    def value_error(self, q, true):
        is_greedy = q == q.max(axis=1, keepdims=True)
        met = np.arange(len(q)) == self.start
        for _ in range(len(q)):
            met |= self.onward[is_greedy & met[:, None]].any(axis=0)
        return np.abs(q - true)[is_greedy & met[:, None]].max()


LAKE = Published("FrozenLake-v1", goal=15)
CLIFF = Published("CliffWalking-v1", goal=47)


@pytest.fixture
def printed(capsys):
    def run(line):
        assert main(line.split()) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize("steps", [1, 300, 3000, 100_000])
@pytest.mark.parametrize("name", ["lake-4x4", "cliff"])
def test_score_success_and_value_error_are_exact(name, steps):
    result = qa.train(name, steps=steps, gamma=0.95)
    model = CLIFF if name == "cliff" else LAKE
    q = result.q if name == "cliff" else result.q[:, ::-1]  # the lake's actions go round the other way
    assert result.score == pytest.approx(model.greedy_total(q, model.reward), rel=1e-9, abs=1e-9)
    assert result.success == pytest.approx(model.greedy_total(q, model.arrival), abs=1e-9)
    assert result.value_error == pytest.approx(model.value_error(q, model.true_values(0.95)), abs=1e-9)


@pytest.mark.parametrize("name", built_in_files())
def test_every_level_gives_the_score_and_success_that_evaluate_finds(qarcade, name):
    level = qa.load_level(name)
    trained = qarcade("train", name, "--steps", 3000, "--save", "bot")
    episodes = 1000 if level.transitions else level.practice.trial or TRIAL_EPISODES
    played = qarcade("evaluate", name, "--bot", "bot", "--episodes", episodes)
    assert (trained["value_error"] is None) == (level.transitions is None)
    assert (trained["success"] is None) == name.startswith(("snake", "flap", "blocks"))
    if level.transitions:
        noise = 4 * np.std(played["scores"]) / episodes**0.5
        assert trained["score"] == pytest.approx(played["mean_score"], abs=noise + 1e-9, rel=0.005)
        assert trained["success"] == pytest.approx(played["success"], abs=0.06)
    else:
        assert (trained["score"], trained["success"]) == pytest.approx((played["mean_score"], played["success"]))


def test_a_live_environment_has_a_score_and_no_true_values(qarcade):
    result = qarcade("train", "gym:Blackjack-v1", "--steps", 200)
    assert -1 < result["score"] < 0.2 and result["value_error"] is None


class NoGamma(qa.Agent):
    def learn(self, move):
        ahead = 0 if move.terminal else self.q[move.after].max()
        self.q[move.state, move.action] = move.reward + ahead


def test_an_agent_that_leaves_out_gamma_has_the_right_route_and_the_wrong_values():
    result = qa.train("cliff", NoGamma, gamma=0.9, epsilon=0, steps=3000)
    assert result.verdict.optimal and (result.score, result.success) == (-13, 1)
    assert result.value_error == pytest.approx(13 - (1 - 0.9**13) / 0.1)
    assert not result.verdict.values_converged and "5.54" in result.verdict.value_words


def test_until_values_never_stops_for_wrong_values():
    level = replace(qa.load_level("cliff"), budget=8000)
    assert qa.train(level, NoGamma, gamma=0.9, epsilon=0).stopped == "optimal"
    assert qa.train(level, NoGamma, gamma=0.9, epsilon=0, until="values").stopped == "limit"


def test_until_values_goes_on_after_the_route_is_found():
    level = grid("S....G", "[rewards]\nstep = 0\ngoal = 1")
    settings = {"alpha": 0.1, "epsilon": 0.3, "gamma": 0.9, "initial": 0}
    true = 0.9 ** np.arange(4, -1, -1)
    route = qa.train(level, **settings)
    values = qa.train(level, until="values", **settings)
    assert route.stopped == values.stopped == "optimal" and route.steps < values.steps
    assert route.value_error == pytest.approx(np.abs(route.q[:5, 1] - true).max()) and route.value_error > 0.3
    assert not route.verdict.values_converged
    assert values.q[:5, 1] == pytest.approx(true, abs=1e-4)


def test_until_values_on_ice():
    result = qa.train("lake-4x4", until="values")
    assert result.stopped == "optimal"
    assert LAKE.value_error(result.q[:, ::-1], LAKE.true_values(0.99)) < 0.01


@pytest.mark.parametrize("agent", ["sarsa", "expected-sarsa"])
def test_sarsas_true_values_are_those_of_exploring_play(agent):
    result = qa.train("cliff", agent, epsilon=0.1, epsilon_decay=0, until="values")
    exploring = CLIFF.value_error(result.q, CLIFF.true_values(1, epsilon=0.1))
    assert result.stopped == "settled"
    assert result.value_error == pytest.approx(exploring, abs=1e-6) and exploring < 0.25
    assert CLIFF.value_error(result.q, CLIFF.true_values(1)) > 4


@pytest.mark.parametrize("line", ["snake --until values", "cliff --until values --steps 5", "cliff --until dawn"])
def test_until_is_refused_where_it_cannot_be_kept(qarcade, line):
    assert "until" in qarcade("train", *line.split(), status=2)


def test_unequal_settings_are_in_the_names_the_verdicts_and_the_files(qarcade):
    line = "compare cliff --agents q-learning sarsa,epsilon=0.02 --epsilon 0.3 --runs 9 --episodes 30"
    result = qarcade(*line.split(), "--csv", "c.csv", "--plot", "p.svg")
    labels = ["q-learning epsilon=0.3", "sarsa epsilon=0.02"]
    assert result["unequal"] == ["epsilon"]
    assert [each["label"] for each in result["agents"].values()] == labels
    assert [each["settings"]["epsilon"] for each in result["agents"].values()] == [0.3, 0.02]
    assert all("differ in epsilon" in verdict for verdict in result["verdict"])
    assert {row["agent"] for row in csv.DictReader(Path("c.csv").read_text().splitlines())} == set(labels)
    assert all(label in Path("p.svg").read_text("utf-8") for label in labels)


def test_a_levels_tuning_for_one_agent_is_not_hidden():
    level = grid("S..G", "[learning]\nalpha = 0.5\nepsilon = 0.1\n[learning.sarsa]\nalpha = 0.25")
    result = qa.compare(level, runs=3, episodes=3)
    assert result.unequal == ["alpha"]
    assert [each.label for each in result.agents.values()] == ["q-learning alpha=0.5", "sarsa alpha=0.25"]


def test_a_setting_that_only_one_agent_uses_is_not_unequal():
    agents = ["q-learning", "dyna-q,planning=2", "sarsa-lambda,trace_decay=0.5", "random"]
    result = qa.compare("windy", agents, runs=2, episodes=2, alpha=0.5, epsilon=0.1)
    assert result.unequal == [] and "differ" not in result.learning.words + result.final.words


@pytest.mark.parametrize("length", [{"episodes": 5}, {"episodes": 200}, {"episodes": 5000}, {"steps": 200_000}])
def test_crashing_sooner_never_makes_random_play_the_winner(length):
    result = qa.compare("maze", ["random", "q-learning"], runs=20, **length)
    assert "random" not in (result.winner, result.final.winner)
    if length == {"steps": 200_000}:
        assert result.winner == result.final.winner == "q-learning"


def test_flap_is_judged_by_pipes_and_not_by_its_one_crash():
    result = qa.compare("flap", ["q-learning", "random"], runs=4, steps=1_500_000)
    learner = result.agents["q-learning"]
    assert set(learner.mean_return) == {-1}
    assert result.winner == "q-learning" and learner.typical_score > 1
    assert f"{learner.learning.mean():.4g} against" in result.learning.words


def test_sarsa_on_the_cliff_shows_its_share_of_successes_and_a_typical_score(printed):
    settings = {"episodes": 500, "alpha": 0.5, "epsilon": 0.1}
    tables = [qa.train("cliff", "sarsa", seed=seed, **settings).q for seed in range(40)]
    success = np.mean([CLIFF.greedy_total(q, CLIFF.arrival) for q in tables])
    sarsa = qa.compare("cliff", runs=40, **settings).agents["sarsa"]
    assert sarsa.success == pytest.approx(success) and 0.7 < success < 0.99
    assert sarsa.typical_score == -17 and sarsa.final.mean() < -50
    text = printed("compare cliff --runs 40 --episodes 500 --alpha 0.5 --epsilon 0.1")
    assert re.search(rf"(?m)^sarsa .* -17 +{100 * success:.3g}%$", text)


@pytest.mark.parametrize(("level", "steps"), [("maze", 50), ("flap", 200), ("crossing", 20), ("snake", 1)])
def test_it_says_when_nobody_has_learned(level, steps):
    result = qa.compare(level, runs=10, steps=steps)
    assert result.final.winner is None and result.final.words.startswith("Nobody has learned yet")


@pytest.mark.parametrize(("level", "steps"), [("cliff", 50_000), ("snake", 1_000_000)])
def test_it_does_not_say_so_when_somebody_has(level, steps):
    result = qa.compare(level, ["q-learning", "random"], runs=8, steps=steps)
    assert result.final.winner == "q-learning"


def test_a_decay_is_shown_as_what_it_is(printed):
    text = printed("train cliff --steps 9 --alpha 0.5 --alpha-decay 9 --epsilon 1 --epsilon-decay 0.995")
    assert "alpha 0.5, halved after 9 visits" in text and "epsilon 1, times 0.995 each episode" in text


def test_a_repeated_sweep_drops_nothing(qarcade):
    sweeps = "--sweep alpha=0.1 --sweep epsilon=0.1,0.2 --sweep alpha=0.5"
    result = qarcade(*f"compare windy --agents sarsa --runs 2 --episodes 2 {sweeps}".split())
    swept = [(each["settings"]["alpha"], each["settings"]["epsilon"]) for each in result["agents"].values()]
    assert swept == [(0.1, 0.1), (0.1, 0.2), (0.5, 0.1), (0.5, 0.2)]


@pytest.mark.parametrize(("episodes", "words"), [(900, None), (2500, "means of 3 episodes")])
def test_an_averaged_curve_says_so(episodes, words):
    qa.plot(qa.train("windy", episodes=episodes), "p.svg")
    assert set(re.findall(r"means of \d+ episodes", Path("p.svg").read_text("utf-8"))) == {words} - {None}


def test_an_averaged_sheet_says_so():
    level = qa.load_level("windy")
    run = Bot.new(level, None, {}, 0, rows=8).run
    run.advance(episodes=30)
    rows = list(csv.DictReader(sheets.episode_sheet(run).splitlines()))
    assert (rows[-1]["first_episode"], rows[-1]["last_episode"]) == ("29", "30")
    assert float(rows[0]["mean_steps"]) == qa.train(level, episodes=4).lengths.mean()


def test_a_cap_can_be_set_and_is_shown_with_what_it_cut_off(qarcade, printed):
    """The cliff's goal is 13 moves away."""
    assert qarcade("train", "cliff", "--episodes", 7, "--max-steps", 12)["steps"] == 7 * 12
    assert "12 steps (--max-steps), which cut off 7 episodes" in printed("train cliff --episodes 7 --max-steps 12")
    compared = printed("compare cliff --agents sarsa --runs 3 --episodes 7 --max-steps 12")
    assert "12 steps (--max-steps), which cut off 21 of sarsa's" in compared
    assert "cut off 4 of them" in printed("evaluate cliff --agent random --episodes 4 --max-steps 12")


def test_an_episode_that_ends_by_itself_at_the_cap_was_not_cut_off(qarcade):
    Path("trap.toml").write_text('game = "grid"\nmap = "HSG"\n[rules]\nedges = "crash"')
    assert qarcade("train", "trap.toml", "--episodes", 20, "--max-steps", 1, "--epsilon", 1)["cut_off"] == 0


def test_no_cap_spoils_figure_8_2():
    """With 50 replays Dyna-Q is near its best by the third episode, which needs the first to be played out."""
    settings = {"runs": 100, "episodes": 6, "alpha": 0.1, "epsilon": 0.1, "planning": 50}
    free = qa.compare("dyna-maze", ["dyna-q"], **settings).agents["dyna-q"]
    capped = qa.compare("dyna-maze", ["dyna-q"], max_steps=1000, **settings).agents["dyna-q"]
    assert free.cut_off == 0 and free.mean_steps[2] < 20
    assert capped.cut_off > 0 and capped.mean_steps[2] > 30


@pytest.mark.parametrize("level", ["cliff", "windy"])
def test_no_cap_bites_in_the_books_other_experiments(level):
    result = qa.compare(level, runs=100, episodes=200, alpha=0.5, epsilon=0.1)
    assert [each.cut_off for each in result.agents.values()] == [0, 0]


@qa.jitable
def always_left(q, state, epsilon, key, settings, memory):
    return 3


def test_two_agents_that_share_a_rule_and_choose_differently_get_their_own_loops():
    usual = built_in()["q-learning"]
    visits = [
        qa.train("cliff", agent, steps=500).bot.run.visits for agent in (usual, replace(usual, choose=always_left))
    ]
    assert visits[0].sum(axis=0).min() > 0
    assert visits[1].sum(axis=0).tolist() == [0, 0, 0, 500]


def test_ties_that_the_solver_did_not_try_are_owned_up_to():
    results = (qa.train(qa.load_level("maze", size=(60, 60), seed=seed), seed=seed) for seed in range(20))
    result = next(result for result in results if result.success < 1 - 1e-6)
    assert result.stopped == "optimal" and "Rarer ones still lead it astray" in result.verdict.words


def test_a_verdict_between_sights_names_their_rewards_too():
    agents = ["q-learning", "q-learning,sight=line-paid"]
    assert "sight, the rewards that go with each sight" in qa.compare("blocks", agents, runs=2, steps=50).learning.words


def test_alpha_is_said_to_decay_by_steps_where_states_do_not_recur(capsys):
    main(["train", "blocks", "--steps", "9"])
    assert "alpha 0.2, halved after 300,000 steps" in capsys.readouterr().out
