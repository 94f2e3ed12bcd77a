"""Keeping what a lane has achieved: its bot, its report and its scores."""

from collections.abc import Callable

from qarcade.errors import InputError
from qarcade.formats import bot_file
from qarcade.formats.report import write_report
from qarcade.formats.scores import add_score
from qarcade.learning.training import Training
from qarcade.storage import data_folder, unused_path
from qarcade.ui.capture.pictures import route_picture
from qarcade.ui.lab.learning_lane import LearningLane
from qarcade.ui.window.scene import Host

Keeper = Callable[[Host, LearningLane], None]


def _name(lane: LearningLane) -> str:
    return f"{lane.run.level.name} {lane.run.agent.name}"


def save_bot(app: Host, lane: LearningLane) -> None:
    path, bot = unused_path(bot_file.saved_folder(), _name(lane), bot_file.SUFFIX), lane.bot.copy()

    def write() -> str:
        bot_file.save_bot(bot, path)
        return f"Saved as {path}"

    app.save(write)


def save_report(app: Host, lane: LearningLane) -> None:
    folder = unused_path(data_folder() / "reports", _name(lane))
    verdict = lane.referee.verdict(lane.run) if lane.referee else None
    training = Training(lane.bot.copy(), lane.stopped or "interrupted", lane.seconds, lane.solution, verdict)
    picture = route_picture(training)

    def write() -> str:
        write_report(training, folder, picture)
        return f"The report is in {folder}"

    app.save(write)


def save_scores(app: Host, lanes: list[LearningLane]) -> None:
    """A bot's mean in its best trial stands as its high score, in games that are scored so."""
    try:
        for lane in lanes:
            if lane.view.points_are_score and lane.bot.record[0].best_score >= 1:
                add_score(lane.run.level, lane.run.agent.title, int(lane.bot.record[0].best_score))
    except InputError as error:
        app.say(str(error))
