"""Bots, scores and the cache: whatever goes wrong, nothing that was stored is lost."""

import errno
import io
import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import qarcade as qa
from qarcade.formats.scores import add_score, high_scores
from qarcade.formats.sheets import as_text
from qarcade.storage import unused_path, write_text

STORED = Path(__file__).parent / "stored"


@pytest.mark.parametrize(
    ("level", "agent"),
    [("lake-8x8", agent) for agent in ("sarsa", "double-q", "sarsa-lambda", "dyna-q")]
    + [
        (level, "q-learning")
        for level in ("snake", "flap", "paddle", "crossing", "muncher", "maze", "gym:Blackjack-v1")
    ],
)
def test_resuming_is_the_same_as_not_stopping(qarcade, level, agent):
    qarcade("train", level, "--agent", agent, "--seed", 3, "--steps", 5000, "--save", "whole")
    qarcade("train", level, "--agent", agent, "--seed", 3, "--steps", 1777, "--save", "part")
    assert qarcade("train", level, "--resume", "part", "--steps", 3223, "--save", "part")["steps"] == 5000
    whole, part = (qa.load_bot(name, level) for name in ("whole", "part"))
    for name, array in whole.arrays().items():
        assert np.array_equal(array, part.arrays()[name]), name
    assert np.array_equal(whole.run.curves(), part.run.curves())


def test_a_bot_shows_off_its_best_table_after_a_collapse(qarcade):
    bot = qa.train("snake", steps=300_000).bot
    bot.run.table[:] = 0
    qa.save_bot(bot, "b")
    scores = qarcade("evaluate", "snake", "--bot", "b", "--episodes", 7)["scores"]
    assert len(scores) == 7 and np.mean(scores) > 20


@pytest.mark.parametrize("other", [["windy"], ["cliff", "--moves", 8], ["snake"]])
def test_a_bot_for_another_game_is_refused(qarcade, other):
    qarcade("train", "cliff", "--save", "b")
    assert "another game" in qarcade("evaluate", *other, "--bot", "b", status=2)


@given(st.floats(0, 0.999), st.integers(1, 255), st.booleans())
def test_a_damaged_bot_is_refused_or_unharmed(where, flip, cut):
    data = bytearray((STORED / "cliff-1.qbot").read_bytes())
    at = int(where * len(data))
    data[at] ^= flip
    Path("b").write_bytes(data[:at] if cut else data)
    try:
        bot = qa.load_bot("b", "cliff")
    except qa.InputError:
        return
    assert np.array_equal(bot.run.table, qa.load_bot(STORED / "cliff-1.qbot", "cliff").run.table)


