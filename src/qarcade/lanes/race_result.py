"""The result of a race: how each bot did, and a sentence on what this one race showed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from qarcade.agents import q_learning, sarsa
from qarcade.arrays import Array
from qarcade.games.grid import Map
from qarcade.games.level import Level
from qarcade.games.routes import Route
from qarcade.games.sights import Policy
from qarcade.lanes.lane import Lane
from qarcade.learning.comparison import HARDLY_EVER, RANDOM_EPISODES
from qarcade.learning.contenders import Contender, unequal_words
from qarcade.learning.evaluation import Examiner, Performance
from qarcade.learning.log import SCORE, STEPS, WINS
from qarcade.learning.run import Run
from qarcade.learning.significance import MOSTLY, margin
from qarcade.wording import brief, counted, share_in_words

# Smaller leads than these are called level.
SUCCESS_LEAD = 0.02
SCORE_LEAD = 0.02  # as a share of the score

THE_TWO_RULES = (
    "Only their rules differ: after an exploring move, Sarsa learns from that move, and Q-Learning from the best one."
)


class Finisher(NamedTuple):
    """A copy of what the result needs from a lane, since it is worked out on another thread."""

    contender: Contender
    policy: Policy
    seed: int
    learning: Performance | None  # over the episodes of its training; None if none ended
    route: Route | None
    crashes: int  # while learning; counted only where it has a route on a map


class Standing(NamedTuple):
    name: str
    learning: Performance | None
    final: Performance  # in greedy play


class RaceResult(NamedTuple):
    standings: list[Standing]  # one for each bot's lane
    lesson: str
    is_level: bool = False  # the lanes learned, and this race does not separate them


def finisher(lane: Lane, contender: Contender) -> Finisher:
    run = lane.run
    route = lane.verdict.route if lane.verdict else None
    crashes = int(run.visits[_crashing_moves(run.level.map)].sum()) if route and run.level.map else 0
    sight, weights = lane.bot.best_policy
    return Finisher(contender, Policy(sight, weights.copy()), run.seed, while_learning(run), route, crashes)


def while_learning(run: Run) -> Performance | None:
    if run.episodes == 0:
        return None
    means = np.asarray(run.totals() / run.episodes).tolist()
    return Performance(means[SCORE], means[WINS] if run.level.game.goal else None, means[STEPS], run.episodes)


def race_result(level: Level, finishers: Sequence[Finisher], interfered: bool = False) -> RaceResult:
    """`interfered` says that a person steered a bot, or changed one lane alone, at some time in the race."""
    standings = [
        Standing(name, each.learning, Examiner(level).measure(each.policy, each.seed))
        for name, each in zip(_short_names(finishers), finishers, strict=True)
    ]
    caveat = unequal_words([each.contender for each in finishers], level.game)
    if interfered and not caveat:
        caveat = "You stepped in, so this is not a test of their rules alone."

    if reason := _why_nobody_has_learned(level, standings, finishers[0].seed):
        words = f"Nobody has learned yet: in greedy play, {reason}. Give the race more steps."
        return RaceResult(standings, f"{words} {caveat}".strip())
    if len(standings) == 1:
        return RaceResult(standings, f"In greedy play, {standings[0].name} has {_figures(level, standings[0].final)}.")

    leaders = [each for each in standings if not any(_lead(level, other.final, each.final) for other in standings)]
    if len(leaders) == len(standings):
        words = _level_words(level, finishers, standings)
        return RaceResult(standings, f"{words} {caveat}".strip(), is_level=True)
    if not caveat and (lesson := _lesson_on_risk(level, finishers)):
        return RaceResult(standings, lesson)
    return RaceResult(standings, f"{_lead_words(level, leaders, standings)} {caveat or _cause(finishers)}".strip())


def _short_names(finishers: Sequence[Finisher]) -> list[str]:
    """With their settings only if that is what tells them apart. Each lane's card has its whole name."""
    titles = [each.contender.agent.title for each in finishers]
    return [
        title if titles.count(title) == 1 else each.contender.name
        for title, each in zip(titles, finishers, strict=True)
    ]


def _why_nobody_has_learned(level: Level, standings: Sequence[Standing], seed: int) -> str:
    if level.game.goal_comes_first:
        best = max(each.final.success or 0.0 for each in standings)
        if best == 0:
            return f"no episodes {level.game.goal}"
        return f"under {HARDLY_EVER:.0%} of episodes {level.game.goal}" if best < HARDLY_EVER else ""
    by_chance = Examiner(level, RANDOM_EPISODES).measure(None, seed)
    if any(_lead(level, each.final, by_chance) for each in standings):
        return ""
    return f"no score is clearly above random play's {brief(by_chance.score)}"


