"""The result of a race: each bot's score in greedy play, and a sentence on what the race showed."""

from collections.abc import Sequence
from typing import NamedTuple

from qarcade.games.grid import CLIFF
from qarcade.games.level import Level
from qarcade.games.sights import Policy
from qarcade.lanes.lane import Lane
from qarcade.learning.contenders import Contender
from qarcade.learning.evaluation import Examiner
from qarcade.wording import brief

CLIFF_LESSON = (
    "Q-Learning takes the edge because it values each move as if it would never explore again; "
    "Sarsa counts the falls that its own exploring causes, so it takes the safe way."
)
NO_EXPLORING_LESSON = (
    "At ε 0 the next move is always the best one, so Q-Learning and Sarsa learn from the same value. "
    "Give them an ε in Settings to see them differ."
)


class Finisher(NamedTuple):
    """A copy of what the result needs from a lane, since it is worked out on another thread."""

    contender: Contender
    policy: Policy
    seed: int
    episodes: int
    route: list[int] | None


class RaceResult(NamedTuple):
    scores: list[float]  # one for each bot's lane
    lesson: str


def finisher(lane: Lane, contender: Contender) -> Finisher:
    run = lane.run
    route = lane.verdict.route if lane.verdict else None
    sight, weights = lane.bot.best_policy
    return Finisher(contender, Policy(sight, weights.copy()), run.seed, run.episodes, route)


def race_result(level: Level, finishers: Sequence[Finisher]) -> RaceResult:
    scores = [Examiner(level).measure(each.policy, each.seed).score for each in finishers]
    return RaceResult(scores, _lesson(level, finishers, scores))


def _lesson(level: Level, finishers: Sequence[Finisher], scores: list[float]) -> str:
    routes = {each.contender.agent.name: each.route for each in finishers}
    bold = routes.get("q-learning")
    careful = routes.get("sarsa")
    has_cliff = level.map and (level.map.cells == CLIFF).any()
    if has_cliff and bold and careful and len(careful) > len(bold):
        return CLIFF_LESSON
    explores = any(each.contender.settings.epsilon > 0 for each in finishers)
    if routes.keys() == {"q-learning", "sarsa"} and not explores:
        return NO_EXPLORING_LESSON
    if level.time_is_free:
        return _lesson_on_speed(finishers)
    leaders = [each.contender.name for each, score in zip(finishers, scores, strict=True) if score == max(scores)]
    if len(finishers) == 1:
        return f"With no exploring, {leaders[0]} now scores {brief(scores[0])}. Can you match it?"
    if len(leaders) == 1:
        return f"{leaders[0]} ends with the best play."
    return f"{' and '.join(leaders)} end level."


def _lesson_on_speed(finishers: Sequence[Finisher]) -> str:
    most = max(each.episodes for each in finishers)
    busiest = [each.contender.name for each in finishers if each.episodes == most]
    leader = busiest[0] if len(busiest) == 1 else "No lane"
    counts = ", ".join(f"{each.contender.name} {each.episodes:,}" for each in finishers)
    return f"Every route pays the same here, so speed counts. {leader} finished the most episodes: {counts}."
