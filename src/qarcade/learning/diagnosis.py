"""Says why training cannot succeed, before any time is spent on it."""

import math
from contextlib import suppress
from dataclasses import replace

import msgspec
import numpy as np

from qarcade.agents.spec import AgentSpec
from qarcade.errors import HopelessError
from qarcade.games.grid import GOAL, ICE, Map
from qarcade.games.level import Level
from qarcade.games.routes import greedy_walk, ways_to_finish
from qarcade.learning.exact_play import exact_play
from qarcade.learning.remedies import remedies_for
from qarcade.learning.solver import Solution, TooHardError, can_succeed, solve
from qarcade.learning.tuning import ample_steps, budget_of, steps_to_a_route
from qarcade.settings import Settings
from qarcade.wording import brief, share_in_words

FAIR_CHANCE = 0.01
GIVING_UP = 0.1  # best play gives up if it succeeds this much less often than the safest play
MOST_WORK = 100_000_000
BRISK_ALPHA = 0.25  # at this α or more, a long run is the map's doing and not the agent's
OVERRIDE = "To run it all the same, add --anyway."


class CannotFinishError(HopelessError):
    """The fault is in the map, so other rewards would not help."""


def examine(level: Level, gamma: float, *, anyway: bool = False) -> Solution | None:
    """The solution, where there is one to judge by. Raises HopelessError unless told to go on `anyway`."""
    if not level.transitions:
        return None
    if anyway:
        with suppress(TooHardError, HopelessError):
            solution = solve(level, gamma)
            return solution if math.isfinite(solution.value) else None
        return None
    try:
        solution = solve_or_explain(level, gamma, for_training=True)
    except TooHardError:
        return None
    except HopelessError as error:
        raise HopelessError(f"{error}\n{OVERRIDE}", fields=error.fields) from error
    return solution


def check_within_reach(level: Level, agent: AgentSpec, settings: Settings, steps: int = 0) -> None:
    """Refuse an agent that is too slow for this map, within the level's budget or `steps` if that is more."""
    needed = steps_to_a_route(level, agent, settings)
    allowed = max(steps, budget_of(level))
    if needed <= allowed or settings.alpha >= BRISK_ALPHA:
        return
    raise HopelessError(
        f"{agent.title} passes a crash's cost on to safe moves, so on this map it needs an α as small as "
        f"{settings.alpha:g}. A route would take it about {brief(needed)} steps, and it has {brief(allowed)}. "
        f"Use q-learning or a smaller map, or train or race it with --steps {ample_steps(level, agent, settings)}."
        f"\n{OVERRIDE}",
        fields=("agent",),
    )


def solve_or_explain(level: Level, gamma: float, *, for_training: bool = False) -> Solution:
    """A refusal offers other rewards or another γ only after solving the level with them."""
    try:
        return _checked_solution(level, gamma, for_training)
    except CannotFinishError:
        raise
    except HopelessError as error:
        for remedy in remedies_for(level, gamma):
            with suppress(HopelessError, TooHardError):
                _checked_solution(remedy.level, remedy.gamma, for_training)
                break
        else:
            raise
        raise HopelessError(f"{error} This would work: {remedy.options}", fields=("rewards", "gamma")) from error


def _checked_solution(level: Level, gamma: float, for_training: bool) -> Solution:
    try:
        solution = solve(level, gamma)
    except (TooHardError, HopelessError):
        assert level.transitions
        if not ways_to_finish(level.transitions).can_finish(level.transitions.start):
            _refuse_unreachable(level)
        raise
    if solution.fewest is None:
        _refuse_unreachable(level)
    if not math.isfinite(solution.value):
        raise HopelessError("At γ 1 the value is minus infinity: however it plays, it may get stuck forever.")
    if for_training and (level.map or level.graph):
        _check_possible(solution)
        _check_worth_finishing(solution)
        if level.map:
            _check_worth_hurrying(solution)
    return solution


def _refuse_unreachable(level: Level) -> None:
    if graph := level.graph:
        raise CannotFinishError(
            f"The goal is unreachable: there is no route from state {graph.start} to state {graph.goal}. "
            "Add an edge, or choose another --start or --goal.",
            fields=("start", "goal"),
        )
    if grid := level.map:
        if not (grid.cells == GOAL).any():
            raise CannotFinishError("The map has no goal. Paint one, or give --goal ROW,COLUMN.", fields=("goal",))
        diagonals = ", allow diagonals (--moves 8)" if _diagonals_would_help(grid) else ""
        raise CannotFinishError(
            f"The goal is unreachable: there is no route to it from the start {grid.start}. "
            f"Open a wall{diagonals} or move the --start or --goal.",
            fields=("start", "goal"),
        )


def _diagonals_would_help(grid: Map) -> bool:
    transitions = replace(grid, rules=msgspec.structs.replace(grid.rules, moves=8)).transitions
    return bool(ways_to_finish(transitions).can_finish(transitions.start))


def _check_possible(solution: Solution) -> None:
    transitions = solution.transitions
    if transitions.has_chance and not can_succeed(transitions, solution.ways, FAIR_CHANCE):
        raise CannotFinishError(
            "Slipping makes success all but impossible: even the safest play reaches the goal less than "
            f"once in {1 / FAIR_CHANCE:.0f} tries. {_less_slipping(solution.level)}",
            fields=("slip",),
        )


def _less_slipping(level: Level) -> str:
    if level.map and (level.map.cells == ICE).any():
        return "Remove some ice or hazards."  # ice is as slippery at any --slip
    return "Lower --slip, or remove some hazards."


def how_best_play_fails(solution: Solution, most_work: int = MOST_WORK) -> str:
    """Such as "never reaches the goal"; empty if the best play is a fair try at finishing."""
    return "never reaches the goal" if solution.best_way is None else _rarely_finishes(solution, most_work)


def _check_worth_finishing(solution: Solution) -> None:
    how_often = how_best_play_fails(solution)
    if not how_often:
        return
    what = "wandering forever"
    if greedy_walk(solution.transitions, solution.q).ended:
        what = "crashing" if solution.level.map else "a dead end"
    raise HopelessError(
        f"These rewards make {what} better than finishing: at γ {solution.gamma:g} the best policy is worth "
        f"{solution.value:.4g}, and {how_often}."
    )


def _rarely_finishes(solution: Solution, most_work: int) -> str:
    """Words for how rarely, if a slip is all that takes the best play to the goal."""
    transitions = solution.transitions
    if not transitions.has_chance:
        return ""
    best_play = np.where(solution.best_actions, 0.0, -np.inf)
    exact = exact_play(transitions, best_play, 100 * solution.level.game.max_steps, most_work)
    if exact is None or exact.success >= GIVING_UP:
        return ""
    if exact.success >= FAIR_CHANCE and not can_succeed(transitions, solution.ways, exact.success / GIVING_UP):
        return ""
    return f"reaches the goal in {share_in_words(exact.success)} of episodes"


def _check_worth_hurrying(solution: Solution) -> None:
    route = solution.route
    if not route or len(route) <= 2:
        return
    at_start, after_one_move = solution.values[route[:2]]
    if math.isclose(at_start, after_one_move, rel_tol=solution.tolerance):
        raise HopelessError(
            f"With these rewards and γ {solution.gamma:g}, a move toward the goal is worth the same as "
            "wandering (or differs by less than rounding), so no shortest route can be learned."
        )
