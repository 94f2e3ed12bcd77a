"""How each game looks, sounds and is steered. An arcade game's view is the module of the same name."""

import importlib

from qarcade.games.arcade import ArcadeLevel
from qarcade.games.grid import GridLevel
from qarcade.games.level import Level
from qarcade.games.matrix import MatrixLevel
from qarcade.ui.views.base import View


def view_type(level: Level) -> type[View]:
    return importlib.import_module(f"{__name__}.{_module_name(level)}").VIEW


def _module_name(level: Level) -> str:
    if isinstance(level, ArcadeLevel):
        return level.kind
    if isinstance(level, GridLevel):
        return "grid"
    if isinstance(level, MatrixLevel):
        return "matrix"
    return "gym"
