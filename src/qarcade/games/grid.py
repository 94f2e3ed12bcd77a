"""Grid levels: a map and its rules, turned into a transition table."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec
import numpy as np

from qarcade.agents.base import Learner
from qarcade.errors import InputError
from qarcade.games.table import OUTCOME, Table, TableLevel, make_table
from qarcade.rules import GOING, LOST, WON, Array
from qarcade.settings import MOST_REWARD, Settings

FLOOR, WALL, TRAP, CLIFF, ICE, GOAL = range(6)
MOST_SIDE = 1000
ICE_SLIP = 2 / 3
DIRECTIONS = {
    "up": (-1, 0),
    "right": (0, 1),
    "down": (1, 0),
    "left": (0, -1),
    "up-right": (-1, 1),
    "down-right": (1, 1),
    "down-left": (1, -1),
    "up-left": (-1, -1),
}

Cell = tuple[int, int]
Reward = Annotated[float, msgspec.Meta(ge=-MOST_REWARD, le=MOST_REWARD)]
Theme = Literal["garden", "cave", "cliff", "lake", "balls"]


class Rewards(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    step: Reward = -1.0
    goal: Reward = -1.0  # paid for the last move, in place of `step`
    crash: Reward | None = None  # None: worse than the longest route could be
    distance: Reward = 0.0  # added to `step`, for each unit from the new cell to the nearest goal


class GridRules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    moves: Literal[4, 8] = 4
    corners: Literal["cut", "no-cut"] = "cut"
    walls: Literal["block", "crash"] = "block"
    edges: Literal["block", "crash", "illegal"] = "block"
    slip: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0  # the chance of going sideways, off the ice

    @property
    def squeezes(self) -> bool:
        """Whether a move can pass between two walls that touch at a corner."""
        return self.moves == 8 and self.corners == "cut"


MAZE_RULES = GridRules(moves=8, walls="crash", edges="crash")


def check_size(rows: int, columns: int) -> None:
    if not (0 < rows <= MOST_SIDE and 0 < columns <= MOST_SIDE and rows * columns > 1):
        raise InputError(f"A map is from 1x2 to {MOST_SIDE}x{MOST_SIDE} cells, not {rows}x{columns}.", fields=("size",))


def check_inside(size: tuple[int, ...], what: str, cell: Cell) -> None:
    if not (0 <= cell[0] < size[0] and 0 <= cell[1] < size[1]):
        raise InputError(
            f"The {what} {cell} is outside the {size[0]}x{size[1]} map. Cells count from 0.", fields=(what,)
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class GridLevel(TableLevel):
    cells: Array  # FLOOR, WALL, ... as uint8, by row and column
    start: Cell
    wind: Array | None = None  # by row and column: how far up a move out of that cell is pushed
    rules: GridRules = field(default_factory=GridRules)
    rewards: Rewards = field(default_factory=Rewards)
    theme: Theme = "garden"

    def __post_init__(self) -> None:
        check_size(*self.cells.shape)
        check_inside(self.cells.shape, "start", self.start)
        if self.cells[self.start] not in (FLOOR, ICE):
            raise InputError(
                f"The start {self.start} is not on open floor. Choose another with --start.", fields=("start",)
            )

    def state(self, cell: Cell) -> int:
        return cell[0] * self.cells.shape[1] + cell[1]

    def place(self, state: int) -> Cell:
        return divmod(int(state), self.cells.shape[1])

    @property
    def shape(self) -> tuple[int, int]:
        return self.cells.size, self.rules.moves

    @property
    def action_names(self) -> tuple[str, ...]:
        return tuple(DIRECTIONS)[: self.rules.moves]

    @property
    def live_states(self) -> Array:
        return np.flatnonzero((self.cells == FLOOR) | (self.cells == ICE))

    @property
    def time_is_free(self) -> bool:
        return self.certain and self.rewards.step == self.rewards.distance == 0

    @property
    def has_hazards(self) -> bool:
        return "crash" in (self.rules.walls, self.rules.edges) or bool(np.isin(self.cells, (TRAP, CLIFF)).any())

    @property
    def crash_reward(self) -> float:
        rewards = self.rewards
        if rewards.crash is not None:
            return rewards.crash
        worst_step = abs(rewards.step) + abs(rewards.distance) * sum(self.cells.shape)
        return -float(max(100, worst_step * self.cells.size - min(0, rewards.goal + worst_step)))

    def base_settings(self, agent: Learner, given: Mapping[str, Any]) -> Settings:
        gamma = 1.0 if self.rewards.step < 0 else 0.99
        if self.rules.slip or (self.cells == ICE).any():
            if self.has_hazards and self.crash_reward < 0:
                # At a high α, one unlucky slip would put it off a good move for ever.
                return Settings(alpha=0.1, alpha_decay=20_000.0, gamma=gamma, epsilon=0.05, epsilon_decay=1e6)
            return Settings(alpha=1.0, alpha_decay=200.0, gamma=gamma, epsilon=0.2)
        # Greedy play from a table that overrates every move tries all that could be a shorter way.
        hopeful = 0.0 if given.get("epsilon") else max(0.0, self.rewards.goal)
        settings = Settings(alpha=1.0, gamma=gamma, epsilon=0.0, initial=hopeful)
        if agent.spreads_losses and self.has_hazards and "alpha" not in self.learning:
            # A move that is underrated is never tried again, so a crash may weigh only as much as a few steps.
            alpha = min(0.5, 5 * (abs(self.rewards.step) or 1) / max(1, abs(self.crash_reward)))
            return settings._replace(alpha=alpha, epsilon=0.05 * self.time_is_free, trace_decay=0.2)
        return settings

    @cached_property
    def legal(self) -> Array | None:
        if self.rules.edges != "illegal":
            return None
        board = np.ones(self.cells.shape, bool)
        ways = [DIRECTIONS[name] for name in self.action_names]
        return np.stack([_neighbours(board, way, False).ravel() for way in ways], axis=1)

    @cached_property
    def table(self) -> Table:
        slip = np.where(self.cells == ICE, ICE_SLIP, self.rules.slip).ravel()
        slips = {self.rules.slip, slip.max(), slip.min()}
        edges = sorted({round(edge, 12) for p in slips for edge in (1 - p, 1 - p / 2)} - {0, 1})
        middles = (np.array([0, *edges]) + np.array([*edges, 1])) / 2
        outcomes = np.empty((*self.shape, len(middles)), OUTCOME)
        moves = {DIRECTIONS[name]: self._move(DIRECTIONS[name]) for name in self.action_names}
        for action, ((down, right), straight) in enumerate(moves.items()):
            for band, point in enumerate(middles):
                outcomes[:, action, band] = straight
                for sideways, edge in (((-right, down), 1 - slip), ((right, -down), 1 - slip / 2)):
                    slipped = point > edge
                    outcomes[slipped, action, band] = moves[sideways][slipped]
        return make_table(outcomes, edges, [self.state(self.start)])

    def _move(self, way: Cell) -> Array:
        """What comes of going `way` from each cell."""
        cells, rules, columns = self.cells, self.rules, self.cells.shape[1]
        here = np.arange(cells.size).reshape(cells.shape)
        off = _neighbours(np.zeros(cells.shape, bool), way, True)
        walled = _neighbours(cells == WALL, way, False)
        if rules.corners == "no-cut" and all(way):
            for side in ((way[0], 0), (0, way[1])):
                walled = walled | (_neighbours(cells == WALL, side, False) & ~off)
        crashed = ((off & (rules.edges == "crash")) | (walled & (rules.walls == "crash"))).ravel()
        after = np.where(off | walled, here, here + way[0] * columns + way[1]).ravel()
        kinds = cells.ravel()
        if self.wind is not None:
            for gust in range(int(self.wind.max())):
                above = np.where(after >= columns, after - columns, after)
                after = np.where((self.wind.ravel() > gust) & ~crashed & (kinds[above] != WALL), above, after)
        # Nobody stands in a wall, a trap or a goal: their rows end at once and pay nothing.
        unused = (kinds != FLOOR) & (kinds != ICE)
        landed = kinds[after]
        lost, fell, won = crashed | (landed == TRAP), landed == CLIFF, landed == GOAL
        move = np.empty(cells.size, OUTCOME)
        move["after"] = np.select([unused, fell], [here.ravel(), self.state(self.start)], after)
        move["status"] = np.select([unused | lost, won], [LOST, WON], GOING)
        move["reward"] = np.select(
            [unused, lost | fell, won], [0, self.crash_reward, self.rewards.goal], self._step_rewards[after]
        )
        return move

    @cached_property
    def _step_rewards(self) -> Array:
        rewards = np.full(self.cells.size, float(self.rewards.step))
        if self.rewards.distance:
            from scipy.ndimage import distance_transform_edt

            rewards += self.rewards.distance * distance_transform_edt(self.cells != GOAL).ravel()
        return rewards


def _neighbours(values: Array, way: Cell, outside: bool) -> Array:
    """For each cell, the value one move along `way`."""
    rows, columns = values.shape
    padded = np.pad(values, 1, constant_values=outside)
    return padded[1 + way[0] : 1 + way[0] + rows, 1 + way[1] : 1 + way[1] + columns]
