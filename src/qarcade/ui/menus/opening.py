"""Opening a level or a bot from a file."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from qarcade.errors import InputError
from qarcade.formats.bots import file as bot_file
from qarcade.formats.levels import level_files
from qarcade.games.level import Level
from qarcade.ui.menus import fields, launch
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.form import Form
from qarcade.ui.menus.readings import Candidates, Readings, read_every_way
from qarcade.ui.menus.selection import Selection
from qarcade.ui.window.dialogs import Notice, Waiting
from qarcade.ui.window.scene import Host, Key
from qarcade.user_code import names_code

ASKABLE_OPTIONS = {"start", "goal", "size"}
CELL_HELP = "ROW,COLUMN, counting from 0."


def open_path(app: Host, selection: Selection, path: Path | str) -> None:
    """From the file browser, or dropped on the window."""
    if bot_file.looks_like_one(Path(path)):
        _open_bot(app, selection.choice, Path(path))
    else:
        _open_level(app, selection, path)


def _open_level(app: Host, selection: Selection, path: Path | str) -> None:
    choice = replace(selection.choice, source=path, options={}, settings={})

    def show(candidates: Candidates) -> None:
        app.push(Readings(app, selection, candidates))

    def read_again(values: dict[str, Any]) -> Candidates:
        return read_every_way(replace(choice, options=fields.without_blanks(values)))

    def ask_for_options(error: InputError) -> None:
        if ASKABLE_OPTIONS.isdisjoint(error.fields):
            raise error
        entries = [fields.place("start", "Start", None, CELL_HELP), fields.place("goal", "Goal", None, CELL_HELP)]
        if "size" in error.fields:
            entries.insert(0, fields.size())
        app.push(Form(app, "Where to?", entries, read_again, show, note=str(error)))

    app.push(Waiting(app, "Opening the file", lambda progress: read_every_way(choice), show, ask_for_options))


def _open_bot(app: Host, choice: Choice, path: Path) -> None:
    def offer(loaded: tuple[bot_file.SavedBot, Level]) -> None:
        saved, level = loaded
        _offer(app, choice, saved, level)

    app.push(Waiting(app, "Opening the bot", lambda progress: _load_bot(choice, path), offer))


def _load_bot(choice: Choice, path: Path) -> tuple[bot_file.SavedBot, Level]:
    """On the level that is chosen in the menu if the bot can see it, and otherwise on the one that it names."""
    saved = bot_file.open_bot(path)
    level = replace(choice, seed=saved.header.seed).load()
    try:
        saved.policy(level)
    except InputError:
        if saved.header.level not in level_files():
            raise
        level = Choice(saved.header.level, seed=saved.header.seed).load()
        saved.policy(level)
    return saved, level


def _offer(app: Host, choice: Choice, saved: bot_file.SavedBot, level: Level) -> None:
    header = saved.header

    def show_off() -> None:
        app.replace(launch.showing_off(app, level, saved))

    def resume() -> None:
        own_agent = choice.own_agent if names_code(header.agent) else None
        bot = saved.resume(level, own_agent, **launch.ON_SCREEN)
        app.replace(launch.resuming(app, bot))

    summary = f"{header.agent} on {level.label}, after {header.steps:,} steps."
    if not saved.was_trained_on(level):
        summary += f" It was trained on {header.level}, with other rules."
    app.push(Notice(app, "Saved bot", summary, Key("B", "Show it off", show_off), Key("R", "Resume training", resume)))
