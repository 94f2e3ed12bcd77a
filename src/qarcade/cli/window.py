"""The commands that draw."""

from argparse import Namespace
from collections.abc import Callable

from qarcade.agents import find_agent
from qarcade.cli.common import USUAL_AGENTS, bot_of, level_of, options_of, progress_bar, seed_of, settings_of, show
from qarcade.cli.writing import checked_output
from qarcade.errors import InputError
from qarcade.formats.bot_file import open_bot
from qarcade.games.arcade import ArcadeLevel
from qarcade.learning.bot import Bot
from qarcade.settings import whole
from qarcade.ui.capture import recording
from qarcade.ui.editor.map_editor import blank_map
from qarcade.ui.editor.opening import open_editor
from qarcade.ui.lab.race import Race
from qarcade.ui.lab.watch import Watch
from qarcade.ui.menus import launch
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.front import Front
from qarcade.ui.window.app import App
from qarcade.ui.window.display import open_window


def _run(arguments: Namespace, begin: Callable[[App], object]) -> None:
    """The menu lies beneath whatever `begin` opens, so that Esc leads to it."""
    app = App(open_window())
    choice = Choice()
    if getattr(arguments, "level", None):
        choice = Choice(arguments.level, options_of(arguments), settings_of(arguments), seed=arguments.seed)
    app.scenes.append(Front(app, choice))  # not pushed, so that it loads no preview until it is seen
    begin(app)
    app.run()


def menu(arguments: Namespace) -> None:
    _run(arguments, lambda app: app.scene.enter())


def play(arguments: Namespace) -> None:
    level, agent = level_of(arguments), arguments.agent or "q-learning"
    if not (arguments.against or arguments.agent):
        _run(arguments, lambda app: launch.play(app, level, arguments.seed))
    elif isinstance(level, ArcadeLevel):
        find_agent(agent)
        facing = launch.YOU_LANE if level.kind == "paddle" else None
        _run(
            arguments,
            lambda app: launch.challenge(app, level, agent, arguments.against or "rookie", facing, arguments.seed),
        )
    else:
        raise InputError(f"--against is for the arcade games. Try: qarcade race {arguments.level} --agents you {agent}")


def watch(arguments: Namespace) -> None:
    if arguments.bot:
        saved = open_bot(arguments.bot)
        level = level_of(arguments, saved.header.seed)
        saved.table(level)
        _run(arguments, lambda app: app.push(launch.showing_off(app, level, saved)))
    else:
        bot = bot_of(arguments, **launch.ON_SCREEN)
        _run(arguments, lambda app: app.push(Watch(app, bot, anyway=arguments.anyway)))


def _steps(arguments: Namespace) -> int | None:
    return None if arguments.steps is None else whole("steps", arguments.steps)


def race(arguments: Namespace) -> None:
    steps, agents = _steps(arguments), arguments.agents or USUAL_AGENTS
    entries = launch.race_entries(level_of(arguments), agents, settings_of(arguments), seed_of(arguments))
    _run(arguments, lambda app: app.push(Race(app, entries, steps, arguments.anyway)))


def edit(arguments: Namespace) -> None:
    level = level_of(arguments) if arguments.level else blank_map()
    _run(arguments, lambda app: open_editor(app, level, arguments.level or ""))


def record(arguments: Namespace) -> None:
    level, agents, steps = level_of(arguments), arguments.agents or USUAL_AGENTS, _steps(arguments)
    if launch.YOU_LANE in map(str.lower, agents):
        raise InputError("A recording has no lane for you. In the window, G records what you play.")
    output = checked_output(arguments, arguments.output, is_picture=True)
    app, given, seed = recording.offscreen_app(arguments.output), settings_of(arguments), seed_of(arguments)
    if len(agents) > 1:
        scene: Race | Watch = Race(app, launch.race_entries(level, agents, given, seed), steps, arguments.anyway)
    else:
        scene = Watch(app, Bot.new(level, agents[0], given, seed, **launch.ON_SCREEN), anyway=arguments.anyway)
    with output.writing() as draft, progress_bar("frames") as progress:
        recording.record(
            app,
            scene,
            steps or min(level.race_steps, *(lane.bot.budget for lane in scene.lanes)),
            draft,
            progress,
        )
    show(arguments, {"file": str(arguments.output)}, f"Wrote {arguments.output}.")
