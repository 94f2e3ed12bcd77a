"""The agents, one update rule a file."""

import importlib
import pkgutil
from functools import cache

from qarcade.agents.base import Learner
from qarcade.errors import InputError


@cache
def built_in() -> dict[str, Learner]:
    modules = [importlib.import_module(f"{__name__}.{found.name}") for found in pkgutil.iter_modules(__path__)]
    agents = [module.AGENT for module in modules if hasattr(module, "AGENT")]
    return {agent.name: agent for agent in sorted(agents, key=lambda agent: agent.order)}


def find_agent(agent: str | type | Learner) -> Learner:
    """The agent for a name, for `FILE.py:Class`, or for a subclass of `qarcade.Agent`."""
    if isinstance(agent, Learner):
        return agent
    if isinstance(agent, type) or ".py" in agent:
        from qarcade.agents.student import student_agent

        return student_agent(agent)
    if found := built_in().get(agent.lower().replace("_", "-")):
        return found
    raise InputError(f"There is no agent {agent!r}. Choose from {', '.join(built_in())}, or FILE.py:Class.")
