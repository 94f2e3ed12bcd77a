"""What a Muncher bot sees and is paid, with plain sight and with assisted sight."""

import gymnasium
import msgspec
import numpy as np
import pytest
from oracles import level_from

import qarcade as qa
from qarcade.games.muncher import plain_sight
from qarcade.games.muncher.plain_sight import Seen, SeenGhost, seen_in
from qarcade.learning.contenders import contenders, titled
from qarcade.learning.run import Run

UP, RIGHT, DOWN, LEFT = range(4)


def maze(*rows, **rules):
    return level_from(msgspec.toml.encode({"game": "muncher", "rules": {"map": "\n".join(rows), **rules}}).decode())


def started(level, sight="plain"):
    run = Run.playing(level, None, 0, sight=level.game.sight(sight), defer_compile=True)
    run.begin_episode()
    return run


def rewards(run, *actions):
    paid = []
    for action in actions:
        run.steer(action)
        paid.append(float(run.last_move.reward))
    return paid


def rows_of(world):
    rows = np.zeros(5, int)
    plain_sight.observe(world, rows)
    return rows.tolist()


def test_version_1_of_plain_sight_keeps_its_numbers():
    level = maze("G.%", "%P.", "%G%")
    run = started(level)
    run.world.ghosts[0].scared = 5
    run.world.ghosts[1].heading = LEFT
    assert (plain_sight.SIGHT.version, level.game.actions) == (1, ("up", "right", "down", "left"))
    assert plain_sight.tables(level.rules) == [320, 605, 4855]
    assert rows_of(run.world) == [177, 291, 2516, 2327, 2912]


def test_it_sees_the_nearest_pellet_through_a_wall_but_no_corridor_through_one():
    run = started(maze("%%%%%%", "%P%. %", "% %% %", "%    %", "%.%%%%"))
    assert seen_in(run.world) == Seen(cell=0, heading=RIGHT, corridors=[DOWN], pellet=(0, 2), ghosts=[])


def test_it_sees_the_nearest_three_ghosts_and_far_things_at_the_windows_edge():
    run = started(maze("G      G  P G      G ."))
    run.world.ghosts[1].scared = 1
    run.world.ghosts[2].heading = LEFT
    seen = seen_in(run.world)
    assert seen.pellet == (0, 5)
    assert seen.ghosts == [SeenGhost((0, 2), LEFT, False), SeenGhost((0, -3), UP, True), SeenGhost((0, 5), UP, False)]


def test_ghosts_that_are_as_near_as_each_other_are_all_seen():
    run = started(maze("%G%", "GPG", "%.%"))
    assert [ghost.offset for ghost in seen_in(run.world).ghosts] == [(-1, 0), (0, -1), (0, 1)]


def test_plain_sight_and_its_rewards_use_no_distances_through_the_maze():
    level = qa.load_level("muncher-hard")
    level = level.edited(rules=msgspec.structs.replace(level.rules, chase=0.0))  # a chasing ghost does use them
    run, blind = started(level), started(level)
    nothing = np.zeros_like(run.world.maze.distances)
    blind.world = blind.world._replace(maze=blind.world.maze._replace(distances=nothing, by_distance=nothing))
    for _ in range(400):
        run.advance(1)
        blind.advance(1)
        assert rows_of(run.world) == rows_of(blind.world)
        assert run.last_move.reward == blind.last_move.reward
        assert level.game.baseline(run.world) == level.game.baseline(blind.world)


@pytest.mark.parametrize(
    ("sight", "paid", "caught"),
    [("plain", [-0.05, -0.05, -0.05, 0.95, 0.95], -50), ("assisted", [-0.6, -0.6, 0.4, 0.4, 0.4], -10)],
)
def test_each_sight_is_paid_its_own_rewards(sight, paid, caught):
    assert rewards(started(maze("% P..%"), sight), UP, LEFT, RIGHT, RIGHT, RIGHT) == pytest.approx(paid)
    assert rewards(started(maze("%PG.%"), sight), RIGHT, RIGHT, RIGHT) == [caught] * 3


def test_the_gymnasium_environment_has_assisted_sight_and_its_rewards():
    environment = gymnasium.make("qarcade:qarcade/muncher-v0")
    environment.reset(seed=0)
    assert environment.observation_space == gymnasium.spaces.Discrete(2500)
    assert environment.step(UP)[1] == pytest.approx(-0.6)


def test_plain_sight_is_the_default_for_every_agent_that_can_use_it():
    assert qa.train("muncher", "sarsa", steps=1).bot.run.sight.name == "plain"
    settings = qa.train("muncher", "dyna-q", steps=1).bot.run.settings
    assert (settings.sight, settings.alpha, settings.gamma, settings.epsilon) == ("assisted", 1, 0.7, 0.2)


def test_the_two_sights_race_under_their_names():
    level = qa.load_level("muncher")
    plain, assisted = titled(contenders(level, ["q-learning", "q-learning,sight=assisted"], {}), level.game)
    assert "plain sight" in plain.name
    assert "assisted sight" in assisted.name


@pytest.mark.parametrize("agent", ["q-learning", "sarsa", "double-q"])
def test_plain_sight_learns_to_clear_the_board(agent):
    assert qa.evaluate(qa.train("muncher-easy", agent, steps=4_000_000), episodes=200).mean() > 0.9


def test_a_lay_file_with_no_ghosts_is_learned(tmp_path):
    (tmp_path / "empty.lay").write_text(qa.load_level("muncher").rules.map.replace("G", " "))
    assert qa.evaluate(qa.train("empty.lay", steps=9_000_000), episodes=5).min() == 1


def test_the_largest_lay_file_takes_tables_of_under_50_megabytes(tmp_path):
    (tmp_path / "large.lay").write_text("P%" + "G" * 8 + "." * 40 + "\n" + ("." * 50 + "\n") * 49)
    run = qa.train("large.lay", steps=500).bot.run
    assert run.q.weights.any()
    assert run.q.weights.nbytes < 50e6


def test_a_plain_bot_plays_only_between_the_walls_that_it_learned(tmp_path):
    qa.save_bot(qa.train(maze("%P.%", "%%.%"), steps=900), tmp_path / "bot.qbot")
    assert qa.evaluate(qa.load_bot(tmp_path / "bot.qbot", maze("%P.%", "%%.%", lives=1)), episodes=1) == [1]
    with pytest.raises(qa.InputError, match="another map"):
        qa.load_bot(tmp_path / "bot.qbot", maze("%P.%", "%.%%"))
