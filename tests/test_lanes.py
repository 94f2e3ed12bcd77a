"""Watches and races, run with no window."""

import threading
import time

import numpy as np
import pytest

import qarcade as qa
from qarcade.errors import HopelessError, InputError
from qarcade.games.grid import WALL
from qarcade.lanes import runs
from qarcade.lanes.lane import Entry, Mode
from qarcade.lanes.playback import Display
from qarcade.lanes.race import RaceRunner
from qarcade.lanes.shown_update import Choice
from qarcade.lanes.speed import TURBO, Speed
from qarcade.lanes.watch import WatchRunner

FRAME = 1 / 60
UP, RIGHT = 0, 1


class Person(Display):
    """Makes the given moves, and then lets go."""

    def __init__(self, *moves):
        self.moves = list(moves)

    @property
    def idle_seconds(self):
        return 0 if self.moves else 99

    def wanted_action(self, step):
        return self.moves.pop(0) if self.moves else None


def bot_on(level, agent, **settings):
    return qa.Bot.new(level, agent, settings, 0, rows=runs.HISTORY_ROWS, defer_compile=True)


@pytest.fixture
def started():
    """Gives a runner back once it is ready, and leaves none of its work going after the test."""
    runners = []

    def start(runner):
        runners.append(runner)
        runner.wait_until_ready()
        return runner

    yield start
    for runner in runners:
        runner.suspend()


@pytest.fixture
def watch(started):
    def start(level="cliff", agent="q-learning", display=None, **settings):
        return started(WatchRunner(Entry("bot", bot_on(qa.load_level(level), agent, **settings)), display or Display()))

    return start


@pytest.fixture
def race(started):
    def start(*agents, steps=None):
        level = qa.load_level("cliff")
        entries = [Entry(agent, bot_on(level, agent)) for agent in agents]
        return started(RaceRunner(entries, [Display() for _ in agents], steps))

    return start


def run_until(runner, done):
    deadline = time.monotonic() + 120  # only keeps a failure from hanging
    while not done():
        assert time.monotonic() < deadline
        runner.update(FRAME)
        time.sleep(0.001)


def adds_up(update):
    target = update.reward + update.gamma * (0 if update.terminated else update.ahead)
    return update.new == pytest.approx((1 - update.alpha) * update.old + update.alpha * target)


def test_the_package_imports_neither_pygame_nor_the_window(python):
    script = """
import importlib, pkgutil, sys
import qarcade.lanes
for module in pkgutil.iter_modules(qarcade.lanes.__path__):
    importlib.import_module("qarcade.lanes." + module.name)
print(*sys.modules)
"""
    modules = python("-c", script).stdout.split()
    assert "qarcade.lanes.runner" in modules
    assert [name for name in modules if name.startswith(("pygame", "qarcade.ui"))] == []


def test_any_mix_of_speeds_learns_the_table_that_train_does(watch):
    runner = watch("lake-4x4", "sarsa")
    lane = runner.lane
    runner.stop_at(50_000)
    runner.single_step()
    for rate, steps in ((50, 20), (800, 200), (8, 300), (TURBO, 50_000)):
        runner.speed.set_rate(rate)
        run_until(runner, lambda steps=steps: lane.run.steps >= steps)
    run_until(runner, lambda: lane.mode is Mode.GREEDY_PLAY)
    assert lane.ending == "limit"
    assert np.array_equal(lane.run.table, qa.train("lake-4x4", "sarsa", steps=50_000).q)


def test_a_second_of_frames_takes_the_steps_that_the_speed_asks_for(watch):
    runner = watch()
    runner.speed.set_rate(4)
    for _ in range(8):
        runner.update(1 / 8)
    assert runner.steps == 4


def test_the_speeds_go_from_a_step_a_second_to_turbo():
    speed = Speed(10)
    rates = []
    for change in [speed.slower] * 3 + [speed.faster] * 8:
        change()
        rates.append(speed.rate)
    assert rates == [4, 1, 1, 4, 10, 20, 100, 1000, 100_000, TURBO, TURBO]


