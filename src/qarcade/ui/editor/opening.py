"""Opening the editor that suits a level."""

from pathlib import Path
from typing import cast

from qarcade.errors import InputError
from qarcade.formats.levels import level_files, saved_folder
from qarcade.games.level import Level
from qarcade.games.table_levels import GridLevel, MatrixLevel
from qarcade.ui.editor.draft import Draft
from qarcade.ui.editor.map_editor import MapEditor
from qarcade.ui.editor.matrix_editor import MatrixEditor
from qarcade.ui.window.scene import Host


def open_editor(app: Host, level: Level, source: str | Path = "") -> None:
    """One of the user's saved levels is edited in place; any other, as a copy."""
    path = _saved_file(source)
    if level.map:
        app.push(MapEditor(app, Draft(cast(GridLevel, level.edited()), path)))
    elif level.graph:
        app.push(MatrixEditor(app, Draft(cast(MatrixLevel, level.edited()), path)))
    else:
        raise InputError(
            f"The editor is for maps and R matrices. To change {level.name}, copy its TOML file and edit that."
        )


def _saved_file(source: str | Path) -> Path | None:
    path = level_files().get(str(source))
    return path if path and path.parent == saved_folder() else None
