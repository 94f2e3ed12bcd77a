"""The kinds of entry that forms are made of."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from qarcade import checks
from qarcade.agents import default_settings
from qarcade.agents.finding import find_agent
from qarcade.games.grid import check_size
from qarcade.games.random_maze import MOST_OBSTACLES
from qarcade.notation import parse_place, parse_settings, parse_size
from qarcade.settings import SHARED

SETTINGS = {setting.name: setting for setting in SHARED if setting.slider}  # those with a row of their own in a form
PLACE_HELP = "ROW,COLUMN or a state, from 0. Blank: the level's own."
USUAL_OBSTACLES = 0.3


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
        text = self.entry.strip()
        return self.parse(text) if text else None


def without_blanks(values: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def checked_settings(text: str, own_agent: str | None = None) -> dict[str, Any]:
    """`alpha=0.5,gamma=1` as a dictionary, with each name and range checked."""
    given = parse_settings(text)
    default_settings(find_agent(own_agent) if own_agent else None).changed(given)
    return given


def _shown(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, tuple):
        return ",".join(map(str, value))
    return str(value).removesuffix(".0")


def _parsed(text: str, kind: type) -> Any:
    """The text itself if it is no number, for the range check to complain of."""
    has_decimal_comma = kind is float and text.lstrip("-").startswith("0,")
    try:
        return kind(text.replace(",", ".") if has_decimal_comma else text)
    except ValueError:
        return text


def words(name: str, label: str, value: str | None, help: str = "", parse: Callable[[str], Any] = str) -> Field:
    return Field(name, label, value or "", parse, help)


def choice(name: str, label: str, options: Iterable[Any], value: Any, help: str = "") -> Field:
    named = options if isinstance(options, dict) else {str(option): option for option in options}
    return Field(name, label, value, help=help, options=named)


def number(name: str, label: str, low: float, high: float, value: float | None, help: str = "") -> Field:
    def parse(text: str) -> float:
        return checks.number("It", _parsed(text, float), low, high)

    return Field(name, label, _shown(value), parse, help)


def whole(name: str, label: str, low: int, high: int, value: int | None, help: str = "") -> Field:
    def parse(text: str) -> int:
        return checks.whole("It", _parsed(text, int), low, high)

    return Field(name, label, _shown(value), parse, help)


def reward(name: str, label: str, value: float | None, help: str = "") -> Field:
    return number(name, label, -checks.MOST_REWARD, checks.MOST_REWARD, value, help)


def obstacles(label: str, rate: float, help: str) -> Field:
    return number("obstacles", label, 0, MOST_OBSTACLES, rate, help)


def setting(name: str, value: float | None, usual: str) -> Field:
    declared = SETTINGS[name]

    def parse(text: str) -> float:
        return float(declared.checked(_parsed(text, float)))

    help = f"The {declared.about}. Blank: {usual}."
    return Field(name, f"{declared.symbol} {declared.slider}", _shown(value), parse, help)


def place(name: str, label: str, value: Any, help: str = PLACE_HELP) -> Field:
    return Field(name, label, _shown(value), parse_place, help)


def size(shape: tuple[int, ...] = ()) -> Field:
    def parse(text: str) -> tuple[int, int]:
        rows, columns = parse_size(text)
        check_size(rows, columns)
        return rows, columns

    return Field("size", "Size", "x".join(map(str, shape)), parse, "ROWSxCOLUMNS, up to 1000x1000.")
