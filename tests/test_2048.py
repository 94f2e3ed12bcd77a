"""The rules of 2048, what its bots see, and that they learn."""

import itertools
from collections import Counter

import numpy as np
import pytest
from oracles import level_from

import qarcade as qa
from qarcade.games.game_2048 import baseline, plain_sight, rules
from qarcade.lanes.race_result import Finisher, race_result, while_learning
from qarcade.learning.bot import Bot
from qarcade.learning.contenders import contenders
from qarcade.learning.run import Run

UP, RIGHT, DOWN, LEFT = range(4)
QUARTER_TURNS_TO_LEFT = {LEFT: 0, UP: 1, RIGHT: 2, DOWN: 3}
# Sliding sideways merges the 8s, and whichever tile then comes, no move is left.
ONE_MOVE_LEFT = [[8, 8, 64, 128], [32, 256, 512, 32], [8, 16, 32, 64], [16, 32, 64, 128]]


def world_of(tiles, **chosen):
    world = rules.new_world(rules.Rules(**chosen), human=False)
    rules.reset(world, 0)
    world.ranks[:] = np.log2(np.maximum(np.ravel(tiles), 1))
    return world


def tiles_of(ranks):
    return np.where(ranks, 2**ranks, 0).reshape(4, 4)


def slid_by_hand(tiles, action):
    """Each run of equal tiles pairs off from the front."""
    rows = []
    points = 0
    for row in np.rot90(tiles, QUARTER_TURNS_TO_LEFT[action]).tolist():
        slid = []
        for tile, run in itertools.groupby(tile for tile in row if tile):
            pairs, odd = divmod(len(list(run)), 2)
            slid += [2 * tile] * pairs + [tile] * odd
            points += 2 * tile * pairs
        rows.append(slid + [0] * (4 - len(slid)))
    return np.rot90(rows, -QUARTER_TURNS_TO_LEFT[action]), points


def random_boards(count, choices=(0, 0, 2, 2, 4, 8, 16384, 32768, 65536)):
    return np.random.default_rng(0).choice(choices, (count, 4, 4))


@pytest.mark.parametrize(
    ("row", "slid", "points"),
    [
        ([2, 2, 2, 2], [4, 4, 0, 0], 8),
        ([2, 2, 2, 0], [4, 2, 0, 0], 4),
        ([2, 0, 2, 4], [4, 4, 0, 0], 4),
        ([8, 4, 4, 0], [8, 8, 0, 0], 8),
        ([0, 2, 4, 2], [2, 4, 2, 0], 0),
        ([32768, 32768, 65536, 65536], [65536, 131072, 0, 0], 196608),
    ],
)
def test_a_row_slides_and_each_tile_merges_once(row, slid, points):
    world = world_of(row + [0] * 12)
    assert rules.slide_board(world.ranks, LEFT) == points
    assert tiles_of(world.ranks).ravel().tolist() == slid + [0] * 12


def test_every_move_agrees_with_sliding_by_hand():
    nearly_stuck = random_boards(150, [0, *(2**rank for rank in range(1, 17))])
    for key, (tiles, action) in enumerate(itertools.product([*random_boards(150), *nearly_stuck], range(4))):
        slid, points = slid_by_hand(tiles, action)
        world = world_of(tiles)
        changes = not np.array_equal(slid, tiles)
        assert rules.is_legal(world, action) == changes
        reward, terminated, truncated = rules.step(world, action, key)
        after = tiles_of(world.ranks)
        assert (reward, rules.score(world, 0), truncated) == (points, points, not changes)
        assert np.array_equal(after[slid > 0], slid[slid > 0])
        assert after[(slid == 0) & (after > 0)].tolist() in ([[2], [4]] if changes else [[]])
        if changes:
            assert terminated == all(np.array_equal(slid_by_hand(after, way)[0], after) for way in range(4))


def test_a_new_tile_is_a_2_nine_times_in_ten_and_falls_on_any_empty_cell():
    cells = Counter()
    fours = 0
    for key in range(3000):
        world = world_of([[0, 8, 8, 8], [8, 8, 0, 8], [8] * 4, [8, 8, 8, 0]])
        rules.add_tile(world, key)
        (cell,) = np.flatnonzero(np.isin(world.ranks, (1, 2)))
        cells[cell] += 1
        fours += np.count_nonzero(world.ranks == 2)
    assert cells == {cell: pytest.approx(1000, abs=90) for cell in (0, 6, 15)}
    assert fours == pytest.approx(300, abs=55)


def test_a_game_begins_with_two_tiles():
    world = world_of(ONE_MOVE_LEFT)
    rules.reset(world, 5)
    assert np.count_nonzero(world.ranks) == 2


def test_2048_is_success_and_play_goes_on():
    world = world_of([1024, 1024] + [0] * 14)
    assert not rules.has_goal_tile(world)
    assert rules.step(world, LEFT, 0) == (2048, False, False)
    assert rules.has_goal_tile(world)


def test_a_rescue_sweeps_the_six_smallest_tiles_and_is_spent():
    world = world_of(ONE_MOVE_LEFT, rescues=1)
    assert rules.step(world, LEFT, 0) == (16, False, False)
    assert sorted(tiles_of(world.ranks).ravel()) == [0] * 6 + [32, 32, 32, 64, 64, 64, 128, 128, 256, 512]
    world.ranks[:] = world_of(ONE_MOVE_LEFT).ranks
    assert rules.step(world, LEFT, 0) == (16, True, False)


