"""The slow work that lanes need before they can go fast, or be judged."""

from collections.abc import Sequence

from qarcade.games.table import TableLevel
from qarcade.lanes import runs
from qarcade.lanes.lane import Lane, Mode
from qarcade.learning.diagnosis import examine
from qarcade.learning.referee import Referee

Referees = dict[Lane, Referee | None]


def prepare(lanes: Sequence[Lane], anyway: bool) -> Referees:
    """Solve the level once for each γ, and compile. Raises HopelessError unless told to go on `anyway`."""
    level = lanes[0].run.level
    gammas = {lane: lane.run.settings.gamma if lane.learns else level.gamma() for lane in lanes}
    solutions = {gamma: examine(level, gamma, anyway=anyway) for gamma in set(gammas.values())}
    referees: Referees = dict.fromkeys(lanes)
    for lane in lanes:
        if lane.mode is not Mode.HUMAN:
            for run in lane.bot.runs():
                run.prepare()
        if isinstance(level, TableLevel):
            referee = Referee(level, solutions[gammas[lane]])
            table, _ = runs.table_and_visits(lane.run)
            referee.play(table)  # compiles it
            referees[lane] = referee
    return referees
