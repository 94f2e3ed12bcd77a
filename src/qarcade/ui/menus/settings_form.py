"""The form behind Settings."""

from dataclasses import replace
from functools import partial
from itertools import starmap
from typing import Any

from qarcade.agents import built_in
from qarcade.agents.finding import find_agent
from qarcade.agents.spec import AgentSpec
from qarcade.checks import SEEDS
from qarcade.errors import InputError
from qarcade.games.grid import Map
from qarcade.games.level import Level
from qarcade.learning.tuning import racing_settings, training_settings, usual_sight
from qarcade.notation import assignment, parse_assignments
from qarcade.ui.menus import fields
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.fields import Field, without_blanks
from qarcade.ui.menus.form import Form
from qarcade.ui.menus.selection import Selection
from qarcade.ui.window.scene import Host

YES_OR_NO = {"No": False, "Yes": True}
LEVEL_OPTIONS = ("size", "obstacles", "start", "goal", "moves", "corners", "slip", "rewards")
SEED_HELP = "Same seed, same result. Blank: 0, and fresh courses for you."
RESULT_HELP = "Watch trains at full speed, then shows the result."
OTHERS_HELP = "Such as planning=50,epsilon-decay=1000"


def open_settings(app: Host, selection: Selection, level: Level) -> None:
    choice = selection.choice
    agent = built_in().get(selection.agent) or find_agent(level.default_agent)
    others = {name: value for name, value in choice.settings.items() if name not in fields.SETTINGS}
    parse_others = partial(fields.checked_settings, own_agent=choice.own_agent)
    entries = [
        *(
            fields.setting(name, choice.settings.get(name), _usual_in_words(level, agent, name))
            for name in fields.SETTINGS
        ),
        fields.whole("seed", "Seed", 0, SEEDS - 1, choice.seed, SEED_HELP),
        *_level_fields(choice, level),
        fields.choice("result_only", "Only the result", YES_OR_NO, choice.result_only, RESULT_HELP),
        fields.words("more", "Other settings", _as_assignments(others), OTHERS_HELP, parse_others),
        fields.words("agent", "Your own agent", choice.own_agent, "FILE.py:NAME. This runs that file."),
    ]
    app.push(Form(app, f"Settings: {level.label}", entries, partial(_changed_choice, choice), selection.choose))


def _usual_in_words(level: Level, agent: AgentSpec, name: str) -> str:
    sight = level.game.sight(usual_sight(level, [agent]))
    alone = training_settings(level, agent, {}).in_words(name, sight.alpha_decays_by)
    racing = racing_settings(level, agent, {}, sight.name).in_words(name, sight.alpha_decays_by)
    return alone if racing == alone else f"{alone}; in a race, {racing}"


def _level_fields(choice: Choice, level: Level) -> list[Field]:
    if level.map:
        return _map_fields(choice, level.map)
    if level.graph:
        return _goal_fields(choice, "goal=100")
    return []


def _goal_fields(choice: Choice, example_rewards: str) -> list[Field]:
    rewards = _as_assignments(choice.options.get("rewards", {}))
    return [
        fields.place("start", "Start", choice.options.get("start")),
        fields.place("goal", "Goal", choice.options.get("goal")),
        fields.words("rewards", "Rewards", rewards, f"Such as {example_rewards}", parse_assignments),
    ]


def _map_fields(choice: Choice, grid: Map) -> list[Field]:
    rules = grid.rules
    entries = []
    if choice.source == "maze":
        rate = choice.options.get("obstacles", fields.USUAL_OBSTACLES)
        entries.append(fields.size(grid.cells.shape))
        entries.append(fields.obstacles("Obstacle rate", rate, "The share of cells that are rock."))
    slip_help = f"The chance of going sideways. Blank: {rules.slip:.3g}."
    return [
        *entries,
        *_goal_fields(choice, "step=-1,goal=100,crash=-500"),
        fields.choice("moves", "Moves", (4, 8), rules.moves),
        fields.choice("corners", "Corners", ("cut", "no-cut"), rules.corners, "May a diagonal move brush a wall?"),
        fields.number("slip", "Slip", 0, 1, choice.options.get("slip"), slip_help),
    ]


def _as_assignments(numbers: dict[str, Any]) -> str:
    return ",".join(starmap(assignment, numbers.items()))


def _changed_choice(choice: Choice, values: dict[str, Any]) -> Choice:
    """With the form's values, once its level and its agent are known to load."""
    own_agent = values["agent"]
    settings = (values["more"] or {}) | {name: values[name] for name in fields.SETTINGS}
    options = choice.options | {name: values[name] for name in LEVEL_OPTIONS if name in values}
    changed = replace(
        choice,
        settings=without_blanks(settings),
        options=without_blanks(options),
        seed=values["seed"],
        result_only=values["result_only"],
        own_agent=own_agent,
        agent=choice.agent if own_agent == choice.own_agent else own_agent,
    )
    changed.load()
    if own_agent:
        try:
            find_agent(own_agent)
        except InputError as error:
            raise InputError(str(error), fields=("agent",)) from error
    return changed
