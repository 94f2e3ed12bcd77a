"""Moments of a bot's training that it can be taken back to, in bounded memory."""

import math
from typing import NamedTuple

from qarcade.learning.bot import Bot
from qarcade.learning.run import ENDLESS
from qarcade.rules import Array

MOST_MARKS = 48


class Mark(NamedTuple):
    episodes: int
    steps: int
    arrays: dict[str, Array]
    history: Array


class Timeline:
    def __init__(self, bot: Bot, most_bytes: int) -> None:
        size = sum(array.nbytes for array in bot.arrays().values()) + bot.run.history.nbytes
        self.bot, self.capacity = bot, min(MOST_MARKS, most_bytes // size)
        self.marks: list[Mark] = []
        self.place: int | None = None  # the mark that the bot was taken back to, until it moves on
        self.note()

    @property
    def episodes_to_mark(self) -> int:
        """Marks thin out as training goes on, as the changes between episodes do."""
        if self.capacity < 2:
            return ENDLESS
        last = self.marks[-1 if self.place is None else self.place].episodes
        return last + max(1, int(last * max(0.15, 6 / self.capacity))) - self.bot.run.episodes

    def note(self) -> None:
        """Call after each stretch of learning."""
        run = self.bot.run
        if self.place is not None and run.steps != self.marks[self.place].steps:
            self.marks, self.place = self.marks[: self.place + 1], None
        if self.capacity >= 2 and self.place is None and (not self.marks or self.episodes_to_mark <= 0):
            self._add()

    def _add(self) -> None:
        run, marks = self.bot.run, list(self.marks)
        if len(marks) >= self.capacity:
            ages = [math.log1p(episodes) for episodes in (*(mark.episodes for mark in marks), run.episodes)]
            del marks[min(range(1, len(marks)), key=lambda index: ages[index + 1] - ages[index - 1])]
        arrays = {name: array.copy() for name, array in self.bot.arrays().items()}
        self.marks = [*marks, Mark(run.episodes, run.steps, arrays, run.history[: run.rows_used].copy())]

    def go_to(self, share: float | None = None, by: int = 0) -> None:
        """To the mark at that share of the list, or `by` marks from here. The present is kept as one too."""
        if not self.marks:
            return
        if self.place is None and self.marks[-1].steps != self.bot.run.steps:
            self._add()
        last = len(self.marks) - 1
        index = round(share * last) if share is not None else (last if self.place is None else self.place) + by
        self.place = min(max(index, 0), last)
        self.bot.restore(self.marks[self.place].arrays, self.marks[self.place].history)

    def clear(self) -> None:
        self.marks, self.place = [], None
        self.note()
