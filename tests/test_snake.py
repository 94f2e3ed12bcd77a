"""Snake's plain sight and its baseline rule."""

import numpy as np
import pytest

import qarcade as qa
from qarcade.games.snake import GAME, plain_sight, rules
from qarcade.games.snake.baseline import baseline
from qarcade.learning.contenders import contenders, labels, titled
from qarcade.learning.run import Run

LEVELS = ["snake-easy", "snake", "snake-hard"]
WAYS = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


def world_after(ways="", food=(1, 1), eating=False, level="snake"):
    """The head starts at row 11 and column 4, going right."""
    world = qa.load_level(level).new_world()
    rules.reset(world, 0)
    snake = world.state[0]
    for way in ways:
        snake.food_row, snake.food_column = np.add(rules.head(world), WAYS[way]) if eating else food
        _, terminated, _ = rules.step(world, ("URDL".index(way) - snake.heading + 1) % 4, 0)
        assert not terminated
    snake.food_row, snake.food_column = food
    return world


def rows_of(world):
    rows = np.zeros((3, 3), int)
    for action in range(3):
        plain_sight.observe(world, action, rows[action])
    return rows.tolist()


def worlds_in_play(name, count):
    level = qa.load_level(name)
    run = Run.playing(level, level.game.baseline_policy(), 3)
    for _ in range(count):
        run.advance(37)
        run.begin_episode()
        yield run.world


def rows_from_a_turned_picture(world, rocks):
    """The board is drawn from the body alone, and turned until the way that is faced is up."""
    snake = world.state[0]
    picture = np.pad(np.zeros((world.size, world.size), int), 3, constant_values=1)
    for row, column in rocks:
        picture[row + 3, column + 3] = 1
    body = np.array([rules.segment(world, index) for index in range(snake.length)]) + 2
    head, food = np.zeros((2, *picture.shape), bool)
    head[tuple(body[-1])] = True
    food[snake.food_row + 2, snake.food_column + 2] = True

    def facing(way):
        for cell, move in zip(body[1:], np.diff(body, axis=0), strict=True):
            picture[tuple(cell)] = 2 + (list(WAYS.values()).index(tuple(move)) - way) % 4
        ((row, column),) = np.argwhere(np.rot90(head, way))
        to_food = np.argwhere(np.rot90(food, way))[0] - (row, column)
        down, right = (0, 0) if to_food.tolist() == [-1, 0] else np.sign(to_food)
        return np.rot90(picture, way)[row - 2 : row + 1, column - 1 : column + 2].copy(), 3 * (1 - down) + 1 + right

    near, _ = facing(snake.heading)
    ring = np.ravel_multi_index((near[2, 0], *near[1], near[2, 2]), [6] * 5)
    rows = []
    for action in range(3):
        near, bearing = facing(snake.heading + action - 1)
        if rocks and snake.hunger > 300:
            bearing += 9
        rows.append([3 * ring + action, np.ravel_multi_index((*near[1], *near[0]), [6] * 6), bearing])
    return rows


@pytest.mark.parametrize("name", LEVELS)
def test_plain_sight_is_what_a_picture_shows_around_the_head(name):
    rocks = qa.load_level(name).rules.rocks
    patches = set()
    for world in worlds_in_play(name, 250):
        assert rows_of(world) == rows_from_a_turned_picture(world, rocks)
        assert np.array_equal(world.marks, rules.marks_of(world))
        patches.add(rows_of(world)[1][1])
    assert len(patches) > 25


def test_plain_sights_numbers_keep_their_meaning():
    sight = GAME.sight()
    assert (sight.name, sight.version, sight.tables(None)) == ("plain", 1, (23_328, 46_656, 18))
    assert rows_of(world_after(food=(11, 10))) == [[0, 0, 5], [1, 0, 7], [2, 0, 3]]
    assert rows_of(world_after("U" * 10)) == [[774, 217, 7], [775, 9331, 3], [776, 7812, 1]]
    assert rows_of(world_after("RRUL", eating=True)) == [
        [18_144, 46_440, 2],
        [18_145, 31_248, 8],
        [18_146, 0, 6],
    ]


