"""The commands that draw."""

from argparse import Namespace
from collections.abc import Callable

from qarcade.agents.finding import find_agent
from qarcade.checks import whole
from qarcade.cli.common import bot_of, level_of, options_of, progress_bar, seed_of, settings_of, show
from qarcade.cli.writing import checked_output
from qarcade.errors import InputError
from qarcade.formats.bots.file import open_bot
from qarcade.formats.bots.ranks import RANKS
from qarcade.lanes.lane import Entry
from qarcade.learning.bot import Bot
from qarcade.learning.contenders import USUAL_AGENTS, parse_entry
from qarcade.learning.diagnosis import examine
from qarcade.learning.referee import Referee, Until
from qarcade.learning.training import check_until
from qarcade.learning.tuning import race_steps_of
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
    level = level_of(arguments)
    if not (arguments.against or arguments.agent):
        _run(arguments, lambda app: launch.play(app, level, arguments.seed))
        return
    agent = arguments.agent or level.default_agent
    if not level.practice:
        raise InputError(f"--against is for the arcade games. Try: qarcade race {arguments.level} --agents you {agent}")
    find_agent(agent)  # so that a wrong name is refused before the window opens
    rank = arguments.against or RANKS[0]
    facing = launch.YOU_LANE if level.game.with_rival else None
    _run(arguments, lambda app: launch.challenge(app, level, agent, rank, facing, arguments.seed))


def watch(arguments: Namespace) -> None:
    if arguments.bot:
        saved = open_bot(arguments.bot)
        level = level_of(arguments, saved.header.seed)
        saved.policy(level)  # so that a wrong level is refused before the window opens
        _run(arguments, lambda app: app.push(launch.showing_off(app, level, saved)))
        return
    bot = bot_of(arguments, **launch.ON_SCREEN)
    until: Until = arguments.until or "route"
    if until == "values":
        solution = examine(bot.run.level, bot.run.settings.gamma, anyway=True)
        check_until(until, Referee.for_run(bot.run, solution))
    _run(arguments, lambda app: app.push(Watch(app, bot, anyway=arguments.anyway, until=until)))


def race(arguments: Namespace) -> None:
    steps = _steps(arguments)
    entries = _entries(arguments)
    _run(arguments, lambda app: app.push(Race(app, entries, steps, arguments.anyway)))


def _steps(arguments: Namespace) -> int | None:
    return None if arguments.steps is None else whole("steps", arguments.steps)


def _entries(arguments: Namespace) -> list[Entry]:
    agents = arguments.agents or USUAL_AGENTS
    return launch.race_entries(level_of(arguments), agents, settings_of(arguments), seed_of(arguments))


def edit(arguments: Namespace) -> None:
    level = level_of(arguments) if arguments.level else blank_map()
    _run(arguments, lambda app: open_editor(app, level, arguments.level or ""))


def record(arguments: Namespace) -> None:
    agents = arguments.agents or USUAL_AGENTS
    steps = _steps(arguments)
    if launch.YOU_LANE in map(str.lower, agents):
        raise InputError("A recording has no lane for you. In the window, G records what you play.")
    output = checked_output(arguments, arguments.output, is_picture=True)
    app = recording.offscreen_app(arguments.output)
    scene: Race | Watch
    if len(agents) > 1:
        scene = Race(app, _entries(arguments), steps, arguments.anyway)
    else:
        agent, own_settings = parse_entry(agents[0])
        settings = settings_of(arguments) | own_settings
        bot = Bot.new(level_of(arguments), agent, settings, seed_of(arguments), **launch.ON_SCREEN)
        scene = Watch(app, bot, anyway=arguments.anyway)
    steps = steps or min(race_steps_of(scene.level), *(lane.bot.budget for lane in scene.lanes))
    with output.writing() as draft, progress_bar("frames") as progress:
        recording.record(app, scene, steps, draft, progress)
    show(arguments, {"file": str(arguments.output)}, f"Wrote {arguments.output}.")
