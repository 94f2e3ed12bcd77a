"""Results as plain text, for the terminal and the report."""

from collections.abc import Iterable, Sequence
from typing import Any

from tabulate import tabulate

from qarcade.arrays import Array
from qarcade.formats import toml_level
from qarcade.games.grid import Map
from qarcade.games.level import Level
from qarcade.games.matrix import Graph
from qarcade.games.routes import Route
from qarcade.learning.comparison import Comparison, Results, score_name
from qarcade.learning.run import Run
from qarcade.learning.training import Training
from qarcade.settings import DECAYING, Settings
from qarcade.wording import counted, share_in_words

STOPS = {
    "optimal": "the solver confirms that its greedy play is optimal",
    "settled": "its greedy play stopped changing, and is not confirmed to be optimal",
    "limit": "the limit was reached",
    "interrupted": "it was interrupted",
}
HEAD_START = "its table starts from the distance to the goal, as if there were no walls (--initial 0 turns that off)"
PARTS_OF_A_DECAY = [f"{name}_{part}" for name in DECAYING for part in ("decay", "min")]


def table_text(rows: Iterable[Sequence[Any]], headers: Sequence[str] = ()) -> str:
    if headers:
        return tabulate(rows, headers, "simple")
    return tabulate(rows, tablefmt="plain", disable_numparse=True)


def settings_text(level: Level, settings: Settings, names: Iterable[str]) -> str:
    said_elsewhere = (*PARTS_OF_A_DECAY, "sight", "max_steps")
    unused = [name for name in ("initial", "initial_per_move") if not settings[name]]
    shown = [name for name in names if name not in (*said_elsewhere, *unused)]
    visits = level.game.sight(settings.sight).alpha_decays_by
    return "; ".join(f"{name} {settings.in_words(name, visits)}" for name in shown)


def training_rows(training: Training) -> list[tuple[str, str]]:
    run = training.bot.run
    verdict = training.verdict
    trials = training.bot.trials
    rows = [
        ("Level", " ".join(run.level.label.split())),
        ("Read as", run.level.reading),
        ("Agent", run.agent.title),
        ("Sight", run.sight.in_words),
        ("Seed", str(run.seed)),
        ("Settings", settings_text(run.level, run.settings, filter(run.agent.uses, run.settings))),
        ("Help", HEAD_START if run.settings.initial_per_move else ""),
        ("Episode cap", _cap_text(run)),
        ("Trained", f"{counted(run.episodes, 'episode')}, {counted(run.steps, 'step')}, {training.seconds:.2f} s"),
        ("Stopped", f"{training.stopped}: {STOPS[training.stopped]}"),
        ("Result", verdict.words if verdict else ""),
        ("Best policy", f"from its own trial at step {trials.best_at:,}" if trials.best_at else ""),
        ("Greedy play", training.performance.in_words(run.level)),
        ("Values", verdict.value_words if verdict else ""),
    ]
    return [(name, text) for name, text in rows if text]


def _cap_text(run: Run) -> str:
    cut_off = int(run.progress.cut_off)
    episodes = counted(cut_off, "episode") if cut_off else "none"
    in_greedy_play = f"{run.level.game.max_steps:,} in greedy play"
    return f"{run.settings.max_steps:,} steps (--max-steps), which cut off {episodes}; {in_greedy_play}"


def comparison_text(comparison: Comparison) -> str:
    level = comparison.level
    first = next(iter(comparison.agents.values()))
    rows = [
        ("Level", " ".join(level.label.split())),
        ("Runs", f"{comparison.runs:,} each, {comparison.steps:,} steps in {comparison.seconds:.2f} s"),
        ("Sight", "" if "sight" in comparison.unequal else level.game.sight(first.settings.sight).in_words),
        ("Settings", _shared_settings_text(comparison)),
        ("Episode cap", _comparison_cap_text(comparison)),
    ]
    score = score_name(level)
    headers = ["Agent", f"While learning:\nmean {score}", f"In final greedy play:\nmedian {score}"]
    if level.game.goal:
        headers.insert(2, f"episodes that\n{level.game.goal}")
        headers.append(f"episodes that\n{level.game.goal}")
    return "\n\n".join(
        [
            table_text([(name, text) for name, text in rows if text]),
            table_text(map(_results_row, comparison.agents.values()), headers),
            f"{comparison.learning.words}\n{comparison.final.words}",
        ]
    )


def _shared_settings_text(comparison: Comparison) -> str:
    said = {}
    for contender in comparison.field:
        for name in filter(contender.agent.uses, contender.settings):
            if not (_differs(name, comparison.unequal) or name in contender.asked):
                said[name] = settings_text(comparison.level, contender.settings, [name])
    return "; ".join(filter(None, said.values()))


def _differs(name: str, unequal: Sequence[str]) -> bool:
    """α and ε are written with their decays, so they differ if those do."""
    return any(part in unequal for part in (name, f"{name}_decay", f"{name}_min"))


def _comparison_cap_text(comparison: Comparison) -> str:
    agents = comparison.agents.values()
    caps = " or ".join(dict.fromkeys(f"{each.settings.max_steps:,}" for each in agents))
    cut_off = ", ".join(f"{each.cut_off:,} of {each.label}'s" for each in agents if each.cut_off)
    in_greedy_play = f"{comparison.level.game.max_steps:,} in greedy play"
    return f"{caps} steps (--max-steps), which cut off {cut_off or 'none'}; {in_greedy_play}"


def _results_row(results: Results) -> list[str | float]:
    if results.learning_success is None or results.success is None:
        return [results.label, results.learning.mean(), results.typical_score]
    while_learning = [results.learning.mean(), share_in_words(results.learning_success.mean())]
    return [results.label, *while_learning, results.typical_score, share_in_words(results.success)]


def drawn_route(grid: Map, route: Route | None) -> str:
    rows = [list(row) for row in toml_level.map_rows(grid)]
    for row, column in map(grid.cell, (route or [])[1:-1]):
        rows[row][column] = "o"
    return "\n".join(map("".join, rows))


def matrix_text(graph: Graph, matrix: Array) -> str:
    names = [graph.state_name(state) for state in range(len(matrix))]
    return table_text([[name, *row] for name, row in zip(names, matrix.tolist(), strict=True)], ["", *names])
