"""A saved bot outlives changes to the code, and nothing in its file is trusted."""

import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from oracles import grid
from small_games import PILES, level_of
from test_stored_bots import checksum

import qarcade as qa
from qarcade.formats.bots.file import open_bot
from qarcade.learning import run as run_module
from qarcade.learning.bot import Bot
from qarcade.learning.log import new_log

FOLDER = Path(__file__).parent / "stored" / "format-2"
ANSWERS = json.loads((FOLDER / "answers.json").read_text())


def level_named(name):
    return level_of(PILES) if name == "piles" else qa.load_level(name)


def saved(level, agent="q-learning", steps=1500, **settings):
    """A bot that is saved as "bot" in the middle of an episode."""
    bot = qa.train(level, agent, steps=steps, **settings).bot
    while bot.run.ended:
        qa.resume(bot, steps=1)
    qa.save_bot(bot, "bot", overwrite=True)
    return bot


@pytest.mark.parametrize("name", ANSWERS)
def test_a_stored_bot_of_format_2_plays_and_resumes_as_it_did(name):
    answer = ANSWERS[name]
    bot = qa.load_bot(FOLDER / name, level_named(answer["level"]))
    assert qa.evaluate(bot, episodes=12, seed=1) == pytest.approx(answer["scores"])
    resumed = qa.resume(bot, steps=900)
    assert (resumed.steps, resumed.episodes) == (answer["steps"] + 900, answer["resumed"]["episodes"])
    assert checksum(resumed.q) == pytest.approx(answer["resumed"]["checksum"])


@pytest.mark.parametrize("game", ["snake", "flap", "paddle", "crossing", "muncher"])
def test_a_bot_from_normal_plays_and_resumes_on_hard(qarcade, game):
    sight = "assisted" if game == "muncher" else "plain"  # its plain sight knows one maze only
    bot = saved(game, steps=20_000, sight=sight)
    hard = qa.load_level(f"{game}-hard")
    by_hand = Bot.new(hard, None, bot.run.settings, 0)
    by_hand.run.q.weights[:] = bot.best_policy.weights
    played = qarcade("evaluate", hard.name, "--bot", "bot", "--episodes", 9)
    assert played["scores"] == qa.evaluate(by_hand, episodes=9).tolist()

    moved = qa.load_bot("bot", hard)
    assert np.array_equal(moved.run.q.weights, bot.best_policy.weights)
    assert qa.resume(moved, steps=500).steps == bot.run.steps + 500
    assert moved.run.level is hard and not np.array_equal(moved.run.q.weights, bot.best_policy.weights)


def test_a_best_score_from_another_level_does_not_count():
    saved("crossing-easy", steps=20_000)
    assert qa.load_bot("bot", "crossing-hard").trials.best_at == 0 < qa.load_bot("bot", "crossing-easy").trials.best_at


def test_a_raised_sight_version_is_refused():
    level = qa.load_level("snake")
    saved(level, steps=10)
    sights = tuple(replace(sight, version=sight.version + 1) for sight in level.game.sights)
    with pytest.raises(qa.InputError, match=r"version 1 .* version 2"):
        qa.load_bot("bot", replace(level, declared=replace(level.game, sights=sights)))


@pytest.mark.parametrize(("trained", "opened"), [("block", "illegal"), ("illegal", "block")])
def test_a_bot_that_had_other_legal_moves_is_not_called_damaged(trained, opened):
    saved(grid("S..G", f'[rules]\nedges = "{trained}"'))
    with pytest.raises(qa.InputError, match="other moves"):
        qa.load_bot("bot", grid("S..G", f'[rules]\nedges = "{opened}"'))


def with_first_field(record):
    return qa.record(for_display=float, **{name: record.dtype[name] for name in record.dtype.names})


def test_a_field_added_to_the_loops_log_harms_no_bot(monkeypatch):
    level = level_of(PILES)
    bot = saved(level, "sarsa")
    expected = qa.resume(bot, steps=200)

    def wider_log(rows):
        log = new_log(rows)
        return log._replace(progress=with_first_field(log.progress), last_move=with_first_field(log.last_move))

    monkeypatch.setattr(run_module, "new_log", wider_log)
    resumed = qa.resume(qa.load_bot("bot", level), steps=200)
    assert "for_display" in resumed.bot.run.progress.dtype.names
    assert np.array_equal(resumed.q, expected.q)


