"""R-matrix Q-learning: Q(s,a) ← R(s,a) + γ max Q(s',·), on random moves from random starts.

That is Q-Learning at α 1 and ε 1.
"""

from dataclasses import replace

from qarcade.agents import q_learning

AGENT = replace(
    q_learning.AGENT,
    name="r-matrix",
    title="R-matrix",
    about="Starts anywhere, moves at random and fills in Q.",
    fixed={"alpha": 1.0, "epsilon": 1.0, "initial": 0.0, "initial_per_move": 0.0},
    starts_anywhere=True,
    order=2,
)
