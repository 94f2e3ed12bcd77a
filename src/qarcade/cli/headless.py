"""The commands that need no display."""

import math
from argparse import Namespace
from typing import Any

from qarcade.agents import built_in
from qarcade.cli.common import USUAL_AGENTS, bot_of, level_of, progress_bar, seed_of, settings_of, show
from qarcade.cli.writing import FailedWrites, checked_output, comparison_outputs, training_outputs
from qarcade.errors import InputError
from qarcade.formats import bot_file, plots, report, sheets
from qarcade.formats.levels import level_files, load_level, save_level
from qarcade.games.grid import GridLevel
from qarcade.games.matrix import MatrixLevel
from qarcade.games.table import TableLevel
from qarcade.learning import solver, training
from qarcade.learning.comparison import Tournament, contenders
from qarcade.learning.diagnosis import check_reachable
from qarcade.notation import parse_assignments
from qarcade.storage import write_text

WIDEST_PRINTED_MAP, WIDEST_PRINTED_MATRIX = 100, 12


def _picture(level: Any, route: list[int] | None) -> str:
    if isinstance(level, GridLevel) and max(level.cells.shape) <= WIDEST_PRINTED_MAP:
        return "\n\n" + report.drawn_route(level, route)
    if isinstance(level, MatrixLevel) and route:
        return "\n\nRoute: " + " -> ".join(map(level.state_name, route))
    return ""


def train(arguments: Namespace) -> None:
    bot = bot_of(arguments)
    bot_output, report_folder = training_outputs(arguments, bot.run.level)
    failures = FailedWrites()
    with progress_bar("episodes" if arguments.episodes else "steps") as progress:
        counts = {"steps": arguments.steps, "episodes": arguments.episodes}
        result = training.train(bot, anyway=arguments.anyway, progress=progress, **counts)
        rows = report.summary(result)
        if bot_output:
            with failures.held_back():
                with bot_output.writing() as draft:
                    bot_file.save_bot(bot, draft)
                rows.append(("Saved", str(arguments.save)))
        if report_folder:
            from qarcade.ui.capture.pictures import route_picture

            with failures.held_back():
                report_folder.write(report.report_files(result, route_picture(result)))
                rows.append(("Report", str(arguments.report)))
        with failures.raised_afterwards():
            _show_training(arguments, result, report.table_text(rows))


def _show_training(arguments: Namespace, result: training.Training, text: str) -> None:
    run, verdict = result.bot.run, result.verdict
    data = {
        "level": run.level.name,
        "reading": run.level.reading,
        "agent": run.agent.name,
        "seed": run.seed,
        "settings": run.settings._asdict(),
        "episodes": run.episodes,
        "steps": run.steps,
        "seconds": result.seconds,
        "stopped": result.stopped,
        "optimal": verdict.optimal if verdict else None,
        "verdict": verdict.words if verdict else None,
        "route": result.route,
        "optimal_moves": result.optimal_moves,
    }
    text += _picture(run.level, verdict.route if verdict else None)
    if isinstance(run.level, MatrixLevel):
        data["q"] = result.q
        if len(run.q) <= WIDEST_PRINTED_MATRIX:
            text += "\n\nQ\n" + report.matrix_text(run.level, result.q)
    show(arguments, data, text)


def evaluate(arguments: Namespace) -> None:
    saved = bot_file.open_bot(arguments.bot) if arguments.bot else None
    level = level_of(arguments, saved.header.seed if saved else None)
    with progress_bar("episodes") as progress:
        table = saved.table(level) if saved else None
        scores = training.evaluate(level, table, arguments.episodes, seed_of(arguments), progress)
    text = f"Mean score {scores.mean():.5g} over {len(scores):,} episodes, from {scores.min():g} to {scores.max():g}."
    show(arguments, {"scores": scores, "mean_score": scores.mean()}, text)


def compare(arguments: Namespace) -> None:
    level, sweep = level_of(arguments), {}
    for entry in arguments.sweep:
        name, _, values = entry.partition("=")
        pairs = [parse_assignments(f"{name}={value}").popitem() for value in values.split(",")]
        sweep[pairs[0][0]] = [value for _, value in pairs]
    field = contenders(level, arguments.agents or USUAL_AGENTS, settings_of(arguments), sweep)
    tournament = Tournament(level, field, arguments.runs, seed_of(arguments), arguments.steps, arguments.episodes)
    if arguments.plot:
        plots.check_kind(arguments.plot)
    plot_output, sheet_output = comparison_outputs(arguments)
    if not arguments.anyway:
        tournament.examine()
    with progress_bar("runs") as progress:
        result = tournament.play(progress, arguments.cores)
    assert result
    failures = FailedWrites()
    if plot_output:
        with failures.held_back(), plot_output.writing() as draft:
            plots.save_plot(result, draft)
    if sheet_output:
        with failures.held_back(), sheet_output.writing() as draft:
            write_text(draft, sheets.comparison_sheet(result))
    data = {
        "agents": {label: vars(results) for label, results in result.agents.items()},
        "winner": result.winner,
        "final_winner": result.final.winner,
        "verdict": [result.learning.words, result.final.words],
        "steps": result.steps,
        "seconds": result.seconds,
    }
    rows = [(label, each.learning.mean(), each.final.mean()) for label, each in result.agents.items()]
    text = (
        f"{level.label}: {result.runs:,} runs each, {result.steps:,} steps in {result.seconds:.2f} s\n\n"
        f"{report.table_text(rows, ['Agent', 'Reward while learning', 'Final greedy play'])}\n\n"
        f"{result.learning.words}\n{result.final.words}"
    )
    with failures.raised_afterwards():
        show(arguments, data, text)


def solve(arguments: Namespace) -> None:
    level = level_of(arguments)
    solution = solver.solve(level, level.gamma(arguments.gamma))
    assert isinstance(level, TableLevel)
    check_reachable(level, solution.fewest is not None)
    if not math.isfinite(solution.value):
        raise InputError("At γ 1 the value is minus infinity: any play may get stuck for ever. Try --gamma 0.99.")
    route = [level.place(state) for state in solution.route] if solution.route else None
    rows = [
        ("Level", level.label),
        ("Read as", level.reading),
        ("Value", f"{solution.value:.7g} at gamma {solution.gamma:g}"),
    ]
    if level.certain:
        rows.append(
            ("Moves", f"{solution.moves:,}" if route else "none: with these rewards, the best play never finishes")
        )
    data = {"value": solution.value, "moves": solution.moves, "route": route, "reading": level.reading}
    show(arguments, data, report.table_text(rows) + _picture(level, solution.route))


def maze(arguments: Namespace) -> None:
    arguments.level = "maze"
    output = checked_output(arguments, arguments.output)
    level = level_of(arguments)
    assert isinstance(level, GridLevel)
    with output.writing() as draft:
        save_level(level, draft)
    show(
        arguments,
        {"file": str(arguments.output), "reading": level.reading},
        f"Wrote {arguments.output}: {level.reading}.",
    )


def levels(arguments: Namespace) -> None:
    def about(name: str) -> str:
        try:
            return " ".join(load_level(name).about.split())
        except InputError as error:
            return str(error)

    names, agents = list(level_files()), built_in()
    text = ""
    if not arguments.json:
        text = report.table_text([(name, about(name)) for name in names], ["Level", "Rules"]) + "\n\n"
        text += report.table_text([(name, agent.about) for name, agent in agents.items()], ["Agent", "Rule"])
    show(arguments, {"levels": names, "agents": list(agents)}, text)
