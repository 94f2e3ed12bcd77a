"""Times the whole product, and prints Markdown tables.

    python tools/benchmark.py [SECTION ...] [--peers FOLDER]

The sections are peers, learners, commands, bots, readers and window; `soak` (ten minutes) runs only if named.
`window` needs a display. `peers` needs gcc, jax and a folder with c_loop.c and jax_scan.py.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from tabulate import tabulate

import qarcade as qa
from qarcade.agents import built_in
from qarcade.formats import cell_list, toml_level
from qarcade.games.grid import GOAL, WALL

STEPS = 50_000_000
BOOK = {"alpha": 0.5, "epsilon": 0.1}
EVALUATION_EPISODES = {
    "snake": 200,
    "flap": 100,
    "paddle": 5000,
    "crossing": 10_000,
    "muncher": 1000,
    "blocks": 8,
    "2048": 500,
}
TRAINING_SEEDS = (31, 32, 33)
BOOK_OPTIONS = "--alpha 0.5 --epsilon 0.1"
# A process of its own, since a child's peak memory starts at its parent's.
METER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, sep="\\n")
"""
WINDOW_SCRIPT = Path(__file__).resolve().with_name("benchmark_window.py")


def show(title, headers, rows):
    print(f"\n### {title}\n\n{tabulate(rows, headers, 'github', disable_numparse=True)}", flush=True)


