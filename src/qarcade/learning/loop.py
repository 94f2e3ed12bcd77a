"""The one learning loop. It runs compiled or as plain Python, a step at a time or millions at once.

Read it beside the boxes for Sarsa and Q-learning in Sutton and Barto, sections 6.4 and 6.5.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from qarcade.agents.spec import AgentSpec, Transition
from qarcade.games.game import Game
from qarcade.games.sights import NO_STATE, Sight
from qarcade.learning.log import UNDECIDED, Log, begin_episode, end_episode, note_move, pause
from qarcade.learning.schedules import alpha_for, epsilon_for, keys_for
from qarcade.randomness import random_bits
from qarcade.settings import Settings
from qarcade.values.base import Values


class Stop(NamedTuple):
    """The loop returns at whichever count it reaches first."""

    steps: int
    episodes: int


def build_loop(game: Game, sight: Sight, agent: AgentSpec) -> Callable[..., None]:
    # Compiled code cannot look inside these records, so the loop takes their parts by name.
    reset, is_legal, score, succeeded = game.reset, game.is_legal, game.score, game.succeeded
    step = sight.step or game.step
    look, observe, shows_ending = sight.look(is_legal), sight.observe, sight.shows_ending
    choose, learn, on_policy = agent.choose, agent.learn, agent.on_policy

    def loop(world: Any, q: Values, memory: Any, settings: Settings, log: Log, stop: Stop) -> None:
        progress = log.progress[0]
        keys = keys_for(progress)
        while True:  # for each episode
            course = random_bits(keys.courses, progress.episodes)
            if progress.ended:
                reset(world, course)
                begin_episode(progress, look(q, world, observe, is_legal, NO_STATE))
            state, action, steps = int(progress.state), int(progress.action), int(progress.steps)
            first_step, episode_return = int(progress.episode_start), progress.episode_return
            epsilon = epsilon_for(settings, progress)
            ended = terminated = False
            choice_key = random_bits(keys.choices, steps)

            while not ended and steps < stop.steps:  # for each step of the episode
                if action == UNDECIDED:
                    action = choose(q, state, epsilon, choice_key, settings, memory)
                steps += 1
                choice_key = random_bits(keys.choices, steps)
                reward, terminated, truncated = step(world, action, random_bits(course, steps - first_step))
                truncated = truncated or steps - first_step >= settings.max_steps
                next_state = state
                if shows_ending or not terminated:
                    next_state = look(q, world, observe, is_legal, state)
                next_action = UNDECIDED
                if on_policy:
                    next_action = choose(q, next_state, epsilon, choice_key, settings, memory)

                first = steps == first_step + 1
                alpha = alpha_for(settings, progress, q.visit(state, action))
                key = random_bits(keys.updates, steps)
                move = Transition(
                    state, action, reward, next_state, next_action, terminated, truncated, first, alpha, epsilon, key
                )
                update = learn(q, move, settings, memory)

                if steps == stop.steps:
                    note_move(log, move, update, settings, random_bits(keys.choices, steps - 1))
                state, action = next_state, next_action
                episode_return += reward
                ended = terminated or truncated

            pause(progress, state, action, steps, episode_return)
            if ended:
                end_episode(log, settings, score(world, episode_return), succeeded(world), terminated)
            if steps >= stop.steps or progress.episodes >= stop.episodes:
                return

    return loop
