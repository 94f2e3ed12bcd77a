"""The one learning loop. It runs compiled or as plain Python, a step at a time or millions at once."""

from collections.abc import Callable
from typing import Any

import numpy as np

from qarcade.agents.base import Learner, Transition
from qarcade.learning.compiler import with_width
from qarcade.rules import CUT, ENDS, GOING, SUCCESS, TERMINAL, Array, draw, fetch_ahead, record, rule, unsigned
from qarcade.settings import Settings

UNDECIDED = -1
# Each use of luck has its own stream, so that one lane's exploring never shifts another's course.
COURSES, CHOICES, PLANS = range(3)
RETURN, STEPS, SCORE, WINS = range(4)


def new_progress() -> Array:
    """Everything about a run that is a single number."""
    whole, real = np.int64, np.float64
    return record(
        seed=whole, cap=whole, steps=whole, episodes=whole,
        shift=whole,  # a row of the history sums 2**shift episodes
        state=whole, status=whole, episode_start=whole, episode_return=real,
        action=whole, exploring=bool,  # the next move, where an on-policy agent has chosen it already
        waiting=bool,  # the last move's update needs the next move, which a person is to make
        # The last move and its update, to be shown.
        last_state=whole, last_action=whole, last_reward=real, explored=bool,
        alpha=real, epsilon=real, old=real, ahead=real, new=real,
    )  # fmt: skip


@rule
def decayed(start: float, half_life: float, floor: float, count: int) -> float:
    if half_life == 0:
        return start
    return max(min(floor, start), start * half_life / (half_life + count))


def build_loop(game: Any, agent: Learner, width: int) -> Callable[..., None]:
    """The loop for one game and agent. A `width` other than 0 promises that many actions."""
    reset, step, score = game.reset, game.step, game.score
    choose, learn, on_policy = agent.choose, agent.learn, agent.on_policy

    def loop(
        world: Any, q: Array, visits: Array, memory: Any, settings: Settings, progress: Array, history: Array,
        stop_steps: int, stop_episodes: int, steered: int, hold: bool,
    ) -> None:  # fmt: skip
        """Play until either count is reached. Called with no steps to go, it only begins an episode.

        `steered`, unless UNDECIDED, is a person's move. With `hold`, the move after it is theirs too.
        """
        if width:
            q, visits = with_width(q, width), with_width(visits, width)
        run = progress[0]
        courses, choices, plans = draw(run.seed, COURSES), draw(run.seed, CHOICES), draw(run.seed, PLANS)
        steps, state, status, total = int(run.steps), int(run.state), int(run.status), run.episode_return
        action, exploring, cap = int(run.action), run.exploring, int(run.cap)
        # Luck is drawn a step early, so that the processor knows sooner whether a move explores.
        luck, next_luck = draw(choices, steps), draw(choices, steps + 1)
        while True:
            course = draw(courses, run.episodes)
            if status & ENDS:
                state, status, total, action = reset(world, course), GOING, 0.0, UNDECIDED
                run.episode_start = steps
            began, waiting = int(run.episode_start), run.waiting
            epsilon = decayed(settings.epsilon, settings.epsilon_decay, settings.epsilon_min, began)
            while steps < stop_steps and status == GOING:
                state = unsigned(state)
                if on_policy and waiting:
                    # Go back to the last move, whose outcome is known, and give it its update.
                    after, reward = state, run.last_reward
                    state, action, steps = unsigned(run.last_state), unsigned(run.last_action), steps - 1
                    next_luck = luck
                else:
                    if action == UNDECIDED:
                        action, exploring = choose(q, memory, state, epsilon, luck)
                        if steered != UNDECIDED:
                            action, exploring = steered, False
                    action = unsigned(action)
                    after, reward, status = step(world, state, action, draw(course, steps - began + 1))
                    total += reward
                    if steps + 1 - began >= cap:
                        status |= CUT
                if width >= 4:  # only maps have states that lie in lines
                    fetch_ahead(q, state, after)
                    fetch_ahead(visits, state, after)
                steps += 1
                luck, next_luck = next_luck, draw(choices, steps + 1)

                next_action, next_exploring = UNDECIDED, False
                if on_policy:
                    if hold and not waiting and status == GOING:
                        run.last_state, run.last_action, run.last_reward = state, action, reward
                        state, action, waiting = after, UNDECIDED, True
                        break
                    next_action, next_exploring = choose(q, memory, after, epsilon, luck)
                    if waiting and steered != UNDECIDED:
                        next_action, next_exploring = steered, False
                    waiting = False

                alpha = decayed(settings.alpha, settings.alpha_decay, settings.alpha_min, visits[state, action])
                visits[state, action] += 1
                move = Transition(
                    state, action, reward, after, next_action,
                    status & TERMINAL != 0, steps == began + 1, alpha, epsilon, draw(plans, steps),
                )  # fmt: skip
                update = learn(q, memory, settings, move)
                if steps == stop_steps:
                    run.last_state, run.last_action, run.last_reward = state, action, reward
                    run.old, run.ahead, run.new = update
                    run.explored, run.alpha = exploring, alpha
                state, action, exploring = after, next_action, next_exploring

            run.waiting, run.epsilon = waiting, epsilon
            if status & ENDS:
                row = run.episodes >> run.shift
                history[row, RETURN] += total
                history[row, STEPS] += steps - began
                history[row, SCORE] += score(world, total)
                history[row, WINS] += status & SUCCESS != 0
                run.episodes += 1
            if steps >= stop_steps or run.episodes >= stop_episodes or waiting:
                break
        run.steps, run.state, run.status, run.episode_return = steps, state, status, total
        run.action, run.exploring = action, exploring

    return loop
