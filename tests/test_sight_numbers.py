"""Saved bots index their weights by these numbers. If one must change, raise the sight's version and pin it anew."""

import msgspec
import pytest
from oracles import grid, level_from

import qarcade as qa
from qarcade.formats.levels import built_in_files
from qarcade.learning.run import Run

FAR_FOOD = {"food_row": 20, "food_column": 20}
TO_THE_TOP = ["left", *["straight"] * 9]
CORRIDOR = "%%%%%%%%%%%%\n%.P       G%\n%%%%%%%%%%%%"
FORK = "%%%%%\n%%.%%\n%GP %\n%% %%\n%%%%%"

# By game, sight and version: its actions, its number of states, and scenes with the number that each is seen as.
# A scene is the level's rules, the fields that are set in a new world, and the moves that are then made.
PINNED = {
    ("snake", "assisted", 1): (
        ("left", "straight", "right"),
        972,
        [
            ({}, {"food_row": 11, "food_column": 10}, [], 966),
            ({}, {"food_row": 1, "food_column": 1, "hunger": 50}, [], 939),
            ({}, FAR_FOOD, TO_THE_TOP, 730),
            ({}, FAR_FOOD, [*TO_THE_TOP, "left"], 866),
            ({"rocks": [[8, 3], [9, 2], [9, 4]]}, {"food_row": 10, "food_column": 4}, [], 624),
        ],
    ),
    ("flap", "plain", 2): (
        ("glide", "flap"),
        47_600,
        [
            ({}, {"course": 1, "y": 189, "speed": -9}, [], 46_258),
            ({}, {"course": 2, "y": 120, "speed": 0, "flown": 200}, [], 28_489),
            ({}, {"course": 3, "y": 260, "speed": 10, "flown": 400, "passed": 1}, [], 19_010),
            ({}, {"course": 104, "y": 189, "speed": -9}, [], 45_641),  # the next gap is 100 higher
            ({}, {"course": 80, "y": 189, "speed": -9}, [], 46_567),  # the next gap is 101 lower
        ],
    ),
    ("flap", "fine", 1): (
        ("glide", "flap"),
        95_200,
        [
            ({}, {"course": 1, "y": 189, "speed": -9}, [], 92_516),
            ({}, {"course": 2, "y": 120, "speed": 0, "flown": 200}, [], 56_978),
            ({}, {"course": 3, "y": 260, "speed": 10, "flown": 400, "passed": 1}, [], 38_021),
        ],
    ),
    ("paddle", "plain", 1): (
        ("stay", "up", "down"),
        13_000,
        [
            ({}, {"x": 200, "y": 150, "dx": 8, "dy": 0, "left": 150}, [], 6517),
            ({}, {"x": 68, "y": 40, "dx": -8, "dy": 5, "left": 80}, [], 3975),
            ({}, {"x": 24, "y": 290, "dx": -8, "dy": -30, "left": 100}, [], 12_484),
        ],
    ),
    ("crossing", "plain", 1): (
        ("wait", "forward", "back"),
        59_049,
        [
            ({"traffic": 0}, {"row": 3}, [], 59_043),
            ({}, {"course": 1}, [], 58_356),
            ({}, {"course": 2, "row": 4, "tick": 35}, [], 13_774),
            ({}, {"course": 3, "row": 7, "tick": 200}, [], 6559),
        ],
    ),
    ("muncher", "assisted", 1): (
        ("up", "right", "down", "left"),
        2500,
        [
            ({"map": CORRIDOR}, {}, [], 211),
            ({"map": FORK}, {}, [], 1244),
            ({"map": "%P          .%"}, {}, [], 401),
            ({"map": "%.P         G%"}, {}, [], 319),
        ],
    ),
}
PINNED_IN_THEIR_GAMES_TESTS = {
    ("2048", "plain", 1),
    ("blocks", "plain", 1),
    ("blocks", "line-paid", 1),
    ("snake", "plain", 1),
    ("muncher", "plain", 1),
}


def test_every_sight_of_every_arcade_game_is_pinned():
    games = [level.game for level in map(qa.load_level, built_in_files()) if not level.transitions]
    sights = {(game.name, sight.name, sight.version) for game in games for sight in game.sights}
    assert sights == set(PINNED) | PINNED_IN_THEIR_GAMES_TESTS


@pytest.mark.parametrize(("game", "sight_name", "version"), PINNED)
def test_a_sights_numbers_keep_their_meaning(game, sight_name, version):
    actions, states, scenes = PINNED[game, sight_name, version]
    seen = []
    for rules, fields, moves, _ in scenes:
        level = level_from(msgspec.toml.encode({"game": game, "rules": rules}).decode())
        run = Run.playing(level, None, 0, sight=level.game.sight(sight_name), defer_compile=True)
        run.begin_episode()
        for field, value in fields.items():
            run.world.state[field] = value
        for move in moves:
            run.steer(actions.index(move))
        seen.append(run.sight.observe(run.world))
    assert (run.sight.version, level.game.actions, len(run.table)) == (version, actions, states)
    assert seen == [number for *_, number in scenes]


def test_a_map_is_numbered_row_by_row():
    level = grid("...G .S.. ....", moves=8)
    reached = []
    for action in range(8):
        run = Run.playing(level, None, 0, defer_compile=True)
        run.steer(action)
        reached.append(run.state)
    assert (run.sight.version, reached) == (1, [1, 6, 9, 4, 2, 10, 8, 0])


def test_a_matrixs_actions_are_its_edges_in_the_order_of_their_columns():
    level = level_from("-1,0,-1,0\n0,-1,0,-1\n-1,0,-1,100\n-1,-1,0,100")
    run = Run.playing(level, None, 0, defer_compile=True)
    reached = []
    for action in (0, 1, 0, 0, 1):
        run.steer(action)
        reached.append(run.state)
    assert (run.sight.version, reached) == (1, [1, 2, 1, 0, 3])