def rewritten(source, member, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile("b", "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == member else old.read(name))
    return "b"


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


@pytest.mark.parametrize(
    ("stored", "member", "field"),
    [
        ("cliff", "progress", "state"),
        ("cliff", "progress", "action"),
        ("cliff", "progress", "episodes"),
        ("snake", "world.now", "length"),
    ],
)
def test_an_index_from_a_file_never_reaches_compiled_code(stored, member, field):
    def change(data):
        array = np.load(io.BytesIO(data))
        array[field] = 10**9
        return npy(array)

    with pytest.raises(qa.InputError, match="damaged"):
        qa.load_bot(rewritten(STORED / f"{stored}-1.qbot", f"{member}.npy", change), stored)


class Trap:
    def __reduce__(self):
        return open, ("ran", "w")


def test_a_pickle_in_a_bot_is_never_run():
    with pytest.raises(qa.InputError, match="damaged"):
        qa.load_bot(rewritten(STORED / "cliff-1.qbot", "q.npy", lambda _: npy(np.array([Trap()]))), "cliff")
    assert not Path("ran").exists()


def test_a_later_format_is_refused_with_the_reason():
    later = rewritten(STORED / "cliff-1.qbot", "bot.json", lambda data: json.dumps(json.loads(data) | {"format": 3}))
    with pytest.raises(qa.InputError, match="format 3"):
        qa.load_bot(later, "cliff")


def test_files_of_format_1_still_open(home):
    assert qa.evaluate(qa.load_bot(STORED / "cliff-1.qbot", "cliff"), episodes=1).tolist() == [-13]
    assert qa.evaluate(qa.resume(qa.load_bot(STORED / "snake-1.qbot", "snake"), steps=10), episodes=10).mean() > 20
    assert qa.solve(STORED / "level-1.toml").moves == 15
    home.mkdir(exist_ok=True)
    shutil.copy(STORED / "scores-1.json", home / "scores.json")
    assert high_scores(qa.load_level("snake")) == {"You": 12}
    assert high_scores(qa.load_level("cliff")) == {"You": -13}


def test_a_full_disk_keeps_the_earlier_bot(qarcade, monkeypatch):
    qarcade("train", "cliff", "--save", "bots/b")
    before = Path("bots/b").read_bytes()

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in qarcade("train", "cliff", "--seed", 1, "--save", "bots/b", "--overwrite", status=2)
    assert Path("bots/b").read_bytes() == before and os.listdir("bots") == ["b"]


def test_a_kill_in_the_middle_of_a_save_keeps_the_earlier_file(python):
    write_text(Path("kept"), "earlier")
    script = (
        "import os, pathlib, qarcade.storage as storage\n"
        "with storage.replacing(pathlib.Path('kept')) as file: file.write(b'x' * 99999); os._exit(9)"
    )
    assert python("-c", script).returncode == 9
    assert Path("kept").read_text() == "earlier"


def test_scores_keep_each_players_best_and_set_a_damaged_file_aside(home):
    level = qa.load_level("snake")
    assert [add_score(level, *entry) for entry in (("You", 5), ("You", 3), ("Sarsa", 9))] == [True, False, True]
    assert list(high_scores(level).items()) == [("Sarsa", 9), ("You", 5)]
    (home / "scores.json").write_text("{broken")
    assert high_scores(level) == {} and add_score(level, "You", 1)
    assert [path.read_text() for path in home.glob("scores-damaged-*")] == ["{broken"]


def test_two_copies_at_once_lose_no_score(python, home):
    script = (
        "import sys, qarcade; from qarcade.formats.scores import add_score; level = qarcade.load_level('snake')\n"
        "for n in range(25): add_score(level, f'{sys.argv[1]}{n}', n)\n"
        "assert qarcade.train('cliff').stopped == 'optimal'"
    )
    copies = [python("-c", script, name, start=subprocess.Popen, QARCADE_HOME=str(home)) for name in "ab"]
    assert [copy.communicate()[1] for copy in copies] == ["", ""]
    assert len(high_scores(qa.load_level("snake"))) == 50


def test_it_works_with_a_home_that_cannot_be_written(python, monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("QARCADE_HOME", "file/home")
    with pytest.raises(qa.InputError, match="not saved"):
        add_score(qa.load_level("snake"), "You", 1)
    assert "Moves    13" in python("-m", "qarcade", "solve", "cliff", QARCADE_HOME="file/home").stdout


def test_an_edit_is_used_at_once_and_a_damaged_cache_is_survived(python, home):
    shutil.copytree(Path(qa.__file__).parent, "qarcade", ignore=shutil.ignore_patterns("__pycache__"))
    script = (
        "import numpy as np; from qarcade.games.grid import Map; from qarcade.learning.bot import Bot\n"
        "from qarcade.games.table_levels import GridLevel\n"
        "level = GridLevel(name='', map=Map(cells=np.array([[0, 5]], np.uint8), start=(0, 0)))\n"
        "run = Bot.new(level, None, {}, 0).run\n"
        "run.advance(99); print(run.table[0, 1])"
    )

    def learned():
        done = python("-B", "-c", script, QARCADE_HOME=str(home))
        assert not done.stderr
        return float(done.stdout)

    def edit(file, old, new):
        path = Path("qarcade", file)
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    assert learned() == -1
    for path in home.rglob("*.nbc"):
        path.write_bytes(b"junk")
    assert learned() == -1
    edit("agents/q_learning.py", "= move.reward +", "= 2 * move.reward +")
    assert learned() == -2
    edit("games/transitions.py", 'return outcome["reward"],', 'return 3 * outcome["reward"],')
    assert learned() == -6


def test_users_text_stays_text(tmp_path):
    assert as_text("=cmd()") == "'=cmd()" and as_text("sarsa") == "sarsa"
    assert unused_path(tmp_path, "../../Up: here?", ".toml") == tmp_path / "up-here.toml"