def command(line):
    """The seconds and megabytes of a whole command, and its result."""
    arguments = [sys.executable, "-c", METER, sys.executable, "-m", "qarcade", *line.split(), "--json"]
    *output, seconds, kilobytes = subprocess.run(arguments, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    return float(seconds), int(kilobytes) / 1024, output[0].startswith(b"{") and json.loads(output[0])


def rate(result):
    return result["steps"] / result["seconds"]


def peers(folder):
    def peer(*line):
        output = subprocess.run(line, capture_output=True, text=True, check=True).stdout
        return float(output.splitlines()[-1].split()[0])

    subprocess.run(["gcc", "-O3", "-march=native", "-o", "c_loop", folder / "c_loop.c"], check=True)
    jax, rows = [sys.executable, "-B", folder / "jax_scan.py", "--repeats", "3"], []
    for theirs, ours in (("cliff", "cliff"), ("lake", "lake-8x8")):
        single = peer(*jax, "--env", theirs)
        for agent in ("q-learning", "sarsa"):
            line = f"train {ours} --agent {agent} --steps {STEPS} {BOOK_OPTIONS}"
            # In turn and the best of each, since other work on a machine only ever slows a run.
            c, speed, api = np.max(
                [
                    (
                        peer("./c_loop", theirs, str(STEPS // 5)),
                        rate(command(line)[2]),
                        STEPS / qa.train(ours, agent, steps=STEPS, **BOOK).seconds,
                    )
                    for _ in range(4)
                ],
                axis=0,
            )
            shares = f"{speed / c:.0%} of {c / 1e6:.0f}M", f"{speed / single:.1f}x {single / 1e6:.0f}M"
            rows.append([f"{ours}, {agent}", f"{speed / 1e6:.0f}M", *shares, f"{api / speed:.0%}"])
    show("One run", ["Run", "Steps/s", "Against C", "Against JAX", "Python API"], rows)
    best = max(peer(*jax, "--seeds", str(seeds)) for seeds in (10, 100, 1000))
    rows = []
    for runs, steps in ((1000, 20_000), (100, 200_000), (10, 2_000_000)):
        line = f"compare cliff --runs {runs} --steps {steps} {BOOK_OPTIONS}"
        speed = statistics.median(rate(command(line)[2]) for _ in range(3))
        rows.append([f"{runs:,} x {steps:,}", f"{speed / 1e6:.0f}M", f"{speed / best:.1f}x {best / 1e6:.0f}M"])
    show("Many seeds", ["Runs x steps", "Steps/s", "Against JAX's best"], rows)


def learners():
    levels = {name: qa.load_level(name) for name in ("cliff", "lake-8x8", "six-rooms")}
    levels["maze 500x500"] = qa.load_level("maze", size=(500, 500))
    levels |= {name: qa.load_level(name) for name in EVALUATION_EPISODES}

    def speed(level, agent):
        try:
            run = qa.Bot.new(level, agent, {}, 0).run
        except qa.InputError:  # its rule has no meaning there
            return "-"
        run.advance(1)
        began = time.perf_counter()
        while time.perf_counter() < began + 0.3:
            run.advance(20_000)
        return f"{run.steps / (time.perf_counter() - began) / 1e6:.1f}"

    rows = [[name, *(speed(level, agent) for agent in built_in())] for name, level in levels.items()]
    show("Millions of steps a second", ["Level", *built_in()], rows)

    class Student(qa.Agent):
        def learn(self, move):
            target = move.reward + self.settings.gamma * (0 if move.terminal else self.q[move.after].max())
            self.q[move.state, move.action] += move.alpha * (target - self.q[move.state, move.action])

    plain = {"Q-Learning as your own agent, on cliff": ("cliff", Student), "gym:Blackjack-v1": ("gym:Blackjack-v1",)}
    rows = [[name, f"{50_000 / qa.train(*run, steps=50_000).seconds:,.0f}"] for name, run in plain.items()]
    show("In plain Python", ["Run", "Steps/s"], rows)


def commands():
    lines = [
        "--help",
        *(f"train maze --size {size}" for size in ("50x50", "200x200", "60x700", "500x500", "1000x1000")),
        "train maze --size 50x50 --report report --overwrite",
        "train cliff --steps 200000000",
        "train gym:Taxi-v4",
        f"compare cliff --runs 1000 --episodes 500 {BOOK_OPTIONS}",
    ]
    for warm_up in ("train maze --report report", "train cliff", "train gym:Taxi-v4", "compare cliff --episodes 1"):
        command(warm_up)
    rows = [[f"`{line}`", "{:.2f} s".format(*(took := command(line))), f"{took[1]:.0f} MB"] for line in lines]
    show("Whole commands, warm", ["Command", "Time", "Memory"], rows)


def bots():
    rows = []
    for name, episodes in EVALUATION_EPISODES.items():
        untrained = command(f"evaluate {name} --agent random --episodes 1000")[2]["mean_score"]
        rule = qa.evaluate_rule(name, episodes=episodes, seed=99).mean()
        row = [name, figure(untrained), figure(rule)]
        for agent in ("q-learning", "sarsa"):
            row += trained(name, agent, episodes)
        rows.append(row)
    rows.append(["snake, assisted", "", "", *trained("snake", "q-learning,sight=assisted", 100)])
    rows[-1] += trained("snake", "sarsa,sight=assisted", 100)
    show("Bots, over three seeds", ["Level", "Random", "Baseline rule", "Q-Learning", "Time", "Sarsa", "Time"], rows)


def trained(level, agent, episodes):
    """The mean score of default training, and the slowest whole command."""
    command(f"train {level} --agent {agent} --steps 2000")
    times = []
    scores = []
    for seed in TRAINING_SEEDS:
        times.append(command(f"train {level} --agent {agent} --seed {seed} --save bot --overwrite")[0])
        scores.append(qa.evaluate(qa.load_bot("bot", level), episodes=episodes, seed=99).mean())
    return [f"{figure(np.mean(scores))} (worst {figure(min(scores))})", f"{max(times):.1f} s"]


def figure(score):
    return f"{score:,.0f}" if score >= 100 else f"{score:.3g}"


def readers():
    def forms(level):
        digits = np.select([level.map.cells == WALL, level.map.cells == GOAL], [1, 3], 0)
        digits[level.map.start] = 2
        rows = toml_level.map_rows(level.map)
        return {
            "TOML": toml_level.to_text(level),
            "Character maze": "\n".join(rows),
            "FrozenLake map": "\n".join(rows).replace("#", "H").replace(".", "F"),
            "Number grid": "\n".join(",".join(map(str, row)) for row in digits.tolist()),
            "Python literal": str(digits.tolist()),
            "Cell list": cell_list.to_text(level),
        }

    def matrix(states):
        r = np.where(np.abs(np.subtract.outer(range(states), range(states))) == 1, 0, -1)
        r[-2, -1] = 100
        return "\n".join(",".join(map(str, row)) for row in r.tolist())

    def solved(text):
        Path("level.txt").write_text(text)
        return "{:.2f} s, {:.0f} MB".format(*command("solve level.txt"))

    command("solve cliff")
    small, large = (forms(qa.load_level("maze", size=(side, side), moves=4, seed=5)) for side in (20, 1000))
    rows = [[form, solved(small[form]), solved(large[form])] for form in small]
    rows.append(["R matrix (20 and 2,000 states)", solved(matrix(20)), solved(matrix(2000))])
    show("Opening and solving a file", ["Form", "20x20", "1000x1000"], rows)


def window():
    subprocess.run([sys.executable, WINDOW_SCRIPT], check=True)


def soak():
    subprocess.run([sys.executable, WINDOW_SCRIPT, "soak"], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sections", nargs="*")
    parser.add_argument("--peers", type=lambda text: Path(text).resolve())
    arguments = parser.parse_args()
    sections = {run.__name__: run for run in (learners, commands, bots, readers, window)}
    if arguments.peers:
        sections = {"peers": lambda: peers(arguments.peers)} | sections
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["QARCADE_HOME"] = scratch
        for section in arguments.sections or sections:
            (sections | {"soak": soak})[section]()
