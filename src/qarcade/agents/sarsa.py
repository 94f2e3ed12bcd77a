"""Sarsa (Sutton and Barto, section 6.4)."""

from qarcade.agents.spec import AgentSpec, Transition
from qarcade.jit import jitable
from qarcade.settings import Settings
from qarcade.values.base import Update, Values


@jitable
def learn(q: Values, move: Transition, settings: Settings, memory: object) -> Update:
    """Q(s,a) ← (1-α) Q(s,a) + α [r + γ Q(s',a')]"""
    ahead = 0.0 if move.terminal else q.value(move.after, move.next_action)
    target = move.reward + settings.gamma * ahead
    return q.move_toward(move.state, move.action, target, move.alpha)


AGENT = AgentSpec(
    name="sarsa",
    title="Sarsa",
    about="Learns from the move it really makes next.",
    learn=learn,
    on_policy=True,
    ahead="Q(s',a')",
    counts_exploring=True,
    order=1,
)
