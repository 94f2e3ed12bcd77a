"""The slow work that lanes need before they can go fast, or be judged."""

from collections.abc import Sequence

from qarcade.lanes.lane import Lane, Mode
from qarcade.learning.diagnosis import check_within_reach, examine
from qarcade.learning.exact_play import exact_play
from qarcade.learning.referee import Referee
from qarcade.learning.tuning import usual_gamma

Referees = dict[Lane, Referee | None]


def prepare(lanes: Sequence[Lane], anyway: bool, steps: int = 0) -> Referees:
    """Solve the level once for each γ, and compile. Raises HopelessError unless told to go on `anyway`.

    `steps` is how long the lanes were asked to train, if they were.
    """
    level = lanes[0].run.level
    gammas = {lane: lane.run.settings.gamma if lane.learns else usual_gamma(level) for lane in lanes}
    solutions = {gamma: examine(level, gamma, anyway=anyway) for gamma in set(gammas.values())}
    referees: Referees = dict.fromkeys(lanes)
    for lane in lanes:
        if not anyway:
            check_within_reach(level, lane.run.agent, lane.run.settings, max(steps, lane.run.steps + lane.bot.budget))
        if lane.mode is not Mode.HUMAN:
            lane.bot.compile()
        referee = Referee.for_run(lane.run, solutions[gammas[lane]])
        if referee:
            referee.inspect(lane.run.table)  # compiles it, and finds the true values
            exact_play(referee.transitions, lane.run.table, max_steps=0, most_work=0)  # only compiles it
        referees[lane] = referee
    return referees
