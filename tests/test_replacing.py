"""What a command or the API may replace, and what is left after a write that fails."""

import errno
import json
import os
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image
from test_window import Watch, start

import qarcade as qa
from qarcade.cli import train as train_command
from qarcade.cli.main import main
from qarcade.storage import unused_path

TRAIN = "train cliff --steps 50"
COMPARE = "compare cliff --runs 2 --episodes 2"
CELL_LIST = "(0,0,M) (0,1,B) (0,2,Y)"
AGENT = "import qarcade\nclass Mine(qarcade.Agent):\n    def learn(self, move): pass\n"


@pytest.fixture
def run(qarcade):
    return lambda line, status=0: qarcade(*line.split(), status=status)


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def during_training(monkeypatch, action):
    train = train_command.train

    def interfering(*arguments, **options):
        action()
        return train(*arguments, **options)

    monkeypatch.setattr(train_command, "train", interfering)


@pytest.mark.parametrize(
    "line", [f"{TRAIN} --save", "maze -o", f"{COMPARE} --csv", f"{COMPARE} --plot", "record cliff --steps 5 -o"]
)
def test_a_file_is_replaced_only_with_overwrite(run, line):
    Path("mine.png").write_text("S.G")
    assert "--overwrite" in run(f"{line} mine.png", status=2)
    assert Path("mine.png").read_text() == "S.G"
    run(f"{line} mine.png --overwrite")
    assert Path("mine.png").read_bytes() != b"S.G"


@pytest.mark.parametrize("option", ["--save out/q.csv", "--report out"])
def test_a_refusal_comes_before_the_work(run, monkeypatch, option):
    run(f"{TRAIN} --report out")
    during_training(monkeypatch, Path("trained").touch)
    run(f"{TRAIN} {option}", status=2)
    assert not Path("trained").exists()


@pytest.mark.parametrize("name", ["p.png", "p.svg", "p.pdf"])
def test_only_a_picture_replaces_a_picture(run, name):
    run(f"{COMPARE} --plot {name}")
    before = Path(name).read_bytes()
    run(f"{COMPARE} --csv {name}", status=2)
    qa.plot(qa.train("windy", steps=5000), name)
    assert Path(name).read_bytes() != before


def test_a_plot_does_not_replace_a_document():
    Image.new("RGB", (9, 9)).save("essay.pdf")
    result = qa.train("cliff", steps=50)
    with pytest.raises(qa.InputError, match="overwrite=True"):
        qa.plot(result, "essay.pdf")
    qa.plot(result, "essay.pdf", overwrite=True)
    assert b"Matplotlib" in Path("essay.pdf").read_bytes()


def test_resuming_replaces_only_that_bot(run):
    run(f"{TRAIN} --save a")
    shutil.copy("a", "backup")
    run(f"{TRAIN} --resume a --save backup", status=2)
    run(f"{TRAIN} --resume a --save ./a")
    assert [qa.load_bot(name, "cliff").run.steps for name in ("a", "backup")] == [100, 50]


def test_in_python_a_bot_replaces_only_its_own_file():
    first = qa.train("cliff", steps=50)
    qa.save_bot(first, "a")
    qa.save_bot(qa.resume(first, steps=1), "a")
    with pytest.raises(qa.InputError, match="overwrite=True"):
        qa.save_bot(qa.train("cliff", steps=9), "a")
    loaded = qa.resume(qa.load_bot("a", "cliff"), steps=1)
    qa.save_bot(loaded, "b")
    qa.save_bot(loaded, "a")
    with pytest.raises(qa.InputError, match="already exists"):
        qa.save_bot(first, "a")  # the file has moved on without it
    assert qa.load_bot("a", "cliff").run.steps == 52
    qa.save_bot(first, "a", overwrite=True)
    assert qa.load_bot("a", "cliff").run.steps == 51


@pytest.mark.parametrize("resume", ["", "--resume bot"])
def test_a_file_that_appears_meanwhile_is_kept_and_so_is_the_bot(run, monkeypatch, resume):
    if resume:
        run(f"{TRAIN} --save bot")
    during_training(monkeypatch, lambda: Path("bot").write_text("theirs"))
    assert "bot-2" in run(f"{TRAIN} {resume} --save bot", status=2)
    assert Path("bot").read_text() == "theirs"
    assert qa.load_bot("bot-2", "cliff").run.steps == (100 if resume else 50)


def test_a_file_that_appears_meanwhile_in_a_reports_folder_is_kept(run, monkeypatch):
    Path("out").mkdir()
    during_training(monkeypatch, lambda: Path("out/q.csv").write_text("theirs"))
    run(f"{TRAIN} --report out --overwrite", status=2)
    assert contents("out") == {"q.csv": b"theirs"}


