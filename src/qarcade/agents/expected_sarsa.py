"""Expected Sarsa (Sutton and Barto, section 6.6)."""

from qarcade.agents.spec import AgentSpec, Transition
from qarcade.jit import jitable
from qarcade.settings import Settings
from qarcade.values.base import ILLEGAL, Update, Values
from qarcade.values.policy import best_value


@jitable
def learn(q: Values, move: Transition, settings: Settings, memory: object) -> Update:
    """Q(s,a) ← (1-α) Q(s,a) + α [r + γ E Q(s',·)]"""
    ahead = 0.0 if move.terminal else expected_value(q, move.after, move.epsilon)
    target = move.reward + settings.gamma * ahead
    return q.move_toward(move.state, move.action, target, move.alpha)


@jitable
def expected_value(q: Values, state: int, epsilon: float) -> float:
    """What an ε-greedy move is worth: (1-ε) max Q(s,·) + ε mean Q(s,·)"""
    total = 0.0
    legal = 0
    for action in range(q.action_count()):
        value = q.value(state, action)
        if value > ILLEGAL:
            total += value
            legal += 1
    return (1 - epsilon) * best_value(q, state) + epsilon * total / legal


AGENT = AgentSpec(
    name="expected-sarsa",
    title="Expected Sarsa",
    about="Learns from the average of its next moves.",
    learn=learn,
    ahead="E Q(s',·)",
    counts_exploring=True,
    order=3,
)
