"""Errors that are the user's to fix, shown without a traceback."""


class InputError(ValueError):
    """Bad input. The message names the cause and the remedy."""


class HopelessError(InputError):
    """No amount of training would reach the goal."""


class AmbiguousError(InputError):
    """A file reads in several ways. `choices` maps a label to the level options that pick it."""

    def __init__(self, message: str, choices: dict[str, dict[str, object]]) -> None:
        super().__init__(message)
        self.choices = choices
