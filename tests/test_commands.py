import csv
import re
import shlex
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from oracles import grid, level_from
from PIL import Image

import qarcade as qa
from qarcade.agents import default_settings
from qarcade.cli.arguments import parse
from qarcade.formats.plots import Curve
from qarcade.learning.referee import Referee
from qarcade.learning.significance import Sample, judge
from qarcade.learning.verdict import verdict_on
from qarcade.notation import parse_assignments

COMMANDS = ["play", "watch", "race", "edit", "train", "evaluate", "compare", "solve", "maze", "record", "levels"]


def test_counts_are_exact_and_seeds_repeat(qarcade):
    first, again, other = (qarcade("train", "windy", "--episodes", 77, "--seed", seed) for seed in (1, 1, 2))
    assert first["episodes"] == 77 and first["steps"] == again["steps"] != other["steps"]
    assert qarcade("train", "windy", "--steps", 12345)["steps"] == 12345
    assert first["stopped"] == "limit"


def test_an_untrained_table_has_no_route(qarcade):
    result = qarcade("train", "cliff", "--steps", 20)
    assert result["route"] is None and "Not learned yet" in result["verdict"]


def test_a_looping_policy_is_told_apart():
    result = qa.train("cliff")
    run = result.bot.run
    run.table[25, 3] = 1  # back to the cell that it came from
    assert "loops" in verdict_on(run, Referee(run.level, result.solution)).words


@pytest.mark.parametrize(("size", "obstacles", "seed"), [((32, 26), 0, 1), ((30, 22), 0.3, 90)])
def test_ties_that_no_play_meets_do_not_hide_an_optimum(size, obstacles, seed):
    result = qa.train(qa.load_level("maze", size=size, obstacles=obstacles, seed=seed), seed=seed)
    assert result.stopped == "optimal" and result.verdict.optimal
    assert set(qa.evaluate(result, episodes=1000)) == {-result.optimal_moves}


def test_crashing_on_purpose_is_told_apart(qarcade):
    result = qarcade("train", "maze", "--agent", "sarsa", "--alpha", 1, "--epsilon", 0.1, "--steps", 2_000_000)
    assert result["route"] is None and "crashes on purpose" in result["verdict"]


@pytest.mark.parametrize("line", ["train maze.csv --save maze.csv", "compare maze.csv --episodes 1 --csv ./maze.csv"])
def test_a_result_is_never_written_over_the_level(qarcade, line):
    Path("maze.csv").write_text("S,.,G")
    assert "is the level itself" in qarcade(*line.split(), status=2)
    assert Path("maze.csv").read_text() == "S,.,G"


def test_a_saved_level_is_kept_when_it_is_given_by_name(qarcade, home):
    path = home / "levels" / "mine.toml"
    qarcade("maze", "-o", path)
    before = path.read_bytes()
    assert "is the level itself" in qarcade("train", "mine", "--save", path, status=2)
    assert path.read_bytes() == before


def test_levels_lists_the_names(qarcade):
    listed = qarcade("levels")
    assert {"cliff", "maze", "snake", "muncher-hard"} <= set(listed["levels"])
    assert listed["agents"][:3] == ["q-learning", "sarsa", "r-matrix"]


@pytest.mark.parametrize("name", ["maze.toml", "engel.txt"])
def test_maze_writes_a_solvable_maze(qarcade, name):
    qarcade("maze", "--size", "9x14", "--obstacles", 0.6, "--start", "8,0", "--goal", "0,13", "-o", name)
    route = qarcade("solve", name)["route"]
    assert (route[0], route[-1]) == ([8, 0], [0, 13])


EXTREMES = ("nan", "inf", "-1e99", "1e99")
BAD = [
    *(f"train cliff --{name.replace('_', '-')}={value}" for name in default_settings() for value in EXTREMES),
    *(f"train cliff --{name}={value}" for name in ("steps", "episodes") for value in (0, -1, 10**30, "nan")),
    "train cliff --alpha 0", "train cliff --seed -1", f"train cliff --seed {2**63}", "train cliff --slip nan",
    "train cliff --slip 2", "train cliff --start 9,9", "train cliff --start 3,1", "train cliff --start 3",
    "train cliff --goal 3,0", "train cliff --rewards step=nan", "train cliff --rewards goal=inf",
    "train cliff --rewards prize=1", "train cliff --rewards 5", "train cliff --wall 1", "train cliff --agent nobody",
    "train cliff --agent missing.py:Agent", "train cliff --steps 1 --episodes 1", "train cliff --resume nothing",
    "train cliff --save .", "train six-rooms --start 6", "train six-rooms --goal 1,1", "train six-rooms --moves 8",
    "train snake --agent r-matrix", "train snake --slip 0.1", "train nowhere", "train .", "solve snake",
    "solve cliff --gamma 1.5", "evaluate cliff", "evaluate cliff --agent random --episodes 0",
    "compare cliff --runs 0 --episodes 1", "compare cliff --runs 5", "compare cliff --episodes 1 --sweep alpha=2",
    "compare cliff --episodes 1 --sweep speed=1", "compare cliff --episodes 1 --plot a.exe",
    "compare cliff --episodes 1 --cores -1", "maze --size 0x5 -o m", "maze --size 1001x5 -o m",
    "maze --obstacles nan -o m", "maze --obstacles 1 -o m", "maze --size 1x1 -o m", "record cliff -o a.txt",
    "race cliff --agents sarsa", "race cliff --agents you you", "race cliff --steps 0", "play cliff --against rookie",
    "fly",
]  # fmt: skip


