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


class Scores(msgspec.Struct):
    format: int = FORMAT
    levels: dict[str, dict[str, float]] = {}  # by the level's identity, then by player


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


def high_scores(level: Level) -> dict[str, float]:
    """By player, the best first."""
    try:
        scores = (_read() or Scores()).levels.get(level.identity, {})
    except OSError:
        return {}
    return dict(sorted(scores.items(), key=lambda entry: -entry[1]))


def add_score(level: Level, player: str, score: float) -> bool:
    """Keep `score` if it is that player's best, and say whether it was."""
    try:
        # Another copy of the game may be adding a score too.
        with FileLock(_path().with_suffix(".lock"), timeout=2):
            scores = _read()
            if scores is None:
                _path().rename(_path().with_name(f"scores-damaged-{time.time_ns()}.json"))
                scores = Scores()
            if scores.format != FORMAT:
                raise InputError("The scores were saved by a later release. Upgrade Q Arcade to add to them.")
            best = scores.levels.setdefault(level.identity, {})
            if player in best and best[player] >= score:
                return False
            best[player] = float(score)
            with replacing(_path()) as file:
                file.write(msgspec.json.format(msgspec.json.encode(scores)))
            return True
    except OSError as error:
        raise InputError(f"The score was not saved: {error.strerror or error}.") from error
