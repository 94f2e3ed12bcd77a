"""Q-Learning (Sutton and Barto, section 6.5)."""

from qarcade.agents.base import Learner, NoMemory, Transition, Update, move_toward
from qarcade.agents.policy import best_value
from qarcade.rules import Array, rule
from qarcade.settings import Settings


@rule
def learn(q: Array, memory: NoMemory, settings: Settings, move: Transition) -> Update:
    return move_toward(q, move, settings.gamma, best_value(q, move.after))


AGENT = Learner("q-learning", "Q-Learning", "Learns from the best next move.", learn, ahead="max Q(s',·)", order=0)
