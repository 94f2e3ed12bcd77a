"""`qarcade levels`"""

from argparse import Namespace

from qarcade.agents import built_in
from qarcade.cli.common import show
from qarcade.errors import InputError
from qarcade.formats.levels import level_files, load_level
from qarcade.formats.summaries import table_text


def run(arguments: Namespace) -> None:
    names = list(level_files())
    text = ""
    if not arguments.json:  # it opens every level
        levels = table_text([(name, _about(name)) for name in names], ["Level", "Rules"])
        agents = table_text([(name, agent.about) for name, agent in built_in().items()], ["Agent", "Rule"])
        text = f"{levels}\n\n{agents}"
    show(arguments, {"levels": names, "agents": list(built_in())}, text)


def _about(name: str) -> str:
    try:
        return " ".join(load_level(name).about.split())
    except InputError as error:
        return str(error)
