"""The step that a lane is showing: all that a view needs in order to draw it."""

from dataclasses import dataclass
from typing import Any

NO_ACTION = -1


@dataclass
class ShownStep:
    """One step, part of the way through being shown. The worlds are copies."""

    before: Any
    world: Any
    came_from: int
    state: int
    action: int = NO_ACTION  # at an episode's start, or after a jump in time
    reward: float = 0.0
    episode_return: float = 0.0
    terminated: bool = False
    truncated: bool = False
    succeeded: bool = False
    blend: float = 1.0  # how much of the step has been shown

    @property
    def ended(self) -> bool:
        return self.terminated or self.truncated

    @property
    def crashed(self) -> bool:
        return self.terminated and not self.succeeded

    @property
    def last_observed(self) -> Any:
        """The world that `state` was seen in. An arcade bot does not observe the one in which its episode ends."""
        return self.before if self.terminated else self.world

    def between(self, field: str) -> float:
        """A number in the world's `state` record, on its way from before the step to after it."""
        start = float(self.before.state[0][field])
        end = float(self.world.state[0][field])
        return start + (end - start) * self.blend

    def gained(self, field: str) -> Any:
        return self.world.state[0][field] - self.before.state[0][field]
