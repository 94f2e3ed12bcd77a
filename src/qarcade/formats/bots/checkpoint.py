"""What a bot needs to go on learning as if it had never stopped.

Compiled code checks no index, so every one that comes from a file is checked here.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from qarcade.agents.spec import Transition
from qarcade.arrays import Array, changing
from qarcade.errors import InputError
from qarcade.formats.bots.header import (
    ALLOWED,
    HISTORY,
    MEMORY,
    POLICY,
    VISITS,
    WEIGHTS,
    WORLD,
    Checkpoint,
    Episode,
    Header,
)
from qarcade.learning.bot import Bot
from qarcade.learning.log import UNDECIDED
from qarcade.learning.run import Run
from qarcade.values.base import ILLEGAL

LARGEST_WEIGHT = np.float64(1e300)


class DamagedError(Exception):
    pass


def checkpoint_of(bot: Bot) -> tuple[Checkpoint, dict[str, Array]]:
    run = bot.run
    checkpoint = Checkpoint(
        episodes=run.episodes,
        cut_off=int(run.progress.cut_off),
        shift=int(run.progress.shift),
        tried_at=int(bot.trials.tried_at),
        best_at=int(bot.trials.best_at),
        best_score=float(bot.trials.best_score),
        episode=None if run.ended else _episode_of(run),
    )
    arrays = {VISITS: run.q.visits, HISTORY: run.history[: run.rows_used]}
    if bot.trials.best_at:
        arrays[WEIGHTS] = run.q.weights
    if "allowed" in changing(run.q):
        arrays[ALLOWED] = changing(run.q)["allowed"]
    arrays |= {MEMORY + name: array for name, array in changing(run.memory).items()}
    if not run.ended:
        arrays |= {WORLD + name: array for name, array in _saved_of_world(run).items()}
    return checkpoint, arrays


def _saved_of_world(run: Run) -> dict[str, Array]:
    return {name: array for name, array in changing(run.world).items() if name not in run.level.game.derived}


def _episode_of(run: Run) -> Episode:
    waiting_move = None
    if run.progress.waiting:
        waiting_move = {name: run.last_move[name].item() for name in Transition._fields}
    return Episode(int(run.progress.episode_start), run.episode_return, int(run.progress.action), waiting_move)


def restore(bot: Bot, header: Header, arrays: Mapping[str, Array]) -> None:
    """Into a new bot on the level that it was trained on."""
    run = bot.run
    checkpoint = header.checkpoint
    _restore_counts(bot, header, arrays)
    _restore_weights(run.q.weights, arrays.get(WEIGHTS, arrays[POLICY]))
    if bot.tries_itself and checkpoint.best_at:
        _restore_weights(bot.best_weights, arrays[POLICY])
        bot.trials.best_at = checkpoint.best_at
        bot.trials.best_score = checkpoint.best_score
    allowed = changing(run.q).get("allowed")
    if allowed is not None and _fits(arrays.get(ALLOWED), allowed):
        allowed[...] = arrays[ALLOWED]
    if not _restore_named(changing(run.memory), arrays, MEMORY):
        raise InputError(
            f"The arrays that {header.agent} keeps are not those that were saved with this bot, so it cannot go on "
            "learning. It can still play, as --bot."
        )
    if not run.agent.is_valid(run.q, run.memory):
        raise DamagedError
    if checkpoint.episode:
        _restore_episode(run, checkpoint.episode, arrays)


def start_from_policy(bot: Bot, header: Header, arrays: Mapping[str, Array]) -> None:
    """Into a new bot on another level, where what the agent remembers and the episode in progress do not hold."""
    run = bot.run
    _restore_counts(bot, header, arrays)
    _restore_weights(run.q.weights, arrays[POLICY])
    run.memory = run.agent.memory(run.q)
    _restore_weights(run.q.weights, arrays[POLICY])  # again, since an agent's `setup` may fill the table


def _restore_counts(bot: Bot, header: Header, arrays: Mapping[str, Array]) -> None:
    run = bot.run
    checkpoint = header.checkpoint
    run.progress.steps = header.steps
    run.progress.episodes = checkpoint.episodes
    run.progress.cut_off = checkpoint.cut_off
    run.progress.shift = checkpoint.shift
    bot.trials.tried_at = checkpoint.tried_at
    history = arrays.get(HISTORY)
    if history is None or history.dtype != float or history.shape != (run.rows_used, run.history.shape[1]):
        raise DamagedError
    run.take_history(history)
    if not _fits(arrays.get(VISITS), run.q.visits) or arrays[VISITS].min() < 0:
        raise DamagedError
    run.q.visits[...] = arrays[VISITS]


def _restore_weights(weights: Array, saved: Array) -> None:
    if not are_weights_like(saved, weights):
        raise DamagedError
    weights[...] = saved


def are_weights_like(saved: Array, weights: Array) -> bool:
    """Whether they are as many, with numbers in the same places and ILLEGAL in the rest."""
    return could_be_weights(saved, weights) and np.array_equal(np.isfinite(saved), np.isfinite(weights))


def could_be_weights(saved: Array, weights: Array) -> bool:
    """Whether they are as many, and each is ILLEGAL or a number that is small enough to be added to others."""
    return _fits(saved, weights) and bool(((saved == ILLEGAL) | (abs(saved) < LARGEST_WEIGHT)).all())


def _restore_episode(run: Run, episode: Episode, arrays: Mapping[str, Array]) -> None:
    """If the game's world is no longer made of what was saved, the bot begins a new episode instead."""
    is_valid = run.level.game.is_valid
    if is_valid is None or not _restore_named(_saved_of_world(run), arrays, WORLD):
        return
    if not is_valid(run.world) or episode.start > run.steps:
        raise DamagedError
    for name, derive in run.level.game.derived.items():
        getattr(run.world, name)[...] = derive(run.world)
    run.enter_episode(episode.start, episode.episode_return)
    if episode.action != UNDECIDED and not run.is_legal(episode.action):
        raise DamagedError
    run.progress.action = episode.action
    if episode.waiting_move and run.sight.is_one_table:  # a sum keeps no state by number
        _restore_waiting_move(run, episode.waiting_move)


def _restore_waiting_move(run: Run, saved: Mapping[str, Any]) -> None:
    try:
        for name in Transition._fields:
            run.log.last_move[name] = saved[name]
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise DamagedError from error
    move = run.last_move
    if not (0 <= move.state < len(run.table) and 0 <= move.action < run.q.action_count() and move.after == run.state):
        raise DamagedError
    are_shares = 0 <= move.alpha <= 1 and 0 <= move.epsilon <= 1
    if not (are_shares and np.isfinite([move.reward, run.table[move.state, move.action]]).all()):
        raise DamagedError
    run.progress.waiting = True


def _restore_named(wanted: Mapping[str, Array], arrays: Mapping[str, Array], prefix: str) -> bool:
    """Fill the wanted arrays, records field by field. False, with none filled, if any is missing."""
    if not all(_fits(arrays.get(prefix + name), array) for name, array in wanted.items()):
        return False
    for name, array in wanted.items():
        saved = arrays[prefix + name]
        array[...] = saved[list(array.dtype.names)] if array.dtype.names else saved
    return True


def _fits(saved: Array | None, array: Array) -> bool:
    if saved is None or saved.shape != array.shape:
        return False
    if array.dtype.names is None:
        return bool(saved.dtype == array.dtype)
    saved_fields = saved.dtype.names or ()
    return all(name in saved_fields and saved.dtype[name] == array.dtype[name] for name in array.dtype.names)
