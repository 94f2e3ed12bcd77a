"""A bot's file: a zip of a JSON header and numpy arrays. Nothing in it is ever run."""

import os
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from qarcade.agents import built_in, default_settings
from qarcade.agents.finding import AgentLike, find_agent
from qarcade.arrays import Array
from qarcade.errors import InputError
from qarcade.formats.bots import checkpoint, format_1
from qarcade.formats.bots.header import FORMAT, POLICY, Header, SightName
from qarcade.games.level import Level
from qarcade.games.sights import Policy, Sight
from qarcade.learning.bot import Bot
from qarcade.learning.run import Run
from qarcade.storage import data_folder, replacing
from qarcade.user_code import names_code

SUFFIX = ".qbot"
HEADER = "bot.json"
MOST_BYTES = 2**30  # unpacked


def saved_folder() -> Path:
    return data_folder() / "bots"


def save_bot(bot: Bot, path: Path) -> None:
    run = bot.run
    counts, arrays = checkpoint.checkpoint_of(bot)
    header = Header(
        level=run.level.name,
        identity=run.level.identity,
        sight=SightName(run.level.game.name, run.sight.name, run.sight.version, run.sight.scope(run.level.rules)),
        agent=run.agent.name,
        agent_title=run.agent.title,
        seed=run.seed,
        steps=run.steps,
        settings=dict(run.settings),
        checkpoint=counts,
    )
    with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(HEADER, msgspec.json.encode(header))
        for name, array in {POLICY: bot.best_policy.weights, **arrays}.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)


@dataclass(frozen=True)
class SavedBot:
    path: Path
    header: Header
    arrays: dict[str, Array]

    def was_trained_on(self, level: Level) -> bool:
        return self.header.identity == level.identity

    def policy(self, level: Level) -> Policy:
        """The policy that it shows off, on any level of its game that it can see."""
        sight = self._sight_on(level)
        weights = level.new_values(sight).weights
        if not checkpoint.are_weights_like(self.arrays[POLICY], weights):
            # Two maps that differ only in which moves are legal have the same identity.
            is_whole = checkpoint.could_be_weights(self.arrays[POLICY], weights)
            raise _damaged(self.path) if self.was_trained_on(level) and not is_whole else self._cannot_see(level)
        weights[...] = self.arrays[POLICY]
        return Policy(sight, weights)

    def resume(self, level: Level, agent: AgentLike | None = None, **options: Any) -> Bot:
        """The bot as it was when saved. One that a user wrote needs its `agent` named again."""
        header = self.header
        self.policy(level)
        if agent is None and header.agent not in built_in():
            remedy = "To run that code, name it with --agent, or with agent= in Python."
            raise InputError(f"{self.path} was trained by {header.agent}. {remedy}")
        spec = find_agent(agent or header.agent)
        # A user's agent has one name as FILE.py:NAME and another as an object, and the same title in both.
        if spec.name != header.agent and (header.agent in built_in() or spec.title != header.agent_title):
            raise InputError(f"{self.path} is a {header.agent} bot, so {spec.name} cannot resume it.")
        settings = default_settings(spec)
        known = {name: value for name, value in header.settings.items() if name in settings}
        bot = Bot(Run(level, spec, settings.changed(known | {"sight": header.sight.name}), header.seed, **options))
        restore = checkpoint.restore if self.was_trained_on(level) else checkpoint.start_from_policy
        try:
            restore(bot, header, self.arrays)
        except checkpoint.DamagedError as error:
            raise _damaged(self.path) from error
        return bot

    def _sight_on(self, level: Level) -> Sight:
        saved = self.header.sight
        same_level = self.was_trained_on(level)
        if not same_level and saved.game != level.game.name:
            raise self._cannot_see(level)
        sight = level.game.sight(saved.name)
        if sight.version != saved.version:
            raise InputError(
                f"{self.path} sees by version {saved.version} of this game's {saved.name} sight, and the game has "
                f"version {sight.version}, whose numbers mean other things. Train a new bot."
            )
        if not same_level and saved.scope != sight.scope(level.rules):
            raise self._cannot_see(level)
        return sight

    def _cannot_see(self, level: Level) -> InputError:
        other = f"not {level.name}"
        if names_code(self.header.sight.game):
            other = f"as {self.header.sight.game}"
        elif self.header.level == level.name:
            other = "with another map or other moves"
        return InputError(
            f"{self.path} was made for another game: {self.header.level}, {other}. "
            "Open it with the level and options that it was trained on."
        )


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged or is not a Q Arcade bot. Restore it from a copy, or train it again.")


def looks_like_one(path: Path) -> bool:
    if path.suffix.lower() == SUFFIX:
        return True
    return os.path.isfile(path) and path.suffix.lower() != ".xlsx" and zipfile.is_zipfile(path)


def open_bot(path: Path) -> SavedBot:
    if not os.path.isfile(path):
        raise InputError(f"There is no bot file {path}. Make one with: qarcade train LEVEL --save FILE")
    try:
        data, arrays = _read(path)
        if data["format"] == 1:
            data, arrays = format_1.upgraded(data, arrays)
        header = msgspec.convert(data, Header)
    except InputError:
        raise
    except Exception as error:  # zip, zlib, JSON and numpy each have their own ways to fail
        raise _damaged(path) from error
    if POLICY not in arrays:
        raise _damaged(path)
    return SavedBot(path, header, arrays)


def _read(path: Path) -> tuple[dict[str, Any], dict[str, Array]]:
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
            raise InputError(f"{path} unpacks to more than {MOST_BYTES // 2**20} MB, the limit for a bot.")
        data = msgspec.json.decode(archive.read(HEADER))
        if data["format"] not in (1, FORMAT):
            problem = f"{path} has format {data['format']}, and this release reads up to {FORMAT}."
            raise InputError(f"{problem} Upgrade Q Arcade.")
        members = [name for name in archive.namelist() if name.endswith(".npy")]
        return data, {name.removesuffix(".npy"): np.load(archive.open(name), allow_pickle=False) for name in members}
