"""How each game looks, sounds and is steered. An arcade game's view is the module of the same name."""

import importlib

from qarcade.games.arcade import ArcadeLevel
from qarcade.games.grid import GridLevel
from qarcade.games.level import Level
from qarcade.games.matrix import MatrixLevel
from qarcade.ui.views.base import View


def view_type(level: Level) -> type[View]:
    kind = "grid" if isinstance(level, GridLevel) else "matrix" if isinstance(level, MatrixLevel) else "gym"
    return importlib.import_module(f"{__name__}.{level.kind if isinstance(level, ArcadeLevel) else kind}").VIEW
