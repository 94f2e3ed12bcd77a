"""Gymnasium environments as levels."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

import numpy as np

from qarcade.agents.base import Learner
from qarcade.errors import InputError
from qarcade.games.level import Level
from qarcade.games.table import OUTCOME, Table, TableLevel, make_table
from qarcade.rules import CUT, GOING, LOST, TERMINAL, WON, Array, record
from qarcade.settings import Settings

MOST_PAIRS = 10_000_000
USUAL_CAP = 1000
LIVE_BUDGET = 200_000  # an environment's own step is slow


def make_env(name: str, **options: Any) -> Any:
    try:
        import gymnasium
    except ImportError as error:
        raise InputError('gym: levels need Gymnasium. In the project, run: pip install ".[gym]"') from error
    try:
        with warnings.catch_warnings(action="ignore"):
            return gymnasium.make(name.removeprefix("gym:"), **options)
    except Exception as error:
        raise InputError(f"{name}: {error}") from error


def _sizes(space: Any, name: str, what: str) -> list[tuple[int, int]]:
    """The first value and the number of values of each part of a discrete space."""
    from gymnasium import spaces

    if isinstance(space, spaces.Discrete):
        return [(int(space.start), int(space.n))]
    if what == "observations" and isinstance(space, spaces.MultiDiscrete):
        return list(zip(space.start.ravel().tolist(), space.nvec.ravel().tolist(), strict=True))
    if what == "observations" and isinstance(space, spaces.Tuple):
        return [size for part in space for size in _sizes(part, name, what)]
    raise InputError(
        f"{name} has continuous or compound {what} ({type(space).__name__}), and a table needs them discrete. "
        "Try gym:Taxi-v4, or register a wrapper that puts them in bins."
    )


def _flat(observation: Any) -> list[Any]:
    if isinstance(observation, tuple):
        return [value for part in observation for value in _flat(part)]
    return observation.ravel().tolist() if isinstance(observation, np.ndarray) else [observation]


class Session:
    """An environment, and how far into which episode it is."""

    def __init__(self, name: str) -> None:
        self.env, self.position = make_env(name), (-1, 0)
        self.parts = _sizes(self.env.observation_space, name, "observations")
        self.first_action = int(self.env.action_space.start)

    def state(self, observation: Any) -> int:
        state = 0
        for value, (first, size) in zip(_flat(observation), self.parts, strict=True):
            state = state * size + int(value) - first
        return state


class World(NamedTuple):
    """An environment cannot be saved, so the episode's seed and actions are, to be replayed."""

    session: Session
    now: Array
    actions: Array


class LiveGame:
    @staticmethod
    def reset(world: World, luck: int) -> int:
        world.now[0] = world.session.position = luck, 0
        return world.session.state(world.session.env.reset(seed=int(luck))[0])

    @staticmethod
    def step(world: World, state: int, action: int, luck: int) -> tuple[int, float, int]:
        session, (seed, played) = world.session, world.now[0].item()
        if session.position != (seed, played):
            session.env.reset(seed=seed)
            for earlier in world.actions[:played].tolist():
                session.env.step(earlier + session.first_action)
        observation, reward, terminated, truncated, _ = session.env.step(int(action) + session.first_action)
        world.actions[played % len(world.actions)] = action
        world.now[0] = session.position = seed, played + 1
        status = (WON if reward > 0 else LOST) if terminated else CUT if truncated else GOING
        return session.state(observation), float(reward), status

    @staticmethod
    def score(world: World, total_reward: float) -> float:
        return total_reward

    @staticmethod
    def is_sound(world: World) -> bool:
        return True  # it is never compiled


@dataclass(frozen=True, eq=False, kw_only=True)
class GymLevel(Level):
    size: tuple[int, int]
    limit: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.size

    @property
    def action_names(self) -> tuple[str, ...]:
        return tuple(f"action {action}" for action in range(self.size[1]))

    @property
    def cap(self) -> int:
        return self.limit

    def base_settings(self, agent: Learner, given: Mapping[str, Any]) -> Settings:
        return Settings(alpha=1.0, alpha_decay=9.0, epsilon=0.3)


