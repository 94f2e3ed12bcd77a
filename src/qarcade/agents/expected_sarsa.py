"""Expected Sarsa (Sutton and Barto, section 6.6)."""

from qarcade.agents.base import Learner, NoMemory, Transition, Update, move_toward
from qarcade.agents.policy import ANY_LEGAL, best_value
from qarcade.rules import Array, rule
from qarcade.settings import Settings


@rule
def learn(q: Array, memory: NoMemory, settings: Settings, move: Transition) -> Update:
    total, legal = 0.0, 0
    for action in range(q.shape[1]):
        if q[move.after, action] >= ANY_LEGAL:
            total, legal = total + q[move.after, action], legal + 1
    expected = (1 - move.epsilon) * best_value(q, move.after) + move.epsilon * total / legal
    return move_toward(q, move, settings.gamma, expected)


AGENT = Learner(
    "expected-sarsa", "Expected Sarsa", "Learns from the average of its next moves.", learn, ahead="E Q(s',·)", order=3
)
