"""Sets up Q Arcade in .venv, the first time, and runs it.

python tools/run.py [COMMAND ...]     the game, or any qarcade command
python tools/run.py test [ARG ...]    the tests
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras):
    recipe = hashlib.sha256((ROOT / "setup.cfg").read_bytes() + f"{ROOT}{sys.version}".encode()).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extras}"
    if stamp.exists() and stamp.read_text() == recipe:
        return
    print("Setting up Q Arcade in .venv. This takes a minute, once.", file=sys.stderr)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f"{ROOT}[{extras}]"]
    if subprocess.call(install, stdout=sys.stderr):
        sys.exit("The set-up failed, for the reason above. Check the network, and run this again.")
    stamp.write_text(recipe)


def main():
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Q Arcade needs Python 3.11 or later.")
    testing = sys.argv[1:2] == ["test"]
    set_up("dev" if testing else "gym")
    if testing:
        os.chdir(ROOT)
    module = ["pytest", "-n", "auto", *sys.argv[2:]] if testing else ["qarcade", *sys.argv[1:]]
    command = [str(PYTHON), "-m", *module]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
