"""What a game declares. Other code asks this record, and never tests a game's name or a level's class."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
import numpy as np

from qarcade.arrays import Array
from qarcade.errors import InputError
from qarcade.games.sights import IsLegal, Policy, Sight, TableSight, always_legal
from qarcade.jit import jitable

Outcome = tuple[float, bool, bool]  # reward, terminated, truncated


class NoRules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Match(NamedTuple):
    """What a person plays for. A match is over once either number of episodes is reached."""

    wins: int = 1
    losses: int = 1
    unit: str = "points"
    points: Callable[[Any], int] | None = None  # of a world; None if an episode's points are its score
    has_opponent: bool = False  # an episode that is lost is a point to the other side
    plays_on: bool = False  # reaching the goal does not end an episode, so an ending is never a win in itself

    @property
    def is_one_episodes_score(self) -> bool:
        return self.wins == self.losses == 1 and self.points is None


def module_name(game: str) -> str:
    """Of a built-in game's rules and of its view. A module's name cannot begin with a digit."""
    return game if game.isidentifier() else f"game_{game}"


@jitable
def return_as_score(world: Any, episode_return: float) -> float:
    return episode_return


@jitable
def never_succeeded(world: Any) -> bool:
    return False


@dataclass(frozen=True, kw_only=True)
class Game:
    """A world is a named tuple of arrays and numbers. Functions of it are `@jitable`, and change it in place."""

    name: str = ""
    actions: tuple[str, ...]
    new_world: Callable[[Any, bool], Any]  # from a level's rules, and whether a person is playing
    reset: Callable[[Any, int], None]  # with the episode's key, which is the same in every lane
    step: Callable[[Any, int, int], Outcome]  # with the action and the step's key
    sights: tuple[Sight, ...]  # the usual one first

    is_legal: IsLegal = always_legal
    score: Callable[[Any, float], float] = return_as_score  # of an episode, from its world and its return
    succeeded: Callable[[Any], bool] = never_succeeded  # asked once an episode is over
    goal: str = ""  # what succeeding is, as in "3 in 4 reach the goal"; empty where only the score counts
    max_steps: int = 10_000  # after which an episode is cut off
    rules: Any = NoRules  # a msgspec.Struct: the [rules] of a level file, with their limits
    # Whether a world from a file can be stepped without leaving its arrays. Without it, a new episode begins.
    is_valid: Callable[[Any], bool] | None = None
    # By name, how to make those arrays of a world that follow from its others. A saved bot need not hold them.
    derived: Mapping[str, Callable[[Any], Array]] = field(default_factory=dict)
    gym_sight: Sight | None = None  # of its Gymnasium environment; None for the first that has one table, if any
    compiled: bool = True
    baseline: Callable[[Any], int] | None = None  # a few lines that pick an action from what plain sight shows

    pace: Callable[[Any, bool], float] | None = None  # steps a second; None if the game waits for each move
    match: Match = Match()  # noqa: RUF009
    with_rival: Callable[[Any, Policy], Any] | None = None  # the same world with a bot on the other side

    def __post_init__(self) -> None:
        if not isinstance(self.sights, tuple | list):
            raise TypeError("sights must be a tuple, with a comma after a single one: sights=(TableSight(...),)")
        if len({sight.name for sight in self.sights}) < len(self.sights):
            raise ValueError('each sight needs a name of its own, as in TableSight(name="coarse", ...)')

    @property
    def real_time(self) -> bool:
        return self.pace is not None

    @property
    def is_puzzle(self) -> bool:
        """It waits for each move and has a goal, and the score is the return of reaching that."""
        return not self.real_time and self.score is return_as_score

    @property
    def goal_comes_first(self) -> bool:
        """Whether players are judged by reaching the goal, before any score."""
        return bool(self.goal) and not self.match.plays_on

    @property
    def one_table_sights(self) -> list[Sight]:
        return [sight for sight in self.sights if sight.is_one_table]

    def baseline_policy(self) -> Policy:
        """The baseline rule, in the form that the loop plays: its "state" is the action that the rule wants."""
        if self.baseline is None:
            raise InputError("Only the arcade games have a baseline rule. Try --agent random.", fields=("agent",))
        sight = TableSight(name="baseline", observe=self.baseline, states=len(self.actions))
        return Policy(sight, np.eye(len(self.actions)).reshape(-1))

    def points(self, world: Any, episode_return: float) -> int:
        """What a person has scored in the episode so far."""
        return self.match.points(world) if self.match.points else int(self.score(world, episode_return))

    def sight(self, name: str = "") -> Sight:
        """The usual sight, if none is named."""
        for sight in self.sights:
            if name in ("", sight.name):
                return sight
        names = " or ".join(sight.name for sight in self.sights)
        raise InputError(f"This game has no {name} sight. Its bots see with {names} sight.", fields=("sight",))
