"""Says truthfully how a table plays, and how near its values are to the true ones."""

from typing import NamedTuple

from qarcade.games.routes import Route, Walk, greedy_walk
from qarcade.learning.evaluation import MOST_EXACT_WORK, Examiner, Performance
from qarcade.learning.log import WINS
from qarcade.learning.referee import Inspection, Referee
from qarcade.learning.run import Run
from qarcade.learning.schedules import epsilon_for
from qarcade.wording import counted, share_in_words

SURE = 1 - 1e-9  # a chance that only rounding keeps from 1
RARELY = 0.05


class Verdict(NamedTuple):
    optimal: bool  # the solver confirms greedy play; for an R matrix, the whole Q matrix too
    route: Route | None  # only if greedy play is sure to reach the goal
    words: str  # on the play
    performance: Performance
    value_error: float | None
    values_converged: bool
    value_words: str  # on the values; empty if they could not be checked


def verdict_on(run: Run, referee: Referee, most_work: int = MOST_EXACT_WORK) -> Verdict:
    found = referee.inspect(run.table, run.steps, thorough=True)
    performance = Examiner(run.level, most_work=most_work).measure(run.policy, run.seed)
    success = performance.success or 0.0
    walk = greedy_walk(referee.transitions, run.table) if referee.transitions.is_certain else None
    route = walk.states if walk and walk.success and (found.optimal or success >= SURE) else None
    if route:
        words = _route_words(route, referee, found.optimal, performance.steps)
    elif walk and success == 0:
        words = _failure_words(run, walk)
    else:
        words = _chance_words(success, found.optimal, has_chance=walk is None)
    value_words = _value_words(found, referee.epsilon)
    return Verdict(found.optimal, route, words, performance, found.value_error, found.values_converged, value_words)


def _route_words(route: Route, referee: Referee, optimal: bool, mean_moves: float) -> str:
    moves = counted(len(route) - 1, "move")
    if not optimal and abs(mean_moves - (len(route) - 1)) > 1e-6:
        return f"One learned route takes {moves}, but its moves tie with others: the mean is {mean_moves:.4g}."
    fewest = referee.solution.fewest if referee.solution else None
    if fewest is None:
        return f"The learned route takes {moves}."
    if len(route) == len(fewest):
        return f"The learned route is a shortest one: {moves}."
    words = f"The learned route takes {moves}; the shortest takes {len(fewest) - 1:,}."
    return f"{words} It is the best-paid route." if optimal else words


def _chance_words(success: float, optimal: bool, has_chance: bool) -> str:
    if success == 0:
        return "Not learned yet: its greedy play never reaches the goal."
    how_often = f"reaches the goal in {share_in_words(success)} of episodes"
    if optimal:
        return f"The solver confirms that its greedy play is optimal. It {how_often}."
    if not has_chance:
        return f"Not learned yet: its best moves still tie, so its greedy play {how_often}. Train for longer."
    if success < RARELY:
        return f"Not learned yet: its greedy play {how_often}."
    return f"Its greedy play {how_often}, and is not confirmed to be optimal."


def _failure_words(run: Run, walk: Walk) -> str:
    tried_every_move = run.visits[walk.states[:-1], walk.actions].all()
    last_move_loses = run.table[walk.states[-2], walk.actions[-1]] < 0
    fears_exploring = run.agent.counts_exploring and epsilon_for(run.settings, run.progress) > 0
    if walk.ended and tried_every_move and fears_exploring and last_move_loses:
        return (
            f"Its greedy play crashes on purpose at {run.level.state_name(walk.states[-2])}: with the crashes that "
            "exploring causes, going on looks worse than crashing at once. Lower ε, or let it decay."
        )
    if walk.ended or not tried_every_move or not run.totals()[WINS]:
        return "Not learned yet: there is no route to the goal in its table. Train for longer."
    return (
        f"The greedy policy loops at {run.level.state_name(walk.states[-1])}: the bot has reached the goal, but its "
        "best-looking moves go in a circle. Train for longer, or lower α."
    )


def _value_words(found: Inspection, epsilon: float) -> str:
    if found.value_error is None:
        return ""
    true = f"the true ones for play at ε {epsilon:g}" if epsilon else "the optimal ones"
    if found.value_error == 0:
        return f"The values of its greedy moves are {true}."
    if found.values_converged:
        return f"The values of its greedy moves are within {found.value_error:.2g} of {true}."
    return f"The values of its greedy moves are still up to {found.value_error:.3g} from {true}."
