"""What the commands share: reading their options, and showing progress and results."""

import json
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from qarcade.cli.arguments import LEARNING, LEVEL_OPTIONS
from qarcade.errors import InputError
from qarcade.formats.bot_file import open_bot
from qarcade.formats.levels import load_level
from qarcade.games.level import Level
from qarcade.learning.bot import Bot
from qarcade.learning.training import Progress
from qarcade.settings import checked_seed

USUAL_AGENTS = ["q-learning", "sarsa"]


def seed_of(arguments: Namespace) -> int:
    return checked_seed(arguments.seed or 0)


def options_of(arguments: Namespace) -> dict[str, Any]:
    return {name: value for name in LEVEL_OPTIONS if (value := getattr(arguments, name)) is not None}


def level_of(arguments: Namespace, seed: int | None = None) -> Level:
    """`seed`, a saved bot's, brings back the random maze that it was trained on."""
    return load_level(arguments.level, seed=seed_of(arguments) if seed is None else seed, **options_of(arguments))


def settings_of(arguments: Namespace) -> dict[str, Any]:
    return {name: value for name in LEARNING if (value := getattr(arguments, name, None)) is not None}


def bot_of(arguments: Namespace, **options: Any) -> Bot:
    if not arguments.resume:
        return Bot.new(level_of(arguments), arguments.agent, settings_of(arguments), seed_of(arguments), **options)
    saved = open_bot(arguments.resume)
    if arguments.seed not in (None, saved.header.seed):
        raise InputError(f"{arguments.resume} goes on with its own seed, {saved.header.seed}. Leave out --seed.")
    bot = saved.resume(level_of(arguments, saved.header.seed), arguments.agent, **options)
    bot.run.adjust(settings_of(arguments))
    return bot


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
