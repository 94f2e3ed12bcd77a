"""A montage: a few seconds of play, a burst of practice, and play again."""

from qarcade.games.arcade import ArcadeLevel

PLAY_SECONDS, BURST_SECONDS = 3.5, 1.0


class Montage:
    def __init__(self, level: ArcadeLevel, budget: int) -> None:
        self._stops = sorted({min(budget, steps) for steps in (level.rookie, level.skilled, level.race_steps, budget)})
        self.restart()

    def restart(self) -> None:
        self._played, self._burst = 0.0, (0, 0)

    @property
    def bursting(self) -> bool:
        return self._played >= PLAY_SECONDS

    def rate(self, seconds: float, steps: int, pace: float) -> float:
        """Steps a second, now."""
        if not self.bursting:
            self._played += seconds
            self._burst = steps, next((stop for stop in self._stops if stop > 1.2 * steps), self._stops[-1])
        elif steps >= self._burst[1]:
            self._played = 0.0
        first, last = self._burst
        return max(100.0, min(last - first, 10 * (last - steps) + 1e3) / BURST_SECONDS) if self.bursting else pace
