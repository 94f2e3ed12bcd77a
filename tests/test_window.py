from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
import pytest
from monkey import rampage
from test_outsiders import STUDENT

import qarcade as qa
from qarcade.formats.scores import high_scores
from qarcade.games.grid import FLOOR, WALL
from qarcade.lanes.lane import Mode
from qarcade.learning.training import train
from qarcade.ui.editor.map_editor import MapEditor
from qarcade.ui.editor.matrix_editor import MatrixEditor
from qarcade.ui.lab.many_seeds import ManySeeds
from qarcade.ui.lab.race import Race
from qarcade.ui.lab.watch import Watch
from qarcade.ui.menus.form import Form
from qarcade.ui.menus.front import Front
from qarcade.ui.menus.readings import Readings
from qarcade.ui.play.play import Play
from qarcade.ui.window.controls import key_event
from qarcade.ui.window.dialogs import Notice


def start(window, level, use, kind, **choice):
    window.pick(level)
    window.selection.choice = replace(window.selection.choice, **choice)
    window.choose(use)
    return window.until(kind)


def cell_on_screen(view, row, column):
    box, size = view.camera.box, view.camera.cell
    return box.x + (column + 0.5) * size, box.y + (row + 0.5) * size


def test_the_keys_lead_through_play_watch_and_race(window):
    games_before_cliff = [game.has("cliff") for game in window.selection.games].index(True)
    window.press(*["right"] * games_before_cliff)
    window.choose("play")
    play = window.until(Play)
    for key in ["up", *["d"] * 11, "down"]:
        window.press(key)
        window.frames(10)
    window.until(lambda: play.is_over and play.solved.done())
    assert play.result()[0] == "Perfect!" and high_scores(play.level) == {"You": -13}

    window.press("escape")
    window.choose("watch")
    lane = window.until(Watch).lane
    window.press("t")
    window.until(lambda: lane.verdict)
    assert "shortest one: 13" in lane.verdict.words
    assert np.array_equal(lane.run.table, qa.train("cliff").q)  # at any speed, the table that the command learns

    window.press("escape")
    window.choose("race")
    race = window.until(Race).runner
    window.until(lambda: race.result, 0.1)
    assert [lane.run.steps for lane in race.lanes] == [race.budget] * 2
    assert "riskier route of 13 moves" in race.result.lesson
    window.press("l")
    seeds = window.until(ManySeeds)
    window.until(lambda: seeds.result)
    assert (seeds.result.winner, seeds.result.final.winner) == ("Sarsa", "Q-Learning")
    window.press("escape", "escape")
    assert isinstance(window.scene, Front)


def test_the_mouse_and_a_gamepad_work_in_the_menu(window):
    window.drag((160, 620))
    assert window.selection.choice.source == "flap"
    window.send(pygame.JOYHATMOTION, value=(1, 0))
    window.send(pygame.JOYHATMOTION, value=(0, 0))
    assert window.selection.choice.source == "paddle"
    window.drag((1200, window.front.row_of("settings").centre[1]))
    window.until(Form)
    window.send(pygame.JOYBUTTONDOWN, button=1)
    assert window.scene is window.front


def test_a_bad_value_is_explained_where_it_was_typed(window):
    form = start(window, "maze", "settings", Form)
    window.type("7")
    window.press("return")
    assert window.scene is form and "at most 1" in form.errors["alpha"]
    window.type("1e-3")
    window.select("start")
    window.type("50,50")
    window.press("return")
    window.until(lambda: form.errors)
    assert "outside" in form.errors["start"]
    window.select("size")
    window.type("60x70")
    window.press("return")
    window.until(Front)
    assert window.selection.choice.settings == {"alpha": 0.001} and window.selection.choice.load().map.start == (50, 50)


def test_snake_queues_two_turns_and_ignores_a_reversal(window):
    play = start(window, "snake", "play", Play)
    window.until(lambda: play.first.run.steps == 1)
    keys = (pygame.K_LEFT, pygame.K_UP, pygame.K_LEFT, pygame.K_DOWN)
    window.app.frame([key_event(key, down) for key in keys for down in (True, False)], 0)
    headings = []
    for steps in (2, 3, 4):
        window.until(lambda: play.first.run.steps == steps)  # noqa: B023
        headings.append(play.first.run.world.state[0].heading)
    assert headings == [0, 3, 3]


def test_two_arrows_make_a_diagonal(window):
    window.selection.choose(replace(window.selection.choice, source="maze", options={"obstacles": 0}))
    window.choose("play")
    run = window.until(Play).first.run
    window.app.frame([key_event(pygame.K_DOWN), key_event(pygame.K_RIGHT)], 0)
    window.until(lambda: run.steps)
    assert run.level.place(run.state) == (1, 1)


def test_beat_the_bot_pause_game_over_and_retry(window):
    start(window, "flap", "beat", Form, seed=1)
    window.press("right", "return")
    play = window.until(Play)
    window.press("p")
    window.frames(200)
    assert play.first.run.steps == 0
    window.press("p")
    window.until(lambda: play.is_over, 0.05)
    assert play.result()[0] == "The bot wins" and play.lanes[0].run.seed == play.lanes[1].run.seed
    window.press("r")
    assert not play.is_over and play.first.run.steps == 0


def test_q_learning_faces_sarsa_in_paddle(window):
    start(window, "paddle", "beat", Form, seed=1)
    window.select("facing")
    window.press("right", "right", "right", "return")
    play = window.until(Play)
    while not play.is_over:
        play.update(0.1)
    assert (play.first.label, play.rival.label) == ("Sarsa rookie", "Q-Learning rookie")
    assert max(play.match.first.won, play.match.first.lost) == 11


