"""Work that happens off the window's thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

Result = TypeVar("Result")


def start(work: Callable[[], Result], *, finish_at_exit: bool = False) -> "Future[Result]":
    """Unlike a pool's, this thread does not hold up closing the window, unless it is saving something."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=not finish_at_exit).start()
    return future


class Latest(Generic[Result]):
    """Runs one job at a time, and skips those that a newer request has made pointless."""

    def __init__(self) -> None:
        self._running: Future[Result] | None = None
        self._wanted: Callable[[], Result] | None = None

    @property
    def busy(self) -> bool:
        return self._running is not None or self._wanted is not None

    def request(self, work: Callable[[], Result]) -> None:
        self._wanted = work
        self.poll()

    def wait(self) -> None:
        if self._running:
            self._running.exception()

    def poll(self) -> Result | None:
        """The newest request's result, once."""
        if self._running and not self._running.done():
            return None
        finished = self._running
        self._running = None
        if self._wanted:
            self._running = start(self._wanted)
            self._wanted = None
            return None
        return finished.result() if finished else None
