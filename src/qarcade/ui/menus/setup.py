"""The forms behind Settings, Race lanes and Beat the bot."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from qarcade.agents import built_in, find_agent
from qarcade.formats.ranks import RANKS
from qarcade.games.arcade import ArcadeLevel
from qarcade.games.grid import GridLevel
from qarcade.games.level import Level
from qarcade.games.matrix import MatrixLevel
from qarcade.notation import parse_assignments
from qarcade.settings import MOST_STEPS, Settings
from qarcade.ui.menus import fields, launch
from qarcade.ui.menus.choice import Choice
from qarcade.ui.menus.form import Form

if TYPE_CHECKING:
    from qarcade.ui.menus.front import Front

YES_OR_NO = {"No": False, "Yes": True}
LEVEL_OPTIONS = ("size", "obstacles", "start", "goal", "moves", "corners", "slip", "rewards")


def _level_fields(choice: Choice, level: Level) -> list[fields.Field]:
    options, entries = choice.options, []
    if choice.source == "maze" and isinstance(level, GridLevel):
        entries.append(fields.size("{}x{}".format(*level.cells.shape)))
        entries.append(
            fields.number(
                "obstacles", "Obstacle rate", 0, 0.9, options.get("obstacles", 0.3), "The share of cells that are rock."
            )
        )
    if isinstance(level, GridLevel | MatrixLevel):
        entries += [fields.place(name, name.title(), options.get(name)) for name in ("start", "goal")]
        rewards = ",".join(f"{name}={value:g}" for name, value in options.get("rewards", {}).items())
        example = "step=-1,goal=100,crash=-500" if isinstance(level, GridLevel) else "goal=100"
        entries.append(fields.words("rewards", "Rewards", rewards, f"Such as {example}", parse_assignments))
    if isinstance(level, GridLevel):
        entries.append(fields.choice("moves", "Moves", (4, 8), level.rules.moves))
        entries.append(
            fields.choice(
                "corners", "Corners", ("cut", "no-cut"), level.rules.corners, "May a diagonal move brush a wall?"
            )
        )
        entries.append(
            fields.number(
                "slip",
                "Slip",
                0,
                1,
                options.get("slip"),
                f"The chance of going sideways. Blank: {level.rules.slip:.3g}.",
            )
        )
    return entries


def open_settings(front: "Front", level: Level) -> None:
    choice = front.choice
    usual = level.settings(built_in().get(front.agent) or find_agent(level.default_agent), {})
    entries = [
        *(fields.setting(name, choice.settings.get(name), getattr(usual, name)) for name in fields.SETTINGS),
        fields.whole(
            "seed", "Seed", 0, 2**63 - 1, choice.seed, "Same seed, same result. Blank: 0, and fresh courses for you."
        ),
        *_level_fields(choice, level),
        fields.choice(
            "result_only",
            "Only the result",
            YES_OR_NO,
            choice.result_only,
            "Watch trains at full speed, then shows the result.",
        ),
        fields.words(
            "more", "Other settings", _others(choice.settings), "Such as planning=50,epsilon-decay=1000", _own_settings
        ),
        fields.words("agent", "Your own agent", choice.own_agent, "FILE.py:Class. This runs that file."),
    ]

    def check(values: dict[str, Any]) -> Choice:
        own = values["agent"]
        settings = (values["more"] or {}) | {name: values[name] for name in fields.SETTINGS}
        options = choice.options | {name: values[name] for name in LEVEL_OPTIONS if name in values}
        changed = replace(
            choice,
            settings={name: value for name, value in settings.items() if value is not None},
            options={name: value for name, value in options.items() if value is not None},
            seed=values["seed"],
            result_only=values["result_only"],
            own_agent=own,
            agent=own if own != choice.own_agent else choice.agent,
        )
        changed.load()
        find_agent(own or level.default_agent)
        return changed

    front.app.push(Form(front.app, f"Settings: {level.label}", entries, check, front.choose))


def _others(settings: dict[str, Any]) -> str:
    return ",".join(f"{name}={value:g}" for name, value in settings.items() if name not in fields.SETTINGS)


def _own_settings(text: str) -> dict[str, float]:
    Settings().changed(given := parse_assignments(text))
    return given


def open_lanes(front: "Front") -> None:
    choice, entries = front.choice, []
    for index in range(launch.MOST_LANES):
        agent, _, own = (*choice.lanes, "", "")[index].partition(",")
        options = {"Empty": ""} if index >= 2 else {}
        entries.append(
            fields.choice(
                f"lane {index}", f"Lane {index + 1}", options | front.agents() | {"You": launch.YOU_LANE}, agent
            )
        )
        entries.append(
            fields.words(
                f"own {index}",
                "  its settings",
                own,
                "Such as alpha=0.1,epsilon=0.3",
                lambda text: _own_settings(text) and text,
            )
        )
    entries.append(
        fields.whole("steps", "Steps a lane", 1, MOST_STEPS, choice.race_steps, "Blank: what suits the level.")
    )

    def check(values: dict[str, Any]) -> Choice:
        agents = [(values[f"lane {index}"], values[f"own {index}"]) for index in range(launch.MOST_LANES)]
        lanes = tuple(f"{agent},{own}" if own and agent != launch.YOU_LANE else agent for agent, own in agents if agent)
        launch.check_lanes(lanes)
        return replace(choice, lanes=lanes, race_steps=values["steps"])

    def start(changed: Choice) -> None:
        front.choice = changed
        front.with_level(lambda level: launch.race(front.app, level, changed))

    front.app.push(Form(front.app, "Race lanes", entries, check, start, button="Race"))


def open_challenge(front: "Front", level: ArcadeLevel) -> None:
    agents = {title: name for title, name in front.agents().items() if name not in ("r-matrix", "random")}
    entries = [
        fields.choice(
            "rank", "Its rank", {rank.title(): rank for rank in RANKS}, RANKS[0], "Three points in one bot's training."
        ),
        fields.choice(
            "agent",
            "The bot",
            agents,
            front.choice.agent if front.choice.agent in agents.values() else level.default_agent,
        ),
    ]
    if level.kind == "paddle":
        sides = {"You, face to face": launch.YOU_LANE, "You, side by side": None} | agents
        entries.append(
            fields.choice("facing", "Against", sides, launch.YOU_LANE, "Choose an agent to see two bots play a match.")
        )

    def start(values: dict[str, Any]) -> None:
        launch.challenge(front.app, level, values["agent"], values["rank"], values.get("facing"), front.choice.seed)

    front.app.push(Form(front.app, "Beat the bot", entries, dict, start, button="Start"))
