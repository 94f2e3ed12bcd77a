"""Steps a second, as the window shows them."""

STEADY_SECONDS = 0.5


class Speedometer:
    def __init__(self) -> None:
        self.speed, self._time, self._steps = 0.0, 0.0, 0

    def note(self, time: float, steps: int) -> None:
        if time > self._time + STEADY_SECONDS:
            self.speed = max(0, steps - self._steps) / (time - self._time)
            self._time, self._steps = time, steps
