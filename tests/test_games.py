"""The contract that every game keeps, and then each game's own rules."""

import msgspec
import numpy as np
import pytest
from oracles import grid, level_from

import qarcade as qa
from qarcade.agents import built_in, default_settings
from qarcade.agents.finding import find_agent
from qarcade.arrays import changing
from qarcade.formats.levels import built_in_files
from qarcade.games import crossing, flap, paddle
from qarcade.games.snake import rules as snake
from qarcade.games.snake.assisted_sight import OBSERVATION_SHAPE
from qarcade.learning.run import Run

ARCADE = ["snake", "flap", "paddle", "crossing", "muncher"]
GOING, CUT, LOST, WON = "going", "cut", "lost", "won"
pytestmark = pytest.mark.filterwarnings("ignore:overflow")


def person(level):
    run = Run.playing(
        qa.load_level(level) if isinstance(level, str) else level, None, 0, human=True, defer_compile=True
    )
    run.begin_episode()
    return run


def play(run, *names):
    for name in names:
        assert run.steer(run.level.game.actions.index(name))
    return status_of(run)


def status_of(run):
    if not run.ended:
        return GOING
    if not run.last_move.terminal:
        return CUT
    return WON if run.succeeded else LOST


@pytest.mark.parametrize("name", built_in_files())
def test_contract(name):
    level = qa.load_level(name)
    compiled, plain = (
        Run(level, find_agent("q-learning"), default_settings(), 1, defer_compile=deferred)
        for deferred in (False, True)
    )
    for _ in range(300):
        plain.advance(1)
        assert 0 <= plain.state < len(plain.table)
        assert plain.ended or level.game.is_valid(plain.world)
    compiled.advance(300)
    for part, array in compiled.arrays().items():
        assert np.array_equal(array, plain.arrays()[part]), part
    compiled.advance(episodes=200)
    assert compiled.curves()[:, 1].max() <= level.game.max_steps and np.isfinite(compiled.curves()).all()
    assert level.about and level.title


@pytest.mark.parametrize("name", ARCADE)
def test_every_lane_meets_the_same_course(name):
    level, worlds = qa.load_level(name), []
    for agent in ("q-learning", "random"):
        run = Run(level, find_agent(agent), default_settings(), 9)
        run.advance(episodes=3)
        run.begin_episode()
        worlds.append(changing(run.world)["state"])
    assert np.array_equal(*worlds)


@pytest.mark.parametrize("name", ARCADE)
def test_random_play_scores_next_to_nothing(qarcade, name):
    assert qarcade("evaluate", name, "--agent", "random", "--episodes", 500)["mean_score"] < (
        0.3 if name == "snake" else 0.02
    )


@pytest.mark.parametrize(
    ("name", "steps", "at_least"),
    [("flap", 2e7, 500), ("paddle", 2e7, 0.6), ("crossing", 5e6, 0.8), ("muncher", 3e6, 0.9)],
)
def test_bots_get_good(name, steps, at_least):
    assert qa.evaluate(qa.train(name, steps=int(steps)), episodes=60).mean() >= at_least


@pytest.mark.parametrize("agent", [agent for agent in built_in() if agent not in ("r-matrix", "random")])
def test_every_learner_learns_an_arcade_game(agent):
    assert qa.evaluate(qa.train("crossing-easy", agent, steps=500_000), episodes=300).mean() > 0.6


def test_walls_block_or_crash_and_corners_may_be_forbidden():
    drawing = "S# #G"
    assert qa.solve(grid(drawing, moves=8)).moves == 1
    assert qa.solve(grid(drawing, moves=8, corners="no-cut")).fewest is None
    assert play(person(grid(drawing)), "right") == GOING
    assert play(person(grid(drawing, '[rules]\nwalls = "crash"')), "right") == LOST


def test_the_cliff_sends_you_back_without_ending_the_episode():
    run = person("cliff")
    assert play(run, "up", "right", "down") == GOING
    assert (run.state, run.episode_return) == (36, -102)


def test_wind_blows_from_the_column_that_you_leave():
    run = person("windy")
    play(run, "right", "right", "right")
    assert run.level.place(run.state) == (3, 3)
    play(run, "right")
    assert run.level.place(run.state) == (2, 4)


def test_only_ice_is_slippery():
    table = grid(".... S~.G ....").transitions
    assert np.unique(table.outcomes["next_state"][4, 1]).tolist() == [5]
    assert sorted(table.outcomes["next_state"][5, 1]) == [1, 6, 9] and table.probabilities == pytest.approx([1 / 3] * 3)


def test_snake_grows_on_food_and_dies_on_walls_and_itself():
    run = person("snake")
    now = run.world.state[0]
    for column in (5, 6):
        now.food_row, now.food_column = 11, column
        play(run, "straight")
    now.food_row = now.food_column = 1
    assert snake.score(run.world, 0) == 2
    assert play(run, "left", "left") == GOING and play(run, "left") == LOST
    run = person("snake")
    assert play(run, *["straight"] * 16) == GOING and play(run, "straight") == LOST


@pytest.mark.parametrize(("human", "status"), [(False, CUT), (True, GOING)])
def test_only_a_bots_snake_is_cut_off_for_going_hungry(human, status):
    run = Run.playing(qa.load_level("snake"), None, 0, human=human)
    run.begin_episode()
    run.world.state[0].food_row = run.world.state[0].food_column = 1
    assert play(run, *["left"] * 799) == GOING and play(run, "left") == status


