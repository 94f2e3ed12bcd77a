"""Blocks: its rules and sights against a slow version on sets of cells, and that its bots learn."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

import qarcade as qa
from qarcade.errors import InputError
from qarcade.formats.levels import load_level
from qarcade.games.blocks import GAME, rules, sights
from qarcade.games.blocks.pieces import CELLS, NAMES
from qarcade.learning.bot import Bot
from qarcade.learning.evaluation import evaluate, scores_of
from qarcade.learning.run import Run
from qarcade.learning.training import learn
from qarcade.wording import to_digits

PLAIN, LINE_PAID = GAME.sights


def new_game(key=0, level="blocks"):
    world = load_level(level).new_world()
    GAME.reset(world, key)
    return world


def set_up(world, picture, piece):
    """`picture` has the bottom rows of the well."""
    for y, row in enumerate(reversed(picture)):
        for x, mark in enumerate(row):
            if mark == "#":
                world.columns[x] |= 1 << y
                world.cells[y, x] = 0
    world.pieces[rules.FALLING] = NAMES.index(piece)


def legal(world):
    return [action for action in range(40) if GAME.is_legal(world, action)]


def filled(columns):
    return {(x, y) for x in range(10) for y in range(24) if columns[x] >> y & 1}


def slow_drop(cells, piece, action):
    """The cells and the lines after the piece has been lowered a row at a time; None if it sticks out."""
    falling = {(x + action % 10, y + 30) for x, y in CELLS[piece][action // 10]}
    while all(y > 0 and (x, y - 1) not in cells for x, y in falling):
        falling = {(x, y - 1) for x, y in falling}
    if any(y >= 20 for _, y in falling):
        return None
    cells = cells | falling
    full = [y for y in range(20) if all((x, y) in cells for x in range(10))]
    return {(x, y - sum(row < y for row in full)) for x, y in cells if y not in full}, len(full)


def slow_counts(cells):
    heights = [max((y + 1 for column, y in cells if column == x), default=0) for x in range(10)]
    holes = {(x, y) for x in range(10) for y in range(heights[x]) if (x, y) not in cells}
    rows = ["".join("#" if (x, y) in cells else "." for x in range(10)) for y in range(20)]
    walled = [20, *heights, 20]
    pits = [max(0, min(walled[x], walled[x + 2]) - heights[x]) for x in range(10)]
    return {
        "holes": len(holes),
        "height": max(heights),
        "bumpiness": sum(abs(a - b) for a, b in itertools.pairwise(heights)),
        "rows_with_holes": len({y for _, y in holes}),
        "roofs": sum((x, y + 1) in cells for x, y in holes),
        "row_gaps": sum(len(row.replace("#", " ").split()) - 1 for row in rows),
        "pit_depths": sum(sum(range(depth + 1)) for depth in pits),
        "deep_pits": sum(depth for depth in pits if depth >= 3),
    }


def test_the_pieces_have_their_known_numbers_of_drops_and_turn_clockwise():
    world = new_game()
    drops = {}
    for piece, name in enumerate(NAMES):
        world.pieces[rules.FALLING] = piece
        drops[name] = len(legal(world))
    assert drops == {"I": 17, "O": 9, "T": 34, "S": 17, "Z": 17, "J": 34, "L": 34}
    assert set(CELLS[NAMES.index("L")][1]) == {(0, 2), (0, 1), (0, 0), (1, 0)}


@pytest.mark.parametrize("sight", GAME.sights, ids=lambda sight: sight.name)
def test_drops_counts_and_rewards_agree_with_a_slow_version(sight):
    luck = random.Random(1)
    rows = np.zeros(len(sights.TABLE_SIZES), np.uint32)
    seen = Counter()
    for key in range(6):
        world = new_game(key)
        cells = set()
        terminated = False
        while not terminated:
            action = GAME.baseline(world) if luck.random() < 0.7 else luck.choice(legal(world))
            expected = slow_drop(cells, world.pieces[rules.FALLING], action)
            lines_before = GAME.score(world, 0)
            promised = sight.observe(world, action, rows)
            reward, terminated, _ = (sight.step or GAME.step)(world, action, 0)
            assert reward == pytest.approx(promised)
            assert terminated == (expected is None)
            if terminated:
                assert rows.tolist() == [size - 1 for size in sights.TABLE_SIZES]
                break
            before = slow_counts(cells)
            cells, lines = expected
            after = slow_counts(cells)
            seen[lines] += 1
            assert filled(world.columns) == cells == {(x, y) for y, x in np.argwhere(world.cells != rules.EMPTY)}
            assert GAME.score(world, 0) == lines_before + lines
            assert sights.count(world.columns)._asdict() == after
            tidied = before["holes"] - after["holes"] + 0.3 * (before["height"] - after["height"])
            assert reward == pytest.approx(tidied if sight is PLAIN else lines)
    assert seen[1] and seen[2]


def test_rows_that_are_apart_are_cleared_together():
    world = new_game()
    set_up(world, ["#########.", "#.#######.", "#########.", "#########."], "I")
    assert GAME.step(world, 19, 0) == (3, False, False)
    assert filled(world.columns) == {(x, 0) for x in range(10) if x != 1}


def test_the_numbering_of_both_sights():
    world = new_game()
    set_up(world, ["#.........", "#.........", "#..##.....", "#.##.#...."], "O")
    for sight in GAME.sights:
        rows = np.zeros(15, np.uint32)
        sight.observe(world, 7, rows)
        # The heights are 4 0 1 2 2 1 0 2 2 0, so the slopes are the digits 0 4 4 3 2 2 5 3 1.
        skylines = [int(digits, 7) for digits in ("044", "443", "432", "322", "225", "253", "531")]
        assert (sight.version, rows.tolist()) == (1, [*skylines, 1, 4, 12, 1, 1, 5, 5, 0])


def test_pieces_are_as_likely_as_the_level_says_and_come_as_announced():
    for level, shares in (("blocks", "IOTSZJL"), ("blocks-easy", "IOTJL"), ("blocks-hard", "IOTJLSSZZ")):
        world = new_game(5, level)
        seen = Counter()
        for dropped in range(1, 6000):
            announced = world.pieces[rules.NEXT]
            world.state[0].dropped = dropped
            rules.deal(world)
            assert world.pieces[rules.FALLING] == announced
            seen[NAMES[announced]] += 1
        assert seen == pytest.approx({name: 6000 * shares.count(name) / len(shares) for name in shares}, rel=0.12)


def test_a_bot_does_not_see_the_next_piece():
    world = new_game()
    seen = set()
    for piece in range(7):
        world.pieces[rules.NEXT] = piece
        rows = np.zeros(15, np.uint32)
        seen.add((PLAIN.observe(world, 0, rows), *rows, GAME.baseline(world)))
    assert len(seen) == 1


def test_a_game_is_cut_off_at_a_million_lines():
    world = new_game()
    world.state[0].lines = 999_999
    set_up(world, ["######...."], "I")
    assert GAME.step(world, 6, 0) == (1, False, True)


@pytest.mark.parametrize("rule", ['pieces = ""', 'pieces = "IQ"', 'pieces = "I\\n"', "gravity = 0"])
def test_bad_rules_are_refused(tmp_path, rule):
    path = tmp_path / "mine.toml"
    path.write_text(f'format = 1\ngame = "blocks"\n[rules]\n{rule}\n')
    with pytest.raises(InputError, match=rule.split()[0]):
        load_level(path)


def test_compiled_and_plain_python_learn_the_same():
    level = load_level("blocks")
    runs = [Bot.new(level, "q-learning", {}, 3, defer_compile=defer).run for defer in (True, False)]
    for run in runs:
        run.advance(300)
    assert np.array_equal(runs[0].q.weights, runs[1].q.weights)
    assert np.array_equal(runs[0].world.cells, runs[1].world.cells)


def mean_lines(agent, steps, **settings):
    level = load_level("blocks")
    bot = Bot.new(level, agent, settings, 1)
    if steps:
        learn(bot, steps=steps)
    return scores_of(evaluate(level, bot.run.policy, 8, seed=2, max_steps=10_000)).mean()


@pytest.mark.parametrize("agent", ["q-learning", "sarsa"])
def test_it_learns_far_more_than_its_rewards_alone_tell_it(agent):
    assert mean_lines(agent, 0) < 100
    assert mean_lines(agent, 100_000) > 500


def test_paying_for_lines_teaches_much_less():
    assert 5 < mean_lines("q-learning", 100_000, sight="line-paid") < 300


def test_the_baseline_rule_lasts():
    run = Run.playing(load_level("blocks"), GAME.baseline_policy(), 0, defer_compile=True)
    run.advance(500)
    assert run.episodes == 0
    assert run.score > 180


def test_a_saved_bot_resumes_in_mid_game_as_if_it_had_never_stopped(tmp_path):
    qa.save_bot(qa.train("blocks", "sarsa", steps=5003).bot, tmp_path / "half.qbot")
    resumed = qa.resume(qa.load_bot(tmp_path / "half.qbot", "blocks"), steps=5000).bot.run
    whole = qa.train("blocks", "sarsa", steps=10_003).bot.run
    assert np.array_equal(resumed.q.weights, whole.q.weights)
    assert np.array_equal(resumed.world.cells, whole.world.cells)


def test_its_large_scores_are_written_out():
    written = [to_digits(score, 5) for score in (0.123456, 16135.4, 99999.7, 164010.2, 1e6)]
    assert written == ["0.12346", "16135", "100,000", "164,010", "1,000,000"]
