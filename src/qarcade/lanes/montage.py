"""A montage: a few seconds of play, a burst of practice, and play again."""

from qarcade.games.level import Level
from qarcade.learning.tuning import race_steps_of

PLAY_SECONDS = 3.5
BURST_SECONDS = 1.0
LEAST_GROWTH = 1.2  # a burst that would not multiply the steps by this much goes on to the next stop
SLOWEST_BURST = 100.0  # steps a second
BRAKING = 10  # near its end, a burst's rate is this many times the steps left,
ARRIVAL_RATE = 1000  # and this many steps a second more


class Montage:
    def __init__(self, level: Level, budget: int) -> None:
        assert level.practice
        stops = (level.practice.rookie, level.practice.skilled, race_steps_of(level), budget)
        self._stops = sorted({min(budget, steps) for steps in stops})
        self.restart()

    def restart(self) -> None:
        self._seconds_played = 0.0
        self._burst_start = 0
        self._burst_end = 0

    @property
    def bursting(self) -> bool:
        return self._seconds_played >= PLAY_SECONDS

    def rate(self, seconds: float, steps: int, pace: float) -> float:
        """Steps a second, once `seconds` more have passed."""
        if not self.bursting:
            self._seconds_played += seconds
            self._burst_start = steps
            self._burst_end = self._next_stop(steps)
        elif steps >= self._burst_end:
            self._seconds_played = 0.0
        return self._burst_rate(steps) if self.bursting else pace

    def _next_stop(self, steps: int) -> int:
        return min((stop for stop in self._stops if stop > LEAST_GROWTH * steps), default=self._stops[-1])

    def _burst_rate(self, steps: int) -> float:
        full_rate = (self._burst_end - self._burst_start) / BURST_SECONDS
        braking_rate = BRAKING * (self._burst_end - steps) + ARRIVAL_RATE
        return max(SLOWEST_BURST, min(full_rate, braking_rate))