@pytest.mark.parametrize(
    "line",
    [
        "train in/engel.txt --save in/engel.txt",
        "train in/engel.txt --save hard.png",
        "train in/engel.txt --report in",
        "record in/engel.txt -o hard.png",
        "compare hard.png --episodes 1 --plot hard.png",
        f"{TRAIN} --agent in/mine.py:Mine --save in/mine.py",
        f"{COMPARE} --agents sarsa in/mine.py:Mine,alpha=0.1 --csv in/mine.py",
        "train snake --steps 5 --resume in/q.csv --report in",
    ],
)
def test_an_input_is_never_replaced(run, line):
    run("train snake --steps 5 --save in/q.csv")
    Path("in/engel.txt").write_text(CELL_LIST)
    Path("in/mine.py").write_text(AGENT)
    os.link("in/engel.txt", "hard.png")
    before = contents("in")
    assert "would destroy it" in run(f"{line} --overwrite", status=2)
    assert contents("in") == before


@pytest.mark.skipif("sys.platform == 'win32'")
def test_a_level_is_kept_behind_a_link_and_a_name_in_another_case(run, home):
    run(f"maze -o {home}/levels/mine.toml")
    Path("link").symlink_to(home / "levels/mine.toml")
    assert "the level itself" in run("train MINE --save link --overwrite", status=2)


def test_in_python_an_input_is_never_replaced():
    Path("maze.png").write_text("S.G")
    Path("mine.py").write_text(AGENT)
    result = qa.train(qa.load_level("maze.png"), "mine.py:Mine", steps=5)
    for write, name in [(qa.save_bot, "maze.png"), (qa.plot, "maze.png"), (qa.save_bot, "mine.py")]:
        with pytest.raises(qa.InputError, match="would destroy it"):
            write(result, name, overwrite=True)


@pytest.mark.parametrize(
    "line",
    [
        f"{COMPARE} --plot a.png --csv ./a.png",
        f"{TRAIN} --save out/q.csv --report out",
        f"{TRAIN} --save out --report out",
    ],
)
def test_two_outputs_are_never_one_file(run, line):
    assert "Two results" in run(f"{line} --overwrite", status=2)


def test_a_report_keeps_what_no_report_wrote(run):
    run(f"{TRAIN} --report out")
    Path("out/engel.txt").write_text(CELL_LIST)
    before = contents("out")
    assert "engel.txt" in run(f"{TRAIN} --report out --overwrite", status=2)
    assert contents("out") == before
    run("train snake --steps 50 --report out --overwrite")
    assert Path("out/engel.txt").read_text() == CELL_LIST
    assert not Path("out/route.png").exists()


def test_a_report_with_no_record_is_kept(run):
    run(f"{TRAIN} --report out")
    Path("out/.qarcade-report.json").unlink()
    before = contents("out")
    assert "no record" in run(f"{TRAIN} --report out --overwrite", status=2)
    assert contents("out") == before


@pytest.mark.parametrize("name", ["q.csv", "route.png"])
@pytest.mark.parametrize("direction", ["in", "out"])
def test_a_report_is_whole_or_not_at_all(run, monkeypatch, name, direction):
    run(f"{TRAIN} --report out")
    before = contents("out")
    replace = Path.replace
    refusals = [PermissionError(errno.EACCES, "It is open in a spreadsheet")]

    def refusing_once(source, target):
        if refusals and Path("out", name) == (target if direction == "in" else source):
            raise refusals.pop()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing_once)
    assert "spreadsheet" in run("train windy --steps 50 --report out --overwrite", status=2)
    assert contents("out") == before


@pytest.mark.parametrize(
    ("line", "names"),
    [(f"{TRAIN} --save bot --report out", ["bot", "out"]), (f"{COMPARE} --plot a.png --csv a.csv", ["a.png", "a.csv"])],
)
def test_a_failed_write_still_prints_the_results(capsys, monkeypatch, line, names):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    assert main([*line.split(), "--json"]) == 2
    output, errors = capsys.readouterr()
    assert json.loads(output)["steps"] > 0
    assert all(f"Cannot write {name}: No space" in errors for name in names)
    assert set(os.listdir()) <= {"home"}


def test_a_fresh_name_is_given_out_once(home, python):
    with ThreadPoolExecutor(4) as pool:
        paths = set(pool.map(lambda _: unused_path(home / "bots", "a", ".qbot"), range(8)))
    assert len(paths) == 8
    script = "from qarcade.storage import *; print(unused_path(data_folder() / 'bots', 'a', '.qbot').name)"
    assert python("-c", script, QARCADE_HOME=str(home)).stdout.strip() == "a-9.qbot"


def test_two_quick_presses_in_the_window_keep_two_results(window, home, monkeypatch):
    watch = start(window, "windy", "watch", Watch)
    window.press("t")
    window.until(lambda: watch.lane.verdict)
    all_pressed = threading.Event()
    monkeypatch.setattr(os, "fsync", lambda descriptor: all_pressed.wait())  # a slow disk
    window.press("k", "k", "o", "o")
    all_pressed.set()
    window.until(lambda: len(list(home.glob("bots/*.qbot"))) == len(list(home.glob("reports/*/route.png"))) == 2)
    assert qa.load_bot(home / "bots/windy-q-learning-2.qbot", "windy").run.steps > 0
