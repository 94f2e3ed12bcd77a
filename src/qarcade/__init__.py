"""Q Arcade: a pygame arcade with AI players. The Python API is in `qarcade.api`, and exported here."""

import importlib.machinery
import importlib.util
import sys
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


def _register_environments(gymnasium: Any) -> None:
    from importlib.resources import files

    for file in files("qarcade.levels").iterdir():
        if file.name.endswith(".toml"):
            level = file.name.removesuffix(".toml")
            gymnasium.register(f"qarcade/{level}-v0", "qarcade.gym_env:LevelEnv", kwargs={"level": level})
    gymnasium.register("qarcade/level-v0", "qarcade.gym_env:LevelEnv")


class _GymnasiumWatcher:
    """Registers the environments if Gymnasium is imported later. Importing it here would slow every command."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> Any:
        spec: Any = importlib.machinery.PathFinder.find_spec(name) if name == "gymnasium" else None
        if spec:
            execute = spec.loader.exec_module

            def execute_and_register(module: Any) -> None:
                execute(module)
                _register_environments(module)

            spec.loader.exec_module = execute_and_register
        return spec


if "gymnasium" in sys.modules:
    _register_environments(sys.modules["gymnasium"])
else:
    sys.meta_path.insert(0, _GymnasiumWatcher())
