"""Who takes part in a race or a comparison, and how their settings differ."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from qarcade.agents.finding import AgentLike, find_agent
from qarcade.agents.spec import AgentSpec
from qarcade.checks import whole
from qarcade.errors import InputError
from qarcade.games.game import Game
from qarcade.games.level import Level
from qarcade.learning.tuning import racing_settings, usual_sight
from qarcade.notation import assignment, parse_settings
from qarcade.settings import DECAYING, Settings

USUAL_AGENTS = ("q-learning", "sarsa")
MOST_CONTENDERS = 12
Sweep = Mapping[str, Sequence[Any]]


class Contender(NamedTuple):
    name: str  # as it was asked for, such as "dyna-q planning=50"
    agent: AgentSpec
    settings: Settings
    asked: tuple[str, ...] = ()  # the settings that its name gives


def contenders(
    level: Level, entries: Iterable[AgentLike], given: Mapping[str, Any], sweep: Sweep | None = None
) -> list[Contender]:
    """Each agent at each combination of the swept settings. `sarsa,alpha=0.1` has a setting of its own."""
    parsed = [parse_entry(entry) for entry in entries]
    sweep = sweep or {}
    count = len(parsed) * math.prod(map(len, sweep.values()))
    whole("The number of agents and settings to compare", count, 1, MOST_CONTENDERS)

    sight = usual_sight(level, [agent for agent, _ in parsed])
    field = []
    times_seen = Counter[str]()
    for (agent, own), swept in itertools.product(parsed, itertools.product(*sweep.values())):
        asked = own | dict(zip(sweep, swept, strict=True))
        settings = racing_settings(level, agent, {**given, **asked}, sight)
        name = " ".join([agent.name, *(assignment(setting, value) for setting, value in asked.items())])
        times_seen[name] += 1
        if times_seen[name] > 1:
            name += f" #{times_seen[name]}"
        field.append(Contender(name, agent, settings, tuple(asked)))
    return field


def parse_entry(entry: AgentLike) -> tuple[AgentSpec, dict[str, Any]]:
    """An agent, and the settings that follow its name."""
    if not isinstance(entry, str):
        return find_agent(entry), {}
    name, settings = split_entry(entry)
    return find_agent(name), settings


def split_entry(entry: str) -> tuple[str, dict[str, Any]]:
    """Like `parse_entry`, but the agent is only named, so no user's file is run."""
    name, _, own = entry.partition(",")
    if own and "=" not in own:
        problem = f"In {entry!r} a comma adds a setting, as in sarsa,alpha=0.1."
        raise InputError(f"{problem} Put spaces between agents.")
    return name, parse_settings(own) if own else {}


def unequal_settings(field: Sequence[Contender]) -> list[str]:
    """The settings that differ between contenders that use them."""
    names = dict.fromkeys(name for contender in field for name in contender.settings)
    return [name for name in names if len({each.settings[name] for each in field if _uses(each, name)}) > 1]


def _uses(contender: Contender, setting: str) -> bool:
    for name in DECAYING:
        if setting == f"{name}_min" and not contender.settings[f"{name}_decay"]:
            return False
    return contender.agent.uses(setting)


def labels(field: Sequence[Contender]) -> list[str]:
    """Each name, with every setting in which the contenders differ."""
    unequal = unequal_settings(field)
    found = []
    for each in field:
        unsaid = [name for name in unequal if _uses(each, name) and name not in each.asked]
        found.append(" ".join([each.name, *(assignment(name, each.settings[name]) for name in unsaid)]))
    return found


def titled(field: Sequence[Contender], game: Game) -> list[Contender]:
    """Each with its label for a name, as the window writes it: "Sarsa, ε 0.05"."""
    unequal = unequal_settings(field)
    found = []
    times_seen = Counter[str]()
    for each in field:
        worth_saying = {*unequal, *each.asked}
        if not game.sight(each.settings.sight).is_plain:
            worth_saying.add("sight")
        shown = [name for name in each.settings if _uses(each, name) and name in worth_saying]
        shown.sort(key=lambda name: name != "sight")  # it comes first, since a long title is cut short
        title = ", ".join([each.agent.title, *(_with_symbol(each.settings, name) for name in shown)])
        times_seen[title] += 1
        if times_seen[title] > 1:
            title += f" #{times_seen[title]}"
        found.append(each._replace(name=title, asked=tuple(shown)))
    return found


def _with_symbol(settings: Settings, name: str) -> str:
    value = settings[name]
    if isinstance(value, str):
        return f"{value} {name}"
    return f"{settings.declaration(name).symbol or name.replace('_', ' ')} {value:g}"


def unequal_words(field: Sequence[Contender], game: Game) -> str:
    """What a verdict must add, if more than the rules differ."""
    names = unequal_settings(field)
    if not names:
        return ""
    if len({game.sight(contender.settings.sight).step for contender in field if contender.agent.learns}) > 1:
        names.append("the rewards that go with each sight")
    unequal = ", ".join(names)
    if len({contender.agent.name for contender in field}) == 1:
        return f"They differ in {unequal}."
    return f"They differ in {unequal}, so this is not a test of their rules alone."
