"""What the user has picked in the menu."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from qarcade.formats.levels import load_level
from qarcade.games.level import Level


@dataclass(frozen=True)
class Choice:
    source: str | Path = "snake"
    options: dict[str, Any] = field(default_factory=dict)  # level options
    settings: dict[str, Any] = field(default_factory=dict)
    agent: str | None = None  # None: the level's usual one
    own_agent: str | None = None  # FILE.py:Class
    seed: int | None = None
    lanes: tuple[str, ...] = ("q-learning", "sarsa")
    race_steps: int | None = None
    result_only: bool = False

    def load(self) -> Level:
        return load_level(self.source, seed=self.seed or 0, **self.options)
