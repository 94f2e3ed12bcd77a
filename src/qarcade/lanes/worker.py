"""The thread that trains lanes faster than their steps can be shown."""

from collections.abc import Sequence
from concurrent.futures import Future

from qarcade.lanes import jobs
from qarcade.lanes.controls import LaneControls
from qarcade.lanes.lane import Lane, Mode

LONGEST_BACKLOG = 0.1  # seconds: a lane that cannot keep up owes no more steps than these would take


class Worker:
    """Trains each lane toward its target step, a short slice at a time.

    Only `hold` gives out a lane's controls, and it first waits for the thread to end. The thread stays off until
    `resume`, which the runner calls as the last thing in a frame.
    """

    def __init__(self, lanes: Sequence[Lane]) -> None:
        self._targets = dict.fromkeys(lanes, 0.0)
        self._thread: Future[None] | None = None
        self._should_stop = False

    @property
    def busy(self) -> bool:
        return self._thread is not None and not self._thread.done()

    def hold(self, lane: Lane) -> LaneControls:
        """Returns within one slice. The lane's target is dropped, since a change may make nonsense of it."""
        self._join()
        self.release(lane)
        return LaneControls(lane)

    def resume(self) -> None:
        """Start the thread if there is work for it. Raises whatever made it fail."""
        if self.busy:
            return
        self._join()
        if self._lanes_with_work():
            self._should_stop = False
            self._thread = jobs.start(self._train)

    def drive(self, lane: Lane, rate: float, seconds: float) -> None:
        """Move the lane's target on by `seconds` at `rate` steps a second."""
        steps = lane.run.steps
        owed = rate * seconds if seconds > 0 else 0
        wanted = max(self._targets[lane], steps) + owed
        self._targets[lane] = min(wanted, steps + rate * LONGEST_BACKLOG)

    def release(self, lane: Lane) -> None:
        self._targets[lane] = 0.0

    def is_driving(self, lane: Lane) -> bool:
        return lane.mode is Mode.TRAINING and self._targets[lane] > 0

    def train_here(self, steps: int) -> None:
        """Train every lane up to that step on the caller's thread, however long it takes."""
        self._join()
        self._targets = dict.fromkeys(self._targets, float(steps))
        self._should_stop = False
        self._train()

    def _join(self) -> None:
        self._should_stop = True
        thread = self._thread
        self._thread = None
        if thread:
            thread.result()

    def _train(self) -> None:
        while not self._should_stop:
            lanes = self._lanes_with_work()
            if not lanes:
                return
            last = min(lanes, key=lambda lane: lane.run.steps)
            LaneControls(last).train_a_slice(self._targets[last])

    def _lanes_with_work(self) -> list[Lane]:
        return [lane for lane in self._targets if lane.is_training and self._has_work(lane)]

    def _has_work(self, lane: Lane) -> bool:
        return lane.bot.on_trial or lane.run.steps + 1 <= self._targets[lane]
