"""Muncher: clear a maze of pellets while ghosts give chase.

Actions      up, right, down or left; a move into a wall stays put
Observation  see `assisted_sight.py`
Rewards      ±0.5 for a step toward or away from the nearest pellet, -0.1 a step, and -10 for being caught
Endings      terminated with the board clear, or with no life left
Score        1 for a clear board
"""

from qarcade.games.game import Game, Match
from qarcade.games.muncher import assisted_sight, rules

GAME = Game(
    actions=rules.ACTIONS,
    new_world=rules.new_world,
    reset=rules.reset,
    step=rules.step,
    sights=(assisted_sight.SIGHT,),
    score=rules.score,
    succeeded=rules.is_clear,
    goal="clear the board",
    max_steps=5000,
    rules=rules.Rules,
    is_valid=rules.is_valid,
    pace=lambda chosen, human: chosen.speed,
    match=Match(points=lambda world: int(world.state[0].points)),
)
