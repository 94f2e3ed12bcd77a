"""Learning settings. Options, sliders and forms are all made from their declarations."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

from qarcade.checks import MOST_REWARD, MOST_STEPS, number, whole
from qarcade.errors import InputError

SLIDER_NOTCHES = 100


@dataclass(frozen=True)
class Setting:
    """The type of `default` is the setting's type: float, int or str."""

    name: str
    default: float | int | str
    about: str
    low: float = 0
    high: float = 1
    above_low: bool = False  # `low` itself is not allowed
    symbol: str = ""  # such as α
    slider: str = ""  # a word or two for its slider; with none, it has no slider
    option: str = ""  # a second name on the command line

    def __post_init__(self) -> None:
        if isinstance(self.default, int) and not (float(self.low).is_integer() and float(self.high).is_integer()):
            object.__setattr__(self, "default", float(self.default))  # such bounds show that it is no count

    def checked(self, value: Any) -> Any:
        if isinstance(self.default, str):
            return str(value).lower()
        if isinstance(self.default, int):
            is_whole = isinstance(value, float) and value.is_integer()
            return whole(self.name, int(value) if is_whole else value, int(self.low), int(self.high))
        if self.above_low and not (isinstance(value, Real) and self.low < float(value) <= self.high):
            problem = f"{self.name} must be above {self.low:g} and at most {self.high:g}, not {value}."
            raise InputError(problem, fields=(self.name,))
        return number(self.name, value, self.low, self.high)

    def on_slider(self, value: float) -> float:
        """The nearest of the values at which its slider stops."""
        notch = (self.high - self.low) / SLIDER_NOTCHES
        notches = min(max(round((value - self.low) / notch), 1 if self.above_low else 0), SLIDER_NOTCHES)
        value = self.low + (self.high - self.low) * notches / SLIDER_NOTCHES
        return round(value) if isinstance(self.default, int) else value


_DECAY = "below 1, what {} is multiplied by after each episode; from 1 up, the {} after which it has halved"

# These belong to every agent. An agent's file declares any that are its own.
SHARED = (
    Setting("alpha", 0.5, "step size, above 0 and at most 1", above_low=True, symbol="α", slider="step"),
    Setting("gamma", 0.99, "discount, 0 to 1", symbol="γ", slider="future"),
    Setting("epsilon", 0.1, "share of moves that explore, 0 to 1", symbol="ε", slider="explore"),
    Setting("alpha_decay", 0.0, _DECAY.format("alpha", "visits to a move"), high=MOST_STEPS, symbol="α decay"),
    Setting("alpha_min", 0.0, "where a decaying alpha stops", symbol="α min"),
    Setting("epsilon_decay", 0.0, _DECAY.format("epsilon", "steps"), high=MOST_STEPS, symbol="ε decay"),
    Setting("epsilon_min", 0.0, "where a decaying epsilon stops", symbol="ε min"),
    Setting("initial", 0.0, "what every value starts at", low=-MOST_REWARD, high=MOST_REWARD),
    Setting(
        "initial_per_move",
        0.0,
        "on a map, added to that for each move left to the goal, as if there were no walls",
        low=-MOST_REWARD,
        high=MOST_REWARD,
    ),
    Setting("max_steps", 1000, "steps after which an episode is cut off while learning", low=1, high=MOST_STEPS),
    Setting(
        "sight", "", "what an arcade bot sees: plain; or assisted (Snake, Muncher), fine (Flap), line-paid (Blocks)"
    ),
)
DECAYING = ("alpha", "epsilon")


class Settings(Mapping[str, Any]):
    """A value for each declared setting, as `settings.gamma` or `settings["gamma"]`. It is never changed."""

    def __init__(self, declared: Iterable[Setting] = SHARED) -> None:
        self._declared = {setting.name: setting for setting in declared}
        for setting in self._declared.values():
            setattr(self, setting.name, setting.default)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"there is no setting {name!r}")

    def __getitem__(self, name: str) -> Any:
        return vars(self)[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._declared)

    def __len__(self) -> int:
        return len(self._declared)

    def declaration(self, name: str) -> Setting:
        if name not in self._declared:
            raise InputError(f"There is no setting {name!r}. The settings are {', '.join(self)}.")
        return self._declared[name]

    def changed(self, changes: Mapping[str, Any]) -> "Settings":
        """A copy with `changes` checked and applied. An α or ε given without its decay is constant."""
        given = {name: self.declaration(name).checked(value) for name, value in changes.items() if value is not None}
        constant = {f"{name}_decay": 0.0 for name in DECAYING if name in given}
        copy = Settings(self._declared.values())
        vars(copy).update(dict(self) | constant | given)
        return copy

    def in_words(self, name: str, visits: str = "visits") -> str:
        """A setting's value, with its decay if it has one: "1, halved after 9 visits, down to 0.02".

        `visits` is the word for what α decays by.
        """
        value = self[name]
        words = value if isinstance(value, str) else f"{value:,.10g}"
        if name not in DECAYING or not (decay := self[f"{name}_decay"]):
            return words
        if decay < 1:
            words += f", times {decay:.10g} each episode"
        else:
            words += f", halved after {decay:,.10g} {visits if name == 'alpha' else 'steps'}"
        if floor := min(value, self[f"{name}_min"]):
            words += f", down to {floor:g}"
        return words
