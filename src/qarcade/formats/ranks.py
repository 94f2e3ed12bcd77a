"""Bots to play against: points in one training, kept in the cache."""

import hashlib
from contextlib import suppress

from qarcade.errors import InputError
from qarcade.formats.bot_file import SUFFIX, open_bot, save_bot
from qarcade.games.arcade import ArcadeLevel
from qarcade.learning.bot import Bot
from qarcade.learning.compiler import source_digest
from qarcade.learning.training import Progress, train
from qarcade.rules import Array
from qarcade.storage import cache_folder

RANKS = ("rookie", "skilled", "champion")


def ranked_table(level: ArcadeLevel, agent: str, rank: str, progress: Progress) -> Array:
    bot = Bot.new(level, agent, {}, seed=0, rows=2)
    steps = max(1, min(bot.budget, {"rookie": level.rookie, "skilled": level.skilled}.get(rank, bot.budget)))
    if not bot.run.agent.compiled or rank != "champion":
        return train(bot, steps=steps, progress=progress).bot.show_table
    recipe = repr((level.identity, agent, steps, level.trial, bot.run.settings, source_digest()))
    path = cache_folder() / "champions" / (hashlib.sha256(recipe.encode()).hexdigest()[:24] + SUFFIX)
    with suppress(InputError):
        return open_bot(path).table(level)
    if train(bot, steps=steps, progress=progress).stopped != "interrupted":
        with suppress(InputError):
            save_bot(bot, path)
    return bot.show_table
