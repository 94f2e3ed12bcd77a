"""What a comparison found: each contender's results, and the two verdicts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from qarcade.arrays import Array
from qarcade.games.level import Level
from qarcade.learning.contenders import Contender, unequal_settings, unequal_words
from qarcade.learning.evaluation import Examiner, last_step_of_trial
from qarcade.learning.significance import Finding, Sample, judge, margin
from qarcade.settings import Settings
from qarcade.wording import counted, share_in_words

HARDLY_EVER = 0.05  # a share of episodes that reach the goal
RANDOM_EPISODES = 200


@dataclass(frozen=True)
class Results:
    """One contender's. Where every route pays the same, a score is the reward per 100 steps."""

    label: str  # its name, with every setting in which the contenders differ
    settings: Settings
    # For each episode that all of its runs finished.
    mean_return: Array
    mean_steps: Array
    mean_score: Array
    return_margin: Array  # half the width of the mean's 95% confidence band
    steps_margin: Array
    score_margin: Array
    # For each run. A success is a share of episodes; there are none where the game has no goal.
    learning: Array  # the mean score while learning
    learning_success: Array | None
    final: Array  # the mean score in greedy play afterwards
    final_success: Array | None
    cut_off: int  # the episodes, of all runs, that `max_steps` stopped
    finals_cut_off: int = 0  # the runs whose greedy play was stopped in the middle of an episode

    @property
    def success(self) -> float | None:
        """Greedy play's chance of reaching the goal, over all runs."""
        return None if self.final_success is None else float(self.final_success.mean())

    @property
    def typical_score(self) -> float:
        """Greedy play's, in the median run."""
        return float(np.median(self.final))


@dataclass(frozen=True)
class Comparison:
    level: Level
    agents: dict[str, Results]
    field: Sequence[Contender]
    learning: Finding
    final: Finding
    runs: int
    steps: int
    seconds: float

    @classmethod
    def of(
        cls, level: Level, field: Sequence[Contender], agents: dict[str, Results], steps: int, seconds: float
    ) -> "Comparison":
        learning, final = (
            finding._replace(words=f"{finding.words} {unequal_words(field, level.game)}".strip())
            for finding in (_while_learning(level, agents), _at_the_end(level, agents))
        )
        runs = len(agents[field[0].name].final)
        return cls(level, agents, field, learning, final, runs, steps, seconds)

    @property
    def unequal(self) -> list[str]:
        """The settings that differ between contenders that use them."""
        return unequal_settings(self.field)

    @property
    def winner(self) -> str | None:
        """While learning; None when the difference is within chance."""
        return self.learning.winner


def score_name(level: Level) -> str:
    return "reward per 100 steps" if level.time_is_free else "score"


def _as_judged(level: Level, samples: list[Sample]) -> list[Sample]:
    if level.game.goal_comes_first:
        return samples
    return [sample._replace(successes=None) for sample in samples]


def _while_learning(level: Level, agents: Mapping[str, Results]) -> Finding:
    samples = [Sample(name, each.label, each.learning, each.learning_success) for name, each in agents.items()]
    samples = _as_judged(level, samples)
    if all(sample.success == 0 for sample in samples):
        return Finding(None, f"Nobody has learned yet: while learning, no episodes {level.game.goal}.", True)
    return judge(samples, "While learning", score_name(level), level.game.goal)


def _at_the_end(level: Level, agents: Mapping[str, Results]) -> Finding:
    samples = [Sample(name, each.label, each.final, each.final_success) for name, each in agents.items()]
    samples = _as_judged(level, samples)
    if reason := _why_nobody_has_learned(level, samples):
        return Finding(None, f"Nobody has learned yet: in final greedy play, {reason}. Give the runs longer.", True)
    finding = judge(samples, "In final greedy play", score_name(level), level.game.goal)
    if cut_off := sum(each.finals_cut_off for each in agents.values()):
        caveat = f"In {counted(cut_off, 'run')} it was cut off after {last_step_of_trial(level):,} steps"
        return finding._replace(words=f"{finding.words} {caveat}, and the last episode's score so far was counted.")
    return finding


def _why_nobody_has_learned(level: Level, samples: Sequence[Sample]) -> str:
    if level.game.goal_comes_first:
        best = max(sample.success for sample in samples)
        if best == 0:
            return f"no episodes {level.game.goal}"
        return f"at most {share_in_words(best)} of episodes {level.game.goal}" if best < HARDLY_EVER else ""
    by_chance = Examiner(level, RANDOM_EPISODES).measure(None, 0).score
    for sample in samples:
        runs = len(sample.scores)
        noise = margin(sample.scores.std(ddof=1), runs) if runs > 1 else 0.0
        if sample.scores.mean() - min(noise, abs(by_chance)) > by_chance:
            return ""
    return f"no mean score is clearly above random play's {by_chance:.3g}"
