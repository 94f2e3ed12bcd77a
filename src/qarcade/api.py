"""The Python API. `qarcade` exports all of it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from qarcade.agents.base import Transition
from qarcade.agents.student import Agent
from qarcade.errors import InputError
from qarcade.formats import bot_file, levels, plots
from qarcade.formats.origins import origin_of
from qarcade.formats.outputs import Output, input_files
from qarcade.games.level import Level
from qarcade.learning import solver, training
from qarcade.learning.bot import Bot
from qarcade.learning.comparison import Comparison, Tournament, contenders
from qarcade.learning.solver import Solution
from qarcade.learning.training import Training
from qarcade.rules import Array

__all__ = [
    "Agent", "Bot", "Comparison", "InputError", "Level", "Solution", "Training", "Transition", "compare",
    "evaluate", "level_names", "load_bot", "load_level", "plot", "resume", "save_bot", "solve", "train",
]  # fmt: skip

LevelLike = Level | str | Path
OVERWRITE = "overwrite=True"


def _level(level: LevelLike, seed: int = 0) -> Level:
    return level if isinstance(level, Level) else load_level(level, seed=seed)


def _bot(bot: Bot | Training) -> Bot:
    return bot.bot if isinstance(bot, Training) else bot


def level_names() -> list[str]:
    return list(levels.level_files())


def load_level(source: str | Path, **options: Any) -> Level:
    """A level by its name, its path or `gym:ID`. `options` are the commands' level options."""
    level = levels.load_level(source, **options)
    origin_of(level).inputs = input_files(level=source)
    return level


def train(
    level: LevelLike, agent: str | type[Agent] | None = None, *, episodes: int | None = None,
    steps: int | None = None, seed: int = 0, anyway: bool = False, **settings: Any,
) -> Training:  # fmt: skip
    """Learn for exactly that many episodes or steps; with neither, until converged or out of budget."""
    bot = Bot.new(_level(level, seed), agent, settings, seed)
    origin_of(bot).inputs = origin_of(bot.run.level).inputs | input_files(agents=[agent])
    return training.train(bot, steps=steps, episodes=episodes, anyway=anyway)


def resume(bot: Bot | Training, *, episodes: int | None = None, steps: int | None = None) -> Training:
    """Train the same bot further."""
    return training.train(_bot(bot), steps=steps, episodes=episodes, anyway=True)


def evaluate(bot: Bot | Training, *, episodes: int = 100, seed: int = 0) -> Array:
    """The score of each episode, with no exploring and no learning, on courses that the bot has not met."""
    return training.evaluate(_bot(bot).run.level, _bot(bot).show_table, episodes, seed)


def solve(level: LevelLike, *, gamma: float | None = None) -> Solution:
    level = _level(level)
    return solver.solve(level, level.gamma(gamma))


def compare(
    level: LevelLike, agents: Sequence[str | type[Agent]] = ("q-learning", "sarsa"), *, runs: int = 100,
    episodes: int | None = None, steps: int | None = None, seed: int = 0,
    sweep: Mapping[str, Sequence[float]] | None = None, cores: int | None = None, anyway: bool = False,
    **settings: Any,
) -> Comparison:  # fmt: skip
    """Run number `i` of every agent has the seed `seed + i`."""
    level = _level(level, seed)
    tournament = Tournament(level, contenders(level, agents, settings, sweep), runs, seed, steps, episodes)
    if not anyway:
        tournament.examine()
    comparison = tournament.play(cores=cores)
    assert comparison
    return comparison


def plot(result: Training | Comparison, path: str | Path, *, overwrite: bool = False) -> None:
    """Write reward and steps per episode as a .png, .svg or .pdf. Only a picture is replaced without `overwrite`."""
    plotted = result.bot.run if isinstance(result, Training) else result
    plots.check_kind(Path(path))
    output = Output(Path(path), overwrite, origin_of(plotted.level).inputs, is_picture=True, permission=OVERWRITE)
    output.check()
    with output.writing() as draft:
        plots.save_plot(plotted, draft)


def save_bot(bot: Bot | Training, path: str | Path, *, overwrite: bool = False) -> None:
    """Without `overwrite`, it replaces only the file that this bot was loaded from or last saved to."""
    path = Path(path)
    origin = origin_of(_bot(bot))
    output = Output(path, overwrite, origin.inputs, earlier_digest=origin.earlier_digest(path), permission=OVERWRITE)
    output.check()
    with output.writing() as draft:
        bot_file.save_bot(_bot(bot), draft)
    origin.note_saved(path)


def load_bot(path: str | Path, level: LevelLike, agent: str | type[Agent] | None = None) -> Bot:
    """A bot that one of your own agents trained needs that `agent` again."""
    saved = bot_file.open_bot(Path(path))
    bot = saved.resume(_level(level, saved.header.seed), agent)
    origin_of(bot).inputs = origin_of(bot.run.level).inputs | input_files(agents=[agent])
    origin_of(bot).note_loaded(Path(path))
    return bot
