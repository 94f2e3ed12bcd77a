"""The kinds of entry that forms are made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from qarcade import settings
from qarcade.games.grid import check_size
from qarcade.notation import parse_place, parse_size

SETTINGS = {
    "alpha": ("α step size", "How far each update moves a value."),
    "gamma": ("γ discount", "How much the future counts."),
    "epsilon": ("ε exploring", "The share of moves made at random."),
}


@dataclass
class Field:
    name: str
    label: str
    entry: Any  # what is typed, or which option is chosen
    parse: Callable[[str], Any] = str
    help: str = ""
    options: dict[str, Any] = field(default_factory=dict)

    def value(self) -> Any:
        """None if it is blank. Raises InputError if it is wrong."""
        if self.options:
            return self.entry
        return self.parse(self.entry.strip()) if self.entry.strip() else None


def _shown(value: Any) -> str:
    return (
        ""
        if value is None
        else ",".join(map(str, value))
        if isinstance(value, tuple)
        else str(value).removesuffix(".0")
    )


def _parsed(text: str, kind: type) -> Any:
    """The text itself if it is no number, for the range check to complain of."""
    try:
        return kind(text.replace(",", ".") if kind is float and text.lstrip("-").startswith("0,") else text)
    except ValueError:
        return text


def words(name: str, label: str, value: str | None, help: str = "", parse: Callable[[str], Any] = str) -> Field:
    return Field(name, label, value or "", parse, help)


def choice(name: str, label: str, options: Iterable[Any], value: Any, help: str = "") -> Field:
    named = options if isinstance(options, dict) else {str(option): option for option in options}
    return Field(name, label, value, help=help, options=named)


def number(name: str, label: str, low: float, high: float, value: float | None, help: str = "") -> Field:
    return Field(name, label, _shown(value), lambda text: settings.number("It", _parsed(text, float), low, high), help)


def whole(name: str, label: str, low: int, high: int, value: int | None, help: str = "") -> Field:
    return Field(name, label, _shown(value), lambda text: settings.whole("It", _parsed(text, int), low, high), help)


def reward(name: str, label: str, value: float | None, help: str = "") -> Field:
    return number(name, label, -settings.MOST_REWARD, settings.MOST_REWARD, value, help)


def setting(name: str, value: float | None, usual: float) -> Field:
    label, meaning = SETTINGS[name]
    return Field(
        name,
        label,
        _shown(value),
        lambda text: settings.checked(name, _parsed(text, float)),
        f"{meaning} Blank: {usual:g}.",
    )


def place(
    name: str, label: str, value: Any, help: str = "ROW,COLUMN or a state, from 0. Blank: the level's own."
) -> Field:
    return Field(name, label, _shown(value), parse_place, help)


def size(value: str) -> Field:
    def parse(text: str) -> tuple[int, int]:
        check_size(*parse_size(text))
        return parse_size(text)

    return Field("size", "Size", value, parse, "ROWSxCOLUMNS, up to 1000x1000.")
