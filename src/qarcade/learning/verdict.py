"""Says truthfully how a table plays, and how near its values are to the true ones."""

import math
from typing import NamedTuple

from qarcade.games.routes import Route, Walk, greedy_walk, ways_to_finish
from qarcade.learning.diagnosis import GIVING_UP, how_best_play_fails
from qarcade.learning.evaluation import MOST_EXACT_WORK, Examiner, Performance
from qarcade.learning.log import WINS
from qarcade.learning.referee import SAMPLED_TIES, Inspection, Referee
from qarcade.learning.run import Run
from qarcade.learning.schedules import epsilon_for
from qarcade.learning.solver import Solution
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
    elif hopeless := _hopeless_words(run, referee, success, most_work):
        words = hopeless
    elif walk and success == 0:
        words = _failure_words(run, walk, referee.solution)
    else:
        words = _chance_words(success, found.optimal, has_chance=walk is None)
    if route and found.optimal and success < SURE:
        words += (
            f" The solver checked {SAMPLED_TIES} random ways of breaking its ties. Rarer ones still lead it astray, "
            f"so that it {_how_often(success)}."
        )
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
    how_often = _how_often(success)
    if optimal and success < RARELY:
        return f"This level can hardly be finished: its greedy play is the best there is, and {how_often}."
    if optimal:
        return f"The solver confirms that its greedy play is optimal. It {how_often}."
    if not has_chance:
        return f"Not learned yet: its best moves still tie, so its greedy play {how_often}. Train for longer."
    if success < RARELY:
        return f"Not learned yet: its greedy play {how_often}."
    return f"Its greedy play {how_often}, and is not confirmed to be optimal."


def _hopeless_words(run: Run, referee: Referee, success: float, most_work: int) -> str:
    """Why more training may not help, if the agent, the level or the cap on episodes is to blame."""
    solution = referee.solution
    transitions = referee.transitions
    play = f"Its greedy play {_how_often(success)}"
    if not run.agent.learns:
        return f"{play}, and it is not learning."
    if solution and solution.fewest and not run.totals()[WINS] and run.settings.max_steps < len(solution.fewest) - 1:
        return (
            f"{play}. While it learns, episodes are cut off after {counted(run.settings.max_steps, 'step')}, and the "
            f"shortest route takes {len(solution.fewest) - 1:,}. Raise --max-steps."
        )
    if success >= GIVING_UP:
        return ""
    ways = solution.ways if solution else ways_to_finish(transitions)
    if not ways.can_finish(transitions.starts).any():
        return "This level cannot be finished: there is no route to the goal."
    if solution is None:
        return f"{play}. The solver found no best play at this γ, so it cannot tell whether training would help."
    if failure := how_best_play_fails(solution, most_work):
        return f"{play}. Training cannot mend that: with these rewards and this γ, even the best play {failure}."
    return ""


def _how_often(success: float) -> str:
    return f"reaches the goal in {share_in_words(success)} of episodes" if success else "never reaches the goal"


def _failure_words(run: Run, walk: Walk, solution: Solution | None) -> str:
    """What greedy play does instead of finishing, and what would mend it."""
    not_yet = "Not learned yet: there is no route to the goal in its table. Train for longer."
    if not run.visits[walk.states[:-1], walk.actions].all():
        return not_yet
    explores = epsilon_for(run.settings, run.progress) > 0
    fears_exploring = run.agent.counts_exploring and run.settings.epsilon > 0
    if walk.ended:
        last_state = walk.states[-2]
        if not _expects_the_crash(run, last_state, walk.actions[-1]):
            return not_yet
        crashes = f"Its greedy play crashes on purpose at {run.level.state_name(last_state)}"
        if run.agent.spreads_losses:
            setting = "λ" if run.agent.uses("trace_decay") else "α"
            return (
                f"{crashes}: its rule has passed the cost of crashes on to safe moves. "
                f"Train again at ε 0, with a far lower {setting}."
            )
        if fears_exploring:
            return (
                f"{crashes}: with the crashes that exploring causes, going on looks worse than crashing at once. "
                "Train again at ε 0."
            )
    if not explores and solution and run.settings.initial < solution.value:
        return (
            "Its greedy play never reaches the goal, and at ε 0 only hope makes it try other moves. "
            f"Train again with --initial {math.ceil(solution.values.max())}."
        )
    if walk.ended or not run.totals()[WINS]:
        return not_yet
    loops = (
        f"Its greedy play loops at {run.level.state_name(walk.states[-1])}: the bot has reached the goal, but its "
        "best-looking moves go in a circle."
    )
    if fears_exploring:
        return f"{loops} Its values count its own exploring, which keeps shaking them. Train again at ε 0."
    return f"{loops} Train for longer."


def _expects_the_crash(run: Run, state: int, action: int) -> bool:
    """Whether the table has learned most of what this last move costs."""
    assert run.level.transitions
    reward = run.level.transitions.outcomes["reward"][state, action, 0]
    return bool(run.table[state, action] <= reward / 2 < 0)


def _value_words(found: Inspection, epsilon: float) -> str:
    if found.value_error is None:
        return ""
    true = f"the true ones for play at ε {epsilon:g}" if epsilon else "the optimal ones"
    if found.value_error == 0:
        return f"The values of its greedy moves are {true}."
    if found.values_converged:
        return f"The values of its greedy moves are within {found.value_error:.2g} of {true}."
    return f"The values of its greedy moves are still up to {found.value_error:.3g} from {true}."
