"""The settings and budgets that suit a level, where its file and the user say nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

from qarcade.agents import built_in, default_settings
from qarcade.agents.spec import AgentSpec
from qarcade.games.grid import Map
from qarcade.games.level import Level
from qarcade.games.routes import shortest_route, ways_to_finish
from qarcade.games.transitions import Transitions
from qarcade.learning.head_start import with_head_start
from qarcade.settings import Settings

Changes = Mapping[str, Any]

MAP_MAX_STEPS = 100_000  # far more than a first, aimless episode takes on a textbook's map
USUAL_BUDGET = 10_000_000
TABLE_BUDGET = 200_000_000
SLOW_FADING_STEPS = 20_000
MOST_CELLS_TO_EXPLORE = 1000
LONGEST_ROUTE_TO_EXPLORE = 40
EXPLORING_MOVES_A_ROUTE = 0.15


def training_settings(level: Level, agent: AgentSpec, given: Changes) -> Settings:
    """For one agent on its own."""
    sight = given.get("sight") or usual_sight(level, [agent])
    settings = default_settings(agent).changed(_usual(level, given))
    settings = settings.changed(_for_spreading_losses(level, agent))
    if agent.on_policy and (settings.epsilon or given.get("epsilon")) and "epsilon" not in level.learning:
        settings = settings.changed(_fading(settings))
    settings = _with_table(settings, level.learning, sight, agent.name)
    settings = settings.changed({**given, "sight": sight}).changed(agent.fixed)
    chosen = {*given, *agent.fixed, *level.learning, *level.learning.get(agent.name, {})}
    return with_head_start(level, settings, chosen) if agent.learns and not agent.spreads_losses else settings


def racing_settings(level: Level, agent: AgentSpec, given: Changes, sight: str) -> Settings:
    """For one lane of a race. Q-Learning and Sarsa get the same, unless a level's file tunes one of them."""
    sight = given.get("sight") or sight
    settings = default_settings(agent).changed(_usual(level, given))
    settings = settings.changed(_usual_for_a_race(level, given))
    settings = settings.changed(_for_spreading_losses(level, agent))
    if level.racing:
        settings = _with_table(settings, level.learning, sight, None)
        settings = _with_table(settings, level.racing, sight, agent.name)
    else:
        settings = _with_table(settings, level.learning, sight, agent.name)
    return settings.changed({**given, "sight": sight}).changed(agent.fixed)


def usual_gamma(level: Level, given: float | None = None) -> float:
    return float(training_settings(level, built_in()[level.default_agent], {"gamma": given}).gamma)


def usual_sight(level: Level, agents: Sequence[AgentSpec]) -> str:
    """The level's own choice, or else the game's first sight that all of `agents` can learn with."""
    one_table_sights = level.game.one_table_sights
    if one_table_sights and any(agent.needs_one_table for agent in agents):
        return one_table_sights[0].name
    return level.game.sight(level.learning.get("sight", "")).name


def _with_table(settings: Settings, table: Changes, sight: str, agent: str | None) -> Settings:
    """A level's settings for all; then those under the sight's name; then those under the agent's."""
    for part in (table, table.get(sight, {})):
        shared = {name: value for name, value in part.items() if not isinstance(value, Mapping)}
        settings = settings.changed(shared).changed(part.get(agent or "", {}))
    return settings


def _usual(level: Level, given: Changes) -> Changes:
    """The same for every agent."""
    limit = {"max_steps": level.game.max_steps}
    if level.map:
        return {"max_steps": max(MAP_MAX_STEPS, level.game.max_steps), **_for_map(level.map, given)}
    if level.graph:
        return {**limit, "alpha": 1.0, "gamma": 0.8, "epsilon": 0.5}
    if level.transitions:
        return {**limit, **_for_transitions(level.transitions, given)}
    if not level.practice:  # an environment that is played step by step
        return {**limit, "alpha": 1.0, "alpha_decay": 9, "epsilon": 0.3}
    return limit


def _for_map(grid: Map, given: Changes) -> Changes:
    gamma = 1.0 if grid.rewards.step < 0 else 0.99
    if not grid.is_slippery:
        return {"alpha": 1.0, "gamma": gamma, "epsilon": 0.0, "initial": _hopeful(grid.rewards.goal, given)}
    if grid.has_hazards and grid.crash_reward < 0:
        # At a high α, one unlucky slip would put it off a good move for ever.
        return {"alpha": 0.1, "alpha_decay": 20_000, "gamma": gamma, "epsilon": 0.05, "epsilon_decay": 1e6}
    return {"alpha": 1.0, "alpha_decay": 200, "gamma": gamma, "epsilon": 0.2}


def _for_transitions(transitions: Transitions, given: Changes) -> Changes:
    if transitions.has_chance:
        return {"alpha": 1.0, "alpha_decay": 100, "epsilon": 0.3}
    return {"alpha": 1.0, "epsilon": 0.1, "initial": _hopeful(transitions.outcomes["reward"].max(), given)}


def _hopeful(best_reward: float, given: Changes) -> float:
    """Greedy play from a table that overrates every move tries all that could be a shorter way."""
    return 0.0 if given.get("epsilon") else max(0.0, float(best_reward))


