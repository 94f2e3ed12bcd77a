"""High scores: each player's best on each level."""

import time
from pathlib import Path

import msgspec
from filelock import FileLock

from qarcade.errors import InputError
from qarcade.games.level import Level
from qarcade.storage import data_folder, replacing

FORMAT = 1
YOU = "You"
LOCK_SECONDS = 2  # the longest wait for another copy of the game that is adding a score too


class Scores(msgspec.Struct):
    format: int = FORMAT
    levels: dict[str, dict[str, float]] = {}  # by the level's identity, then by player


def high_scores(level: Level) -> dict[str, float]:
    """By player, the best first."""
    try:
        scores = _read()
    except OSError:
        return {}
    if scores is None:
        return {}
    by_player = scores.levels.get(level.identity, {})
    return dict(sorted(by_player.items(), key=lambda entry: entry[1], reverse=True))


def add_score(level: Level, player: str, score: float) -> bool:
    """Keep `score` if it is that player's best, and say whether it was."""
    try:
        with FileLock(_path().with_suffix(".lock"), timeout=LOCK_SECONDS):
            scores = _read_for_changing()
            by_player = scores.levels.setdefault(level.identity, {})
            if player in by_player and by_player[player] >= score:
                return False
            by_player[player] = float(score)
            _write(scores)
            return True
    except OSError as error:
        raise InputError(f"The score was not saved: {error.strerror or error}.") from error


def _path() -> Path:
    return data_folder() / "scores.json"


def _read() -> Scores | None:
    """None if the file is damaged."""
    try:
        return msgspec.json.decode(_path().read_bytes(), type=Scores)
    except FileNotFoundError:
        return Scores()
    except (msgspec.DecodeError, UnicodeError):
        return None


def _read_for_changing() -> Scores:
    """A damaged file is set aside and a later release's is refused, so that writing loses neither."""
    scores = _read()
    if scores is None:
        _path().rename(_path().with_name(f"scores-damaged-{time.time_ns()}.json"))
        return Scores()
    if scores.format != FORMAT:
        raise InputError("The scores were saved by a later release. Upgrade Q Arcade to add to them.")
    return scores


def _write(scores: Scores) -> None:
    with replacing(_path()) as file:
        file.write(msgspec.json.format(msgspec.json.encode(scores)))
