"""Maps: cells and the rules for moving among them.

Actions      four moves, or eight with the diagonals
Observation  the cell that the agent is in
Rewards      `step` for a move, `goal` for the last one, and `crash` for a trap, a cliff or a deadly wall or edge
Endings      terminated on a goal, or by any crash but a cliff, which leads back to the start
"""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal

import msgspec
import numpy as np

from qarcade.arrays import Array
from qarcade.checks import MOST_REWARD
from qarcade.errors import InputError
from qarcade.games.transitions import OUTCOME, Transitions, new_transitions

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
class Map:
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
            problem = f"The start {self.start} is not on open floor. Choose another with --start."
            raise InputError(problem, fields=("start",))

    def state(self, cell: Cell) -> int:
        row, column = cell
        return row * self.cells.shape[1] + column

    def cell(self, state: int) -> Cell:
        return divmod(int(state), self.cells.shape[1])

    @property
    def move_names(self) -> tuple[str, ...]:
        return tuple(DIRECTIONS)[: self.rules.moves]

    @property
    def is_open(self) -> Array:
        """Where one can stand, by row and column."""
        return np.asarray((self.cells == FLOOR) | (self.cells == ICE))

    @property
    def has_wind(self) -> bool:
        return self.wind is not None and bool(self.wind.any())

    @property
    def is_slippery(self) -> bool:
        return self.rules.slip > 0 or bool((self.cells == ICE).any())

    @property
    def has_hazards(self) -> bool:
        return "crash" in (self.rules.walls, self.rules.edges) or bool(np.isin(self.cells, (TRAP, CLIFF)).any())

    @property
    def crash_reward(self) -> float:
        rewards = self.rewards
        if rewards.crash is not None:
            return rewards.crash
        worst_step = abs(rewards.step) + abs(rewards.distance) * sum(self.cells.shape)
        longest_route = worst_step * self.cells.size - min(0, rewards.goal + worst_step)
        return -float(max(100, longest_route))

    def layout(self) -> str:
        """The same for two maps with the same cells and moves, whatever their rewards, wind and slip."""
        return hashlib.sha256(repr((self.cells.shape, self.rules.moves)).encode() + self.cells.tobytes()).hexdigest()

    @cached_property
    def transitions(self) -> Transitions:
        # A number from 0 to 1 decides a move: it goes straight, or slips to the left, or slips to the right.
        slip = np.where(self.cells == ICE, ICE_SLIP, self.rules.slip).ravel()
        slips = {self.rules.slip, slip.max(), slip.min()}
        cuts = sorted({round(cut, 12) for chance in slips for cut in (1 - chance, 1 - chance / 2)} - {0, 1})
        middles = (np.array([0, *cuts]) + np.array([*cuts, 1])) / 2

        moves = {DIRECTIONS[name]: self._move(DIRECTIONS[name]) for name in self.move_names}
        outcomes = np.zeros((self.cells.size, len(moves), len(middles)), OUTCOME)
        for action, (down, right) in enumerate(moves):
            for index, point in enumerate(middles):
                outcomes[:, action, index] = moves[down, right]
                to_left = point > 1 - slip
                outcomes[to_left, action, index] = moves[-right, down][to_left]
                to_right = point > 1 - slip / 2
                outcomes[to_right, action, index] = moves[right, -down][to_right]

        live_states = np.flatnonzero(self.is_open)
        return new_transitions(outcomes, cuts, [self.state(self.start)], legal=self._legal(), live_states=live_states)

    def _legal(self) -> Array | None:
        if self.rules.edges != "illegal":
            return None
        on_board = np.ones(self.cells.shape, bool)
        return np.stack([_neighbours(on_board, DIRECTIONS[name], False) for name in self.move_names], axis=1)

    def _move(self, way: Cell) -> Array:
        """What comes of going `way` from each cell."""
        here = np.arange(self.cells.size)
        off_board = _neighbours(np.zeros(self.cells.shape, bool), way, True)
        walled = self._is_walled(way) & ~off_board
        crashed = (off_board & (self.rules.edges == "crash")) | (walled & (self.rules.walls == "crash"))
        reached = np.where(off_board | walled, here, here + self.state(way))
        reached = self._blown(reached, crashed)

        landed_on = self.cells.ravel()[reached]
        lost = crashed | (landed_on == TRAP)
        fell = landed_on == CLIFF
        won = (landed_on == GOAL) & ~lost
        # Nobody stands in a wall, a trap or a goal: their rows end at once and pay nothing.
        unused = ~self.is_open.ravel()

        move = np.zeros(self.cells.size, OUTCOME)
        move["next_state"] = np.select([unused, fell], [here, self.state(self.start)], reached)
        move["terminated"] = unused | lost | won
        move["success"] = won & ~unused
        rewards = [0, self.crash_reward, self.rewards.goal]
        move["reward"] = np.select([unused, lost | fell, won], rewards, self._step_rewards[reached])
        return move

    def _is_walled(self, way: Cell) -> Array:
        walls = self.cells == WALL
        walled = _neighbours(walls, way, False)
        down, right = way
        if self.rules.corners == "no-cut" and down and right:
            walled = walled | _neighbours(walls, (down, 0), False) | _neighbours(walls, (0, right), False)
        return walled

    def _blown(self, reached: Array, crashed: Array) -> Array:
        """Where the wind of the cell that was left pushes each move: up, until a wall or the edge."""
        if self.wind is None:
            return reached
        columns = self.cells.shape[1]
        for gust in range(int(self.wind.max())):
            above = np.where(reached >= columns, reached - columns, reached)
            pushed = (self.wind.ravel() > gust) & ~crashed & (self.cells.ravel()[above] != WALL)
            reached = np.where(pushed, above, reached)
        return reached

    @cached_property
    def _step_rewards(self) -> Array:
        rewards = np.full(self.cells.size, float(self.rewards.step))
        if self.rewards.distance:
            from scipy.ndimage import distance_transform_edt

            rewards += self.rewards.distance * distance_transform_edt(self.cells != GOAL).ravel()
        return rewards


def _neighbours(values: Array, way: Cell, outside: bool) -> Array:
    """For each state, the value of the cell that is one move along `way`."""
    rows, columns = values.shape
    down, right = way
    padded = np.pad(values, 1, constant_values=outside)
    return padded[1 + down : 1 + down + rows, 1 + right : 1 + right + columns].ravel()
