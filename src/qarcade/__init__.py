"""Q Arcade: a pygame arcade with AI players. The Python API is in `qarcade.api`, and exported here.

The source has one word for each thing:

    game       rules: how a world is reset and stepped (`games.game.Game`)
    world      the arrays that hold one game in progress
    level      a game with its map or rules chosen, and the settings that suit it (`games.level.Level`)
    sight      how a world is turned into the state that an agent sees (`games.sights`)
    values     Q(s,a), kept as one table or as a sum of tables (`values`); code calls them `q`
    policy     a sight and the weights of its values: all that is needed to play (`games.sights.Policy`)
    agent      an update rule, such as Sarsa (`agents.spec.AgentSpec`, or a subclass of `Agent`)
    run        one agent learning one level from one seed (`learning.run.Run`)
    bot        a run, and the best policy that it has had so far (`learning.bot.Bot`)
    contender  an agent with its settings, in a race or a comparison (`learning.contenders`)
    lane       a run that is being shown in the window (`lanes`)
    key        the bits that a random number is made from (`randomness`)
"""

import importlib.util
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from qarcade.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `qarcade --help` need not wait for numpy.
    if not importlib.util.find_spec(f"{__name__}.{name}"):
        api = importlib.import_module("qarcade.api")
        if name in api.__all__ or name == "__all__":
            return getattr(api, name)
    raise AttributeError(f"module 'qarcade' has no attribute {name!r}")


def _is_the_command() -> bool:
    return Path(sys.argv[0]).stem == "qarcade" or sys.orig_argv[1:3] == ["-m", "qarcade"]


# `gymnasium.make("qarcade:...")` counts on this import to register. The command would only start later for it.
if "gymnasium" in sys.modules or (not _is_the_command() and importlib.util.find_spec("gymnasium")):
    importlib.import_module("qarcade.gym_registry")
