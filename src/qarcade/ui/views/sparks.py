"""The sparks and the shaking that mark a score or a crash."""

import math
import random
from collections import deque
from typing import NamedTuple

from qarcade.ui.drawing.canvas import Box, Canvas, Point
from qarcade.ui.drawing.palette import Colour

SPARK_SECONDS = 0.6
MOST_SPARKS = 120
SMALL_BURST = 10
LARGE_BURST = 18
GRAVITY = 3
SPARK_SIDE = 0.3
SHAKE_SECONDS = 0.25
SHAKE_STRENGTH = 24
SHAKE_SPEED = 70  # radians a second


class Spark(NamedTuple):
    origin: Point
    velocity: Point
    colour: Colour
    born: float


class Sparks:
    def __init__(self) -> None:
        self._sparks: deque[Spark] = deque(maxlen=MOST_SPARKS)
        self._shaken_at = -1.0
        self._random = random.Random(0)  # seeded, so that a recording repeats

    def burst(self, origin: Point, colour: Colour, time: float, shake: bool) -> None:
        for _ in range(LARGE_BURST if shake else SMALL_BURST):
            angle = self._random.uniform(0, math.tau)
            speed = self._random.uniform(1, 4)
            velocity = speed * math.cos(angle), speed * math.sin(angle)
            self._sparks.append(Spark(origin, velocity, colour, time))
        if shake:
            self._shaken_at = time

    def shake(self, time: float) -> float:
        """How far to the side the board is thrown."""
        seconds_left = max(0.0, SHAKE_SECONDS - (time - self._shaken_at))
        return seconds_left * SHAKE_STRENGTH * math.sin(time * SHAKE_SPEED)

    def paint(self, board: Canvas, time: float, unit: float) -> None:
        """`unit` is the length on the board by which a spark's size and speed are measured."""
        while self._sparks and time - self._sparks[0].born >= SPARK_SECONDS:
            self._sparks.popleft()
        for (x, y), (dx, dy), colour, born in self._sparks:
            age = time - born
            side = unit * SPARK_SIDE * (1 - age / SPARK_SECONDS)
            board.fill(Box(x + dx * age * unit, y + (dy + GRAVITY * age) * age * unit, side, side), colour)
