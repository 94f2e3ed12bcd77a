"""2048: slide the tiles of a 4x4 board. Two that are alike merge into their sum, and each move brings a new one.

Actions      slide up, right, down or left; a move that changes nothing is illegal
Observation  the board as each move would leave it, before the new tile: see `plain_sight.py`
Rewards      the tiles that the move made by merging
Endings      terminated when no move is left; a 2048 tile is success, and play goes on
Score        the sum of merged tiles
"""

from qarcade.games.game import Game, Match
from qarcade.games.game_2048 import baseline, plain_sight, rules

GAME = Game(
    actions=rules.ACTIONS,
    new_world=rules.new_world,
    reset=rules.reset,
    step=rules.step,
    sights=(plain_sight.SIGHT,),
    is_legal=rules.is_legal,
    score=rules.score,
    succeeded=rules.has_goal_tile,
    goal="make a 2048 tile",
    max_steps=rules.MAX_STEPS,
    rules=rules.Rules,
    is_valid=rules.is_valid,
    baseline=baseline.choose,
    match=Match(plays_on=True),
)
