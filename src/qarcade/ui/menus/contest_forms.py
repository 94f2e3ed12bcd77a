"""The forms behind Race lanes and Beat the bot."""

from dataclasses import replace
from typing import Any

from qarcade.formats.ranks import RANKS
from qarcade.games.arcade import ArcadeLevel
from qarcade.settings import MOST_STEPS
from qarcade.ui.menus import fields, launch
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.fields import Field
from qarcade.ui.menus.form import Form
from qarcade.ui.menus.selection import Selection
from qarcade.ui.window.scene import Host

UNRANKED_AGENTS = ("r-matrix", "random")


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
        fields.words(f"own {index}", "  its settings", settings, "Such as alpha=0.1,epsilon=0.3", _checked_settings),
    ]


def _checked_settings(text: str) -> str:
    fields.parse_settings(text)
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


def open_challenge(app: Host, selection: Selection, level: ArcadeLevel) -> None:
    choice = selection.choice
    agents = {title: name for title, name in selection.agents().items() if name not in UNRANKED_AGENTS}
    agent = choice.agent if choice.agent in agents.values() else level.default_agent
    ranks = {rank.title(): rank for rank in RANKS}
    entries = [
        fields.choice("rank", "Its rank", ranks, RANKS[0], "Three points in one bot's training."),
        fields.choice("agent", "The bot", agents, agent),
    ]
    if level.kind == "paddle":
        sides = {"You, face to face": launch.YOU_LANE, "You, side by side": None} | agents
        sides_help = "Choose an agent to see two bots play a match."
        entries.append(fields.choice("facing", "Against", sides, launch.YOU_LANE, sides_help))

    def start(values: dict[str, Any]) -> None:
        launch.challenge(app, level, values["agent"], values["rank"], values.get("facing"), choice.seed)

    app.push(Form(app, "Beat the bot", entries, dict, start, button="Start"))
