"""Errors that are the user's to fix, shown without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy.

    `fields` names the options or settings that would put it right, the likeliest first, so that a form can ask.
    """

    def __init__(self, message: str, *, fields: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.fields = fields


class HopelessError(InputError):
    """No amount of training would reach the goal."""


class AmbiguousError(InputError):
    """A file reads in several ways. `choices` maps a label to the level options that pick it."""

    def __init__(self, question: str, advice: str, choices: dict[str, dict[str, object]]) -> None:
        option_names = [name for options in choices.values() for name in options]
        super().__init__(f"{question} {advice}", fields=tuple(dict.fromkeys(option_names)))
        self.question = question
        self.choices = choices


@contextmanager
def mended_by(*fields: str) -> Iterator[None]:
    """Give these `fields` to any bad input found inside, by a check that cannot know where its value came from."""
    try:
        yield
    except InputError as error:
        error.fields = fields
        raise
