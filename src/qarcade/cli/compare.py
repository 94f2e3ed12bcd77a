"""`qarcade compare`"""

from argparse import Namespace
from typing import Any

from qarcade.cli.common import level_of, progress_bar, seed_of, settings_of, show
from qarcade.cli.writing import FailedWrites, comparison_outputs
from qarcade.formats import plots, sheets
from qarcade.formats.summaries import comparison_text
from qarcade.learning.comparison import Comparison, Results
from qarcade.learning.contenders import USUAL_AGENTS, contenders
from qarcade.learning.tournament import Tournament
from qarcade.notation import parse_sweep
from qarcade.storage import write_text


def run(arguments: Namespace) -> None:
    level = level_of(arguments)
    field = contenders(level, arguments.agents or USUAL_AGENTS, settings_of(arguments), parse_sweep(arguments.sweep))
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
            plots.save_comparison_plot(result, draft)
    if sheet_output:
        with failures.held_back(), sheet_output.writing() as draft:
            write_text(draft, sheets.comparison_sheet(result))
    with failures.raised_afterwards():
        show(arguments, _data(result), comparison_text(result))


def _data(result: Comparison) -> dict[str, Any]:
    return {
        "agents": {name: _agent_data(results) for name, results in result.agents.items()},
        "unequal": result.unequal,
        "winner": result.winner,
        "final_winner": result.final.winner,
        "verdict": [result.learning.words, result.final.words],
        "steps": result.steps,
        "seconds": result.seconds,
    }


def _agent_data(results: Results) -> dict[str, Any]:
    summary = {"settings": dict(results.settings), "success": results.success, "typical_score": results.typical_score}
    return vars(results) | summary
