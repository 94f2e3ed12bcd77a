"""An on-policy agent's update when a person is playing.

Its update needs a', and a person has not chosen a' yet. So `Run.steer` plays the move with no learning, and the
update waits in the log until the person moves again or lets go.
"""

from typing import Any

from qarcade.agents.spec import AgentSpec, Transition
from qarcade.learning.log import UNDECIDED, Log
from qarcade.learning.schedules import keys_for
from qarcade.randomness import random_bits
from qarcade.settings import Settings
from qarcade.values.base import Update, Values


def finish_waiting_update(agent: AgentSpec, q: Values, memory: Any, settings: Settings, log: Log) -> None:
    """a' is the action in `progress`. If there is none, the agent chooses it."""
    progress = log.progress[0]
    noted = log.last_move[0]
    move = Transition(*(noted[name].item() for name in Transition._fields))
    if progress.action == UNDECIDED:
        key = random_bits(keys_for(progress).choices, progress.steps)
        progress.action = agent.choose(q, move.after, move.epsilon, key, settings, memory)
    update = agent.learn(q, move._replace(next_action=int(progress.action)), settings, memory)
    progress.waiting = False
    noted.gamma = settings.gamma
    for name, number in zip(Update._fields, update, strict=True):
        noted[name] = number
