"""The Python API. `qarcade` exports all of it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from qarcade.agents.finding import AgentLike
from qarcade.agents.spec import AgentSpec, Transition
from qarcade.agents.subclass import Agent
from qarcade.arrays import Array, record
from qarcade.errors import InputError
from qarcade.formats import levels, plots
from qarcade.formats.bots import file as bot_file
from qarcade.formats.origins import origin_of
from qarcade.formats.outputs import Output, input_files
from qarcade.games.arcade import level_of_game
from qarcade.games.game import Game, Match
from qarcade.games.level import Level
from qarcade.games.sights import ActionSight, AfterstateSight, SumSight, TableSight
from qarcade.jit import jitable
from qarcade.learning import evaluation, solver, training
from qarcade.learning.bot import Bot
from qarcade.learning.comparison import Comparison
from qarcade.learning.contenders import USUAL_AGENTS, Sweep, contenders
from qarcade.learning.referee import Until
from qarcade.learning.solver import Solution
from qarcade.learning.tournament import Tournament
from qarcade.learning.training import Training
from qarcade.learning.tuning import usual_gamma
from qarcade.randomness import randint, uniform
from qarcade.settings import Setting
from qarcade.values.base import ILLEGAL
from qarcade.values.policy import best_value, epsilon_greedy, greedy

__all__ = ["Bot", "Comparison", "InputError", "Level", "Solution", "Training"]
__all__ += [
    "compare",
    "evaluate",
    "evaluate_rule",
    "level_names",
    "load_bot",
    "load_level",
    "plot",
    "resume",
    "save_bot",
    "solve",
    "train",
]
# For writing an agent.
__all__ += ["ILLEGAL", "Agent", "AgentSpec", "Setting", "Transition", "best_value", "epsilon_greedy", "greedy"]
# For writing a game.
__all__ += [
    "ActionSight",
    "AfterstateSight",
    "Game",
    "Match",
    "SumSight",
    "TableSight",
    "jitable",
    "randint",
    "record",
    "uniform",
]

LevelLike = Level | Game | str | Path
OVERWRITE = "overwrite=True"


def _level(level: LevelLike, seed: int = 0) -> Level:
    if isinstance(level, Game):
        return level_of_game(level)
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
    level: LevelLike,
    agent: AgentLike | None = None,
    *,
    episodes: int | None = None,
    steps: int | None = None,
    until: Until | None = None,
    seed: int = 0,
    anyway: bool = False,
    **settings: Any,
) -> Training:
    """Learn for exactly that many episodes or steps; with neither, until converged or out of budget."""
    bot = Bot.new(_level(level, seed), agent, settings, seed)
    origin_of(bot).inputs = origin_of(bot.run.level).inputs | input_files(agents=[agent])
    return training.train(bot, steps=steps, episodes=episodes, until=until, anyway=anyway)


def resume(
    bot: Bot | Training, *, episodes: int | None = None, steps: int | None = None, until: Until | None = None
) -> Training:
    """Train the same bot further."""
    return training.train(_bot(bot), steps=steps, episodes=episodes, until=until, anyway=True)


def evaluate(bot: Bot | Training, *, episodes: int = 100, seed: int = 0, max_steps: int | None = None) -> Array:
    """The score of each episode, with no exploring and no learning, on courses that the bot has not met."""
    bot = _bot(bot)
    played = evaluation.evaluate(bot.run.level, bot.best_policy, episodes, seed, max_steps=max_steps)
    return evaluation.scores_of(played)


def evaluate_rule(level: LevelLike, *, episodes: int = 100, seed: int = 0) -> Array:
    """Like `evaluate`, for an arcade game's baseline rule."""
    level = _level(level)
    return evaluation.scores_of(evaluation.evaluate(level, level.game.baseline_policy(), episodes, seed))


def solve(level: LevelLike, *, gamma: float | None = None) -> Solution:
    level = _level(level)
    return solver.solve(level, usual_gamma(level, gamma))


def compare(
    level: LevelLike,
    agents: Sequence[AgentLike] = USUAL_AGENTS,
    *,
    runs: int = 100,
    episodes: int | None = None,
    steps: int | None = None,
    seed: int = 0,
    sweep: Sweep | None = None,
    cores: int | None = None,
    anyway: bool = False,
    **settings: Any,
) -> Comparison:
    """Run number `i` of every agent has the seed `seed + i`."""
    level = _level(level, seed)
    tournament = Tournament(level, contenders(level, agents, settings, sweep), runs, seed, steps, episodes)
    if not anyway:
        tournament.examine()
    comparison = tournament.play(cores=cores)
    assert comparison
    return comparison


def plot(result: Training | Comparison, path: str | Path, *, overwrite: bool = False) -> None:
    """Write the learning curves as a .png, .svg or .pdf. Only a picture is replaced without `overwrite`."""
    level = result.bot.run.level if isinstance(result, Training) else result.level
    plots.check_kind(Path(path))
    output = Output(Path(path), overwrite, origin_of(level).inputs, is_picture=True, permission=OVERWRITE)
    output.check()
    with output.writing() as draft:
        if isinstance(result, Training):
            plots.save_run_plot(result.bot.run, draft)
        else:
            plots.save_comparison_plot(result, draft)


def save_bot(bot: Bot | Training, path: str | Path, *, overwrite: bool = False) -> None:
    """Without `overwrite`, it replaces only the file that this bot was loaded from or last saved to."""
    path = Path(path)
    origin = origin_of(_bot(bot))
    output = Output(path, overwrite, origin.inputs, earlier_digest=origin.earlier_digest(path), permission=OVERWRITE)
    output.check()
    with output.writing() as draft:
        bot_file.save_bot(_bot(bot), draft)
    origin.note_saved(path)


def load_bot(path: str | Path, level: LevelLike, agent: AgentLike | None = None) -> Bot:
    """A bot that one of your own agents trained needs that `agent` again."""
    saved = bot_file.open_bot(Path(path))
    bot = saved.resume(_level(level, saved.header.seed), agent)
    origin_of(bot).inputs = origin_of(bot.run.level).inputs | input_files(agents=[agent])
    origin_of(bot).note_loaded(Path(path))
    return bot
