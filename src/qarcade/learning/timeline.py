"""Points in a bot's training that it can be taken back to, in bounded memory."""

import math
from typing import NamedTuple

from qarcade.arrays import Array
from qarcade.learning.bot import Bot
from qarcade.learning.run import ENDLESS

MOST_MARKS = 48
LEAST_GROWTH = 0.15  # in episodes, from one mark to the next


class Mark(NamedTuple):
    episodes: int
    steps: int
    arrays: dict[str, Array]
    history: Array


class Timeline:
    def __init__(self, bot: Bot, most_bytes: int) -> None:
        mark_bytes = sum(array.nbytes for array in bot.arrays().values()) + bot.run.history.nbytes
        self.bot = bot
        self.capacity = min(MOST_MARKS, most_bytes // mark_bytes)
        self.marks: list[Mark] = []
        self.place: int | None = None  # the mark that the bot was taken back to, until it moves on
        self.note()

    @property
    def is_on(self) -> bool:
        return self.capacity >= 2

    @property
    def _present(self) -> int:
        return len(self.marks) - 1 if self.place is None else self.place

    @property
    def episodes_to_mark(self) -> int:
        """Marks thin out as training goes on, as the changes between episodes do."""
        if not self.is_on:
            return ENDLESS
        last = self.marks[self._present].episodes
        growth = max(LEAST_GROWTH, 6 / self.capacity)
        return last + max(1, int(last * growth)) - self.bot.run.episodes

    def note(self) -> None:
        """Call after each stretch of learning."""
        if self.place is not None and self.bot.run.steps != self.marks[self.place].steps:
            self.marks = self.marks[: self.place + 1]  # it has moved on, so the later marks never happened
            self.place = None
        if self.is_on and self.place is None and (not self.marks or self.episodes_to_mark <= 0):
            self._add()

    def _add(self) -> None:
        run = self.bot.run
        marks = list(self.marks)  # another thread may be drawing the old list
        if len(marks) >= self.capacity:
            del marks[self._most_crowded()]
        arrays = {name: array.copy() for name, array in self.bot.arrays().items()}
        self.marks = [*marks, Mark(run.episodes, run.steps, arrays, run.history[: run.rows_used].copy())]

    def _most_crowded(self) -> int:
        """The mark whose neighbours are nearest each other, on a logarithmic scale."""
        episodes = [mark.episodes for mark in self.marks] + [self.bot.run.episodes]
        ages = [math.log1p(count) for count in episodes]
        return min(range(1, len(self.marks)), key=lambda index: ages[index + 1] - ages[index - 1])

    def go_to(self, share: float | None = None, by: int = 0) -> None:
        """To the mark at that share of the list, or `by` marks from here. The present is kept as one too."""
        if not self.marks:
            return
        if self.place is None and self.marks[-1].steps != self.bot.run.steps:
            self._add()
        last = len(self.marks) - 1
        wanted = self._present + by if share is None else round(share * last)
        self.place = min(max(wanted, 0), last)
        mark = self.marks[self.place]
        self.bot.restore(mark.arrays, mark.history)

    def clear(self) -> None:
        self.marks = []
        self.place = None
        self.note()
