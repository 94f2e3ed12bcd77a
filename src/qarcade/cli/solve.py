"""`qarcade solve`"""

from argparse import Namespace

from qarcade.cli.common import level_of, route_picture_text, show
from qarcade.formats.summaries import table_text
from qarcade.learning.diagnosis import solve_or_explain
from qarcade.learning.tuning import usual_gamma


def run(arguments: Namespace) -> None:
    level = level_of(arguments)
    solution = solve_or_explain(level, usual_gamma(level, arguments.gamma))
    route = [level.place(state) for state in solution.route] if solution.route else None
    rows = [
        ("Level", level.label),
        ("Read as", level.reading),
        ("Value", f"{solution.value:.7g} at gamma {solution.gamma:g}"),
    ]
    if route:
        rows.append(("Moves", f"{solution.moves:,}"))
    elif solution.transitions.is_certain:
        rows.append(("Moves", "none: with these rewards, the best play never finishes"))
    data = {"value": solution.value, "moves": solution.moves, "route": route, "reading": level.reading}
    show(arguments, data, table_text(rows) + route_picture_text(level, solution.route))
