"""Saved bots: a zip of numpy arrays and a JSON header. Nothing in it is ever run."""

import os
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from qarcade.agents import built_in, find_agent
from qarcade.agents.base import Learner
from qarcade.errors import InputError
from qarcade.games.level import Level
from qarcade.learning.bot import Bot
from qarcade.learning.loop import UNDECIDED
from qarcade.learning.run import Run
from qarcade.rules import Array
from qarcade.settings import MOST_STEPS, Settings, checked_seed
from qarcade.storage import data_folder, replacing

FORMAT = 1
SUFFIX = ".qbot"
MOST_BYTES = 2**30  # unpacked


class Header(msgspec.Struct):
    level: str
    identity: str
    agent: str
    seed: int
    steps: int
    settings: dict[str, Any]
    format: int = FORMAT


def saved_folder() -> Path:
    return data_folder() / "bots"


def save_bot(bot: Bot, path: Path) -> None:
    run = bot.run
    header = Header(run.level.name, run.level.identity, run.agent.name, run.seed, run.steps, run.settings._asdict())
    arrays = bot.arrays() | {"history": run.history[: run.rows_used]}
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("bot.json", msgspec.json.encode(header))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)


@dataclass(frozen=True)
class SavedBot:
    path: Path
    header: Header
    arrays: dict[str, Array]

    def table(self, level: Level) -> Array:
        """The table that it shows off."""
        self._check_level(level)
        run = Run.playing(level, None, 0, rows=2)
        q = self.arrays["best_q" if self.arrays["record"]["best_at"][0] else "q"]
        if q.dtype != run.q.dtype or not np.array_equal(np.isfinite(q), np.isfinite(run.q)):
            raise _damaged(self.path)
        run.q[np.isfinite(q)] = q[np.isfinite(q)]
        return run.q

    def resume(self, level: Level, agent: str | type | Learner | None = None, **options: Any) -> Bot:
        """The bot as it was when saved. One that a user wrote needs its `agent` named again."""
        self._check_level(level)
        if agent is None and self.header.agent not in built_in():
            raise InputError(f"{self.path} was trained by {self.header.agent}. To run that code, name it with --agent.")
        learner = find_agent(agent or self.header.agent)
        if learner.name != self.header.agent:
            raise InputError(f"{self.path} is a {self.header.agent} bot, so {learner.name} cannot resume it.")
        bot = Bot(Run(level, learner, Settings().changed(self.header.settings), self.header.seed, **options))
        for name, array in bot.arrays().items():
            saved = self.arrays.get(name)
            if saved is None or saved.shape != array.shape or saved.dtype != array.dtype:
                raise _damaged(self.path)
        self.table(level)
        legal, history = np.isfinite(bot.run.q), self.arrays["history"]
        if history.dtype != bot.run.history.dtype or history.shape[1:] != bot.run.history.shape[1:]:
            raise _damaged(self.path)
        bot.restore(self.arrays, history)
        if not (np.array_equal(np.isfinite(bot.run.q), legal) and _is_sound(bot.run)):
            raise _damaged(self.path)
        return bot

    def _check_level(self, level: Level) -> None:
        if self.header.identity != level.identity:
            other = "with another map, rules or rewards" if self.header.level == level.name else f"not {level.name}"
            raise InputError(
                f"{self.path} was made for another game: {self.header.level}, {other}. "
                "Open it with the level and options that it was trained on."
            )


def _is_sound(run: Run) -> bool:
    """Compiled code checks no index, so every one that came from a file is checked here."""
    now, (states, actions) = run.now, run.q.shape
    limits = {"state": states, "last_state": states, "last_action": actions, "status": 8, "shift": 50}
    limits |= dict.fromkeys(("steps", "episodes", "episode_start"), 1000 * MOST_STEPS)
    return bool(
        all(0 <= now[name] < limit for name, limit in limits.items())
        and UNDECIDED <= now["action"] < actions
        and run.rows_used <= len(run.history)
        and run.level.game.is_sound(run.world)
        and run.agent.is_sound(run.q, run.memory)
    )


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged or is not a Q Arcade bot. Restore it from a copy, or train it again.")


def looks_like_one(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX or (
        os.path.isfile(path) and path.suffix.lower() != ".xlsx" and zipfile.is_zipfile(path)
    )


def open_bot(path: Path) -> SavedBot:
    try:
        if not path.is_file():
            raise InputError(f"There is no bot file {path}. Make one with: qarcade train LEVEL --save FILE")
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise InputError(f"{path} unpacks to more than {MOST_BYTES // 2**20} MB, the limit for a bot.")
            data = msgspec.json.decode(archive.read("bot.json"))
            if data["format"] != FORMAT:
                raise InputError(
                    f"{path} has format {data['format']}, and this release reads {FORMAT}. Upgrade Q Arcade."
                )
            header = msgspec.convert(data, Header)
            members = [name for name in archive.namelist() if name.endswith(".npy")]
            arrays = {name[:-4]: np.load(archive.open(name), allow_pickle=False) for name in members}
        checked_seed(header.seed)
        if not {"q", "best_q", "history"} <= arrays.keys() or arrays["record"]["best_at"].shape != (1,):
            raise _damaged(path)
    except InputError:
        raise
    except Exception as error:  # zip, zlib, JSON and numpy each have their own ways to fail
        raise _damaged(path) from error
    return SavedBot(path, header, arrays)
