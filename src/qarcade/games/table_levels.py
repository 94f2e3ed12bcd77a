"""Maps and R matrices as levels."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from qarcade.arrays import Array
from qarcade.games.game import Game
from qarcade.games.grid import Cell, Map
from qarcade.games.level import Level
from qarcade.games.matrix import Graph
from qarcade.games.transitions import Transitions, table_game


@dataclass(frozen=True, eq=False, kw_only=True)
class GridLevel(Level):
    map: Map

    @cached_property
    def game(self) -> Game:
        grid = self.map
        return table_game("grid", grid.cells.size, grid.move_names, lambda: grid.transitions, grid.layout)

    @property
    def transitions(self) -> Transitions:
        return self.map.transitions

    @property
    def identity(self) -> str:
        return self.transitions.identity

    @property
    def time_is_free(self) -> bool:
        rewards = self.map.rewards
        return not self.map.is_slippery and rewards.step == 0 and rewards.distance == 0

    def place(self, state: int) -> Cell:
        return self.map.cell(state)


@dataclass(frozen=True, eq=False, kw_only=True)
class MatrixLevel(Level):
    graph: Graph

    default_agent: ClassVar[str] = "r-matrix"
    learns_from_anywhere: ClassVar[bool] = True

    @cached_property
    def game(self) -> Game:
        graph = self.graph
        states, actions = graph.is_edge.shape
        names = tuple(f"edge {action}" for action in range(actions))
        return table_game("matrix", states, names, lambda: graph.transitions, graph.layout)

    @property
    def transitions(self) -> Transitions:
        return self.graph.transitions

    @property
    def identity(self) -> str:
        return self.transitions.identity

    @property
    def time_is_free(self) -> bool:
        return True

    def state_name(self, state: int) -> str:
        return self.graph.state_name(state)

    def action_name(self, state: int, action: int) -> str:
        return f"to {self.state_name(self.transitions.outcomes['next_state'][state, action, 0])}"

    def laid_out(self, table: Array) -> Array:
        return self.graph.square(table)
