"""Random play. Its rule changes nothing, so at ε 0 it also plays a finished policy."""

from qarcade.agents.spec import AgentSpec, Transition
from qarcade.jit import jitable
from qarcade.settings import Settings
from qarcade.values.base import Update, Values


@jitable
def learn(q: Values, move: Transition, settings: Settings, memory: object) -> Update:
    return Update(0.0, 0.0, 0.0)


AGENT = AgentSpec(
    name="random",
    title="Random",
    about="Moves at random and learns nothing.",
    learn=learn,
    fixed={"epsilon": 1.0},
    learns=False,
)
