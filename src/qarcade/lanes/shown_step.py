"""The step that a lane is showing: all that a view needs in order to draw it."""

from dataclasses import dataclass
from typing import Any

from qarcade.rules import GOING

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
    status: int = GOING
    blend: float = 1.0  # how much of the step has been shown

    def between(self, field: str) -> float:
        """A number in the world's `now` record, on its way from before the step to after it."""
        start = float(self.before.now[0][field])
        end = float(self.world.now[0][field])
        return start + (end - start) * self.blend

    def gained(self, field: str) -> Any:
        return self.world.now[0][field] - self.before.now[0][field]
