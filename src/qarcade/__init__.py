"""Q Arcade: a pygame arcade with AI players. The Python API is in `qarcade.api`, and exported here."""

import importlib.util
from typing import TYPE_CHECKING, Any

from wrapt import when_imported

if TYPE_CHECKING:
    from qarcade.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that `qarcade --help` need not wait for numpy.
    if not importlib.util.find_spec(f"{__name__}.{name}"):
        api = importlib.import_module("qarcade.api")
        if name in api.__all__ or name == "__all__":
            return getattr(api, name)
    raise AttributeError(f"module 'qarcade' has no attribute {name!r}")


@when_imported("gymnasium")
def _register_environments(gymnasium: Any) -> None:
    from importlib.resources import files

    for file in files("qarcade.levels").iterdir():
        if file.name.endswith(".toml"):
            level = file.name.removesuffix(".toml")
            gymnasium.register(f"qarcade/{level}-v0", "qarcade.gym_env:LevelEnv", kwargs={"level": level})
    gymnasium.register("qarcade/level-v0", "qarcade.gym_env:LevelEnv")
