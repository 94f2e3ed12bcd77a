"""Blocks: pieces of four cells fall into a well 10 wide and 20 deep, and a row that is full is cleared.

Actions      a turn and a column, 9 to 34 of which are legal; the piece drops straight down
Observation  the well as each drop would leave it: its skyline, and counts such as its holes. Never the next piece
Rewards      1 for a line. Plain sight is paid instead for each hole and row of height that it is rid of, and charged
             for each that it adds (see `sights`); line-paid sight keeps the game's own rewards
Endings      terminated when a piece lands with a cell above the well; truncated after 1,000,000 lines
Score        lines cleared
"""

from qarcade.games.blocks import rules
from qarcade.games.blocks.baseline import baseline
from qarcade.games.blocks.pieces import ACTIONS
from qarcade.games.blocks.sights import LINE_PAID_SIGHT, PLAIN_SIGHT
from qarcade.games.game import Game, Match

GAME = Game(
    actions=ACTIONS,
    new_world=rules.new_world,
    reset=rules.reset,
    step=rules.step,
    sights=(PLAIN_SIGHT, LINE_PAID_SIGHT),
    is_legal=rules.is_legal,
    score=rules.score,
    succeeded=rules.succeeded,
    max_steps=3_000_000,  # more than the last line can take
    rules=rules.Rules,
    is_valid=rules.is_valid,
    baseline=baseline,
    pace=rules.pace,
    match=Match(unit="lines"),
)