def test_a_watch_goes_from_training_to_greedy_play_and_trains_on(watch):
    runner = watch()
    lane = runner.lane
    runner.speed.set_rate(TURBO)
    run_until(runner, lambda: lane.mode is Mode.GREEDY_PLAY)
    learned_at = lane.run.steps
    assert (lane.ending, len(lane.verdict.route)) == ("optimal", 14)
    run_until(runner, lambda: lane.playback.run.steps > 3)
    assert lane.run.steps == learned_at

    runner.toggle_greedy_play()
    runner.speed.set_rate(TURBO)
    run_until(runner, lambda: lane.run.steps > 10 * learned_at)
    assert (lane.mode, lane.ending, lane.verdict) == (Mode.TRAINING, None, None)


def paint_a_wall(runner):
    cells = runner.level.map.cells.copy()
    cells[0, 5] = WALL
    runner.move_to(runner.level.edited(cells=cells))
    run_until(runner, lambda: runner.level.map.cells[0, 5] == WALL)


COMMANDS = {
    "step": lambda runner: runner.single_step(),
    "steer": lambda runner: runner.steer(runner.lane),
    "travel": lambda runner: runner.travel(0.0),
    "adjust": lambda runner: runner.adjust("alpha", 0.3),
    "copy": lambda runner: runner.training_so_far(runner.lane),
    "restart": lambda runner: runner.restart_episode(),
    "forget": lambda runner: runner.forget(),
    "greedy play": lambda runner: runner.toggle_greedy_play(),
    "stop at": lambda runner: runner.stop_at(10**9),
    "suspend": lambda runner: runner.suspend(),
}


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_waits_for_the_update_that_the_worker_is_in(watch, command):
    is_inside = threading.Event()
    may_leave = threading.Event()

    class Stuck(qa.Agent):
        def learn(self, move):
            if threading.current_thread() is not threading.main_thread():
                is_inside.set()
                may_leave.wait()

    runner = watch(agent=Stuck)
    runner.speed.set_rate(TURBO)
    run_until(runner, is_inside.is_set)
    threading.Timer(0.05, may_leave.set).start()
    COMMANDS[command](runner)
    assert may_leave.is_set()


def test_a_map_can_be_changed_in_turbo(watch):
    runner = watch()
    runner.stop_at(10**14)
    runner.speed.set_rate(TURBO)
    run_until(runner, lambda: runner.steps > 10_000)
    paint_a_wall(runner)
    run_until(runner, lambda: runner.lane.solution)
    assert runner.lane.solution.level.map.cells[0, 5] == WALL


def test_an_agents_error_on_the_workers_thread_reaches_the_caller(watch):
    class Broken(qa.Agent):
        def learn(self, move):
            raise ValueError("no good")

    runner = watch(agent=Broken)
    runner.speed.set_rate(TURBO)
    with pytest.raises(InputError, match="no good"):
        run_until(runner, lambda: False)


def test_a_hopeless_level_is_refused_until_it_is_run_anyway():
    level = qa.load_level("maze", rewards={"step": 3})
    runner = WatchRunner(Entry("bot", bot_on(level, "q-learning", gamma=0.9)), Display())
    with pytest.raises(HopelessError):
        runner.wait_until_ready()
    runner.run_anyway()
    runner.wait_until_ready()
    assert runner.ready


def test_a_race_gives_each_lane_its_budget_and_then_a_result(race):
    runner = race("q-learning", "sarsa", steps=20_000)
    runner.speed.set_rate(TURBO)
    run_until(runner, lambda: runner.result)
    runner.steer(runner.lanes[0])
    assert [(lane.run.steps, lane.mode) for lane in runner.lanes] == [(20_000, Mode.GREEDY_PLAY)] * 2
    assert runner.result.standings[0].final.score == -13

    runner.race_again()
    runner.update(FRAME)
    assert runner.result is None
    assert [lane.run.seed for lane in runner.lanes] == [1, 1]


def test_a_setting_changes_in_every_lane_unless_one_is_named(race):
    runner = race("q-learning", "sarsa", "random")
    runner.adjust("epsilon", 0.3)
    assert [lane.run.settings.epsilon for lane in runner.lanes] == [0.3, 0.3, 1]
    runner.adjust("epsilon", 0.6, only=runner.lanes[1])
    assert [lane.run.settings.epsilon for lane in runner.lanes] == [0.3, 0.6, 1]


