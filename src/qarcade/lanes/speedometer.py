"""How fast the lanes really go."""

STEADY_SECONDS = 0.5  # for which a reading stands, so that it can be read


class Speedometer:
    def __init__(self) -> None:
        self.steps_a_second = 0.0
        self._seconds = 0.0
        self._steps_before = 0

    def note(self, seconds: float, steps: int) -> None:
        """`seconds` have passed, and the lanes have taken `steps` in all."""
        self._seconds += seconds
        if self._seconds > STEADY_SECONDS:
            self.steps_a_second = max(0, steps - self._steps_before) / self._seconds
            self._seconds = 0.0
            self._steps_before = steps
