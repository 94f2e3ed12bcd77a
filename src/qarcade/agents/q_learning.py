"""Q-Learning (Sutton and Barto, section 6.5)."""

from qarcade.agents.spec import AgentSpec, Transition
from qarcade.jit import jitable
from qarcade.settings import Settings
from qarcade.values.base import Update, Values
from qarcade.values.policy import best_value


@jitable
def learn(q: Values, move: Transition, settings: Settings, memory: object) -> Update:
    """Q(s,a) ← (1-α) Q(s,a) + α [r + γ max Q(s',·)]"""
    ahead = 0.0 if move.terminal else best_value(q, move.after)
    target = move.reward + settings.gamma * ahead
    return q.move_toward(move.state, move.action, target, move.alpha)


AGENT = AgentSpec(
    name="q-learning",
    title="Q-Learning",
    about="Learns from the best next move.",
    learn=learn,
    ahead="max Q(s',·)",
    order=0,
)
