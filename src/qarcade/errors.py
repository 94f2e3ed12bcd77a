"""Errors that are the user's to fix, shown without a traceback."""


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
        super().__init__(f"{question} {advice}")
        self.question = question
        self.choices = choices
