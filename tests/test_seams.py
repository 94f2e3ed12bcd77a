"""The seams with numba, Gymnasium and Python's imports, and those between the package's own parts."""

import ast
from pathlib import Path

import pytest

import qarcade as qa

PACKAGE = Path(qa.__file__).parent

COUNT_COMPILES = """
from numba.core import event
import qarcade
from qarcade.learning import compiler
from qarcade.learning.bot import Bot

compiler.cache.in_helper_process = {in_helper_process}
with event.install_recorder("numba:compile") as compiles:
    run = Bot.new(qarcade.load_level("cliff"), "sarsa", {{}}, 0).run
    run.advance(5000)
print(len(compiles.buffer), run.table.sum())
"""


@pytest.mark.parametrize("in_helper_process", [False, True])
def test_a_second_process_compiles_nothing(python, home, in_helper_process):
    def compiles_and_result(in_helper_process):
        done = python("-c", COUNT_COMPILES.format(in_helper_process=in_helper_process), QARCADE_HOME=str(home))
        assert not done.stderr
        compiles, result = done.stdout.split()
        return int(compiles), float(result)

    compiles, result = compiles_and_result(in_helper_process)
    assert (compiles == 0) == in_helper_process
    assert compiles_and_result(False) == (0, result)
    assert result == qa.train("cliff", "sarsa", steps=5000).q.sum()


@pytest.mark.parametrize("imports", ["qarcade, gymnasium", "gymnasium, qarcade"])
def test_importing_registers_with_gymnasium_and_hooks_no_import(python, imports):
    script = (
        "import sys; hooks = list(sys.meta_path), list(sys.path_hooks)\n"
        f"import {imports}\n"
        "assert (sys.meta_path, sys.path_hooks) == hooks\n"
        "print(gymnasium.make('qarcade/cliff-v0').observation_space)"
    )
    done = python("-c", script)
    assert (done.stdout, done.stderr) == ("Discrete(48)\n", "")


def names_in(node):
    return {getattr(part, "id", None) or getattr(part, "attr", None) for part in ast.walk(node)}


def classes_tested(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and names_in(node.func) & {"isinstance", "issubclass"}:
            yield from names_in(node.args[-1])
        elif isinstance(node, ast.MatchClass):
            yield from names_in(node.cls)
        elif isinstance(node, ast.Compare) and "type" in names_in(node.left):
            yield from names_in(node)


def test_no_code_asks_a_level_for_its_class():
    kinds = {kind.__name__ for kind in qa.Level.__subclasses__()}
    assert kinds >= {"GridLevel", "MatrixLevel", "ArcadeLevel"}
    kinds.add("GymLevel")  # which is imported only when it is needed
    sources = {path: ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}
    assert [path for path, tree in sources.items() if kinds.intersection(classes_tested(tree))] == []
