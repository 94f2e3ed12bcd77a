"""Levels of the games that are written as code. Any module of this package that defines `GAME` is such a game."""

import hashlib
import importlib.util
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from qarcade import user_code
from qarcade.errors import InputError
from qarcade.games.game import Game, module_name
from qarcade.games.level import Level, Practice


@dataclass(frozen=True, eq=False, kw_only=True)
class ArcadeLevel(Level):
    declared: Game
    practice: Practice = Practice()  # noqa: RUF009

    @property
    def game(self) -> Game:
        return self.declared

    @property
    def identity(self) -> str:
        # Defaults are left out, so that a rule added later keeps stored bots and scores valid.
        chosen = {}
        for rule in msgspec.structs.fields(self.rules):
            if getattr(self.rules, rule.name) != rule.default:
                chosen[rule.name] = getattr(self.rules, rule.name)
        return hashlib.sha256(msgspec.json.encode([self.game.name, chosen], order="sorted")).hexdigest()


def built_in_game(name: str) -> Game:
    module = f"qarcade.games.{module_name(name)}"
    exists = name.isalnum() and importlib.util.find_spec(module) is not None
    game = getattr(importlib.import_module(module), "GAME", None) if exists else None
    if game is None:
        raise InputError(f"There is no game {name!r}. See the `game` line of the built-in level files.")
    return replace(game, name=name)


def level_of_users_game(source: str) -> ArcadeLevel:
    """The game that FILE.py:NAME defines, with its rules at their defaults."""
    game = user_code.load(source)
    file, name = user_code.split_source(source)
    if not isinstance(game, Game):
        raise InputError(f"{file} needs a line {name} = qarcade.Game(...).")
    level = user_code.blaming(file, level_of_game)(replace(game, name=user_code.short_name(source)))
    return replace(level, name=Path(file).stem, reading=f"the game {name} in {Path(file).name}")


def level_of_game(game: Game) -> ArcadeLevel:
    """With its rules at their defaults. One with no name is named as if it were `GAME` in the file of its `step`."""
    file = Path(game.step.__code__.co_filename)
    game = replace(game, name=game.name or f"{file.name}:GAME")
    return ArcadeLevel(name=file.stem, about="Your own game.", declared=game, rules=game.rules())
