"""`qarcade evaluate`"""

from argparse import Namespace

from qarcade.cli.common import level_of, progress_bar, seed_of, show
from qarcade.formats.bots.file import open_bot
from qarcade.learning.evaluation import evaluate, scores_of
from qarcade.learning.log import WINS
from qarcade.wording import counted, share_in_words, to_digits


def run(arguments: Namespace) -> None:
    saved = open_bot(arguments.bot) if arguments.bot else None
    level = level_of(arguments, saved.header.seed if saved else None)
    policy = saved.policy(level) if saved else None
    if arguments.agent == "rule":
        policy = level.game.baseline_policy()
    with progress_bar("episodes") as progress:
        played = evaluate(level, policy, arguments.episodes, seed_of(arguments), progress, arguments.max_steps)

    scores = scores_of(played)
    success = played.totals()[WINS] / played.episodes if level.game.goal else None
    cut_off = int(played.progress.cut_off)
    lines = [
        f"Mean score {to_digits(scores.mean(), 5)} over {counted(len(scores), 'episode')}, "
        f"from {to_digits(scores.min(), 5)} to {to_digits(scores.max(), 5)}."
    ]
    if success is not None:
        lines.append(f"{share_in_words(success)} of them {level.game.goal}.")
    if cut_off:
        lines.append(f"The cap of {played.settings.max_steps:,} steps (--max-steps) cut off {cut_off:,} of them.")
    if policy and policy.sight.in_words:
        lines.append(f"Its sight is {policy.sight.in_words}.")
    if saved and not saved.was_trained_on(level):
        other = "with other rules or rewards" if saved.header.level == level.name else f"not on {level.name}"
        lines.append(f"It was trained on {saved.header.level}, {other}.")
    data = {"scores": scores, "mean_score": scores.mean(), "success": success, "cut_off": cut_off}
    show(arguments, data, "\n".join(lines))
