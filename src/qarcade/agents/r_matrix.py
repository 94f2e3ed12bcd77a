"""R-matrix Q-learning: Q(s,a) = R(s,a) + γ max Q(s',·), on random moves from random starts.

That is Q-Learning at α 1 and ε 1.
"""

from qarcade.agents import q_learning
from qarcade.agents.base import Learner

AGENT = Learner(
    "r-matrix",
    "R-matrix",
    "Starts anywhere, moves at random and fills in Q.",
    q_learning.learn,
    ahead=q_learning.AGENT.ahead,
    fixed={"alpha": 1.0, "epsilon": 1.0, "initial": 0.0},
    starts_anywhere=True,
    order=2,
)
