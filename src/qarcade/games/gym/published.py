"""The transition table that some environments publish as `P`."""

from typing import Any

import numpy as np

from qarcade.games.transitions import OUTCOME, Transitions, new_transitions

MOST_OUTCOMES = 10_000_000


def published_transitions(env: Any, states: int, actions: int) -> Transitions | None:
    """None if it publishes none that can be used."""
    if not (hasattr(env, "P") and hasattr(env, "initial_state_distrib")) or getattr(env, "fickle_passenger", False):
        return None
    # A move's rows are (probability, next state, reward, terminated).
    moves = {(state, action): np.array(env.P[state][action], float) for state, action in np.ndindex(states, actions)}
    cumulative = {pair: np.cumsum(rows[:, 0]).round(12) for pair, rows in moves.items()}
    cuts = sorted(set(np.concatenate(list(cumulative.values())).tolist()) - {0, 1})
    if len(moves) * (len(cuts) + 1) > MOST_OUTCOMES:
        return None

    outcomes = np.zeros((states, actions, len(cuts) + 1), OUTCOME)
    for pair, rows in moves.items():
        drawn = np.searchsorted(cumulative[pair][:-1], [0, *cuts], side="right")
        _, next_state, reward, terminated = rows[drawn].T
        if not ((next_state >= 0) & (next_state < states) & np.isfinite(reward)).all():
            return None
        outcomes[pair]["next_state"] = next_state
        outcomes[pair]["reward"] = reward
        outcomes[pair]["terminated"] = terminated

    # The table does not say which endings are goals: those that pay are, or all of them if none does.
    paid = outcomes["terminated"] & (outcomes["reward"] > 0)
    outcomes["success"] = paid if paid.any() else outcomes["terminated"]
    start_weights = np.asarray(env.initial_state_distrib)
    starts = np.flatnonzero(start_weights)
    return new_transitions(outcomes, cuts, starts, start_weights=start_weights[starts])
