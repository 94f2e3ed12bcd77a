"""What the lanes need to know of a run and its level."""

import numpy as np

from qarcade.arrays import Array, copied
from qarcade.games.level import Level
from qarcade.games.sights import Policy
from qarcade.lanes.shown_step import ShownStep
from qarcade.lanes.shown_update import Choice, ShownUpdate
from qarcade.learning.bot import Bot
from qarcade.learning.log import RETURN, SCORE, STEPS, WINS
from qarcade.learning.run import Run
from qarcade.learning.schedules import epsilon_for

TURN_PACE = 8.0  # steps a second in a game that has no pace of its own
HISTORY_ROWS = 2**14
_COLUMNS = {"return": RETURN, "score": SCORE, "steps": STEPS}


def pace_of(level: Level, human: bool = False) -> float:
    """Steps a second, when the game is played at its own speed."""
    if level.game.pace:
        return level.game.pace(level.rules, human)
    return TURN_PACE


def playing(level: Level, policy: Policy | None, seed: int, human: bool = False) -> Run:
    """A run that learns nothing, and starts without waiting for the compiler."""
    return Run.playing(level, policy, seed, rows=HISTORY_ROWS, human=human, defer_compile=True)


def standing_still(run: Run) -> ShownStep:
    """The run as it stands, with no move under way."""
    world = copied(run.world)
    return ShownStep(world, world, run.state, run.state, episode_return=run.episode_return)


def latest_step(run: Run, previous: ShownStep) -> ShownStep:
    """The step that the run has just taken, from where `previous` ended."""
    move = run.last_move
    return ShownStep(
        before=previous.world,
        world=copied(run.world),
        came_from=previous.state,
        state=run.state,
        action=int(move.action),
        reward=float(move.reward),
        episode_return=run.episode_return,
        terminated=bool(move.terminal),
        truncated=bool(move.truncated),
        succeeded=run.succeeded,
        blend=0.0,
    )


def latest_update(run: Run, steered: bool = False) -> ShownUpdate:
    move = run.last_move
    state = int(move.state)
    action = f"a = {run.level.action_name(state, int(move.action))}"
    has_number = run.sight.is_one_table
    return ShownUpdate(
        move=f"s = {run.level.state_name(state)}, {action}" if has_number else action,
        choice=Choice.STEERED if steered else _choice(run, bool(move.explored)),
        is_waiting=bool(run.progress.waiting),
        terminated=bool(move.terminal),
        reward=float(move.reward),
        alpha=float(move.alpha),
        gamma=float(move.gamma),
        old=float(move.old),
        target=float(move.target),
        new=float(move.new),
    )


def _choice(run: Run, explored: bool) -> Choice:
    if not run.agent.is_epsilon_greedy:
        return Choice.OWN_RULE
    return Choice.EXPLORED if explored else Choice.GREEDY


def present_setting(run: Run, name: str) -> float:
    """A setting as it stands, after any decay."""
    if name == "epsilon":
        return float(epsilon_for(run.settings, run.progress))
    if name == "alpha" and run.settings.alpha_decay and run.last_move.alpha:
        return float(run.last_move.alpha)
    return float(run.settings[name])


def best_trial_score(bot: Bot) -> float | None:
    """The mean score in the best of the bot's own trials, if it has had one."""
    return float(bot.trials.best_score) if bot.trials.best_at else None


def mean_per_episode(run: Run, measure: str) -> float:
    """The mean "return", "score" or "steps" of the episodes that have ended."""
    return float(run.totals()[_COLUMNS[measure]] / run.episodes)


def best_score(run: Run, wins_only: bool) -> float | None:
    episodes = run.curves()
    if wins_only:
        episodes = episodes[episodes[:, WINS] > 0]
    return float(episodes[:, SCORE].max()) if len(episodes) else None


def learning_curve(run: Run, measure: str) -> tuple[Array, Array, int]:
    """Means of "return", "score" or "steps"; the step at which each ended; and the episodes that each covers."""
    span = run.span
    curves = run.curves()
    ended_at = np.minimum(np.cumsum(curves[:, STEPS]) * span, run.steps)
    return curves[:, _COLUMNS[measure]], ended_at, span
