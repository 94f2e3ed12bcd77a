"""Random play. Its rule changes nothing, so at ε 0 it also plays a finished table."""

from qarcade.agents.base import Learner, NoMemory, Transition, Update
from qarcade.rules import Array, rule
from qarcade.settings import Settings


@rule
def learn(q: Array, memory: NoMemory, settings: Settings, move: Transition) -> Update:
    return Update(0.0, 0.0, 0.0)


AGENT = Learner("random", "Random", "Moves at random and learns nothing.", learn, fixed={"epsilon": 1.0})
