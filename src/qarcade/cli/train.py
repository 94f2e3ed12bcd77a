"""`qarcade train`"""

from argparse import Namespace
from typing import Any

from qarcade.cli.common import bot_of, progress_bar, route_picture_text, show
from qarcade.cli.writing import FailedWrites, training_outputs
from qarcade.formats import report
from qarcade.formats.bots.file import save_bot
from qarcade.formats.summaries import matrix_text, table_text, training_rows
from qarcade.learning.training import Training, train

MOST_PRINTED_STATES = 12


def run(arguments: Namespace) -> None:
    bot = bot_of(arguments)
    bot_output, report_folder = training_outputs(arguments, bot.run.level)
    failures = FailedWrites()
    with progress_bar("episodes" if arguments.episodes else "steps") as progress:
        result = train(
            bot,
            steps=arguments.steps,
            episodes=arguments.episodes,
            until=arguments.until,
            anyway=arguments.anyway,
            progress=progress,
        )
        rows = training_rows(result)
        if bot_output:
            with failures.held_back():
                with bot_output.writing() as draft:
                    save_bot(bot, draft)
                rows.append(("Saved", str(arguments.save)))
        if report_folder:
            from qarcade.ui.capture.pictures import route_picture

            with failures.held_back():
                report_folder.write(report.report_files(result, route_picture(result)))
                rows.append(("Report", str(arguments.report)))
        with failures.raised_afterwards():
            show(arguments, _data(result), table_text(rows) + _pictures(result))


def _data(result: Training) -> dict[str, Any]:
    learner = result.bot.run
    verdict = result.verdict
    data = {
        "level": learner.level.name,
        "reading": learner.level.reading,
        "agent": learner.agent.name,
        "seed": learner.seed,
        "settings": dict(learner.settings),
        "episodes": result.episodes,
        "cut_off": int(learner.progress.cut_off),
        "steps": result.steps,
        "seconds": result.seconds,
        "stopped": result.stopped,
        "optimal": verdict.optimal if verdict else None,
        "verdict": f"{verdict.words} {verdict.value_words}".strip() if verdict else None,
        "score": result.score,
        "success": result.success,
        "trial_cut_off_at": result.performance.cut_off_at or None,
        "value_error": result.value_error,
        "route": result.route,
        "optimal_moves": result.optimal_moves,
    }
    if learner.level.graph:
        data["q"] = result.q
    return data


def _pictures(result: Training) -> str:
    level = result.bot.run.level
    text = route_picture_text(level, result.verdict.route if result.verdict else None)
    if level.graph and len(level.graph.r) <= MOST_PRINTED_STATES:
        text += "\n\nQ\n" + matrix_text(level.graph, result.q)
    return text
