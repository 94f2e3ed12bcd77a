"""The report to hand in: a folder of text, sheets and pictures."""

from pathlib import Path

import numpy as np

from qarcade.formats import cell_list, plots, sheets
from qarcade.formats.report_folder import ReportFolder
from qarcade.formats.summaries import drawn_route, matrix_text, table_text, training_rows
from qarcade.games.grid import Map
from qarcade.games.level import Level
from qarcade.games.routes import Route, greedy_walk
from qarcade.games.transitions import Transitions
from qarcade.learning.run import Run
from qarcade.learning.training import Training
from qarcade.values.base import ILLEGAL
from qarcade.wording import counted

MOST_PRINTED_STATES = 40


def file_names(level: Level) -> list[str]:
    """The files that a report on `level` has, known before the training starts."""
    names = ["report.txt", "q.csv", "episodes.csv", "curves.png"]
    if level.transitions:
        names.append("r.csv")
    if level.map or level.graph:
        names.append("route.png")
    if level.map:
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
    if level.map:
        texts["engel.txt"] = cell_list.to_text(level)
    if level.graph:
        texts["r.csv"] = sheets.matrix_sheet(level.graph.r)
    elif transitions := level.transitions:
        rewards = np.where(transitions.legal, transitions.expected_rewards, ILLEGAL)
        texts["r.csv"] = sheets.action_sheet(level, rewards, transitions.live_states)
    files = {name: text.encode(errors="replace") for name, text in texts.items()}
    files["curves.png"] = plots.picture(plots.run_charts(run), level.label)
    if route_picture:
        files["route.png"] = route_picture
    return files


def report_text(training: Training) -> str:
    run = training.bot.run
    level = run.level
    route = training.verdict.route if training.verdict else None
    sections = ["Q Arcade report", table_text(training_rows(training))]
    if level.map:
        sections += _map_sections(level.map, route)
    if level.graph and len(level.graph.r) <= MOST_PRINTED_STATES:
        sections += ["R", matrix_text(level.graph, level.graph.r), "Q", matrix_text(level.graph, training.q)]
    if route and level.transitions:
        sections += ["Route", _route_table(run, level.transitions)]
    solution = training.solution
    if solution and solution.fewest and solution.transitions.is_certain:
        learned = counted(len(route) - 1, "move") if route else "none"
        sections.append(f"Learned route: {learned}. Shortest possible: {counted(len(solution.fewest) - 1, 'move')}.")
    return "\n\n".join(sections) + "\n"


def _map_sections(grid: Map, route: Route | None) -> list[str]:
    rules = grid.rules
    rewards = grid.rewards
    return [
        f"Rules: {rules.moves} moves, corners {rules.corners}, walls {rules.walls}, edges {rules.edges}, "
        f"slip {rules.slip:g}\n"
        f"Rewards: step {rewards.step:g}, goal {rewards.goal:g}, crash {grid.crash_reward:g}, "
        f"distance {rewards.distance:g}",
        "Map (S start, G goal, # wall, H trap, C cliff, ~ ice, o route)",
        drawn_route(grid, route),
    ]


def _route_table(run: Run, transitions: Transitions) -> str:
    level = run.level
    walk = greedy_walk(transitions, run.table)
    rows = []
    for step, action in enumerate(walk.actions):
        state, next_state = walk.states[step : step + 2]
        move = [level.state_name(state), level.action_name(state, action), level.state_name(next_state)]
        rows.append([step + 1, *move, transitions.outcomes["reward"][state, action, 0], run.table[state, action]])
    return table_text(rows, ["Step", "From", "Move", "To", "Reward", "Q"])
