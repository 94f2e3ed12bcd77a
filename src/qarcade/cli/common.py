"""What the commands share: reading their options, and showing progress and results."""

import json
import signal
import sys
from argparse import Namespace
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import Any

from qarcade.agents import declared_settings
from qarcade.checks import checked_seed
from qarcade.cli.arguments import LEVEL_OPTIONS
from qarcade.errors import InputError
from qarcade.formats.bots.file import open_bot
from qarcade.formats.levels import load_level
from qarcade.formats.summaries import drawn_route
from qarcade.games.level import Level
from qarcade.games.routes import Route
from qarcade.learning.bot import Bot
from qarcade.learning.contenders import parse_entry
from qarcade.learning.pacing import Progress

WIDEST_PRINTED_MAP = 100


def seed_of(arguments: Namespace) -> int:
    return checked_seed(arguments.seed or 0)


def options_of(arguments: Namespace) -> dict[str, Any]:
    return _given(arguments, LEVEL_OPTIONS)


def level_of(arguments: Namespace, seed: int | None = None) -> Level:
    """`seed`, a saved bot's, brings back the random maze that it was trained on."""
    return load_level(arguments.level, seed=seed_of(arguments) if seed is None else seed, **options_of(arguments))


def settings_of(arguments: Namespace) -> dict[str, Any]:
    return _given(arguments, [setting.name for setting in declared_settings()])


def _given(arguments: Namespace, names: Container[str]) -> dict[str, Any]:
    return {name: value for name, value in vars(arguments).items() if name in names and value is not None}


def bot_of(arguments: Namespace, **options: Any) -> Bot:
    """`--agent` may carry settings of its own, as a lane of a race does."""
    agent, own_settings = parse_entry(arguments.agent) if arguments.agent else (None, {})
    settings = settings_of(arguments) | own_settings
    if not arguments.resume:
        return Bot.new(level_of(arguments), agent, settings, seed_of(arguments), **options)
    saved = open_bot(arguments.resume)
    if arguments.seed not in (None, saved.header.seed):
        raise InputError(f"{arguments.resume} goes on with its own seed, {saved.header.seed}. Leave out --seed.")
    bot = saved.resume(level_of(arguments, saved.header.seed), agent, **options)
    bot.run.adjust(settings)
    return bot


def route_picture_text(level: Level, route: Route | None) -> str:
    """A paragraph to add, if the level can be drawn in a terminal."""
    if level.map and max(level.map.cells.shape) <= WIDEST_PRINTED_MAP:
        return "\n\n" + drawn_route(level.map, route)
    if level.graph and route:
        return "\n\nRoute: " + " -> ".join(map(level.state_name, route))
    return ""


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
