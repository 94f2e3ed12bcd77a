"""Turns what a file of format 1 holds into format 2. Format 1 stored the loop's own arrays, and named no sight."""

from typing import Any

import numpy as np

from qarcade.arrays import Array, record
from qarcade.formats.bots.header import HISTORY, MEMORY, POLICY, VISITS, WEIGHTS, WORLD
from qarcade.learning.log import UNDECIDED
from qarcade.learning.schedules import decayed, keys_for
from qarcade.randomness import random_bits

ENDED = 1  # a flag in its `status`
# Each arcade game had one sight, and a field in its world that no other had.
GAMES_AND_SIGHTS = {
    "food_row": ("snake", "assisted"),
    "flown": ("flap", "fine"),
    "hits": ("paddle", "plain"),
    "landing": ("crossing", "plain"),
    "nearest": ("muncher", "assisted"),
}
UNKNOWN_GAME = ("", "plain")  # so it opens only on the very level that it was trained on


def upgraded(header: dict[str, Any], arrays: dict[str, Array]) -> tuple[dict[str, Any], dict[str, Array]]:
    progress = arrays["progress"].view(np.recarray)[0]
    trials = arrays["record"][0]
    fields = (arrays["world.now"].dtype.names or ()) if "world.now" in arrays else ()
    game, sight = next((GAMES_AND_SIGHTS[field] for field in fields if field in GAMES_AND_SIGHTS), UNKNOWN_GAME)
    visits = arrays["visits"].copy()

    new_header = header | {
        "format": 2,
        "sight": {"game": game, "name": sight, "version": 1, "scope": ""},
        "settings": header["settings"] | {"sight": sight, "max_steps": int(progress.cap)},
        "checkpoint": {
            "episodes": int(progress.episodes),
            "cut_off": 0,
            "shift": int(progress.shift),
            **{name: trials[name].item() for name in ("tried_at", "best_at", "best_score")},
            "episode": None if progress.status & ENDED else _episode(progress, header["settings"], visits),
        },
    }
    new_arrays = {
        POLICY: arrays["best_q" if trials["best_at"] else "q"].reshape(-1),
        WEIGHTS: arrays["q"].reshape(-1),
        VISITS: visits.reshape(-1),
        HISTORY: arrays["history"],
    }
    new_arrays |= {WORLD + name: array for name, array in _world(arrays, int(progress.state)).items()}
    new_arrays |= {MEMORY + name: array for name, array in _memory(arrays, header["agent"]).items()}
    return new_header, new_arrays


def _episode(progress: Any, settings: dict[str, Any], visits: Array) -> dict[str, Any]:
    return {
        "start": int(progress.episode_start),
        "episode_return": float(progress.episode_return),
        "action": int(progress.action),
        "waiting_move": _waiting_move(progress, settings, visits) if progress.waiting else None,
    }


def _waiting_move(progress: Any, settings: dict[str, Any], visits: Array) -> dict[str, Any]:
    """Format 1 counted a move's visit at its update, and format 2 counts it at the move."""
    state = int(progress.last_state)
    action = int(progress.last_action)
    schedule = settings["alpha"], settings["alpha_decay"], settings["alpha_min"]
    alpha = decayed(*schedule, int(visits[state, action]), int(progress.episodes))
    visits[state, action] += 1
    return {
        "state": state,
        "action": action,
        "reward": float(progress.last_reward),
        "after": int(progress.state),
        "next_action": UNDECIDED,
        "terminal": False,
        "truncated": False,
        "first": bool(progress.steps == progress.episode_start + 1),
        "alpha": alpha,
        "epsilon": float(progress.epsilon),
        "key": random_bits(keys_for(progress).updates, progress.steps),
    }


def _world(arrays: dict[str, Array], state: int) -> dict[str, Array]:
    world = _named(arrays, "world.")
    if "now" not in world:  # a transition table, whose state the loop kept
        world["state"] = record(number=int, success=bool)
        world["state"][0] = state, False
    elif "actions" in world:  # a Gymnasium environment, likewise
        world["state"] = record(seed=int, played=int, number=int, success=bool)
        world["state"][0] = *world.pop("now")[0].item(), state, False
    else:
        world["state"] = world.pop("now")
    return world


def _memory(arrays: dict[str, Array], agent: str) -> dict[str, Array]:
    memory = _named(arrays, "memory.")
    # These agents' arrays went by state and action, and in format 2 go by feature.
    by_feature = {"double-q": ("first", "second"), "dyna-q": ("places",), "sarsa-lambda": ("latest",)}
    for name in by_feature.get(agent, ()):
        memory[name] = memory[name].reshape(-1)
    if agent == "sarsa-lambda":
        states, actions = memory.pop("moves").T
        memory["features"] = (states * np.uint32(arrays["q"].shape[1]) + actions)[:, None]
    return memory


def _named(arrays: dict[str, Array], prefix: str) -> dict[str, Array]:
    return {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
