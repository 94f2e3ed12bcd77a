"""`qarcade maze`"""

from argparse import Namespace

from qarcade.cli.common import level_of, show
from qarcade.cli.writing import checked_output
from qarcade.formats.levels import save_level


def run(arguments: Namespace) -> None:
    arguments.level = "maze"
    output = checked_output(arguments, arguments.output)
    level = level_of(arguments)
    with output.writing() as draft:
        save_level(level, draft)
    data = {"file": str(arguments.output), "reading": level.reading}
    show(arguments, data, f"Wrote {arguments.output}: {level.reading}.")
