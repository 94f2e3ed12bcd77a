"""Who is better, and whether that is more than luck: paired t-tests over runs that shared their seeds."""

from collections.abc import Sequence
from math import comb
from typing import Any, NamedTuple

import numpy as np

from qarcade.arrays import Array
from qarcade.wording import share_in_words, to_digits

RISK = 0.05
MOSTLY = 0.5  # scores are compared only between contenders that reach the goal at least this often


class Sample(NamedTuple):
    """One contender's runs."""

    name: str
    label: str
    scores: Array
    successes: Array | None  # each run's share of episodes that reach the goal; None where there is no goal

    @property
    def success(self) -> float:
        return 1.0 if self.successes is None else float(self.successes.mean())


class Finding(NamedTuple):
    winner: str | None
    words: str
    nobody_has_learned: bool = False


class Lead(NamedTuple):
    is_clear: bool
    figures: str


def margin(spread: Any, runs: int, risk: float = RISK) -> Any:
    """Half the width of a mean's confidence interval, given the samples' standard deviation."""
    from scipy.special import stdtrit  # scipy.stats would take longer to import than a comparison takes

    return spread * stdtrit(max(1, runs - 1), 1 - risk / 2) / np.sqrt(runs)


def judge(samples: Sequence[Sample], when: str, score_name: str, goal: str = "") -> Finding:
    """A winner must beat every other. The risk is shared among all pairs, since any could have led."""
    ranked = sorted(samples, key=lambda sample: (sample.success, sample.scores.mean()), reverse=True)
    if len(ranked) == 1:
        return Finding(None, f"{when}, {_alone(ranked[0], score_name, goal)}.")
    if len(ranked[0].scores) < 2:
        return Finding(None, f"{when}, it is too close to call: one run cannot tell skill from luck.")

    risk = RISK / comb(len(samples), 2)
    close_calls = []
    for candidate in ranked:
        others = [other for other in ranked if other is not candidate]
        leads = [_lead(candidate, other, risk, score_name, goal) for other in others]
        if all(lead.is_clear for lead in leads):
            words = f"{when}, {candidate.label} beats {others[0].label}: {leads[0].figures}."
            if len(others) > 1:
                words += " It beats the others too."
            return Finding(candidate.name, f"{words} That is more than luck.")
        other, lead = next((other, lead) for other, lead in zip(others, leads, strict=True) if not lead.is_clear)
        close_calls.append(f"{when}, {candidate.label} and {other.label} are too close to call: {lead.figures}.")
    return Finding(None, close_calls[0])


def _alone(sample: Sample, score_name: str, goal: str) -> str:
    words = f"{sample.label} has a mean {score_name} of {to_digits(sample.scores.mean(), 4)}"
    if sample.successes is None:
        return words
    return f"{words}, and {share_in_words(sample.success)} of its episodes {goal}"


def _lead(first: Sample, second: Sample, risk: float, score_name: str, goal: str) -> Lead:
    """Reaching the goal comes first, so that crashing sooner never counts as better."""
    if first.successes is None or second.successes is None:
        return _lead_in_score(first.scores, second.scores, risk, score_name)
    shares = f"{share_in_words(first.success)} of episodes {goal}, against {share_in_words(second.success)}"
    finished = (first.successes > 0) & (second.successes > 0)
    score_says_more = not np.array_equal(first.scores, first.successes)
    tests_success = not np.array_equal(first.successes, second.successes)
    tests_score = min(first.success, second.success) >= MOSTLY and score_says_more and finished.sum() > 1
    if tests_success and tests_score:
        risk /= 2

    if tests_success and _is_clear(first.successes, second.successes, risk):
        return Lead(True, shares)
    if not tests_score or _is_clear(second.successes, first.successes, risk):
        return Lead(False, shares)
    lead = _lead_in_score(first.scores[finished], second.scores[finished], risk, score_name)
    if finished.all():
        return lead
    return Lead(lead.is_clear, f"{shares}; and in runs where both do, {lead.figures}")


def _lead_in_score(first: Array, second: Array, risk: float, score_name: str) -> Lead:
    figures = f"a mean {score_name} of {first.mean():.4g} against {second.mean():.4g}"
    return Lead(_is_clear(first, second, risk), figures)


def _is_clear(first: Array, second: Array, risk: float) -> bool:
    differences = first - second
    runs = len(differences)
    noise = margin(differences.std(ddof=1), runs, risk)
    # With no spread to go by, chance is that of a coin falling the same way in every run.
    if noise == 0 and 2.0 ** (1 - runs) > risk:
        return False
    rounding = 1e-9 * abs(first.mean())
    return bool(differences.mean() > max(noise, rounding))
