"""Where a command writes: checked before its work, and never at the cost of showing its results."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from qarcade.errors import InputError
from qarcade.formats import report
from qarcade.formats.outputs import Inputs, Output, check_distinct, input_files
from qarcade.formats.report_folder import MANIFEST, ReportFolder
from qarcade.games.level import Level
from qarcade.storage import file_digest, is_same_file


def inputs_of(arguments: Namespace) -> Inputs:
    agents = getattr(arguments, "agents", None) or [getattr(arguments, "agent", None)]
    return input_files(arguments.level, agents)


def checked_output(arguments: Namespace, path: Path, *, is_picture: bool = False) -> Output:
    output = Output(path, arguments.overwrite, inputs_of(arguments), is_picture)
    output.check()
    return output


def training_outputs(arguments: Namespace, level: Level) -> tuple[Output | None, ReportFolder | None]:
    """Where `train` puts the bot and the report, checked."""
    bot_output = None
    report_folder = None
    paths = []
    if arguments.save:
        bot_output = Output(arguments.save, arguments.overwrite, inputs_of(arguments))
        if arguments.resume and is_same_file(arguments.resume, arguments.save):
            bot_output = replace(bot_output, earlier_digest=file_digest(arguments.resume))
        bot_output.check()
        paths.append(arguments.save)
    if arguments.report:
        inputs = dict(inputs_of(arguments))
        if arguments.resume:
            inputs[arguments.resume] = "the bot that is being resumed"
        report_folder = ReportFolder(arguments.report, arguments.overwrite, inputs)
        names = report.file_names(level)
        report_folder.check(names)
        paths += [arguments.report / name for name in [*names, MANIFEST]]
    check_distinct(paths)
    return bot_output, report_folder


def comparison_outputs(arguments: Namespace) -> tuple[Output | None, Output | None]:
    """Where `compare` puts the plot and the CSV, checked."""
    plot = checked_output(arguments, arguments.plot, is_picture=True) if arguments.plot else None
    sheet = checked_output(arguments, arguments.csv) if arguments.csv else None
    check_distinct([output.path for output in (plot, sheet) if output])
    return plot, sheet


class FailedWrites:
    """Holds back the errors of writes, so that the other files are still written and the results still shown."""

    def __init__(self) -> None:
        self._messages: list[str] = []

    @contextmanager
    def held_back(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._messages.append(str(error))

    @contextmanager
    def raised_afterwards(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self._messages:
                raise InputError("\n".join(self._messages))
