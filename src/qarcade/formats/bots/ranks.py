"""Bots to play against: points in one training. A champion takes long to train, so it is kept in the cache."""

import hashlib
from contextlib import suppress

from qarcade.errors import InputError
from qarcade.formats.bots.file import SUFFIX, open_bot, save_bot
from qarcade.games.level import Level
from qarcade.games.sights import Policy
from qarcade.learning.bot import Bot
from qarcade.learning.compiler import source_digest
from qarcade.learning.pacing import Progress
from qarcade.learning.training import learn
from qarcade.storage import cache_folder

RANKS = ("rookie", "skilled", "champion")


def ranked_policy(level: Level, agent: str, rank: str, progress: Progress) -> Policy:
    """A rookie and a skilled bot play just as their practice left them. A champion plays its best policy."""
    assert level.practice
    bot = Bot.new(level, agent, {}, seed=0, rows=2)
    if rank == "champion":
        return _champion(bot, progress)
    steps = level.practice.rookie if rank == "rookie" else level.practice.skilled
    learn(bot, steps=max(1, min(steps, bot.budget)), progress=progress)
    return bot.run.policy


def _champion(bot: Bot, progress: Progress) -> Policy:
    run = bot.run
    may_keep = bot.is_quick and not run.program.users_files  # a user's code may be edited
    recipe = repr((run.level.identity, run.level.practice, run.agent.name, bot.budget, dict(run.settings)))
    name = hashlib.sha256((recipe + source_digest()).encode()).hexdigest()[:24]
    path = cache_folder() / "champions" / (name + SUFFIX)
    if may_keep:
        with suppress(InputError):
            return open_bot(path).policy(run.level)
    stopped = learn(bot, steps=bot.budget, progress=progress)
    if may_keep and stopped != "interrupted":
        with suppress(InputError):
            save_bot(bot, path)
    return bot.best_policy
