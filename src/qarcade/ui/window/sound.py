"""Sound effects, made from notes when first played."""

from functools import cache

import numpy as np
import pygame

RATE, VOLUME = 44100, 0.12
NOISE = 0
# Each is a list of (starting pitch, ending pitch, seconds).
TUNES = {
    "select": [(660, 660, 0.04)],
    "count": [(440, 440, 0.1)],
    "go": [(880, 880, 0.22)],
    "step": [(220, 260, 0.025)],
    "hop": [(330, 560, 0.07)],
    "hit": [(520, 480, 0.05)],
    "nibble": [(500, 380, 0.035)],
    "score": [(784, 784, 0.05), (1175, 1175, 0.11)],
    "power": [(260, 1040, 0.25)],
    "crash": [(NOISE, NOISE, 0.12), (300, 60, 0.25)],
    "win": [(523, 523, 0.08), (659, 659, 0.08), (784, 784, 0.08), (1047, 1047, 0.25)],
}


@cache
def _sound(name: str) -> pygame.mixer.Sound:
    notes = []
    for first, last, seconds in TUNES[name]:
        samples = int(seconds * RATE)
        square = np.sign(np.sin(np.cumsum(np.linspace(first, last, samples)) * 2 * np.pi / RATE))
        wave = np.random.default_rng(0).uniform(-1, 1, samples) if first == NOISE else square
        notes.append(wave * np.linspace(1, 0.1, samples))
    return pygame.mixer.Sound(buffer=(np.concatenate(notes) * VOLUME * 32767).astype(np.int16).tobytes())


class Speaker:
    def __init__(self) -> None:
        self.muted = False

    def toggle(self) -> None:
        self.muted = not self.muted

    def play(self, name: str) -> None:
        if pygame.mixer.get_init() and not self.muted:  # with no audio device, the games are silent
            _sound(name).play()
