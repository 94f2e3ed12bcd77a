"""The report to hand in: a folder of text, sheets and pictures."""

import io
from pathlib import Path

import numpy as np
from tabulate import tabulate

from qarcade.formats import cell_list, plots, sheets, toml_level
from qarcade.formats.report_folder import ReportFolder
from qarcade.games.grid import GridLevel
from qarcade.games.level import Level
from qarcade.games.matrix import MatrixLevel
from qarcade.games.routes import Route, greedy_walk
from qarcade.games.table import TableLevel
from qarcade.learning.training import Training

STOPS = {
    "optimal": "the solver confirms that the table is optimal",
    "settled": "the policy stopped changing, short of the optimum",
    "limit": "the limit was reached",
    "interrupted": "it was interrupted",
}


def file_names(level: Level) -> list[str]:
    """The files that a report on `level` has, known before the training starts."""
    names = ["report.txt", "q.csv", "episodes.csv", "curves.png"]
    if isinstance(level, TableLevel):
        names.append("r.csv")
    if isinstance(level, GridLevel | MatrixLevel):
        names.append("route.png")
    if isinstance(level, GridLevel):
        names.append("engel.txt")
    return names


def write_report(training: Training, folder: Path, route_picture: bytes | None) -> None:
    """Write a report where there is none yet."""
    ReportFolder(folder).write(report_files(training, route_picture))


def report_files(training: Training, route_picture: bytes | None) -> dict[str, bytes]:
    run = training.bot.run
    level = run.level
    texts = {
        "report.txt": report_text(training),
        "q.csv": sheets.q_sheet(run),
        "episodes.csv": sheets.episode_sheet(run),
    }
    if isinstance(level, GridLevel):
        texts["engel.txt"] = cell_list.to_text(level)
    if isinstance(level, MatrixLevel):
        texts["r.csv"] = sheets.matrix_sheet(level.r)
    elif isinstance(level, TableLevel):
        expected = np.where(level.allowed, level.table.outcomes["reward"] @ level.table.odds, -np.inf)
        texts["r.csv"] = sheets.action_sheet(level, expected, level.live_states)
    parts = {name: text.encode(errors="replace") for name, text in texts.items()}
    parts["curves.png"] = plots.picture(plots.run_charts(run), level.label)
    if route_picture:
        parts["route.png"] = route_picture
    return parts


def summary(training: Training) -> list[tuple[str, str]]:
    run, record = training.bot.run, training.bot.record[0]
    unused = {"trace_decay": "sarsa-lambda", "planning": "dyna-q"}
    settings = [
        f"{name} {value:g}"
        for name, value in run.settings._asdict().items()
        if (value or name in ("gamma", "epsilon")) and unused.get(name, run.agent.name) == run.agent.name
    ]
    rows = [
        ("Level", " ".join(run.level.label.split())),
        ("Read as", run.level.reading),
        ("Agent", run.agent.title),
        ("Seed", str(run.seed)),
        ("Settings", ", ".join(settings)),
        ("Trained", f"{run.episodes:,} episodes, {run.steps:,} steps, {training.seconds:.2f} s"),
        ("Stopped", f"{training.stopped}: {STOPS[training.stopped]}"),
    ]
    if training.verdict:
        rows.append(("Result", training.verdict.words))
    if record.best_at:
        rows.append(
            ("Best table", f"a mean score of {record.best_score:.4g} in its own trial at step {record.best_at:,}")
        )
    return rows


def table_text(rows: object, headers: object = ()) -> str:
    return tabulate(rows, headers, "simple" if headers else "plain", disable_numparse=not headers)  # type: ignore[arg-type]


def drawn_route(level: GridLevel, route: Route | None) -> str:
    rows = [list(row) for row in toml_level.map_rows(level)]
    for row, column in map(level.place, (route or [])[1:-1]):
        rows[row][column] = "o"
    return "\n".join(map("".join, rows))


def matrix_text(level: MatrixLevel, matrix: np.ndarray) -> str:
    names = [level.state_name(state) for state in range(len(matrix))]
    return table_text([[name, *row] for name, row in zip(names, matrix.tolist(), strict=True)], ["", *names])


def report_text(training: Training) -> str:
    level, route = training.bot.run.level, training.verdict.route if training.verdict else None
    text = io.StringIO()
    print("Q Arcade report\n\n" + table_text(summary(training)), file=text)
    if isinstance(level, GridLevel):
        rules, rewards = level.rules, level.rewards
        print(
            f"\nRules: {rules.moves} moves, corners {rules.corners}, walls {rules.walls}, edges {rules.edges}, "
            f"slip {rules.slip:g}\nRewards: step {rewards.step:g}, goal {rewards.goal:g}, "
            f"crash {level.crash_reward:g}, distance {rewards.distance:g}\n\n"
            f"Map (S start, G goal, # wall, H trap, C cliff, ~ ice, o route)\n\n{drawn_route(level, route)}",
            file=text,
        )
    if isinstance(level, MatrixLevel) and len(level.r) <= 40:
        print(f"\nR\n\n{matrix_text(level, level.r)}\n\nQ\n\n{matrix_text(level, training.q)}", file=text)
    if route and isinstance(level, TableLevel):
        q = training.bot.run.q
        moves = list(zip(route, greedy_walk(level, q).actions, strict=False))
        rows = [
            (step, str(level.place(state)), level.action_names[action], str(level.place(after)),
             level.table.outcomes["reward"][state, action, 0], q[state, action])
            for step, ((state, action), after) in enumerate(zip(moves, route[1:], strict=True), 1)
        ]  # fmt: skip
        print("\nRoute\n\n" + table_text(rows, ["Step", "From", "Move", "To", "Reward", "Q"]), file=text)
    if training.solution and training.solution.fewest and training.solution.level.certain:
        learned = f"{len(route) - 1:,} moves" if route else "none"
        print(f"\nLearned route: {learned}. Shortest possible: {len(training.solution.fewest) - 1:,} moves.", file=text)
    return text.getvalue()