@pytest.mark.parametrize("line", BAD)
def test_bad_input_gets_status_2_and_a_message(qarcade, line):
    assert qarcade(*line.split(), status=2).startswith("qarcade: ")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (
            "maze --rewards step=3,goal=5,crash=-5 --gamma 0.9",
            "wandering forever better than finishing: at γ 0.9 the best policy is worth 30",
        ),
        ("maze --rewards crash=-2", "crashing better than finishing"),
        ("maze --size 150x150 --rewards step=-0.01,goal=100 --gamma 0.8", "rounding"),
        ("dyna-maze --gamma 1", "worth the same"),
    ],
)
def test_hopeless_rewards_are_explained_with_a_change_that_works(qarcade, line, words):
    message = qarcade("train", *line.split(), status=2)
    assert words in message
    _, rewards, *gamma = message.partition("This would work: ")[2].partition("To run it")[0].split()
    arguments = line.split()
    if "--rewards" in arguments:
        merged = parse_assignments(arguments[arguments.index("--rewards") + 1]) | parse_assignments(rewards)
        rewards = ",".join(f"{name}={value}" for name, value in merged.items())
    fixed = qarcade("train", *arguments, "--rewards", rewards, *gamma)
    assert fixed["stopped"] == "optimal" and len(fixed["route"]) - 1 == fixed["optimal_moves"]


@pytest.mark.parametrize(
    ("level", "settings", "words"),
    [
        (grid("S#G"), {}, "unreachable"),
        (grid("S.G", rewards={"step": 1}), {"gamma": 1}, "diverge"),
        ("six-rooms", {"gamma": 1}, "diverge"),
        (grid("HHHHHHHHH S~~~~~~~G HHHHHHHHH"), {}, "Slipping makes success all but impossible"),
    ],
)
def test_other_failures_are_explained_before_training(level, settings, words):
    with pytest.raises(qa.InputError, match=words):
        qa.train(level, steps=10**14, **settings)


def test_a_matrix_with_no_edges_is_safe_to_run():
    level = level_from("-1,-1\n-1,-1", goal=1)
    assert qa.train(level, episodes=9, anyway=True).q.tolist() == [[0, 0], [0, 0]]


def test_compare_does_not_depend_on_the_cores():
    one, many = (qa.compare("lake-4x4", runs=70, steps=3000, cores=cores) for cores in (1, 5))
    for name, results in one.agents.items():
        for part, values in vars(results).items():
            np.testing.assert_equal(getattr(many.agents[name], part), values)


def test_a_comparisons_runs_are_those_of_train():
    result = qa.compare("windy", ["sarsa"], runs=3, episodes=20, seed=7)
    singles = [qa.train("windy", "sarsa", episodes=20, seed=seed).returns for seed in (7, 8, 9)]
    assert result.agents["sarsa"].mean_return == pytest.approx(np.mean(singles, axis=0))
    assert result.agents["sarsa"].return_margin == pytest.approx(
        4.3027 * np.std(singles, axis=0, ddof=1) / 3**0.5, rel=1e-4
    )


def test_an_equal_agent_wins_no_more_often_than_chance():
    assert qa.compare("cliff", ["sarsa", "sarsa"], runs=50, episodes=50).winner is None
    # Real runs of one agent, on different seeds.
    samples = qa.compare("cliff", ["sarsa"], runs=6000, episodes=20).agents["sarsa"].learning.reshape(200, 3, 10)
    pairs = [[Sample("a", "a", a, None), Sample("b", "b", b, None)] for a, b, _ in samples]
    wins = [judge(pair, "Here", "score").winner is not None for pair in pairs]
    assert 0.01 <= np.mean(wins) <= 0.08


def test_sweep_plot_and_csv(qarcade):
    result = qarcade(
        "compare", "windy", "--agents", "sarsa", "--sweep", "alpha=0.1,0.5", "--runs", 30, "--episodes", 40,
        "--plot", "p.png", "--csv", "c.csv",
    )  # fmt: skip
    assert result["winner"] == "sarsa alpha=0.5"
    rows = list(csv.DictReader(Path("c.csv").read_text().splitlines()))
    assert [float(row["mean_steps"]) for row in rows[:40]] == result["agents"]["sarsa alpha=0.1"]["mean_steps"]
    assert Image.open("p.png").format == "PNG"


def test_one_lucky_last_episode_does_not_spike_a_curve():
    _, means, _ = Curve(np.array([0.0] * 20 + [1.0])).binned(6)
    assert means.tolist() == [0, 0, 0, 0, 0.2]


