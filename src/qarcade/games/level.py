"""What the learning loop needs to know of any level."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from qarcade.agents import find_agent
from qarcade.agents.base import Learner
from qarcade.rules import Array
from qarcade.settings import Settings


@dataclass(frozen=True, eq=False, kw_only=True)
class Level(ABC):
    name: str
    title: str = ""
    about: str = ""  # one line on the rules
    reading: str = ""  # in words, how its file was read
    learning: Mapping[str, Any] = field(default_factory=dict)  # settings; an agent's own under its name
    budget: int = 0  # the most steps that training takes unasked; 0 leaves it to the kind of level
    race: int = 0  # the steps of a race; 0 likewise

    compiled: ClassVar[bool] = True
    default_agent: ClassVar[str] = "q-learning"

    @property
    @abstractmethod
    def game(self) -> Any:
        """The holder of `reset`, `step` and `score`."""

    @property
    @abstractmethod
    def shape(self) -> tuple[int, int]:
        """The number of states and of actions."""

    @property
    @abstractmethod
    def action_names(self) -> tuple[str, ...]: ...

    @property
    @abstractmethod
    def cap(self) -> int:
        """The steps after which an episode is cut off."""

    @property
    @abstractmethod
    def identity(self) -> str:
        """Equal for two levels only if they play the same, whatever they are called."""

    @abstractmethod
    def world(self, *, human: bool = False, anywhere: bool = False) -> Any:
        """A fresh named tuple of the game's arrays. With `anywhere`, episodes start in any state."""

    @property
    def legal(self) -> Array | None:
        """Which actions each state allows; None if all."""
        return None

    @property
    def time_is_free(self) -> bool:
        """Whether a slow way to the goal earns the same return as a quick one, so that only γ tells them apart."""
        return False

    @property
    def label(self) -> str:
        return self.title or self.name

    @property
    def steps_budget(self) -> int:
        return self.budget or 10_000_000

    @property
    def race_steps(self) -> int:
        return self.race or self.steps_budget

    def base_settings(self, agent: Learner, given: Mapping[str, Any]) -> Settings:
        """What suits this kind of level where its file says nothing, knowing what the user has `given`."""
        return Settings()

    def settings(self, agent: Learner, given: Mapping[str, Any]) -> Settings:
        settings = self.base_settings(agent, given)
        if agent.on_policy and (settings.epsilon or given.get("epsilon")) and "epsilon" not in self.learning:
            # It learns what its own exploring costs, so only as that fades does it near the optimum.
            fading = {"alpha_decay": settings.alpha_decay or 100, "epsilon_decay": settings.epsilon_decay or 100_000}
            settings = settings.changed(fading)
        shared = {name: value for name, value in self.learning.items() if not isinstance(value, Mapping)}
        return settings.changed(shared).changed(self.learning.get(agent.name, {})).changed(given)

    def gamma(self, given: float | None = None) -> float:
        return self.settings(find_agent(self.default_agent), {"gamma": given}).gamma
