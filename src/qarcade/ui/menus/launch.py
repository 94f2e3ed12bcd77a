"""Starting to play, watch or race, from the menu or from a command."""

from collections.abc import Mapping, Sequence
from typing import Any

from qarcade.agents.finding import find_agent
from qarcade.errors import InputError
from qarcade.formats.bots.file import SavedBot
from qarcade.formats.bots.header import VISITS
from qarcade.formats.bots.ranks import ranked_policy
from qarcade.formats.scores import YOU
from qarcade.games.level import Level
from qarcade.lanes.lane import Entry
from qarcade.lanes.race import entry_for
from qarcade.lanes.runs import HISTORY_ROWS, playing
from qarcade.learning.bot import Bot
from qarcade.learning.contenders import contenders, split_entry
from qarcade.learning.evaluation import EVALUATION_SEEDS
from qarcade.learning.pacing import Progress
from qarcade.ui.lab.race import Race
from qarcade.ui.lab.watch import Watch
from qarcade.ui.menus.choice import Choice
from qarcade.ui.play.match import YOURSELF, Player
from qarcade.ui.play.play import Play
from qarcade.ui.window.dialogs import Waiting
from qarcade.ui.window.scene import Host

YOU_LANE = "you"
FEWEST_LANES = 2
MOST_LANES = 4
ON_SCREEN: dict[str, Any] = {"rows": HISTORY_ROWS, "defer_compile": True}


def play(app: Host, level: Level, seed: int | None = None) -> None:
    app.push(Waiting(app, "Setting up", lambda progress: Play(app, level, seed=seed), app.push))


def watch(app: Host, level: Level, choice: Choice | None = None) -> None:
    chosen = choice or Choice()

    def build(progress: Progress) -> Watch:
        bot = Bot.new(level, chosen.agent, chosen.settings, chosen.seed or 0, **ON_SCREEN)
        return Watch(app, bot, turbo=chosen.result_only)

    app.push(Waiting(app, "Setting up", build, app.push))


def resuming(app: Host, bot: Bot) -> Watch:
    return Watch(app, bot, montage=False)


def showing_off(app: Host, level: Level, saved: SavedBot) -> Watch:
    run = playing(level, saved.policy(level), saved.header.seed ^ EVALUATION_SEEDS)
    visits = saved.arrays.get(VISITS)
    if visits is not None and visits.shape == run.q.visits.shape:
        run.q.visits[...] = visits  # a map's overlays show only where it has been
    return Watch(app, Bot(run), run.sight.labelled(f"{saved.path.name}: its best policy"), anyway=True)


def _is_yours(lane: str) -> bool:
    return lane.lower() == YOU_LANE


def check_lanes(lanes: Sequence[str]) -> None:
    your_lanes = [lane for lane in lanes if _is_yours(lane)]
    if not FEWEST_LANES <= len(lanes) <= MOST_LANES or len(your_lanes) > 1:
        raise InputError(f"A race has {FEWEST_LANES} to {MOST_LANES} lanes, and one of them may be you.")


def race_entries(level: Level, lanes: Sequence[str], settings: Mapping[str, Any], seed: int) -> list[Entry]:
    bot_lanes = [lane for lane in lanes if not _is_yours(lane)]
    for lane in bot_lanes:
        split_entry(lane)  # a mistyped list of lanes says more than their count would
    check_lanes(lanes)
    bots = iter(contenders(level, bot_lanes, settings))
    entries = []
    for lane in lanes:
        if _is_yours(lane):
            entries.append(Entry(YOU, Bot(playing(level, None, seed, human=True))))
        else:
            entries.append(entry_for(level, next(bots), seed))
    return entries


def race(app: Host, level: Level, choice: Choice) -> None:
    def build(progress: Progress) -> Race:
        entries = race_entries(level, choice.lanes, choice.settings, choice.seed or 0)
        return Race(app, entries, choice.race_steps)

    app.push(Waiting(app, "Setting up", build, app.push))


def challenge(app: Host, level: Level, agent: str, rank: str, facing: str | None, seed: int | None) -> None:
    """Beat the bot. In a game with two sides it may be `facing` you or another agent; else it plays beside you."""

    def build(progress: Progress) -> Play:
        def player(name: str) -> Player:
            policy = ranked_policy(level, name, rank, progress)
            return Player(policy.sight.labelled(f"{find_agent(name).title} {rank}"), policy)

        if facing is None:
            return Play(app, level, (YOURSELF, player(agent)), seed=seed)
        challenger = YOURSELF if facing == YOU_LANE else player(facing)
        return Play(app, level, (challenger,), rival=player(agent), seed=seed)

    app.push(Waiting(app, f"The {rank} bot is practising", build, app.push))