def test_snake_sees_which_moves_stay_joined_to_its_tail():
    from scipy.ndimage import label

    run, cut_off = qa.train("snake", steps=300_000, sight="assisted").bot.run, 0
    for _ in range(1500):
        run.advance(7)
        run.begin_episode()
        now, free = run.world.state[0], np.pad(np.ones((20, 20), bool), 1)
        body = [snake.segment(run.world, index) for index in range(now.length)]
        free[tuple(np.transpose(body[1:]))] = False
        regions = label(free)[0]
        for turn, seen in enumerate(np.unravel_index(run.state, OBSERVATION_SHAPE)[:3]):
            way = (now.heading + turn - 1) % 4
            cell = body[-1][0] + snake.DOWN[way], body[-1][1] + snake.RIGHT[way]
            assert seen == (0 if not free[cell] else 2 if regions[cell] == regions[body[0]] else 1)
            cut_off += seen == 1
    assert cut_off > 10


def test_flap_physics():
    run = person("flap")
    heights = []
    for action in ["flap"] + ["glide"] * 22:
        heights.append(run.world.state[0].y)
        play(run, action)
    assert np.diff(heights).tolist() == [*range(-9, 11), 10, 10]
    assert flap.pipe_x(run.world, 1) - flap.pipe_x(run.world, 0) == 144
    for action in ("glide", "flap"):  # into the floor, and into the ceiling
        run = person("flap")
        while play(run, action) == GOING:
            pass
        assert status_of(run) == LOST and not 0 <= run.world.state[0].y <= flap.FLOOR - 24


@pytest.mark.parametrize(("above_gap", "status"), [(1, LOST), (0, GOING), (-76, GOING), (-77, LOST)])
def test_flaps_gap_is_100_for_a_bird_of_24(above_gap, status):
    run = person("flap")
    now = run.world.state[0]
    now.flown, now.speed, now.y = flap.FIRST_PIPE - flap.BIRD_X, -1, flap.gap_top(run.world, 0) - above_gap
    assert play(run, "glide") == status


@pytest.mark.parametrize(("name", "ticks"), [("flap", 3), ("crossing", 5)])
def test_a_bots_step_is_a_persons_ticks(name, ticks):
    you, bot = person(name), Run.playing(qa.load_level(name), None, 0, defer_compile=True)
    for action in (1, 0, 0, 1):
        bot.steer(action)
        for tick in range(ticks):
            if not you.ended:
                you.steer(action if tick == 0 else 0)
        assert np.array_equal(you.world.state, bot.world.state)
        if bot.ended:
            break


def test_paddle_returns_the_ball_5_percent_faster_or_loses_the_point():
    run = person("paddle")
    now = run.world.state[0]
    now.x, now.y, now.dx, now.dy = 24, 160, -8, 0
    assert play(run, "stay") == GOING
    assert np.hypot(now.dx, now.dy) == pytest.approx(8.4) and now.dx > 0 and now.dy > 0
    now.x, now.y, now.dx, now.dy = 24, 20, -80, 0
    assert play(run, "stay") == LOST


def test_paddles_opponent_follows_at_the_players_speed():
    run = person("paddle")
    now = run.world.state[0]
    now.y = 10
    play(run, "up")
    assert now.left == now.right == 142


def test_a_bot_on_the_right_of_the_court_plays_as_well_as_on_the_left():
    level = qa.load_level("paddle")
    good = qa.train(level, steps=5_000_000).bot.best_policy

    def share_won(left, right):
        run = Run.playing(level, left, 0)
        run.world = paddle.with_rival(run.world, right)
        run.advance(episodes=400)
        return run.curves()[:, 2].mean()

    assert share_won(good._replace(weights=np.zeros_like(good.weights)), good) < 0.1
    assert share_won(good, good) == pytest.approx(0.5, abs=0.1)


def test_crossing_is_eight_lanes_wide():
    run = person(level_from('game = "crossing"\n[rules]\ntraffic = 0'))
    assert play(run, "back", *["forward"] * 40) == GOING
    assert play(run, "forward") == WON and crossing.score(run.world, 0) == 1


def test_crossing_kills_exactly_when_a_vehicle_is_there():
    run = person("crossing")
    play(run, "forward")
    while not run.ended:
        play(run, "wait")
    for tick in range(1, run.world.state[0].tick + 1):
        here = crossing.crossing_point(run.world, 1, tick)
        vehicles = [crossing.vehicle(run.world, 1, slot) for slot in range(60)]
        hit = any(length and front < here + 0.3 and front + length > here - 0.3 for front, length in vehicles)
        assert hit == (tick == run.world.state[0].tick)


def muncher(*rows, **rules):
    text = "".join(f"\n{name} = {value}" for name, value in rules.items())
    return person(
        level_from(f'game = "muncher"\n[rules]\nmap = {msgspec.json.encode(chr(10).join(rows)).decode()}{text}')
    )


def test_muncher_wins_by_clearing_the_board():
    run = muncher("%%%%%", "%P..%", "%%%%%")
    assert play(run, "up", "right") == GOING and play(run, "right") == WON


def test_muncher_has_three_lives():
    run = muncher("%P G.%", chase=1)
    assert play(run, "right", "right") == GOING and run.world.state[0].lives == 1
    assert play(run, "right") == LOST


def test_a_power_pellet_makes_ghosts_edible():
    run = muncher("%.Po G%")
    play(run, "right", "right", "right")
    assert run.world.state[0].lives == 3 and run.world.state[0].points >= 250
    assert play(run, *["left"] * 4) == WON


def test_ghosts_chase_four_times_in_five():
    run, nearer = muncher("%%%%%%%", "%P G .%", "%%%%%%%"), 0
    for seed in range(1000):
        run.rewind(seed)
        play(run, "up")
        nearer += run.world.ghosts[0].cell == 1
    assert nearer / 1000 == pytest.approx(0.8 + 0.2 / 2, abs=0.03)
