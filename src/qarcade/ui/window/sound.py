"""Sound effects, made from notes when first played."""

from functools import cache

import numpy as np
import pygame

SAMPLE_RATE = 44100
VOLUME = 0.12
LOUDEST_SAMPLE = 32767
NOISE = 0  # in place of a pitch
# Each is a list of (starting pitch, ending pitch, seconds).
TUNES = {
    "select": [(660, 660, 0.04)],
    "count": [(440, 440, 0.1)],
    "go": [(880, 880, 0.22)],
    "step": [(220, 260, 0.025)],
    "hop": [(330, 560, 0.07)],
    "hit": [(520, 480, 0.05)],
    "thud": [(170, 70, 0.07)],
    "nibble": [(500, 380, 0.035)],
    "score": [(784, 784, 0.05), (1175, 1175, 0.11)],
    "power": [(260, 1040, 0.25)],
    "crash": [(NOISE, NOISE, 0.12), (300, 60, 0.25)],
    "win": [(523, 523, 0.08), (659, 659, 0.08), (784, 784, 0.08), (1047, 1047, 0.25)],
}


def set_format() -> None:
    """Have the mixer open, later, for what `_sound` makes: one channel of signed 16-bit samples."""
    pygame.mixer.pre_init(SAMPLE_RATE, size=-16, channels=1, buffer=512, allowedchanges=0)


def _note(first_pitch: float, last_pitch: float, seconds: float) -> np.ndarray:
    """A square wave that slides from one pitch to the other, or noise, fading as it goes."""
    count = int(seconds * SAMPLE_RATE)
    if first_pitch == NOISE:
        wave = np.random.default_rng(0).uniform(-1, 1, count)
    else:
        pitches = np.linspace(first_pitch, last_pitch, count)
        phases = np.cumsum(pitches) * 2 * np.pi / SAMPLE_RATE
        wave = np.sign(np.sin(phases))
    fade = np.linspace(1, 0.1, count)
    return wave * fade


@cache
def _sound(name: str) -> pygame.mixer.Sound:
    wave = np.concatenate([_note(*note) for note in TUNES[name]])
    samples = (wave * VOLUME * LOUDEST_SAMPLE).astype(np.int16)
    return pygame.mixer.Sound(buffer=samples.tobytes())


class Speaker:
    def __init__(self) -> None:
        self.muted = False

    def toggle(self) -> None:
        self.muted = not self.muted

    def play(self, name: str) -> None:
        if pygame.mixer.get_init() and not self.muted:  # with no audio device, the games are silent
            _sound(name).play()