def test_pause_step_forget_sliders_and_timeline(window):
    watch = start(window, "lake-4x4", "watch", Watch, agent="sarsa")
    run = watch.lane.run
    window.until(lambda: watch.runner.ready)
    window.press("p", "f", "n", "n")
    window.frames(30)
    assert run.steps == 2
    window.press("t")
    window.until(lambda: run.episodes > 3000)
    window.press("[", "[", "[")
    earlier = run.steps
    assert np.array_equal(run.table, qa.train("lake-4x4", "sarsa", steps=earlier).q)
    window.press("n")
    assert run.steps == earlier + 1
    track = watch.instruments.tracks["epsilon"]
    window.drag((track.x, track.y), track.centre)
    assert (run.settings.epsilon, run.settings.epsilon_decay) == (0.5, 0)


def test_a_bot_learns_from_your_moves_and_carries_on(window):
    watch = start(window, "cliff", "watch", Watch)
    run = watch.lane.run
    window.press("p", "f", "right")
    window.until(lambda: run.steps == 1)
    assert run.table[36].tolist() == [0, -50, 0, 0]
    window.until(lambda: run.steps > 5)
    assert watch.lane.mode is Mode.TRAINING


def test_watch_allows_a_winding_maze_as_long_as_train_does(window):
    rows = [("." * 200, "#" * 199 + ".", "." * 200, "." + "#" * 199)[row % 4] for row in range(199)]
    Path("winding.txt").write_text("S" + "\n".join(rows)[1:-1] + "G")
    watch = start(window, Path("winding.txt"), "watch", Watch)
    window.until(lambda: watch.runner.ready)
    totals = []
    train(qa.Bot.new(watch.level, None, {}, 0), progress=lambda done, total: totals.append(total) or True)
    assert watch.lane.stop_rule.last_step == totals[0] > watch.lane.bot.budget


def test_painting_while_it_learns(window, home):
    watch = start(window, "cliff", "watch", Watch)
    window.press("t")
    window.until(lambda: watch.lane.verdict)
    window.press("x")
    window.drag(cell_on_screen(watch.view, 2, 5))
    window.until(lambda: watch.lane.solution and watch.lane.solution.moves == 15)
    window.until(lambda: watch.lane.referee.inspect(watch.lane.run.table).optimal)
    window.send(pygame.QUIT)
    assert qa.solve("my-cliff").moves == 15


def test_save_a_bot_and_a_report_then_load_the_bot(window, home):
    watch = start(window, "windy", "watch", Watch)
    window.press("t")
    window.until(lambda: watch.lane.verdict)
    window.press("k", "o")
    window.until(lambda: (home / "reports/windy-q-learning/route.png").exists())
    window.press("escape")
    window.pick("snake")
    window.choose("more", "Load a saved bot", "0")
    window.until(Notice)
    window.press("r")
    assert np.array_equal(window.until(Watch).lane.run.visits > 0, watch.lane.run.visits > 0)


def test_the_editor(window):
    window.choose("more", "New map")
    editor = window.until(MapEditor)
    window.until(lambda: "12 moves" in editor.note[0])
    window.drag(cell_on_screen(editor.view, 0, 7), cell_on_screen(editor.view, 8, 7))
    assert (editor.draft.level.map.cells[:, 7] == WALL).all()
    window.until(lambda: "no route" in editor.note[0])
    window.press("u")
    assert (editor.draft.level.map.cells[:, 7] == FLOOR).all()
    window.press("y", "1", "space", "escape")
    assert qa.solve("my-level").moves == 20
    assert "my-level" in window.selection.games[-1].levels


def test_closing_the_window_keeps_a_matrixs_edits(window):
    window.choose("more", "New R matrix")
    window.until(MatrixEditor)
    window.press("left", "left", "space")
    window.send(pygame.QUIT)
    assert qa.load_level("my-matrix").graph.r[0].tolist() == [-1, 0, -1, -1, 100]


def test_a_dropped_file_that_reads_two_ways_shows_both(window):
    Path("both.csv").write_text("2,0,3\n1,1,1\n")
    window.send(pygame.DROPFILE, file="both.csv")
    assert len(window.until(Readings).readings) == 2
    window.press("right", "return")
    assert qa.solve(window.selection.choice.load()).moves == 4


def test_a_dropped_list_of_obstacles_asks_for_the_size(window):
    Path("engel.txt").write_text("(0,0,M) (1,1,K) (2,2,Y)")
    window.send(pygame.DROPFILE, file="engel.txt")
    window.until(Form)
    window.press(*"3x4", "return")
    assert window.until(Readings).readings[0].level.map.cells.shape == (3, 4)


def test_a_hopeless_level_is_explained_in_the_window(window):
    window.pick("maze")
    window.selection.choose(replace(window.selection.choice, options={"rewards": {"step": 3}}, settings={"gamma": 0.9}))
    window.choose("watch")
    assert "wandering" in window.until(Notice).words
    window.press("a")
    window.until(lambda: window.scene.runner.ready)


def test_a_students_agent_races_and_its_error_is_shown(window):
    Path("mine.py").write_text(STUDENT + "        assert move.after != 47\n")
    start(window, "cliff", "race", Race, lanes=("mine.py:Mine", "you", "sarsa"))
    window.press("t")
    assert "mine.py, line 9" in window.until(Notice).words


@pytest.mark.parametrize("name", ["gym:Taxi-v4", "gym:Blackjack-v1"])
def test_gymnasium_levels_can_be_watched(window, name):
    watch = start(window, name, "watch", Watch)
    window.until(lambda: watch.lane.run.steps > 5)


def test_the_monkey(tmp_path):
    assert {"Front", "Play", "Watch", "Race", "Form"} <= set(rampage(4000, 1, tmp_path))
