"""Forms and questions go by an error's data, whatever its words are."""

from pathlib import Path

import pygame
import pytest

from qarcade.errors import AmbiguousError, InputError
from qarcade.ui.menus import fields
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.form import Form
from qarcade.ui.menus.readings import Readings
from qarcade.ui.window.dialogs import Notice


def blamed(window, form):
    window.press("return")
    window.until(lambda: form.errors)
    return list(form.errors)


@pytest.mark.parametrize(
    ("named", "expected"),
    [(("goal", "start"), "goal"), (("size", "goal"), "goal"), (("size",), "seed"), ((), "seed")],
)
def test_a_form_blames_the_errors_field_or_else_the_last_edited(window, named, expected):
    def refuse(values):
        raise InputError("The start is in these words.", fields=named)

    form = Form(window.app, "Form", [fields.words(name, name, "") for name in ("start", "seed", "goal")], refuse, print)
    window.app.push(form)
    window.select("seed")
    window.press("1")
    window.select("goal")
    assert blamed(window, form) == [expected]


@pytest.mark.parametrize(
    ("level", "field", "text"),
    [
        ("cliff", "agent", "start.py:Goal"),
        ("cliff", "rewards", "start=1"),
        ("cliff", "goal", "9,99"),
        ("cliff", "rewards", "step=1e99"),
        ("six-rooms", "start", "99"),
        ("six-rooms", "goal", "99"),
        ("six-rooms", "rewards", "goal=-1"),
        ("six-rooms", "rewards", "goal=1e99"),
    ],
)
def test_settings_blames_the_field_at_fault_though_another_was_edited_since(window, level, field, text):
    window.pick(level)
    window.choose("settings")
    form = window.until(Form)
    window.select(field)
    window.type(text)
    window.select("seed")
    window.type("1")
    assert blamed(window, form) == [field]


def test_a_files_name_does_not_make_the_window_ask_for_a_start(window):
    Path("a--start.txt").write_text("")
    window.send(pygame.DROPFILE, file="a--start.txt")
    window.until(lambda: isinstance(window.scene, Notice | Form))
    assert "empty" in window.scene.words


def test_a_file_with_no_ends_asks_for_them(window):
    Path("a--size.txt").write_text("#####\n#...#\n#####")
    window.send(pygame.DROPFILE, file="a--size.txt")
    assert [field.name for field in window.until(Form).fields] == ["start", "goal"]
    window.press(*"1,1", "down", *"1,3", "return")
    assert window.until(Readings).readings[0].level.map.start == (1, 1)


def test_a_question_of_two_sentences_is_shown_whole(window, monkeypatch):
    load = Choice.load

    def load_once_settled(choice):
        if not choice.options:
            raise AmbiguousError("It has walls. May moves be diagonal?", "Give --moves.", {"Yes": {"moves": 8}})
        return load(choice)

    monkeypatch.setattr(Choice, "load", load_once_settled)
    Path("maze.txt").write_text("#####\n#S.G#\n#####")
    window.send(pygame.DROPFILE, file="maze.txt")
    assert window.until(Readings).question == "It has walls. May moves be diagonal?"
