"""A level: a game with its map or rules chosen, and the settings that suit it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, NamedTuple, Self

from qarcade.arrays import Array
from qarcade.games.game import Game
from qarcade.games.grid import Map
from qarcade.games.matrix import Graph
from qarcade.games.sights import Sight
from qarcade.games.transitions import Transitions
from qarcade.values.base import Values


class Practice(NamedTuple):
    """How bots are brought on, in a game that no solver can judge."""

    rookie: int = 10_000  # the steps behind each rank; a champion has the whole budget
    skilled: int = 300_000
    trial: int = 20  # the episodes on which a bot finds out whether its policy is its best so far; 0 for none
    # Where one episode can take too long: the steps after which a trial is cut off, even in the middle of an
    # episode. A bot's own trials are many, and so get a share of this each. With 0, every episode is played out.
    trial_steps: int = 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Level(ABC):
    name: str
    title: str = ""
    about: str = ""  # one line on the rules
    reading: str = ""  # in words, how its file was read
    learning: Mapping[str, Any] = field(default_factory=dict)  # settings; an agent's or a sight's under its name
    racing: Mapping[str, Any] = field(default_factory=dict)  # likewise, what changes for a race
    budget: int = 0  # the most steps that training takes unasked; 0 leaves it to `learning/tuning.py`
    race: int = 0  # the steps of a race; 0 likewise

    # What a level may have. Ask for these, and for `transitions`, to find out what can be done with it.
    rules: Any = None  # of its game
    map: Map | None = None
    graph: Graph | None = None
    practice: Practice | None = None

    default_agent: ClassVar[str] = "q-learning"
    learns_from_anywhere: ClassVar[bool] = False  # while learning, episodes start in any state

    @property
    @abstractmethod
    def game(self) -> Game: ...

    @property
    @abstractmethod
    def identity(self) -> str:
        """Equal for two levels only if they play the same, whatever they are called."""

    @property
    def transitions(self) -> Transitions | None:
        """With these the solver can judge a bot."""
        return None

    @property
    def time_is_free(self) -> bool:
        """Whether a slow way to the goal earns the same return as a quick one, so that only γ tells them apart."""
        return False

    @property
    def label(self) -> str:
        return self.title or self.name

    def edited(self, **changes: Any) -> Self:
        """A copy with changes to its own fields, or to its map's or graph's. It builds its transitions afresh."""
        for name in ("map", "graph"):
            if part := getattr(self, name):
                own = {each.name: changes.pop(each.name) for each in fields(part) if each.name in changes}
                changes[name] = replace(part, **own)
        return replace(self, **changes)

    def new_world(self, human: bool = False) -> Any:
        return self.game.new_world(self.rules, human)

    def new_values(self, sight: Sight, initial: float = 0.0) -> Values:
        return sight.new_values(self.rules, len(self.game.actions), initial, self.game.is_legal)

    def place(self, state: int) -> Any:
        """A state as users give it and get it."""
        return int(state)

    def state_name(self, state: int) -> str:
        return str(self.place(state))

    def action_name(self, state: int, action: int) -> str:
        return self.game.actions[action]

    def laid_out(self, table: Array) -> Array:
        """A table by state and action, in the shape that users expect."""
        return table
