"""How fast the lanes are asked to go."""

import math

TURBO = math.inf
SLOWEST = 1.0
FASTEST_SHOWN = 60  # steps a second; beyond it the worker trains, and each frame shows where it has got to
TIMES_THE_PACE = (0.4, 1, 2, 10, 100, 10_000)


class Speed:
    def __init__(self, pace: float) -> None:
        self.pace = pace  # the game's own steps a second
        self.rate = pace
        self.paused = False
        self.automatic = False  # the runner sets the rate, until the user does
        self._rates = [SLOWEST, *(max(SLOWEST, pace * times) for times in TIMES_THE_PACE), TURBO]

    @property
    def is_turbo(self) -> bool:
        return self.rate == TURBO and not self.automatic

    def set_rate(self, rate: float) -> None:
        self.rate = rate
        self.automatic = False
        self.paused = False

    def faster(self) -> None:
        self.set_rate(min((rate for rate in self._rates if rate > self.rate), default=TURBO))

    def slower(self) -> None:
        self.set_rate(max((rate for rate in self._rates if rate < self.rate), default=SLOWEST))

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def toggle_turbo(self) -> None:
        self.set_rate(self.pace if self.is_turbo else TURBO)

    def toggle_automatic(self) -> None:
        was_automatic = self.automatic
        self.set_rate(self.pace)
        self.automatic = not was_automatic