def test_the_report(qarcade):
    result = qarcade("train", "maze", "--seed", 4, "--report", "out")
    assert {path.name for path in Path("out").glob("[!.]*")} == {
        "report.txt",
        "engel.txt",
        "r.csv",
        "q.csv",
        "episodes.csv",
        "route.png",
        "curves.png",
    }
    text, moves = Path("out/report.txt").read_text("utf-8"), result["optimal_moves"]
    assert re.search(r"Seed +4", text) and f"Shortest possible: {moves} moves" in text
    assert qa.load_level("out/engel.txt").identity == qa.load_level("maze", seed=4).identity
    assert all(re.fullmatch(r"\(\d+,\d+,[BKMY]\)", line) for line in Path("out/engel.txt").read_text().splitlines())
    episodes = np.loadtxt("out/episodes.csv", delimiter=",", skiprows=1)
    assert len(episodes) == result["episodes"] and episodes[:, 2].sum() <= result["steps"]
    assert np.loadtxt("out/q.csv", delimiter=",", skiprows=1)[0, 3:].max() == -moves
    assert "already holds" in qarcade("train", "cliff", "--report", "out", status=2)
    assert Path("out/report.txt").read_text("utf-8") == text


def test_reports_of_games_without_a_map(qarcade):
    qarcade("train", "six-rooms", "--report", "out")
    assert np.array_equal(qa.load_level("out/r.csv").graph.r, qa.load_level("six-rooms").graph.r)
    qarcade("train", "snake", "--steps", 2000, "--report", "out", "--overwrite")
    assert {path.name for path in Path("out").glob("[!.]*")} == {"report.txt", "q.csv", "episodes.csv", "curves.png"}


@pytest.mark.parametrize(
    ("agents", "name", "animated"), [(["q-learning", "sarsa"], "a.gif", True), (["dyna-q"], "a.png", False)]
)
def test_record_needs_no_display(python, agents, name, animated):
    done = python(
        "-m", "qarcade", "record", "cliff", "--agents", *agents, "-o", name, SDL_VIDEODRIVER=None, DISPLAY=None
    )
    assert done.returncode == 0, done.stderr
    picture = Image.open(name)
    assert (picture.n_frames > 50) == animated and len(picture.convert("RGB").getcolors(10**6)) > 50


@pytest.mark.skipif("sys.platform != 'linux'")
def test_with_no_display_it_names_the_commands_that_need_none(python):
    done = python("-m", "qarcade", SDL_VIDEODRIVER=None, DISPLAY=None, WAYLAND_DISPLAY=None)
    assert done.returncode == 2 and "train" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.skipif("sys.platform == 'win32'")
def test_ctrl_c_saves_and_exits_130(python):
    script = (
        "import sys; from qarcade.cli.main import main; from qarcade.learning.bot import Bot\n"
        "work = Bot.work\n"
        "def noted(bot, *rest):\n"
        "    if bot.run.steps > 10**5: open('going', 'w')\n"
        "    return work(bot, *rest)\n"
        "Bot.work = noted\n"
        "sys.exit(main('train cliff --steps 1e14 --save b --json'.split()))"
    )
    process = python("-c", script, start=subprocess.Popen)
    while not Path("going").exists() and process.poll() is None:
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    output, _ = process.communicate(timeout=60)
    assert process.returncode == 130 and '"interrupted"' in output
    assert qa.load_bot("b", "cliff").run.steps > 10**5


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples_that_parse(capsys, command):
    with pytest.raises(SystemExit):
        parse([command, "--help"])
    examples = re.findall(r"(?m)^  qarcade (.*)", capsys.readouterr().out)
    assert examples and all(parse(shlex.split(line)).command == command for line in examples)


@pytest.mark.parametrize(("name", "value"), default_settings().changed({"sight": "plain"}).items())
def test_every_setting_is_an_option(name, value):
    arguments = parse(["train", "cliff", f"--{name.replace('_', '-')}", str(value)])
    assert getattr(arguments, name) == value


def test_imports_stay_light(python):
    imported = python("-m", "qarcade", "--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "qarcade.cli.main" in imported and "numpy" not in imported
    check = "import sys, qarcade; assert 'numba' not in sys.modules; qarcade.train('cliff'); "
    assert python("-c", check + "assert 'pygame' not in sys.modules").returncode == 0


def test_commas_between_agents_are_explained(qarcade):
    message = qarcade("compare", "cliff", "--agents", "q-learning,sarsa", "--episodes", 5, status=2)
    assert "Put spaces between agents" in message


def test_a_race_runs_a_users_file_once(tmp_path, capsys):
    from qarcade.formats.levels import load_level
    from qarcade.ui.menus.launch import race_entries

    file = tmp_path / "mine.py"
    file.write_text("import qarcade\nprint('ran')\nclass Mine(qarcade.Agent):\n    def learn(self, move): pass\n")
    race_entries(load_level("cliff"), ["sarsa", f"{file}:Mine"], {}, 0)
    assert capsys.readouterr().out.split().count("ran") == 1
