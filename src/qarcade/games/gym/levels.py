"""The level for `gym:ID`: compiled if the environment publishes its transitions, and otherwise live."""

from dataclasses import dataclass

from qarcade.errors import InputError
from qarcade.games.game import Game
from qarcade.games.gym.environment import Part, discrete_part, make_env, observation_parts, state_count
from qarcade.games.gym.live import live_game
from qarcade.games.gym.published import published_transitions
from qarcade.games.level import Level
from qarcade.games.transitions import Transitions, table_game

MOST_ENTRIES = 10_000_000
USUAL_MAX_STEPS = 1000
LIVE_BUDGET = 200_000  # an environment's own step is slow


@dataclass(frozen=True, eq=False, kw_only=True)
class GymLevel(Level):
    declared: Game
    published: Transitions | None = None

    @property
    def game(self) -> Game:
        return self.declared

    @property
    def transitions(self) -> Transitions | None:
        return self.published

    @property
    def identity(self) -> str:
        return self.published.identity if self.published else self.name


def gym_level(name: str) -> GymLevel:
    env = make_env(name)
    parts = observation_parts(env.observation_space, name)
    action_part = discrete_part(env.action_space, name, "actions")
    states = state_count(parts)
    if states * action_part.size > MOST_ENTRIES:
        raise InputError(f"{name} has {states:,} states, and a table holds {MOST_ENTRIES:,} values at most.")
    actions = tuple(f"action {action}" for action in range(action_part.size))
    about = f"A Gymnasium environment with {states:,} states and {len(actions)} actions."
    max_steps = env.spec.max_episode_steps or USUAL_MAX_STEPS

    counts_from_0 = parts == [Part(0, states)] and action_part.first == 0
    may_publish = counts_from_0 and not env.spec.additional_wrappers
    if may_publish and (published := published_transitions(env.unwrapped, states, len(actions))):
        game = table_game("gym", states, actions, lambda: published, lambda: name, max_steps)
        reading = "Gymnasium environment, by its transition table"
        return GymLevel(name=name, about=about, reading=reading, declared=game, published=published)
    return GymLevel(
        name=name,
        about=about,
        reading="Gymnasium environment, step by step",
        declared=live_game(name, states, actions, max_steps),
        budget=LIVE_BUDGET,
    )
