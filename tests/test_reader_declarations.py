"""Readers are found by their declarations, and their errors name the options that would mend them."""

import sys
from pathlib import Path

import pytest
from oracles import level_from

import qarcade as qa
from qarcade.formats import readers

CORRIDOR_READER = """
import re

import numpy as np

from qarcade.formats.options import grid_level
from qarcade.formats.readers.base import Reader
from qarcade.games.grid import FLOOR, GOAL


def read(found, name, options):
    cells = np.array([[FLOOR] * int(found[1]) + [GOAL]], np.uint8)
    return grid_level(cells, (0, 0), options, name=name, reading="corridor")


READER = Reader(
    name="corridor",
    listed_as="corridors",
    order=15,
    recognise=lambda file: re.match("corridor of ([1-9])", file.plain),
    read=read,
)
"""
MATRIX = "-1,0\n0,100"


@pytest.fixture
def corridor_reader(monkeypatch, tmp_path):
    Path("corridor.py").write_text(CORRIDOR_READER)
    monkeypatch.setattr(readers, "__path__", [*readers.__path__, str(tmp_path)])
    readers.all_readers.cache_clear()
    yield
    readers.all_readers.cache_clear()
    sys.modules.pop(f"{readers.__name__}.corridor", None)


def test_a_new_reader_needs_only_its_own_file(corridor_reader):
    assert qa.solve(level_from("corridor of 7")).moves == 7
    with pytest.raises(qa.InputError, match="opens its own TOML levels, corridors, cell lists"):
        level_from("Dear diary")


def test_no_two_readers_share_a_name_or_a_turn():
    declared = readers.all_readers()
    assert len({reader.name for reader in declared}) == len({reader.order for reader in declared}) == len(declared)


@pytest.mark.parametrize(
    ("text", "given", "mend"),
    [
        ("S..\n.#.", {}, {"goal": (1, 2)}),
        ("...\n.#G", {}, {"start": (0, 0)}),
        ("S..\n.#G", {"slip": 2, "moves": 8}, {"slip": 0.5}),
        ("S..\n.#G", {"rewards": {"step": float("inf")}}, {"rewards": {"step": -2}}),
        ("S..\n.#G", {"wall": 1}, {"wall": None}),
        ("2,0,3\n1,1,1", {}, {"wall": 1}),
        ("(0,0,M) (1,1,K) (2,2,Y)", {}, {"size": (3, 3)}),
        ("(0,0,M) (1,1,K) (3,3,Y)", {"size": (2, 2)}, {"size": (4, 4)}),
        ("-1,100\n100,-1", {}, {"goal": 1}),
        (MATRIX, {"goal": 5}, {"goal": 1}),
        (MATRIX, {"start": 5}, {"start": 0}),
        (MATRIX, {"rewards": {"goal": -1}}, {"rewards": {"goal": 5}}),
        (MATRIX, {"rewards": {"goal": 1e99}}, {"rewards": {"goal": 5}}),
    ],
)
def test_an_error_names_the_option_that_mends_it(text, given, mend):
    with pytest.raises(qa.InputError) as error:
        level_from(text, **given)
    assert [error.value.fields[0]] == list(mend)
    assert level_from(text, **(given | mend)).reading


@pytest.mark.parametrize(
    "text", ["S" + "." * 1000 + "G", "2" + "0" * 1000 + "3", "(0,0,M) (5000,5000,Y)"], ids=["drawn", "digits", "listed"]
)
def test_a_map_that_is_too_big_offers_no_option(text):
    with pytest.raises(qa.InputError, match="1000x1000") as error:
        level_from(text)
    assert error.value.fields == ()


@pytest.mark.parametrize("options", [{}, {"goal": 1}])
def test_a_files_goal_outside_its_matrix_is_refused(options):
    with pytest.raises(qa.InputError, match="from 0 to 1, not 9") as error:
        level_from(f'game = "matrix"\ngoal = 9\nmatrix = """\n{MATRIX}"""', **options)
    assert error.value.fields == ()
