"""Nothing that is done in the editor destroys a saved level."""

import os
from pathlib import Path

import pygame
import pytest

import qarcade as qa
from qarcade.formats.levels import level_files
from qarcade.games.grid import GOAL, WALL
from qarcade.ui.editor import draft, versions
from qarcade.ui.editor.editor import AUTOSAVE_SECONDS, Editor
from qarcade.ui.menus.form import Form
from qarcade.ui.window.dialogs import Notice

MINE = '# Drawn by hand.\ngame = "grid"\nmap = """\nS.#....\n..#.#..\n....#..\n###.#.G\n"""\n'
MINE_WALLS = [(0, 2), (1, 2), (1, 4), (2, 4), (3, 0), (3, 1), (3, 2), (3, 4)]


@pytest.fixture
def mine(home):
    path = home / "levels" / "mine.toml"
    path.parent.mkdir(parents=True)
    path.write_text(MINE)
    return path


def walls(name):
    rows, columns = (qa.load_level(name).map.cells == WALL).nonzero()
    return list(zip(rows.tolist(), columns.tolist(), strict=True))


def edit(window, name):
    window.pick(name)
    window.choose("more", "Edit this level")
    return window.until(Editor)


def sitting(window, name, *keys):
    edit(window, name)
    window.press(*keys, "escape")


def undo_label(window):
    return next(key.does for key in window.app.listed_keys() if key.cap == "U")


def kept_files(home):
    return list((home / "versions").glob("*/*"))


def test_undo_brings_a_level_back_after_a_random_maze_and_closing(window, mine, home):
    names = set(level_files())
    sitting(window, "mine", "g")
    assert walls("mine") != MINE_WALLS
    assert [path.read_text() for path in kept_files(home)] == [MINE]
    assert set(level_files()) == names

    edit(window, "mine")
    assert undo_label(window) == "Earlier version"
    window.press("u", "escape")
    assert walls("mine") == MINE_WALLS


def test_going_back_loses_nothing_either(window, mine):
    sitting(window, "mine", "g")
    maze = walls("mine")
    sitting(window, "mine", "u", "y")
    assert walls("mine") == maze
    sitting(window, "mine", "u")
    sitting(window, "mine", "u")
    assert walls("mine") == maze


def test_undo_goes_through_this_sitting_and_then_the_earlier_ones(window, mine):
    sitting(window, "mine", "right", "space")
    sitting(window, "mine", "down", "space")
    edit(window, "mine")
    window.press("g")
    assert undo_label(window) == "Undo"
    for painted in ([(0, 1), (1, 0)], [(0, 1)], [], []):
        window.press("u", "k")
        assert walls("mine") == sorted(MINE_WALLS + painted)


def test_a_long_sitting_is_bounded_and_keeps_the_version_that_it_began_with(window, mine, home):
    editor = edit(window, "mine")
    for _ in range(versions.MOST_A_SITTING + 5):
        window.press("g")
        window.until(lambda: not editor.draft.is_dirty, AUTOSAVE_SECONDS)
        window.press("right", "space", "space", "k")
    window.press("escape")
    assert len(kept_files(home)) == versions.MOST_A_SITTING + 1
    sitting(window, "mine", *"u" * (versions.MOST_A_SITTING + 1))
    assert walls("mine") == MINE_WALLS


def test_only_the_latest_sittings_are_kept_and_undo_reaches_the_oldest(window, mine, home, monkeypatch):
    monkeypatch.setattr(versions, "MOST_SITTINGS", 3)
    found = []
    for _ in range(5):
        found.append(walls("mine"))
        sitting(window, "mine", "g")
    for _ in range(3):
        sitting(window, "mine", "k")  # which changes nothing, and so pushes nothing out
    assert len(kept_files(home)) == 3
    sitting(window, "mine", *"u" * 9)
    assert walls("mine") == found[2]


@pytest.mark.parametrize("spoiling", [["g"] * 15, ["k", "space"]])
def test_work_of_the_same_sitting_can_be_had_back(window, spoiling):
    window.choose("more", "New map")
    window.press("right", "space", *spoiling, "escape")
    assert walls("my-level") != [(4, 2)]
    sitting(window, "my-level", "u")
    assert walls("my-level") == [(4, 2)]


def test_a_cropped_map_can_be_had_back(window):
    window.choose("more", "New map")
    window.press("right", "space", "f")
    window.until(Form)
    window.select("size")
    window.type("2x2")
    window.press("return")
    window.until(Editor)
    window.press("escape")
    assert qa.load_level("my-level").map.cells.tolist() == [[GOAL, 0], [0, 0]]
    sitting(window, "my-level", "u")
    assert walls("my-level") == [(4, 2)]


def test_a_matrixs_removed_states_can_be_had_back_after_closing_the_window(window):
    window.choose("more", "New R matrix")
    window.press("left", "left", "space", "-", "-", "-")
    window.send(pygame.QUIT)
    assert len(qa.load_level("my-matrix").graph.r) == 2
    window.app.push(window.front)
    sitting(window, "my-matrix", "u")
    assert qa.load_level("my-matrix").graph.r[0].tolist() == [-1, 0, -1, -1, 100]


def test_undo_reaches_the_start_of_a_sitting_with_more_strokes_than_it_holds(window, mine, monkeypatch):
    monkeypatch.setattr(draft, "MOST_UNDOS", 3)
    sitting(window, "mine", *"g" * 6, *"u" * 6)
    assert walls("mine") == MINE_WALLS


def test_a_level_is_not_replaced_when_its_version_cannot_be_kept(window, mine, home):
    (home / "versions").write_text("in the way")
    sitting(window, "mine", "g")
    assert "still here" in window.until(Notice).words
    assert mine.read_text() == MINE
    os.remove(home / "versions")
    window.press("return", "escape")
    assert walls("mine") != MINE_WALLS
    assert window.scene is window.front


def test_undo_passes_a_damaged_version_and_one_of_another_kind(window, mine, home):
    sitting(window, "mine", "g")
    (home / "versions/mine/1-1.toml").write_text(Path(level_files()["six-rooms"]).read_text())
    (home / "versions/mine/1-2.toml").write_text('game = "grid"\nmap =')
    edit(window, "mine")
    window.press("u")
    assert "1-2.toml" in window.until(Notice).words
    window.press("return", "u", "escape")
    assert walls("mine") == MINE_WALLS
