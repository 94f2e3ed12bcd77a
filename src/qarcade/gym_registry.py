"""Importing this registers every built-in level with Gymnasium."""

from importlib.resources import files

import gymnasium

ENTRY_POINT = "qarcade.gym_env:LevelEnv"

gymnasium.register("qarcade/level-v0", ENTRY_POINT)
for file in files("qarcade.levels").iterdir():
    if file.name.endswith(".toml"):
        level = file.name.removesuffix(".toml")
        gymnasium.register(f"qarcade/{level}-v0", ENTRY_POINT, kwargs={"level": level})
