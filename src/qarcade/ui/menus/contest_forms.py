"""The forms behind Race lanes and Beat the bot."""

from dataclasses import replace
from functools import partial
from typing import Any

from qarcade.agents import built_in
from qarcade.checks import MOST_STEPS
from qarcade.formats.bots.ranks import RANKS
from qarcade.games.level import Level
from qarcade.ui.menus import fields, launch
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.fields import Field
from qarcade.ui.menus.form import Form
from qarcade.ui.menus.selection import Selection
from qarcade.ui.window.scene import Host


def open_lanes(app: Host, selection: Selection) -> None:
    choice = selection.choice
    entries = []
    for index in range(launch.MOST_LANES):
        entries += _lane_fields(selection, index)
    steps_help = "Blank: what suits the level."
    entries.append(fields.whole("steps", "Steps a lane", 1, MOST_STEPS, choice.race_steps, steps_help))

    def check(values: dict[str, Any]) -> Choice:
        lanes = _lanes_of(values)
        launch.check_lanes(lanes)
        return replace(choice, lanes=lanes, race_steps=values["steps"])

    def start(changed: Choice) -> None:
        selection.choose(changed)
        selection.with_level(app, lambda level: launch.race(app, level, changed))

    app.push(Form(app, "Race lanes", entries, check, start, button="Race"))


def _lane_fields(selection: Selection, index: int) -> list[Field]:
    lanes = selection.choice.lanes
    lane = lanes[index] if index < len(lanes) else ""
    agent, _, settings = lane.partition(",")
    options = selection.agents() | {"You": launch.YOU_LANE}
    if index >= launch.FEWEST_LANES:
        options = {"Empty": ""} | options
    return [
        fields.choice(f"lane {index}", f"Lane {index + 1}", options, agent),
        fields.words(
            f"own {index}",
            "  its settings",
            settings,
            "Such as alpha=0.1,epsilon=0.3",
            partial(_checked_settings, selection),
        ),
    ]


def _checked_settings(selection: Selection, text: str) -> str:
    fields.checked_settings(text, selection.choice.own_agent)
    return text


def _lanes_of(values: dict[str, Any]) -> tuple[str, ...]:
    """Each lane that is not empty, as a command would name it: `sarsa,alpha=0.1`."""
    lanes = []
    for index in range(launch.MOST_LANES):
        agent = values[f"lane {index}"]
        settings = values[f"own {index}"]
        if not agent:
            continue
        if settings and agent != launch.YOU_LANE:
            lanes.append(f"{agent},{settings}")
        else:
            lanes.append(agent)
    return tuple(lanes)


def _can_be_ranked(name: str, level: Level) -> bool:
    agent = built_in().get(name)
    if agent is None:
        return True  # the user's own
    has_table_for_it = bool(level.game.one_table_sights) or not agent.needs_one_table
    return agent.learns and not agent.starts_anywhere and has_table_for_it


def open_challenge(app: Host, selection: Selection, level: Level) -> None:
    choice = selection.choice
    agents = {title: name for title, name in selection.agents().items() if _can_be_ranked(name, level)}
    agent = choice.agent if choice.agent in agents.values() else level.default_agent
    ranks = {rank.title(): rank for rank in RANKS}
    entries = [
        fields.choice("rank", "Its rank", ranks, RANKS[0], "Three points in one bot's training."),
        fields.choice("agent", "The bot", agents, agent),
    ]
    if level.game.with_rival:
        sides = {"You, face to face": launch.YOU_LANE, "You, side by side": None} | agents
        sides_help = "Choose an agent to see two bots play a match."
        entries.append(fields.choice("facing", "Against", sides, launch.YOU_LANE, sides_help))

    def start(values: dict[str, Any]) -> None:
        launch.challenge(app, level, values["agent"], values["rank"], values.get("facing"), choice.seed)

    app.push(Form(app, "Beat the bot", entries, dict, start, button="Start"))
