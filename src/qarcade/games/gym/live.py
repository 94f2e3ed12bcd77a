"""An environment played through its own `reset` and `step`, in plain Python.

Its actions, observation, rewards and endings are the environment's. It succeeds by terminating on a reward above 0.
"""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from qarcade.arrays import Array, record
from qarcade.games.game import Game, Outcome
from qarcade.games.gym.environment import make_env, observation_parts, state_of
from qarcade.games.sights import TableSight


class Environment:
    """A Gymnasium environment, and how far into which episode it is."""

    def __init__(self, name: str) -> None:
        self.env = make_env(name)
        self.parts = observation_parts(self.env.observation_space, name)
        self.first_action = int(self.env.action_space.start)
        self.seed = -1
        self.played = 0

    def reset(self, seed: int) -> int:
        self.seed = seed
        self.played = 0
        observation, _ = self.env.reset(seed=seed)
        return state_of(observation, self.parts)

    def step(self, action: int) -> tuple[int, float, bool, bool]:
        self.played += 1
        observation, reward, terminated, truncated, _ = self.env.step(action + self.first_action)
        return state_of(observation, self.parts), float(reward), bool(terminated), bool(truncated)


class World(NamedTuple):
    """An environment cannot be saved, so the episode's seed and actions are, to be replayed."""

    environment: Environment
    state: Array
    actions: Array


def reset(world: World, key: int) -> None:
    seed = int(key)
    world.state[0] = seed, 0, world.environment.reset(seed), False


def step(world: World, action: int, key: int) -> Outcome:
    environment = world.environment
    seed, played, _, _ = world.state.item(0)
    if (environment.seed, environment.played) != (seed, played):  # the world was restored
        environment.reset(seed)
        for earlier in world.actions[:played].tolist():
            _, _, terminated, truncated = environment.step(earlier)
            if terminated or truncated:  # it went otherwise this time, so the episode cannot go on
                return 0.0, False, True
    number, reward, terminated, truncated = environment.step(int(action))
    world.actions[played % len(world.actions)] = action
    world.state[0] = seed, played + 1, number, terminated and reward > 0
    return reward, terminated, truncated


def observe(world: World) -> int:
    _, _, number, _ = world.state.item(0)
    return int(number)


def succeeded(world: World) -> bool:
    _, _, _, success = world.state.item(0)
    return bool(success)


@dataclass(frozen=True, kw_only=True)
class LiveSight(TableSight):
    shows_ending: ClassVar[bool] = True


def live_game(name: str, states: int, actions: tuple[str, ...], max_steps: int) -> Game:
    def new_world(rules: None, human: bool) -> World:
        state = record(seed=int, played=int, number=int, success=bool)
        return World(Environment(name), state, np.zeros(max_steps, np.int64))

    def is_valid(world: World) -> bool:
        seed, played, number, _ = world.state[0].item()
        are_actions = ((world.actions >= 0) & (world.actions < len(actions))).all()
        return bool(are_actions) and seed >= 0 and played >= 0 and 0 <= number < states

    return Game(
        name="gym",
        actions=actions,
        new_world=new_world,
        reset=reset,
        step=step,
        sights=(LiveSight(observe=observe, states=states, scope=lambda rules: name),),
        succeeded=succeeded,
        max_steps=max_steps,
        is_valid=is_valid,
        compiled=False,
    )
