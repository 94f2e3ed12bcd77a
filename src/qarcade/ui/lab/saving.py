"""Saves what a lane has achieved: its bot, its report and its scores."""

from collections.abc import Sequence

from qarcade.errors import InputError
from qarcade.formats.bots import file as bot_file
from qarcade.formats.report import write_report
from qarcade.formats.scores import add_score
from qarcade.lanes.controls import Snapshot
from qarcade.lanes.lane import Lane
from qarcade.lanes.runs import best_trial_score
from qarcade.storage import data_folder, unused_path
from qarcade.ui.capture.pictures import route_picture
from qarcade.ui.window.scene import Host


def _name(snapshot: Snapshot) -> str:
    run = snapshot.bot.run
    return f"{run.level.name} {run.agent.name}"


def save_bot(app: Host, snapshot: Snapshot) -> None:
    path = unused_path(bot_file.saved_folder(), _name(snapshot), bot_file.SUFFIX)

    def write() -> str:
        bot_file.save_bot(snapshot.bot, path)
        return f"Saved as {path}"

    app.save(write)


def save_report(app: Host, snapshot: Snapshot) -> None:
    folder = unused_path(data_folder() / "reports", _name(snapshot))
    # A picture must be drawn on the window's thread, and a trial is too slow for it. No level needs both.
    training = snapshot.judged() if snapshot.referee else None
    picture = route_picture(training) if training else None

    def write() -> str:
        write_report(training or snapshot.judged(), folder, picture)
        return f"The report is in {folder}"

    app.save(write)


def save_scores(app: Host, lanes: Sequence[Lane]) -> None:
    """A bot's mean in its best trial stands as its high score."""
    try:
        for lane in lanes:
            score = best_trial_score(lane.bot)
            if score is not None and score >= 1:
                add_score(lane.run.level, lane.run.sight.labelled(lane.run.agent.title), int(score))
    except InputError as error:
        app.say(str(error))
