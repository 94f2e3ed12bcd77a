"""Saves what a lane has achieved: its bot, its report and its scores."""

from collections.abc import Sequence

from qarcade.errors import InputError
from qarcade.formats import bot_file
from qarcade.formats.report import write_report
from qarcade.formats.scores import add_score
from qarcade.lanes.lane import Lane
from qarcade.lanes.runs import best_trial_score
from qarcade.learning.training import Training
from qarcade.storage import data_folder, unused_path
from qarcade.ui.capture.pictures import route_picture
from qarcade.ui.window.scene import Host


def _name(training: Training) -> str:
    run = training.bot.run
    return f"{run.level.name} {run.agent.name}"


def save_bot(app: Host, training: Training) -> None:
    path = unused_path(bot_file.saved_folder(), _name(training), bot_file.SUFFIX)

    def write() -> str:
        bot_file.save_bot(training.bot, path)
        return f"Saved as {path}"

    app.save(write)


def save_report(app: Host, training: Training) -> None:
    folder = unused_path(data_folder() / "reports", _name(training))
    picture = route_picture(training)

    def write() -> str:
        write_report(training, folder, picture)
        return f"The report is in {folder}"

    app.save(write)


def save_scores(app: Host, lanes: Sequence[Lane]) -> None:
    """A bot's mean in its best trial stands as its high score."""
    try:
        for lane in lanes:
            score = best_trial_score(lane.bot)
            if score is not None and score >= 1:
                add_score(lane.run.level, lane.run.agent.title, int(score))
    except InputError as error:
        app.say(str(error))
