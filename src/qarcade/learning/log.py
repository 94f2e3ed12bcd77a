"""What the loop writes down: where it has got to, each episode's totals, and the last move."""

from typing import Any, NamedTuple

import numpy as np

from qarcade.agents.spec import Transition
from qarcade.arrays import Array, record
from qarcade.jit import jitable
from qarcade.settings import Settings
from qarcade.values.base import Update
from qarcade.values.policy import explores

UNDECIDED = -1  # in place of an action
RETURN, STEPS, SCORE, WINS = range(4)  # the history's columns


class Log(NamedTuple):
    progress: Array
    last_move: Array  # for showing
    history: Array


def new_log(rows: int) -> Log:
    progress = record(
        seed=int,
        steps=int,
        episodes=int,
        cut_off=int,  # the episodes that were stopped by `max_steps`
        shift=int,  # a row of the history sums 2**shift episodes
        ended=bool,  # no episode is in progress
        episode_start=int,  # the steps taken before this episode
        episode_return=float,
        state=int,
        action=int,  # the next one, where that is decided already
        waiting=bool,  # the last move's update needs a', which a person is to choose
    )
    last_move = record(**Transition.__annotations__, **Update.__annotations__, gamma=float, explored=bool)
    return Log(progress, last_move, np.zeros((rows, WINS + 1)))


@jitable
def begin_episode(progress: Any, state: int) -> None:
    progress.ended = False
    progress.episode_start = progress.steps
    progress.episode_return = 0.0
    progress.state = state
    progress.action = UNDECIDED


@jitable
def pause(progress: Any, state: int, action: int, steps: int, episode_return: float) -> None:
    """Keep what the loop needs to go on from here."""
    progress.state = state
    progress.action = action
    progress.steps = steps
    progress.episode_return = episode_return


@jitable
def end_episode(log: Log, settings: Settings, score: float, succeeded: bool, terminated: bool) -> None:
    progress = log.progress[0]
    length = progress.steps - progress.episode_start
    row = progress.episodes >> progress.shift
    log.history[row, RETURN] += progress.episode_return
    log.history[row, STEPS] += length
    log.history[row, SCORE] += score
    if succeeded:
        log.history[row, WINS] += 1
    elif length >= settings.max_steps and not terminated:
        progress.cut_off += 1
    progress.episodes += 1
    progress.ended = True


@jitable
def note_move(log: Log, move: Transition, update: Update, settings: Settings, choice_key: int) -> None:
    noted = log.last_move[0]
    noted.state = move.state
    noted.action = move.action
    noted.reward = move.reward
    noted.after = move.after
    noted.next_action = move.next_action
    noted.terminal = move.terminal
    noted.truncated = move.truncated
    noted.first = move.first
    noted.alpha = move.alpha
    noted.epsilon = move.epsilon
    noted.key = move.key
    noted.old = update.old
    noted.target = update.target
    noted.new = update.new
    noted.gamma = settings.gamma
    noted.explored = explores(move.epsilon, choice_key)
