"""Muncher: clear a maze of pellets while ghosts give chase.

Actions      up, right, down or left; a move into a wall stays put
Observation  its cell and heading, the corridors with a pellet, the nearest pellet and the nearest three ghosts
Rewards      1 for a pellet, -0.05 a step, and -50 for being caught
Endings      terminated with the board clear, or with no life left
Score        1 for a clear board

That is `plain_sight.py`. With `assisted_sight.py` a bot sees, and is paid, by searches of the maze.
"""

from qarcade.games.game import Game, Match
from qarcade.games.muncher import assisted_sight, plain_sight, rules
from qarcade.games.muncher.baseline import baseline

GAME = Game(
    actions=rules.ACTIONS,
    new_world=rules.new_world,
    reset=rules.reset,
    step=rules.step,
    sights=(plain_sight.SIGHT, assisted_sight.SIGHT),
    score=rules.score,
    succeeded=rules.is_clear,
    goal="clear the board",
    max_steps=5000,
    rules=rules.Rules,
    is_valid=rules.is_valid,
    baseline=baseline,
    pace=lambda chosen, human: chosen.speed,
    match=Match(points=lambda world: int(world.state[0].points)),
)