def test_two_new_tiles_come_where_there_is_room_for_two():
    roomy = world_of([0, 8] + [0] * 14, new_tiles=2)
    rules.step(roomy, LEFT, 0)
    assert np.count_nonzero(roomy.ranks) == 3
    assert rules.step(world_of(ONE_MOVE_LEFT, new_tiles=2), LEFT, 0) == (16, True, False)


def test_an_illegal_move_changes_nothing():
    run = Run.playing(qa.load_level("2048"), None, 0, human=True, defer_compile=True)
    run.world.ranks[:] = world_of([2] + [0] * 15).ranks
    run.enter_episode(0, 0.0)
    assert not run.steer(LEFT)
    assert (run.steps, run.world.ranks.tolist()) == (0, [1] + [0] * 15)


def rows_seen(tiles, action):
    rows = np.zeros(len(plain_sight.SIGHT.reads), np.uint32)
    return plain_sight.observe(world_of(tiles), action, rows), rows.tolist()


def test_it_sees_each_patch_of_the_afterstate_in_all_eight_views():
    for tiles, action in itertools.product(random_boards(40), range(4)):
        slid, points = slid_by_hand(tiles, action)
        ranks = np.log2(np.clip(slid, 1, 32768)).astype(int)
        views = [np.rot90(image, turns).ravel() for image in (ranks, ranks.T) for turns in range(4)]
        wanted = [
            (table, sum(view[cell] * 16**digit for digit, cell in enumerate(patch)))
            for view in views
            for table, patch in enumerate(plain_sight.PATCHES)
        ]
        reward, rows = rows_seen(tiles, action)
        assert reward == points
        assert sorted(zip(plain_sight.SIGHT.reads, rows, strict=True)) == sorted(wanted)


def test_version_1_numbers_its_rows_like_this():
    tiles = [[2, 4, 8, 16], [32, 64, 128, 256], [512, 1024, 2048, 4096], [0, 2, 0, 2]]
    reward, rows = rows_seen(tiles, LEFT)
    assert (plain_sight.SIGHT.version, reward) == (1, 4)
    assert rows[:4] == [0x54321, 0x98765, 0x65321, 0xA9765]


@pytest.mark.parametrize("agent", ["q-learning", "sarsa"])
def test_compiled_and_plain_give_the_same_numbers_with_the_largest_tiles(agent):
    level = qa.load_level("2048")
    runs = [Bot.new(level, agent, {"epsilon": 0.1}, 1, rows=2, defer_compile=plain).run for plain in (False, True)]
    for run in runs:
        run.world.ranks[:] = world_of([[0, 2, 0, 0], [0] * 4, [0] * 4, [65536, 32768, 16384, 16384]]).ranks
        run.enter_episode(0, 0.0)
        run.advance(200)
    compiled, plain = (run.arrays() for run in runs)
    for name, array in compiled.items():
        assert np.array_equal(array, plain[name]), name


def test_the_baseline_keeps_large_tiles_together_and_beats_random_play(qarcade):
    assert baseline.choose(world_of([[0] * 4, [0] * 4, [8, 0, 0, 0], [64, 16, 16, 0]])) == LEFT
    scores = {agent: qarcade("evaluate", "2048", "--agent", agent)["mean_score"] for agent in ("rule", "random")}
    assert 900 < scores["random"] < 1300  # random play is known to average about 1,100
    assert scores["rule"] > 10 * scores["random"]


@pytest.mark.parametrize("agent", ["q-learning", "sarsa"])
def test_it_learns(agent):
    assert qa.evaluate(qa.train("2048", agent, steps=1_000_000), episodes=100).mean() > 9000


def test_a_comparison_goes_by_the_score_before_anyone_makes_2048():
    result = qa.compare("2048", ["q-learning", "random"], runs=4, steps=50_000)
    assert result.agents["q-learning"].success == 0
    assert (result.learning.winner, result.final.winner) == ("q-learning", "q-learning")


def test_a_race_goes_by_the_score_before_anyone_makes_2048():
    level = qa.load_level("2048")
    finishers = []
    for contender in contenders(level, ["q-learning", "random"], {}):
        run = Run(level, contender.agent, contender.settings, 0)
        run.advance(50_000)
        finishers.append(Finisher(contender, run.policy, 0, while_learning(run), None, 0))
    assert "Q-Learning ends ahead" in race_result(level, finishers).lesson


def test_with_no_trials_of_its_own_a_bot_plays_its_latest_policy_and_is_still_measured():
    result = qa.train("2048", steps=50_000)
    assert np.array_equal(result.bot.best_policy.weights, result.q.ravel())
    assert result.performance.episodes == 200


def test_a_saved_bot_resumes_as_if_it_had_never_stopped_and_can_try_another_level(qarcade):
    qarcade("train", "2048", "--steps", 3000, "--seed", 1, "--save", "a.qbot")
    resumed = qarcade("train", "2048", "--steps", 3000, "--resume", "a.qbot")
    straight = qarcade("train", "2048", "--steps", 6000, "--seed", 1)
    assert (resumed["episodes"], resumed["score"]) == (straight["episodes"], straight["score"])
    assert qarcade("evaluate", "2048-easy", "--bot", "a.qbot")["mean_score"] > 0


def test_rules_outside_their_limits_are_refused():
    with pytest.raises(qa.InputError, match="new_tiles"):
        level_from('game = "2048"\n[rules]\nnew_tiles = 0')
