"""Snake: eat, grow, and keep clear of the walls and yourself.

Actions      turn left, go straight or turn right
Observation  see `assisted_sight.py`
Rewards      1 for food, -100 for a crash, and ±0.1 for a step toward or away from the food
Endings      terminated on a wall or its own body, or with the board full; truncated after 800 steps with no food
Score        food eaten
"""

from qarcade.games.game import Game, Match
from qarcade.games.snake import assisted_sight, rules

GAME = Game(
    actions=rules.ACTIONS,
    new_world=rules.new_world,
    reset=rules.reset,
    step=rules.step,
    sights=(assisted_sight.SIGHT,),
    score=rules.score,
    succeeded=rules.fills_board,
    max_steps=10_000_000,
    rules=rules.Rules,
    is_valid=rules.is_valid,
    pace=lambda chosen, human: chosen.speed,
    match=Match(unit="apples"),
)