def test_lanes_are_named_with_the_settings_in_which_they_differ(race):
    runner = race("q-learning", "sarsa")
    assert list(map(runner.label_of, runner.lanes)) == ["Q-Learning", "Sarsa"]
    runner.adjust("epsilon", 0.6, only=runner.lanes[1])
    assert list(map(runner.label_of, runner.lanes)) == ["Q-Learning, ε 0.1", "Sarsa, ε 0.6"]
    runner.adjust("epsilon", 0.3)
    assert list(map(runner.label_of, runner.lanes)) == ["Q-Learning", "Sarsa"]


def test_a_watch_can_go_on_until_the_values_have_converged(watch):
    runner = watch("lake-4x4")
    lane = runner.lane
    runner.speed.set_rate(TURBO)
    run_until(runner, lambda: lane.verdict)
    assert lane.ending == "optimal" and runner.values_could_converge
    runner.learn_until_values_converge()
    run_until(runner, lambda: lane.verdict)
    assert lane.ending == "optimal" and not runner.values_could_converge
    assert lane.run.table[0].max() == pytest.approx(0.542026, abs=0.01)


def test_the_look_ahead_on_show_is_the_best_next_value(watch):
    runner = watch(gamma=0.9)
    runner.jump_to(300, FRAME)
    for _ in range(30):
        before = runner.lane.run.table.copy()
        runner.single_step()
        assert runner.lane.update.ahead == pytest.approx(before[runner.lane.run.state].max())


def test_the_timeline_moves_every_lane_unless_one_is_named(race):
    runner = race("q-learning", "sarsa")
    runner.jump_to(2000, FRAME)
    runner.travel(0.0)
    assert [lane.run.steps for lane in runner.lanes] == [0, 0]
    runner.travel(1.0, only=runner.lanes[1])
    assert [lane.run.steps for lane in runner.lanes] == [0, 2000]


@pytest.mark.parametrize("agent", ["q-learning", "sarsa", "expected-sarsa", "double-q", "dyna-q", "sarsa-lambda"])
def test_the_update_on_show_adds_up_whatever_is_done_after_it(watch, agent):
    runner = watch(agent=agent, gamma=0.9)
    lane = runner.lane
    runner.stop_at(10**9)
    runner.jump_to(3000, FRAME)
    updates = []
    for step in range(60):
        runner.single_step()
        runner.adjust("gamma", (0.5, 0.9)[step % 2])
        runner.adjust("alpha", (0.2, 0.7)[step % 2])
        updates.append(lane.update)
    assert all(adds_up(update) for update in updates)
    assert any(update.ahead != 0 for update in updates)


def test_the_update_on_show_adds_up_in_turbo(watch):
    runner = watch()
    runner.stop_at(200_000)
    runner.speed.set_rate(TURBO)
    updates = []
    while runner.lane.is_training:
        runner.update(FRAME)
        time.sleep(0.0002)
        runner.suspend()
        updates.append(runner.lane.update)
    assert updates[-1]
    assert all(adds_up(update) for update in updates if update)


def test_no_update_is_on_show_after_a_jump_in_time(watch):
    runner = watch()
    runner.jump_to(2000, FRAME)
    runner.travel(by=-2)
    assert runner.lane.update is None
    runner.single_step()
    assert adds_up(runner.lane.update)


def test_a_persons_move_stays_theirs_after_they_let_go(watch):
    runner = watch(display=Person(RIGHT), alpha=0.5)
    lane = runner.lane
    runner.steer(lane)
    run_until(runner, lambda: lane.run.steps == 1)
    runner.speed.toggle_pause()
    runner.update(FRAME)
    assert lane.mode is Mode.TRAINING
    assert (lane.update.choice, lane.update.reward, lane.update.new) == (Choice.STEERED, -100, -50)


def test_sarsas_own_next_move_is_not_called_the_persons(watch):
    runner = watch(agent="sarsa", display=Person(UP, UP))
    lane = runner.lane
    runner.single_step()
    runner.steer(lane)
    run_until(runner, lambda: lane.run.steps == 2)
    assert lane.update.choice is not Choice.STEERED
    run_until(runner, lambda: lane.run.steps == 3)
    assert (lane.update.choice, lane.update.is_waiting) == (Choice.STEERED, True)
    runner.restart_episode()
    assert lane.update is None
