"""Whether a lead is more than luck: paired t-tests over runs that shared their seeds."""

from collections.abc import Mapping
from math import comb
from typing import Any, NamedTuple

import numpy as np

from qarcade.rules import Array

RISK = 0.05


class Finding(NamedTuple):
    winner: str | None
    words: str


def margin(spread: Any, runs: int, risk: float = RISK) -> Any:
    """Half the width of a mean's confidence interval, given the samples' standard deviation."""
    from scipy.special import stdtrit  # scipy.stats would take longer to import than a comparison takes

    return spread * stdtrit(max(1, runs - 1), 1 - risk / 2) / np.sqrt(runs)


def judge(samples: Mapping[str, Array], what: str) -> Finding:
    """A winner must beat every other. The risk is shared among all pairs, since any could have led."""
    first, *others = sorted(samples, key=lambda label: -samples[label].mean())
    best, runs = samples[first], len(samples[first])
    if not others:
        return Finding(None, f"On {what}, {first} averages {best.mean():.4g}.")
    if runs < 2:
        return Finding(None, f"On {what}, it is too close to call: one run cannot tell skill from luck.")
    for other in others:
        lead = best - samples[other]
        noise = margin(lead.std(ddof=1), runs, RISK / comb(len(samples), 2))
        # With no spread to go by, chance is that of a coin falling the same way in every run.
        unproven = noise == 0 and 2.0 ** (1 - runs) > RISK
        if lead.mean() <= max(noise, 1e-9 * abs(best.mean())) or unproven:
            figures = f"{first} {best.mean():.4g}, {other} {samples[other].mean():.4g}"
            return Finding(None, f"On {what}, it is too close to call: {figures}.")
    figures = f"{best.mean():.4g} against {samples[others[0]].mean():.4g} for {others[0]}"
    return Finding(first, f"On {what}, {first} wins: {figures}. That is more than luck.")
