"""What follows from how far a run has got: α, ε and the keys of its random numbers."""

from typing import Any, NamedTuple

from qarcade.jit import jitable
from qarcade.randomness import random_bits
from qarcade.settings import Settings


class Keys(NamedTuple):
    """Each use of chance has its own key, so that one lane's exploring never shifts another's course."""

    courses: int
    choices: int
    updates: int


@jitable
def keys_for(progress: Any) -> Keys:
    return Keys(random_bits(progress.seed, 0), random_bits(progress.seed, 1), random_bits(progress.seed, 2))


@jitable
def alpha_for(settings: Settings, progress: Any, visits: int) -> float:
    return decayed(settings.alpha, settings.alpha_decay, settings.alpha_min, visits, progress.episodes)


@jitable
def epsilon_for(settings: Settings, progress: Any) -> float:
    """It stays the same all through an episode."""
    steps = progress.episode_start
    return decayed(settings.epsilon, settings.epsilon_decay, settings.epsilon_min, steps, progress.episodes)


@jitable
def decayed(start: float, decay: float, floor: float, count: int, episodes: int) -> float:
    """A decay below 1 is a factor for each episode. From 1 up it is the `count` at which `start` has halved."""
    if decay == 0:
        return start
    if decay < 1:  # noqa: SIM108
        value = start * decay ** float(episodes)
    else:
        value = start * decay / (decay + count)
    return max(min(floor, start), value)


def final_epsilon(settings: Settings) -> float:
    """Where ε is heading."""
    if settings.epsilon_decay:
        return float(min(settings.epsilon, settings.epsilon_min))
    return float(settings.epsilon)
