"""Long work is done in slices, short enough to report progress and be interrupted."""

import time
from collections.abc import Callable

SLICE_SECONDS = 0.05
FIRST_RATE = 2000.0  # steps a second
MOST_SPEEDING_UP = 8  # from one slice to the next
FEWEST_TIMED_STEPS = 1000

Progress = Callable[[int, int], object]  # told the work done and the total; a true answer stops the work


def no_progress(done: int, total: int) -> bool:
    return False


class Pacer:
    """Finds how many steps fit in a given time."""

    def __init__(self) -> None:
        self.seconds = 0.0  # spent so far
        self._rate = FIRST_RATE

    def spend(self, seconds: float, work: Callable[[int], int]) -> int:
        """Call `work` with about that much effort. It gives the steps that it took."""
        effort = max(1, int(self._rate * seconds))
        began = time.perf_counter()
        done = work(effort)
        took = max(1e-6, time.perf_counter() - began)
        self.seconds += took

        # A slice that ended early says little, unless it shows that the work has got slower.
        rate = done / took
        ran_its_length = 2 * done > effort
        has_slowed = done > FEWEST_TIMED_STEPS and rate < self._rate
        if ran_its_length or has_slowed:
            self._rate = min(rate, MOST_SPEEDING_UP * self._rate)
        return done