def _usual_for_a_race(level: Level, given: Changes) -> Changes:
    """The rules differ only while the lanes explore, and Sarsa ends well only if that is rare, or fades."""
    transitions = level.transitions
    if not transitions:
        return {} if level.practice else {"epsilon_decay": SLOW_FADING_STEPS}
    steps = race_steps_of(level)
    if transitions.has_chance:
        hope = _hopeful(transitions.outcomes["reward"].max(), given)
        return {"alpha": 1.0, "alpha_decay": 100, "epsilon": 0.3, "epsilon_decay": max(1, steps // 20), "initial": hope}
    if level.graph:
        return {"alpha": 0.5, "alpha_decay": 100, "epsilon": 0.5, "epsilon_decay": max(1, steps // 10)}
    if _explores_among_crashes(level):
        # Rarely enough that most walks along the route are not cut short by it.
        epsilon = _rounded(min(0.1, EXPLORING_MOVES_A_ROUTE / _fewest_moves(transitions)))
        return {"alpha": 0.5, "alpha_decay": 100, "epsilon": epsilon}
    if _crashes_cost(level):
        # Sarsa blames a crash on the move before it, so ε must fade while there is hope left to try that move again.
        episodes = len(transitions.legal) / 3
        return {"alpha": 0.5, "epsilon": 0.1, "epsilon_decay": _rounded_factor(episodes)}
    fading = {"epsilon": 0.1, "epsilon_decay": max(1, steps // 300)}
    if level.map and not level.time_is_free:
        return {"alpha": 0.5, **fading}  # a decaying α would be too slow to count up a long route's cost
    return {"alpha": 1.0 if level.map else 0.5, "alpha_decay": 100, **fading}


def _rounded_factor(episodes: float) -> float:
    """A decay that shrinks ε to about a third in that many episodes."""
    return 1 - _rounded(1 / episodes)


def _rounded(value: float) -> float:
    return float(f"{value:.2g}")


def _crashes_cost(level: Level) -> bool:
    return bool(level.map and level.map.has_hazards and level.map.crash_reward < 0)


def _explores_among_crashes(level: Level) -> bool:
    """Whether a race can afford to explore to its end, though crashes are costly. On a long route it cannot."""
    if not (level.map and _crashes_cost(level)) or level.map.cells.size > MOST_CELLS_TO_EXPLORE:
        return False
    return _fewest_moves(level.map.transitions) <= LONGEST_ROUTE_TO_EXPLORE


def _for_spreading_losses(level: Level, agent: AgentSpec) -> Changes:
    """A move that is underrated is never tried again, so only a small part of a crash may be passed on to it."""
    grid = level.map
    if not (agent.spreads_losses and grid and grid.has_hazards) or grid.is_slippery or "alpha" in level.learning:
        return {}
    epsilon = 0.05 if level.time_is_free else 0.0
    steps_in_a_crash = max(1, abs(grid.crash_reward)) / (abs(grid.rewards.step) or 1)
    if agent.uses("trace_decay"):
        return {"alpha": 0.25, "epsilon": epsilon, "trace_decay": _rounded(min(0.2, 20 / steps_in_a_crash))}
    # Each move of a route may take on α of a crash. If those add up to a whole one, it crashes at once instead.
    alpha = max(5 / steps_in_a_crash, 0.5 / _fewest_moves(grid.transitions))
    return {"alpha": _rounded(min(0.5, alpha)), "epsilon": epsilon}


def _fewest_moves(transitions: Transitions) -> int:
    route = shortest_route(transitions, transitions.legal, ways_to_finish(transitions))
    return len(route) - 1 if route else 1


def _fading(settings: Settings) -> Changes:
    """An on-policy agent learns what its own exploring costs, so only as that fades does it near the optimum."""
    return {"alpha_decay": settings.alpha_decay or 100, "epsilon_decay": settings.epsilon_decay or 100_000}


def budget_of(level: Level) -> int:
    """The most steps that training takes unasked."""
    if level.budget:
        return level.budget
    if not level.transitions:
        return USUAL_BUDGET
    # Learning a route by trial takes about its length times the size of the table.
    states, actions = level.transitions.legal.shape
    return int(max(TABLE_BUDGET / max(1, actions / 8), 40 * states**1.5))


def steps_to_a_route(level: Level, agent: AgentSpec, settings: Settings) -> int:
    """About how long an agent takes at the small α that it is given where it can crash; 0 at any other.

    On random mazes from 20x20 to 200x200, the first route came after 0.4 to 1.4 times this.
    """
    if not level.transitions or _for_spreading_losses(level, agent).get("alpha") != settings.alpha:
        return 0
    moves = int(level.transitions.legal[level.transitions.live_states].sum())
    return int(_fewest_moves(level.transitions) * moves / settings.alpha)


def ample_steps(level: Level, agent: AgentSpec, settings: Settings) -> int:
    return int(_rounded(2 * steps_to_a_route(level, agent, settings)))


def race_steps_of(level: Level) -> int:
    if level.race:
        return level.race
    if not level.transitions:
        return budget_of(level)
    states, actions = level.transitions.legal.shape
    steps = int(max(20_000, states**1.5 * actions))
    if level.transitions.has_chance:
        return 40 * steps
    if _explores_among_crashes(level):
        return 16 * steps
    return 8 * steps if _crashes_cost(level) else 4 * steps