@pytest.mark.parametrize(
    ("name", "hunger", "row"), [("snake-hard", 300, 4), ("snake-hard", 301, 13), ("snake", 700, 4)]
)
def test_it_feels_hunger_only_among_rocks(name, hunger, row):
    world = world_after(food=(11, 5), level=name)
    world.state[0].hunger = hunger
    assert rows_of(world)[rules.STRAIGHT][plain_sight.FOOD_TABLE] == row


def test_a_move_is_seen_as_empty_just_when_it_is_safe():
    world = world_after("UL", eating=True)
    assert plain_sight.seen_at(world, 3, 0, -1) != rules.EMPTY
    assert rules.step(world, rules.TURN_LEFT, 0)[1]

    world = world_after("R", eating=True)  # four long, so it can follow its tail round a square
    for _ in range(8):
        assert plain_sight.seen_at(world, world.state[0].heading, 0, -1) == rules.EMPTY
        assert not rules.step(world, rules.TURN_LEFT, 0)[1]


def test_only_the_cells_that_the_overlay_draws_change_what_it_sees():
    world = world_after("RRRR")
    before = rows_of(world)
    noticed = set()
    for cell in np.ndindex(world.marks.shape):
        mark = world.marks[cell]
        world.marks[cell] = rules.WALL if mark == rules.EMPTY else rules.EMPTY
        if rows_of(world) != before:
            noticed.add(cell)
        world.marks[cell] = mark
    assert noticed == set(plain_sight.seen_cells(world))


@pytest.mark.parametrize(
    ("ways", "food", "action"),
    [
        ("", (1, 4), "left"),
        ("", (20, 4), "right"),
        ("", (11, 20), "straight"),
        ("U" * 10, (5, 20), "left"),  # to have the wall on its right
        ("RRRRUULLD", (12, 7), "right"),  # the food is beyond the loop that it would be shut in
        ("RRRRDDLLU", (10, 7), "left"),
    ],
)
def test_the_baseline_rule(ways, food, action):
    assert rules.ACTIONS[baseline(world_after(ways, food, eating=True))] == action


def test_the_baseline_rule_is_good(qarcade):
    assert qarcade("evaluate", "snake", "--agent", "rule", "--episodes", 40)["mean_score"] > 200


@pytest.mark.parametrize("agent", ["q-learning", "sarsa"])
def test_it_learns_on_plain_sight(agent):
    trained = qa.train("snake", agent, steps=4_000_000)
    assert trained.bot.run.sight.name == "plain"
    assert qa.evaluate(trained, episodes=30).mean() > 100


@pytest.mark.parametrize("agent", ["expected-sarsa", "double-q", "sarsa-lambda"])
def test_the_other_agents_learn_on_plain_sight_too(agent):
    assert qa.evaluate(qa.train("snake", agent, steps=3_000_000), episodes=20).mean() > 15


def test_it_learns_on_assisted_sight():
    assert qa.evaluate(qa.train("snake", steps=2_000_000, sight="assisted"), episodes=60).mean() >= 100


def test_a_bot_that_is_saved_in_mid_episode_goes_on_as_if_it_had_not_stopped():
    bot = qa.train("snake-hard", steps=200_000).bot
    while bot.run.ended or bot.run.score < 5:
        bot.run.advance(1)
    qa.save_bot(bot, "bot")
    opened = qa.load_bot("bot", "snake-hard")
    assert not opened.run.ended
    assert np.array_equal(qa.resume(opened, steps=2000).q, qa.resume(bot, steps=2000).q)


def test_a_body_in_pieces_is_not_valid():
    world = world_after("RR", eating=True)
    assert rules.is_valid(world)
    world.body[[0, 2]] = world.body[[2, 0]]
    assert not rules.is_valid(world)


@pytest.mark.parametrize("name", LEVELS)
def test_the_two_sights_can_be_raced_and_the_assisted_one_is_labelled(name):
    lanes = contenders(qa.load_level(name), ["q-learning", "q-learning,sight=assisted"], {})
    assert [lane.settings.sight for lane in lanes] == ["plain", "assisted"]
    assert ["assisted" in label for label in labels(lanes)] == [False, True]
    assert [lane.name.split(", ")[1] for lane in titled(lanes, GAME)] == ["plain sight", "assisted sight"]


def test_an_agent_that_needs_one_table_gets_assisted_sight():
    assert qa.train("snake", "dyna-q", steps=100).bot.run.sight.name == "assisted"
