"""Each piece of advice in a message is followed here, and must mend the trouble."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

import qarcade as qa
from qarcade.agents import q_learning
from qarcade.errors import HopelessError
from qarcade.ui.lab.race import Race
from qarcade.ui.menus import launch
from qarcade.ui.menus.choice import Choice
from qarcade.ui.window.dialogs import Notice

NEVER_FINISHES = "-1,0,0,-1\n-1,50,-1,-1\n-1,-1,-1,100\n-1,-1,-1,-1\n"
SPLIT_MATRIX = "-1,0,-1,-1\n0,-1,-1,-1\n-1,-1,-1,100\n-1,-1,0,100\n"


def grid(rows, more="", name="level.toml"):
    Path(name).write_text('game = "grid"\nmap = """\n' + "\n".join(rows.split()) + '\n"""\n' + more)
    return name


def matrix(text):
    Path("level.csv").write_text(text)
    return "level.csv"


def no_way_out():
    rules = '[rules]\ncorners = "no-cut"\nwalls = "crash"\nedges = "illegal"\nslip = 0.1\n'
    rewards = "[rewards]\nstep = -0.04\ngoal = 1\ncrash = -1\n"
    return grid(".... .... ...H .... C... H..H .C.G ..H. ...S", f'wind = "1221"\nbudget = 300000\n{rules}{rewards}')


def slippery_traps():
    return grid("S......... .H..H...H. .........G")


def tightrope(floor, more=""):
    return grid(f"{'H' * 14} S{floor * 12}G {'H' * 14}", more)


def refusal(qarcade, *arguments):
    message = qarcade("train", *arguments, status=2)
    assert "--anyway" in message
    assert qarcade("train", *arguments, "--anyway", "--steps", 100)["steps"] == 100
    return message


BAD_REWARDS = {
    "a loop pays more": lambda: [matrix(NEVER_FINISHES)],
    "a matrix at γ 1": lambda: ["six-rooms", "--gamma", 1],
    "no way out": lambda: [no_way_out()],
    "crashing pays": lambda: [slippery_traps(), "--rewards", "crash=-5"],
    "crashing pays on ice": lambda: [slippery_traps(), "--rewards", "crash=-5", "--slip", 0.05],
    "steps pay": lambda: [slippery_traps(), "--rewards", "step=1", "--gamma", 1],
    "no hurry": lambda: [slippery_traps(), "--rewards", "step=0,goal=1", "--gamma", 1],
}


@pytest.mark.parametrize("case", BAD_REWARDS)
def test_what_would_work_does(qarcade, case):
    arguments = BAD_REWARDS[case]()
    message = refusal(qarcade, *arguments)
    assert "only under" not in message
    options = re.search("This would work: (.*)", message)[1].split()
    assert qarcade("train", *arguments, *options)["success"] > 0.8


def test_optimal_play_is_told_from_true_values(qarcade):
    rules = "[rules]\nslip = 0.2\n[rewards]\nstep = 0\ngoal = 1\ncrash = -1\n[learning]\ngamma = 0.9\n"
    level = grid("...G .#.H S...", rules)
    early = qarcade("train", level)
    assert early["optimal"]
    assert early["value_error"] > 0.3
    assert "still up to" in early["verdict"]
    assert qarcade("train", level, "--until", "values")["value_error"] < 0.02


def test_an_unreachable_goal_on_a_map(qarcade):
    assert "--moves 8" in refusal(qarcade, grid("S.# .#. #.G"))
    for options in (["--moves", 8], ["--start", "2,1"], ["--goal", "0,1"]):
        assert qarcade("train", "level.toml", *options)["optimal"]
    assert qarcade("train", grid("S.# ... #.G"))["optimal"]


def test_diagonals_are_offered_only_where_they_help(qarcade):
    assert "--moves 8" not in refusal(qarcade, grid("S#. .#. .#G"))


def test_a_map_with_no_goal(qarcade):
    assert "--goal" in qarcade("train", grid("S.. ..."), status=2)
    assert qarcade("train", "level.toml", "--goal", "1,2")["optimal"]


def test_an_unreachable_goal_in_a_matrix(qarcade):
    assert "Add an edge" in refusal(qarcade, matrix(SPLIT_MATRIX), "--start", 0)
    assert qarcade("train", "level.csv", "--start", 2)["success"] == 1
    assert qarcade("train", "level.csv", "--start", 0, "--goal", 1)["success"] == 1
    assert qarcade("train", matrix(SPLIT_MATRIX.replace("0,-1,-1,-1", "0,-1,0,-1")), "--start", 0)["success"] == 1


def test_less_slipping(qarcade):
    assert "Lower --slip" in refusal(qarcade, tightrope("."), "--slip", 0.7)
    assert qarcade("train", "level.toml", "--slip", 0.01)["success"] > 0.8


def test_a_lower_slip_is_not_offered_for_ice(qarcade):
    assert "--slip" not in refusal(qarcade, tightrope("~"))
    assert qarcade("train", tightrope("."))["success"] == 1


HOPELESS = {
    "even the best play never": lambda: [matrix(NEVER_FINISHES)],
    "even the best play reaches": lambda: [slippery_traps(), "--rewards", "crash=-5", "--slip", 0.05],
    "cannot be finished": lambda: [grid("S#G"), "--gamma", 0.9],
    "cannot be finished: there": lambda: [grid("S#G")],
    "found no best play": lambda: [slippery_traps(), "--rewards", "step=1", "--gamma", 1],
    "even the best play": lambda: [tightrope("."), "--slip", 0.7],
}


@pytest.mark.parametrize("words", HOPELESS)
def test_a_hopeless_level_that_is_run_anyway_is_called_hopeless(qarcade, words):
    verdict = qarcade("train", *HOPELESS[words](), "--anyway", "--steps", 300_000)["verdict"]
    assert words in verdict
    assert "longer" not in verdict
    assert "play is optimal" not in verdict


@pytest.mark.parametrize("level", ["maze", "cliff", "windy", "dyna-maze", "six-rooms"])
def test_training_for_longer(level):
    advised = [
        result for steps in (3, 30, 300, 3000) if "longer" in (result := qa.train(level, steps=steps)).verdict.words
    ]
    assert advised
    for result in advised:
        assert qa.resume(result).route


@pytest.mark.parametrize(
    ("words", "settings"),
    [("crashes on purpose", {"alpha": 1, "epsilon": 0.1}), ("loops", {"alpha": 0.1, "epsilon": 0.1})],
)
def test_sarsa_without_exploring(words, settings):
    results = {seed: qa.train("maze", "sarsa", steps=500_000, seed=seed, **settings) for seed in range(8)}
    advised = [seed for seed, result in results.items() if words in result.verdict.words]
    assert advised
    for seed in advised:
        assert "at ε 0" in results[seed].verdict.words
        assert qa.train("maze", "sarsa", seed=seed, **settings | {"epsilon": 0}).route


@pytest.mark.parametrize(
    ("agent", "symbol", "lower"), [("double-q", "α", {"alpha": 0.02}), ("sarsa-lambda", "λ", {"trace_decay": 0.02})]
)
def test_a_lower_setting_for_a_rule_that_spreads_losses(agent, symbol, lower):
    level = qa.load_level("maze", size=(12, 12))
    settings = {"alpha": 1, "trace_decay": 0.9, "epsilon": 0.1}
    assert f"at ε 0, with a far lower {symbol}" in qa.train(level, agent, steps=500_000, **settings).verdict.words
    assert qa.train(level, agent, steps=3_000_000, **settings | lower | {"epsilon": 0}).route


def test_a_higher_start_for_the_values(qarcade):
    arguments = ["windy", "--epsilon", 0, "--gamma", 0.9, "--steps", 100_000]
    verdict = qarcade("train", *arguments, "--initial", -100)["verdict"]
    assert qarcade("train", *arguments, *re.search(r"--initial -?\d+", verdict)[0].split())["route"]


def test_a_higher_cap_on_episodes(qarcade):
    assert "Raise --max-steps" in qarcade("train", "windy", "--max-steps", 5, "--steps", 100_000)["verdict"]
    assert qarcade("train", "windy", "--max-steps", 50, "--steps", 100_000)["route"]


def test_a_lower_gamma_for_the_solver(qarcade):
    assert "lower --gamma" in qarcade("solve", "six-rooms", "--gamma", 0.99999999, status=2)
    assert qarcade("solve", "six-rooms", "--gamma", 0.99)["route"]


def test_a_game_that_cannot_be_solved_or_judged_can_be_trained(qarcade):
    assert "Use train" in qarcade("solve", "gym:Blackjack-v1", status=2)
    assert "Leave it out" in qarcade("train", "gym:Blackjack-v1", "--until", "values", status=2)
    assert qarcade("train", "gym:Blackjack-v1", "--steps", 100)["steps"] == 100


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_lower_alpha_for_values_that_diverge():
    def overshoot(q, move, settings, memory):
        return q.move_toward(move.state, move.action, move.reward, 9 * move.alpha)

    agent = replace(q_learning.AGENT, name="overshooter", learn=overshoot, compiled=False)
    with pytest.raises(HopelessError, match="lower --alpha"):
        qa.train(grid("S.G"), agent, steps=5000, alpha=1, epsilon=1)
    assert qa.train(grid("S.G"), agent, steps=5000, alpha=0.1, epsilon=1).steps == 5000


@pytest.mark.parametrize(("agent", "side", "steps"), [("double-q", 30, 20_000_000), ("sarsa-lambda", 60, 10_000_000)])
def test_rules_that_spread_losses_find_a_route_by_default(agent, side, steps):
    assert qa.train(qa.load_level("maze", size=(side, side)), agent, steps=steps).route


@pytest.mark.parametrize("command", [["train", "--agent"], ["compare", "--episodes", 10, "--runs", 2, "--agents"]])
def test_double_q_is_refused_a_maze_that_is_too_large_for_it(qarcade, command):
    name, *options = command
    message = qarcade(name, "maze", "--size", "100x100", *options, "double-q", status=2)
    assert "--anyway" in message
    assert "Use q-learning" in message
    assert qarcade(name, "maze", "--size", "100x100", *options, "q-learning")["steps"] > 0


def test_the_steps_that_double_q_is_said_to_need_are_enough(qarcade):
    Path("short.toml").write_text('game = "maze"\nsize = [16, 16]\nbudget = 50_000\n[rules]\nwalls = "crash"\n')
    arguments = ["train", "short.toml", "--agent", "double-q"]
    message = qarcade(*arguments, status=2)
    assert qarcade(*arguments, "--anyway")["route"] is None
    assert qarcade(*arguments, *re.search(r"--steps \d+", message)[0].split())["route"]


@pytest.mark.parametrize("lanes", [["double-q"], ["q-learning", "double-q"]])
def test_the_window_refuses_double_q_too_and_can_run_it_anyway(window, lanes):
    level = qa.load_level("maze", size=(100, 100))
    if len(lanes) == 1:
        launch.watch(window.app, level, Choice(agent=lanes[0]))
    else:
        launch.race(window.app, level, Choice(lanes=lanes))
    assert "Use q-learning" in window.until(Notice).words
    window.press("a")
    window.until(lambda: window.scene.runner.ready)


def test_a_race_is_long_enough_for_double_q(window):
    launch.race(window.app, qa.load_level("maze"), Choice(lanes=["q-learning", "double-q"]))
    race = window.until(Race).runner
    window.press("t")
    window.until(lambda: race.result)
    assert all(lane.verdict.route for lane in race.lanes)


def test_an_agent_that_cannot_learn_is_not_told_to_train_for_longer():
    for level in ("cliff", "maze"):
        assert "longer" not in qa.train(level, "random", steps=1000).verdict.words
