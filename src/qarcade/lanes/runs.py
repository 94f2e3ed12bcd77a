"""What the lanes need to know of a run and its level. Only this file reads a run's records and arrays."""

import numpy as np

from qarcade.agents import double_q, random_play
from qarcade.games.arcade import ArcadeLevel
from qarcade.games.grid import FLOOR, ICE, GridLevel
from qarcade.games.level import Level
from qarcade.games.matrix import MatrixLevel
from qarcade.lanes.shown_step import ShownStep
from qarcade.lanes.shown_update import Choice, ShownUpdate
from qarcade.learning.bot import Bot
from qarcade.learning.loop import RETURN, SCORE, STEPS, WINS
from qarcade.learning.run import Run
from qarcade.rules import TERMINAL, Array, copied

TURN_PACE = 8.0  # steps a second in a game that has no pace of its own
HISTORY_ROWS = 2**14
_COLUMNS = {"return": RETURN, "score": SCORE, "steps": STEPS}


def pace_of(level: Level, human: bool = False) -> float:
    """Steps a second, when the game is played at its own speed."""
    if isinstance(level, ArcadeLevel):
        return level.game.pace(level.rules, human)
    return TURN_PACE


def playing(level: Level, q: Array | None, seed: int, human: bool = False) -> Run:
    """A run that learns nothing, and starts without waiting for the compiler."""
    return Run.playing(level, q, seed, rows=HISTORY_ROWS, human=human, hurried=True)


def learns(run: Run) -> bool:
    return run.agent is not random_play.AGENT


def table_and_visits(run: Run) -> tuple[Array, Array]:
    return run.q, run.visits


def standing_still(run: Run) -> ShownStep:
    """The run as it stands, with no move under way."""
    world = copied(run.world)
    state = int(run.now["state"])
    return ShownStep(world, world, state, state)


def latest_step(run: Run, previous: ShownStep) -> ShownStep:
    """The step that the run has just taken, from where `previous` ended."""
    return ShownStep(
        before=previous.world,
        world=copied(run.world),
        came_from=previous.state,
        state=int(run.now["state"]),
        action=int(run.now["last_action"]),
        reward=float(run.now["last_reward"]),
        status=int(run.now["status"]),
        blend=0.0,
    )


def latest_update(run: Run, steered: bool = False) -> ShownUpdate:
    """Call straight after a step, before a setting changes or another episode begins."""
    now = run.now
    explored = now["exploring"] if now["waiting"] else now["explored"]
    choice = Choice.EXPLORED if explored else Choice.GREEDY
    return ShownUpdate(
        move=_move_in_words(run.level, int(now["last_state"]), int(now["last_action"])),
        choice=Choice.STEERED if steered else choice,
        is_waiting=bool(now["waiting"]),
        in_one_of_two_tables=run.agent is double_q.AGENT,
        terminated=bool(now["status"] & TERMINAL),
        reward=float(now["last_reward"]),
        alpha=float(now["alpha"]),
        gamma=run.settings.gamma,
        old=float(now["old"]),
        ahead=float(now["ahead"]),
        new=float(now["new"]),
    )


def _move_in_words(level: Level, state: int, action: int) -> str:
    if isinstance(level, MatrixLevel):
        next_state = level.table.outcomes["after"][state, action, 0]
        return f"s = {level.state_name(state)}, a = to {level.state_name(next_state)}"
    place = level.place(state) if isinstance(level, GridLevel) else state
    return f"s = {place}, a = {level.action_names[action]}"


def present_setting(run: Run, name: str) -> float:
    """α, γ or ε as it stands, after any decay."""
    decays = name != "gamma" and getattr(run.settings, f"{name}_decay") > 0
    if decays and run.steps > 0:
        return float(run.now[name])
    return float(getattr(run.settings, name))


def stands_on_open_ground(run: Run, level: GridLevel) -> bool:
    return level.cells.flat[run.now["state"]] in (FLOOR, ICE)


def best_trial_score(bot: Bot) -> float | None:
    """The mean score in the best of the bot's own trials, if it has had one."""
    record = bot.record[0]
    return float(record.best_score) if record.best_at else None


def mean_per_episode(run: Run, measure: str) -> float:
    """The mean "return", "score" or "steps" of the episodes that have ended."""
    return float(run.history[: run.rows_used, _COLUMNS[measure]].sum() / run.episodes)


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
