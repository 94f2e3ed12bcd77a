"""How each game looks, sounds and is steered. A game's view is `VIEW` in the module that has the game's name."""

import importlib.util

from qarcade.games.game import module_name
from qarcade.games.level import Level
from qarcade.ui.views.base import View
from qarcade.ui.views.plain import PlainView


def view_type(level: Level) -> type[View]:
    return view_of_game(level.game.name)


def view_of_game(name: str) -> type[View]:
    module = f"{__name__}.{module_name(name)}"
    if not (name.isalnum() and importlib.util.find_spec(module)):
        return PlainView
    return importlib.import_module(module).VIEW
