import json
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("QARCADE_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared_home(tmp_path_factory):
    """One for all of pytest's workers."""
    own = tmp_path_factory.getbasetemp()
    return (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "shared"


@pytest.fixture(autouse=True)
def shared_compiled_code(shared_home, monkeypatch):
    monkeypatch.setattr("qarcade.learning.compiler.cache.cache_folder", lambda: shared_home / "cache")


@pytest.fixture
def qarcade(capsys):
    """Runs a command with --json and gives its result; with `status`, gives its message."""
    from qarcade.cli.main import main

    def run(*arguments, status=0):
        capsys.readouterr()
        code = main([*map(str, arguments), *["--json"] * (status == 0)])
        output, errors = capsys.readouterr()
        assert code == status, errors
        return json.loads(output) if status == 0 else errors

    return run


@pytest.fixture
def python(shared_home):
    """Runs Python in a process of its own. These share a cache of compiled code."""

    def run(*arguments, start=subprocess.run, **environment):
        environment = {**os.environ, "QARCADE_HOME": str(shared_home), **environment}
        command = [sys.executable, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return start(command, env={k: v for k, v in environment.items() if v is not None}, text=True, **pipes)

    return run


@pytest.fixture
def window():
    from driver import Driver

    driver = Driver()
    yield driver
    driver.app.quit()
