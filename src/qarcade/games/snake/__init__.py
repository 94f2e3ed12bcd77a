"""Snake: eat, grow, and keep clear of the walls and yourself.

Actions      turn left, go straight or turn right
Observation  the cells within two of its head, and the food's bearing; among rocks, also whether it is hungry
Rewards      1 for food, -100 for a crash, and ±0.1 for a step toward or away from the food
Endings      terminated on a wall or its own body, or with the board full; truncated after 800 steps with no food
Score        food eaten

That is `plain_sight.py`. With `assisted_sight.py` a bot is paid the same, and sees by a search of the board.
"""

from qarcade.games.game import Game, Match
from qarcade.games.snake import assisted_sight, plain_sight, rules
from qarcade.games.snake.baseline import baseline

GAME = Game(
    actions=rules.ACTIONS,
    new_world=rules.new_world,
    reset=rules.reset,
    step=rules.step,
    sights=(plain_sight.SIGHT, assisted_sight.SIGHT),
    baseline=baseline,
    score=rules.score,
    succeeded=rules.fills_board,
    max_steps=10_000_000,
    rules=rules.Rules,
    is_valid=rules.is_valid,
    derived={"marks": rules.marks_of},
    pace=lambda chosen, human: chosen.speed,
    match=Match(unit="apples"),
)
