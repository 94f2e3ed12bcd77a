"""Sarsa (Sutton and Barto, section 6.4)."""

from qarcade.agents.base import Learner, NoMemory, Transition, Update, move_toward
from qarcade.rules import Array, rule
from qarcade.settings import Settings


@rule
def learn(q: Array, memory: NoMemory, settings: Settings, move: Transition) -> Update:
    return move_toward(q, move, settings.gamma, q[move.after, move.next_action])


AGENT = Learner(
    "sarsa", "Sarsa", "Learns from the move it really makes next.", learn, ahead="Q(s',a')", on_policy=True, order=1
)
