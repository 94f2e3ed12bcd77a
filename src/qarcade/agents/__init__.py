"""The agents, one update rule a file. Any module here that defines `AGENT` is one."""

import importlib
import pkgutil
from dataclasses import replace
from functools import cache

from qarcade.agents.spec import AgentSpec
from qarcade.settings import SHARED, Setting, Settings


@cache
def built_in() -> dict[str, AgentSpec]:
    agents = []
    for found in pkgutil.iter_modules(__path__):
        module = importlib.import_module(f"{__name__}.{found.name}")
        if hasattr(module, "AGENT"):
            name = module.AGENT.name or found.name.replace("_", "-")
            agents.append(replace(module.AGENT, name=name))
    return {agent.name: agent for agent in sorted(agents, key=lambda agent: agent.order)}


def declared_settings() -> list[Setting]:
    """The shared settings, and then those of each built-in agent."""
    own = {setting.name: setting for agent in built_in().values() for setting in agent.settings}
    return [*SHARED, *own.values()]


def default_settings(agent: AgentSpec | None = None) -> Settings:
    """It has every built-in agent's settings too, so that one list of options can go to all lanes of a race."""
    own = agent.settings if agent else ()
    return Settings([*declared_settings(), *own])