def _lead(level: Level, first: Performance, second: Performance) -> str:
    """The figures by which `first` is clearly better, if it is. Reaching the goal comes before any score."""
    if level.game.goal_comes_first and first.success is not None and second.success is not None:
        if abs(first.success - second.success) > max(SUCCESS_LEAD, _noise_in_success(first, second)):
            shares = f"{share_in_words(first.success)} of its episodes {level.game.goal}"
            return f"{shares}, against {share_in_words(second.success)}" if first.success > second.success else ""
        score_says_more = level.time_is_free or (first.score, second.score) != (first.success, second.success)
        if min(first.success, second.success) < MOSTLY or not score_says_more:
            return ""
    if second.cut_off_at and second.episodes <= first.episodes:
        return ""  # its games lasted as long, and its score had yet to stop growing
    score, other_score = (each.score / each.steps if level.time_is_free else each.score for each in (first, second))
    # In a game that one mistake ends, scores spread about as widely as their mean.
    noise = max(each.episodes**-0.5 if each.episodes else 0.0 for each in (first, second))
    if first.cut_off_at and first.episodes == 1:  # it never lost, so its score can only be too low
        noise = second.episodes**-0.5
    if score - other_score <= max(SCORE_LEAD, noise) * max(abs(score), abs(other_score)):
        return ""
    if level.time_is_free and first.steps < second.steps:
        return f"it takes {brief(first.steps)} moves, against {brief(second.steps)}"
    return f"it scores {first.brief_score}, against {second.brief_score}"


def _noise_in_success(first: Performance, second: Performance) -> float:
    """How far apart two trials may come by chance; 0 for exact figures."""
    episodes = min(first.episodes, second.episodes)
    if episodes == 0:
        return 0.0
    variance = sum(share * (1 - share) for share in (first.success or 0.0, second.success or 0.0))
    return float(margin(np.sqrt(variance), episodes))


def _figures(level: Level, performance: Performance) -> str:
    score = f"a score of {performance.brief_score}"
    if performance.success is None:
        return score
    return f"{score}, and {share_in_words(performance.success)} of its episodes {level.game.goal}"


def _level_words(level: Level, finishers: Sequence[Finisher], standings: Sequence[Standing]) -> str:
    opening = "This race does not separate them"
    first = finishers[0]
    if all(np.array_equal(each.policy.weights, first.policy.weights) for each in finishers):
        if _are_the_two_rules(finishers) and not any(each.contender.settings.epsilon for each in finishers):
            return f"{opening}: at ε 0 the next move is always a best one, and they learned the very same values."
        return f"{opening}: they learned the very same values."
    if first.route and all(each.route and len(each.route) == len(first.route) for each in finishers):
        return f"{opening}: in greedy play, each reaches the goal in {brief(standings[0].final.steps)} moves."
    if all(each.final.cut_off_at for each in standings):
        return f"{opening}: none is clearly ahead in {standings[0].final.cut_off_at:,} steps of greedy play."
    return f"{opening}: in greedy play, none is clearly ahead."


def _lead_words(level: Level, leaders: Sequence[Standing], standings: Sequence[Standing]) -> str:
    if len(leaders) != 1:
        behind = " and ".join(each.name for each in standings if not any(each is leader for leader in leaders))
        return f"In greedy play, {behind} fell behind, and no other lane is clearly ahead."
    leader = leaders[0]
    others = [each for each in standings if each is not leader]
    leads = [(each, lead) for each in others if (lead := _lead(level, leader.final, each.final))]
    nearest, lead = max(leads, key=lambda pair: (pair[0].final.success or 0.0, pair[0].final.score))
    whose = f" for {nearest.name}" if len(others) > 1 else ""
    trial = f"{counted(leader.final.episodes, 'episode')} of " if leader.final.episodes else ""
    return f"{leader.name} ends ahead: in {trial}greedy play {lead}{whose}."


def _are_the_two_rules(finishers: Sequence[Finisher]) -> bool:
    agents = [each.contender.agent for each in finishers]
    return agents in ([q_learning.AGENT, sarsa.AGENT], [sarsa.AGENT, q_learning.AGENT])


def _cause(finishers: Sequence[Finisher]) -> str:
    """Why lanes with one seed and the same settings came apart."""
    if _are_the_two_rules(finishers) and finishers[0].contender.settings.epsilon:
        return THE_TWO_RULES
    return "They shared a seed and their settings, so only their rules differ."


def _lesson_on_risk(level: Level, finishers: Sequence[Finisher]) -> str:
    """The book's lesson of the cliff, if every part of it was seen in this race."""
    if not (level.map and _are_the_two_rules(finishers) and finishers[0].contender.settings.epsilon):
        return ""
    bold, careful = sorted(finishers, key=lambda each: each.contender.agent.counts_exploring)
    if not (bold.route and careful.route and len(bold.route) < len(careful.route) and careful.crashes < bold.crashes):
        return ""
    risks = _crashing_moves(level.map).sum(axis=1)
    if risks[careful.route[:-1]].sum() >= risks[bold.route[:-1]].sum():
        return ""
    return (
        f"Q-Learning values each move as if it would never explore again, so it takes a riskier route of "
        f"{len(bold.route) - 1:,} moves; Sarsa counts the crashes that exploring causes, so it takes a safer one of "
        f"{len(careful.route) - 1:,}, and crashed {careful.crashes:,} times while learning against {bold.crashes:,}."
    )


def _crashing_moves(grid: Map) -> Array:
    """By state and action, on a map with no slipping. There are none if a crash costs no more than a step."""
    outcomes = grid.transitions.outcomes[:, :, 0]
    is_costly = grid.has_hazards and grid.crash_reward < grid.rewards.step
    return np.asarray((outcomes["reward"] == grid.crash_reward) & ~outcomes["success"] & is_costly)
