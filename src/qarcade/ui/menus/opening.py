"""Opening a level or a bot from a file."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from qarcade.errors import AmbiguousError, InputError
from qarcade.formats import bot_file
from qarcade.formats.levels import level_files
from qarcade.games.level import Level
from qarcade.ui.menus import fields, launch
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.form import Form
from qarcade.ui.menus.readings import Reading, Readings
from qarcade.ui.window.dialogs import Notice, Waiting
from qarcade.ui.window.scene import Key, Scene

if TYPE_CHECKING:
    from qarcade.ui.menus.front import Front


def open_path(front: "Front", path: Path | str) -> None:
    """From the file browser, or dropped on any screen."""
    app = front.app
    if bot_file.looks_like_one(Path(path)):
        app.push(
            Waiting(
                app,
                "Opening the bot",
                lambda progress: _load_bot(front.choice, Path(path)),
                lambda found: _offer(front, *found),
            )
        )
    else:
        _open_level(front, replace(front.choice, source=path, options={}, settings={}))


def _readings(choice: Choice) -> tuple[list[Reading], str]:
    try:
        return [Reading(Path(choice.source).name, choice, choice.load())], ""
    except AmbiguousError as error:
        choices = {label: replace(choice, options=choice.options | options) for label, options in error.choices.items()}
        question = str(error).removeprefix(f"{choice.source}: ").partition(". ")[0] + ". Pick the right picture."
        return [Reading(label, each, each.load()) for label, each in choices.items()], question


def _open_level(front: "Front", choice: Choice) -> None:
    app = front.app

    def show(found: tuple[list[Reading], str]) -> None:
        app.push(Readings(front, *found))

    def ask_for_ends(error: InputError) -> None:
        if not any(option in str(error) for option in ("--start", "--goal", "--size")):
            raise error

        def check(values: dict[str, Any]) -> tuple[list[Reading], str]:
            return _readings(
                replace(choice, options={name: value for name, value in values.items() if value is not None})
            )

        entries = [fields.place(name, name.title(), None, "ROW,COLUMN, counting from 0.") for name in ("start", "goal")]
        entries = [fields.size("")] * ("--size" in str(error)) + entries
        app.push(Form(app, "Where to?", entries, check, show, note=str(error)))

    app.push(Waiting(app, "Opening the file", lambda progress: _readings(choice), show, ask_for_ends))


def _load_bot(choice: Choice, path: Path) -> tuple[bot_file.SavedBot, Level]:
    """On the level that is chosen in the menu if that is the bot's, and otherwise on the one that it names."""
    saved = bot_file.open_bot(path)
    level = replace(choice, seed=saved.header.seed).load()
    if level.identity != saved.header.identity and saved.header.level in level_files():
        level = Choice(saved.header.level, seed=saved.header.seed).load()
    saved.table(level)
    return saved, level


def _offer(front: "Front", saved: bot_file.SavedBot, level: Level) -> None:
    app, header = front.app, saved.header

    def start(scene: Callable[[], Scene]) -> None:
        app.replace(scene())

    own = front.choice.own_agent if header.agent.count(".py:") else None
    show = Key("B", "Show it off", lambda: start(lambda: launch.showing_off(app, level, saved)))
    resume = Key(
        "R",
        "Resume training",
        lambda: start(lambda: launch.resuming(app, saved.resume(level, own, **launch.ON_SCREEN))),
    )
    app.push(Notice(app, "Saved bot", f"{header.agent} on {level.label}, after {header.steps:,} steps.", show, resume))