@pytest.mark.parametrize("change", ["added", "removed"])
def test_a_field_added_to_a_world_or_taken_from_it_harms_no_bot(change):
    snake = qa.load_level("snake")
    usual = replace(snake, declared=replace(snake.game, compiled=False))

    def wider_world(rules, human):
        world = snake.game.new_world(rules, human)
        return world._replace(state=with_first_field(world.state))

    wider = replace(usual, declared=replace(usual.game, new_world=wider_world))
    before, after = (usual, wider) if change == "added" else (wider, usual)
    bot = Bot.new(before, None, {}, 0)
    while bot.run.ended or bot.run.steps < 300:
        bot.run.advance(1)
    qa.save_bot(bot, "bot")
    opened = qa.load_bot("bot", after)
    assert np.array_equal(*(qa.evaluate(each, episodes=3, max_steps=60) for each in (bot, opened)))
    assert np.array_equal(opened.run.table, bot.run.table)
    assert opened.run.ended == (change == "added")  # a world that the file cannot fill begins a new episode
    assert opened.run.advance(50) == 50


def members(path="bot"):
    with zipfile.ZipFile(path) as archive:
        arrays = {name: np.load(archive.open(name)) for name in archive.namelist() if name.endswith(".npy")}
        return json.loads(archive.read("bot.json")), arrays


def written(header, arrays):
    with zipfile.ZipFile("changed", "w") as archive:
        archive.writestr("bot.json", json.dumps(header))
        for name, array in arrays.items():
            np.save(file := io.BytesIO(), array)
            archive.writestr(name, file.getvalue())
    return "changed"


def test_keys_and_arrays_from_a_later_release_are_passed_over():
    bot = saved("cliff")
    header, arrays = members()
    header["settings"]["patience"] = 3
    later = written(header | {"author": "me"}, arrays | {"checkpoint/world/sparks.npy": np.ones(3)})
    assert np.array_equal(qa.resume(qa.load_bot(later, "cliff"), steps=99).q, qa.resume(bot, steps=99).q)


def spoiled_arrays(arrays):
    """Each array missing or misshapen, and each of its fields filled with numbers that are far out of range."""
    for name, array in arrays.items():
        yield f"no {name}", {other: arrays[other] for other in arrays if other != name}
        for wrong in (array[:-1], array[None], np.zeros(array.shape, "S3")):
            yield f"{name} as {wrong.dtype} {wrong.shape}", arrays | {name: wrong}
        for field in array.dtype.names or [...]:
            numbers = (np.nan, np.inf, 1e308, -1e308, 0) if array[field].dtype == float else (10**9, -(10**9), 0)
            for number in numbers:
                wrong = array.copy()
                wrong[field] = np.array(number).astype(wrong[field].dtype)
                yield f"{name} {field} {number}", arrays | {name: wrong}


def spoiled_headers(header):
    for key, value in header.items():
        wrongs = list(spoiled_headers(value)) if isinstance(value, dict) else []
        wrongs += [(repr(wrong), wrong) for wrong in (None, -2, 39, 10**17, 10**30, "x", [1])]
        for words, wrong in wrongs:
            yield f"{key} {words}", header | {key: wrong}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("name", "agent"),
    [
        *[(game, "q-learning") for game in ("snake", "flap", "paddle", "crossing", "muncher", "gym:Blackjack-v1")],
        *[("find-ball", agent) for agent in ("dyna-q", "double-q", "sarsa")],
        ("piles", "sarsa-lambda"),
    ],
)
def test_whatever_is_spoiled_a_bot_is_refused_or_stays_inside_its_arrays(name, agent):
    """It plays on in plain Python, which checks each index that compiled code would trust."""
    level = level_named(name)
    bot = Bot.new(level, agent, {}, 0, defer_compile=True)
    run = bot.run
    while run.ended or run.steps < 20:
        run.advance(1)
    if agent == "sarsa":
        run.steer(int(run.progress.action))  # which leaves an update waiting
    qa.save_bot(bot, "bot")
    header, arrays = members()
    cases = [(words, header, wrong) for words, wrong in spoiled_arrays(arrays)]
    if agent == "sarsa":
        assert header["checkpoint"]["episode"]["waiting_move"]
        cases += [(words, wrong, arrays) for words, wrong in spoiled_headers(header)]

    refused = 0
    for words, *parts in cases:
        try:
            run = open_bot(Path(written(*parts))).resume(level, defer_compile=True, rows=64).run
        except qa.InputError:
            refused += 1
            continue
        assert run.advance(8) == 8, words
        assert not np.isnan(run.q.weights).any(), words
    assert refused >= 12
