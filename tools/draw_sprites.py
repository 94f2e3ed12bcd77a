"""Draws every PNG in sprites/, by calling `draw` in each file of tools/drawings. Run it after a change."""

import runpy
from pathlib import Path

from pixel_art import FOLDER

if __name__ == "__main__":
    for old in FOLDER.glob("*.png"):
        old.unlink()
    for file in sorted((Path(__file__).parent / "drawings").glob("*.py")):
        runpy.run_path(str(file))["draw"]()
