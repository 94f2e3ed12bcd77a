"""What a bot's file says of it, beside its arrays. Readers pass over any key that they do not know."""

from typing import Annotated, Any

import msgspec

from qarcade.checks import MOST_STEPS

FORMAT = 2
Count = Annotated[int, msgspec.Meta(ge=0, le=1000 * MOST_STEPS)]

# The arrays' names.
POLICY = "policy"  # the weights that it plays with when it counts
WEIGHTS = "checkpoint/weights"  # those that it is learning; left out where they are the policy's
VISITS = "checkpoint/visits"
ALLOWED = "checkpoint/allowed"  # the legal moves of each state as last seen, where they change
HISTORY = "checkpoint/history"
MEMORY = "checkpoint/memory/"  # and then the name of each of the agent's arrays
WORLD = "checkpoint/world/"  # likewise, of the episode in progress


class SightName(msgspec.Struct):
    """What the policy's weights are indexed by."""

    game: str
    name: str
    version: int
    scope: str


class Episode(msgspec.Struct):
    """The one in progress."""

    start: Count
    episode_return: float
    action: int  # the next one, or UNDECIDED
    waiting_move: dict[str, Any] | None = None  # a `Transition` whose update needs the next action


class Checkpoint(msgspec.Struct):
    episodes: Count
    cut_off: Count
    shift: Annotated[int, msgspec.Meta(ge=0, le=40)]
    tried_at: Count
    best_at: Count
    best_score: float
    episode: Episode | None


class Header(msgspec.Struct):
    level: str
    identity: str
    sight: SightName
    agent: str
    seed: Annotated[int, msgspec.Meta(ge=0)]
    steps: Count
    settings: dict[str, Any]
    checkpoint: Checkpoint
    agent_title: str = ""
    format: int = FORMAT
