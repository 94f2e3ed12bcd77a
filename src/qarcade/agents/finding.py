"""From what a user calls an agent to the agent itself."""

from dataclasses import replace
from typing import TypeAlias

from qarcade import user_code
from qarcade.agents import built_in
from qarcade.agents.spec import AgentSpec
from qarcade.agents.subclass import Agent, spec_of_subclass
from qarcade.errors import InputError

AgentLike: TypeAlias = str | type | AgentSpec


def find_agent(agent: AgentLike) -> AgentSpec:
    """The agent for a built-in name, for `FILE.py:NAME`, or for a subclass of `qarcade.Agent`."""
    if isinstance(agent, AgentSpec):
        return agent if agent.name else replace(agent, name=agent.title)
    if isinstance(agent, type):
        return spec_of_subclass(agent, agent.__name__)
    if user_code.names_code(agent):
        return _from_file(agent)
    name = agent.lower().replace("_", "-")
    if name not in built_in():
        problem = f"There is no agent {agent!r}. Choose from {', '.join(built_in())}, or FILE.py:NAME."
        raise InputError(problem, fields=("agent",))
    return built_in()[name]


def _from_file(source: str) -> AgentSpec:
    found = user_code.load(source)
    if isinstance(found, AgentSpec):
        file, _ = user_code.split_source(source)
        return replace(found, name=user_code.short_name(source), memory=user_code.blaming(file, found.memory))
    if isinstance(found, type) and issubclass(found, Agent):
        return spec_of_subclass(found, user_code.short_name(source))
    file, name = user_code.split_source(source)
    problem = f"{file} needs a class {name} that inherits from qarcade.Agent, or {name} = qarcade.AgentSpec(...)."
    raise InputError(problem, fields=("agent",))
