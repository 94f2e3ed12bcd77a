"""What the commands share: reading their options, and showing progress and results."""

import json
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from qarcade.cli.arguments import LEARNING, LEVEL_OPTIONS
from qarcade.formats.levels import load_level
from qarcade.games.level import Level
from qarcade.learning.comparison import assignment
from qarcade.learning.training import Progress
from qarcade.settings import checked_seed

USUAL_AGENTS = ["q-learning", "sarsa"]


def seed_of(arguments: Namespace) -> int:
    return checked_seed(arguments.seed or 0)


def level_of(arguments: Namespace, seed: int | None = None) -> Level:
    """`seed`, a saved bot's, brings back the random maze that it was trained on."""
    options = {name: getattr(arguments, name) for name in LEVEL_OPTIONS}
    if arguments.rewards is not None:
        options["rewards"] = dict(map(assignment, arguments.rewards.split(",")))
    return load_level(arguments.level, seed=seed_of(arguments) if seed is None else seed, **options)


def settings_of(arguments: Namespace) -> dict[str, Any]:
    return {name: value for name in LEARNING if (value := getattr(arguments, name, None)) is not None}


def show(arguments: Namespace, data: dict[str, Any], text: str) -> None:
    if arguments.json:
        text = json.dumps(data, default=lambda value: value.tolist(), allow_nan=False)
    print(text)


@contextmanager
def progress_bar(unit: str) -> Iterator[Progress]:
    """Once work has begun, Ctrl-C stops it between slices, where all is fit to be saved."""
    from tqdm import tqdm

    interrupts: list[int] = []
    usual = signal.getsignal(signal.SIGINT)

    def progress(done: int, total: int) -> bool:
        if bar.total is None:
            signal.signal(signal.SIGINT, lambda number, frame: interrupts.append(number))
        bar.total = total
        bar.update(done - bar.n)
        return bool(interrupts)

    with tqdm(unit=f" {unit}", unit_scale=True, delay=1, leave=False, disable=None, file=sys.stderr) as bar:
        try:
            yield progress
        finally:
            signal.signal(signal.SIGINT, usual)
    if interrupts:
        raise KeyboardInterrupt
