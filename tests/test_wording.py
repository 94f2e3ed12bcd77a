"""Numbers and counts in words."""

import pytest

from qarcade.wording import brief, counted


@pytest.mark.parametrize(
    ("value", "words"),
    [(-0.0, "0"), (0.12345, "0.123"), (1234.4, "1234"), (-12345, "-12.3k"), (2e6, "2M"), (3e12, "3T"), (1e20, "1e+20")],
)
def test_a_number_is_shortened(value, words):
    assert brief(value) == words


def test_only_one_of_a_thing_is_singular():
    assert [counted(count, "move") for count in (0, 1, 1200)] == ["0 moves", "1 move", "1,200 moves"]
