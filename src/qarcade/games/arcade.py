"""Arcade levels. Each game is a module of this package that fits `ArcadeGame`."""

import hashlib
import importlib.util
from dataclasses import dataclass
from typing import Any, Protocol

import msgspec

from qarcade.errors import InputError
from qarcade.games.level import Level


class ArcadeGame(Protocol):
    Rules: Any  # a msgspec.Struct: the [rules] of a level file, with their limits
    ACTIONS: tuple[str, ...]
    STATES: int  # how many different things a bot can see
    CAP: int  # the steps after which an episode is cut off

    def build(self, rules: Any, human: bool) -> Any:
        """The world: a named tuple of arrays and numbers, of the same types for all rules."""

    def pace(self, rules: Any, human: bool) -> float:
        """Steps a second at normal speed."""

    def reset(self, world: Any, luck: int) -> int:
        """Begin an episode and return what the bot sees. `luck` is the same in every lane."""

    def step(self, world: Any, state: int, action: int, luck: int) -> tuple[int, float, int]:
        """Play one action and return what the bot sees, its reward and the status."""

    def score(self, world: Any, total_reward: float) -> float: ...

    def is_sound(self, world: Any) -> bool:
        """Whether a world from a file can be stepped without leaving its arrays."""


def arcade_game(kind: str) -> ArcadeGame:
    name = f"qarcade.games.{kind}"
    game: Any = importlib.import_module(name) if kind.isidentifier() and importlib.util.find_spec(name) else None
    if not hasattr(game, "ACTIONS"):
        raise InputError(f"There is no game {kind!r}. See the `game` line of the built-in level files.")
    return game


@dataclass(frozen=True, eq=False, kw_only=True)
class ArcadeLevel(Level):
    kind: str  # the game's module
    rules: Any
    rookie: int = 10_000  # the steps of practice behind each rank; a champion has the whole budget
    skilled: int = 300_000
    trial: int = 20  # the episodes on which a bot judges whether its table is its best so far

    @property
    def game(self) -> ArcadeGame:
        return arcade_game(self.kind)

    @property
    def shape(self) -> tuple[int, int]:
        return self.game.STATES, len(self.game.ACTIONS)

    @property
    def action_names(self) -> tuple[str, ...]:
        return self.game.ACTIONS

    @property
    def cap(self) -> int:
        return self.game.CAP

    @property
    def identity(self) -> str:
        # Defaults are left out, so that a rule added later keeps stored bots and scores valid.
        fields = msgspec.structs.fields(self.rules)
        rules = {f.name: value for f in fields if (value := getattr(self.rules, f.name)) != f.default}
        return hashlib.sha256(msgspec.json.encode([self.kind, rules], order="sorted")).hexdigest()

    def world(self, *, human: bool = False, anywhere: bool = False) -> Any:
        return self.game.build(self.rules, human)