@dataclass(frozen=True, eq=False, kw_only=True)
class LiveGymLevel(GymLevel):
    compiled: ClassVar[bool] = False

    @property
    def game(self) -> Any:
        return LiveGame

    @property
    def identity(self) -> str:
        return self.name

    def world(self, *, human: bool = False, anywhere: bool = False) -> World:
        return World(Session(self.name), record(seed=int, played=int), np.zeros(self.cap, np.int64))


@dataclass(frozen=True, eq=False, kw_only=True)
class TableGymLevel(GymLevel, TableLevel):
    published: Table

    @property
    def table(self) -> Table:
        return self.published

    @cached_property
    def live_states(self) -> Array:
        return np.arange(self.size[0])

    def base_settings(self, agent: Learner, given: Mapping[str, Any]) -> Settings:
        if len(self.table.edges):
            return Settings(alpha=1.0, alpha_decay=100.0, epsilon=0.3)
        hopeful = 0.0 if given.get("epsilon") else max(0.0, float(self.table.outcomes["reward"].max()))
        return Settings(alpha=1.0, epsilon=0.1, initial=hopeful)


def gym_level(name: str) -> GymLevel:
    env = make_env(name)
    parts, [(first_action, actions)] = (
        _sizes(env.observation_space, name, "observations"),
        _sizes(env.action_space, name, "actions"),
    )
    size = int(np.prod([count for _, count in parts], dtype=object)), actions
    if size[0] * size[1] > MOST_PAIRS:
        raise InputError(f"{name} has {size[0]:,} states, and a table holds {MOST_PAIRS:,} values at most.")
    about = f"A Gymnasium environment with {size[0]:,} states and {actions} actions."
    common: dict[str, Any] = {
        "name": name,
        "about": about,
        "size": size,
        "limit": env.spec.max_episode_steps or USUAL_CAP,
    }
    plain = len(parts) == 1 and parts[0][0] == first_action == 0 and not env.spec.additional_wrappers
    if plain and (table := _published_table(env.unwrapped, size)):
        return TableGymLevel(published=table, reading="Gymnasium environment, by its transition table", **common)
    return LiveGymLevel(budget=LIVE_BUDGET, reading="Gymnasium environment, step by step", **common)


def _published_table(env: Any, size: tuple[int, int]) -> Table | None:
    if not (hasattr(env, "P") and hasattr(env, "initial_state_distrib")) or getattr(env, "fickle_passenger", False):
        return None
    moves = {(state, action): np.array(env.P[state][action], float) for state, action in np.ndindex(size)}
    totals = {pair: np.cumsum(move[:, 0]).round(12) for pair, move in moves.items()}
    edges = sorted(set(np.concatenate(list(totals.values())).tolist()) - {0, 1})
    if len(moves) * (len(edges) + 1) > MOST_PAIRS:
        return None
    outcomes = np.zeros((*size, len(edges) + 1), OUTCOME)
    for pair, move in moves.items():
        _, after, reward, ended = move[np.searchsorted(totals[pair][:-1], [0, *edges], side="right")].T
        if not ((after >= 0) & (after < size[0]) & np.isfinite(reward)).all():
            return None
        outcomes[pair]["after"], outcomes[pair]["reward"], outcomes[pair]["status"] = after, reward, ended * LOST
    # The table does not say which ends are goals: those that pay are, or all of them if none does.
    ends = outcomes["status"] & TERMINAL != 0
    paid = ends & (outcomes["reward"] > 0)
    outcomes["status"][paid if paid.any() else ends] = WON
    starts = np.flatnonzero(env.initial_state_distrib)
    return make_table(outcomes, edges, starts, np.asarray(env.initial_state_distrib)[starts])
