"""Opening the editor that suits a level."""

from dataclasses import replace
from pathlib import Path

from qarcade.errors import InputError
from qarcade.formats.levels import level_files, saved_folder
from qarcade.games.grid import GridLevel
from qarcade.games.level import Level
from qarcade.games.matrix import MatrixLevel
from qarcade.ui.editor.draft import Draft
from qarcade.ui.editor.map_editor import MapEditor
from qarcade.ui.editor.matrix_editor import MatrixEditor
from qarcade.ui.window.scene import Host


def open_editor(app: Host, level: Level, source: str | Path = "") -> None:
    """One of the user's saved levels is edited in place; any other, as a copy."""
    path = level_files().get(str(source))
    path = path if path and path.parent == saved_folder() else None
    if isinstance(level, GridLevel):
        app.push(MapEditor(app, Draft(replace(level), path)))
    elif isinstance(level, MatrixLevel):
        app.push(MatrixEditor(app, Draft(replace(level), path)))
    else:
        raise InputError(
            f"The editor is for maps and R matrices. To change {level.name}, copy its TOML file and edit that."
        )
