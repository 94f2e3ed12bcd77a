"""Changes of rewards and γ that may make a hopeless level worth finishing. `diagnosis.py` tries each one."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import msgspec
import numpy as np

from qarcade.checks import MOST_REWARD
from qarcade.games.grid import Map
from qarcade.games.level import Level
from qarcade.games.matrix import Graph, with_goal
from qarcade.games.routes import shortest_route, ways_to_finish

MAP_GAMMA = 0.99
MATRIX_GAMMA = 0.8


class Remedy(NamedTuple):
    options: str  # as typed
    level: Level
    gamma: float


def remedies_for(level: Level, gamma: float) -> Iterator[Remedy]:
    if level.map:
        yield from _for_map(level, level.map)
    elif level.graph:
        yield from _for_graph(level, level.graph, gamma)
    elif gamma == 1:
        yield Remedy(f"--gamma {MAP_GAMMA}", level, MAP_GAMMA)


def _for_map(level: Level, grid: Map) -> Iterator[Remedy]:
    """Every step costs 1, and a crash costs more than the longest route."""
    longest_route = grid.cells.size * (1 + abs(grid.rewards.distance) * sum(grid.cells.shape))
    crash = math.ceil(max(100, longest_route - grid.rewards.goal))
    for gamma, crash_cost in ((1.0, crash), (1.0, 100 * crash), (MAP_GAMMA, 10 * crash)):
        changes = {"step": -1, "crash": -min(crash_cost, int(MOST_REWARD))}
        if grid.rewards.distance > 0:
            changes["distance"] = 0
        rewards = msgspec.structs.replace(grid.rewards, **changes)
        typed = ",".join(f"{name}={value}" for name, value in changes.items())
        yield Remedy(f"--rewards {typed} --gamma {gamma:g}", replace(level, map=replace(grid, rewards=rewards)), gamma)


def _for_graph(level: Level, graph: Graph, gamma: float) -> Iterator[Remedy]:
    """A discount, and then a goal that pays more than any loop could."""
    if gamma in (0, 1):
        gamma = MATRIX_GAMMA
        yield Remedy(f"--gamma {gamma}", level, gamma)
    route = shortest_route(graph.transitions, graph.transitions.legal, ways_to_finish(graph.transitions))
    if route is None:
        return
    most_for_a_loop = 2 * max(1.0, np.abs(graph.r).max()) / (1 - gamma)
    digits = math.ceil(math.log10(most_for_a_loop) - len(route) * math.log10(gamma))
    if digits <= math.log10(MOST_REWARD):
        reward = 10**digits
        paid = replace(graph, r=with_goal(graph.r, graph.goal, graph.goal, reward))
        yield Remedy(f"--rewards goal={reward} --gamma {gamma:g}", replace(level, graph=paid), gamma)
