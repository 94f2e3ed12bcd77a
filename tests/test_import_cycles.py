"""No file is in an import cycle, counting imports under TYPE_CHECKING and inside functions."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import qarcade

CHECKED = "qarcade"  # the package whose files must be in no cycle


def import_graph(package_folder):
    """The modules of the package that each of its modules names in an import."""
    paths = {}
    for path in package_folder.rglob("*.py"):
        parts = path.relative_to(package_folder.parent).with_suffix("").parts
        paths[".".join(parts).removesuffix(".__init__")] = path
    graph = {}
    for module, path in paths.items():
        package = module if path.name == "__init__.py" else module.rpartition(".")[0]
        graph[module] = {name for name in imports_of(path, package, paths) if name in paths}
    return graph


def imports_of(path, package, modules):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                submodule = f"{source}.{alias.name}"
                yield submodule if submodule in modules else source


def cycle_through(start, graph):
    """The shortest chain of imports from `start` back to it, or None."""
    chains = [[start]]
    seen = set()
    while chains:
        chain = chains.pop(0)
        for imported in sorted(graph[chain[-1]] - seen):
            if imported == start:
                return " -> ".join([*chain, start])
            seen.add(imported)
            chains.append([*chain, imported])
    return None


def test_no_file_is_in_an_import_cycle():
    graph = import_graph(Path(qarcade.__file__).parent)
    checked = [module for module in graph if f"{module}.".startswith(f"{CHECKED}.")]
    cycles = [cycle_through(module, graph) for module in checked]
    assert checked
    assert [cycle for cycle in cycles if cycle] == []


def test_a_cycle_is_found_however_its_imports_are_hidden(tmp_path):
    sources = {
        "__init__": "",
        "a": "if TYPE_CHECKING:\n    from toy.b import B",
        "b": "def late():\n    from . import c",
        "c": "import toy.a",
        "outside": "from toy import a",
    }
    (tmp_path / "toy").mkdir()
    for name, source in sources.items():
        (tmp_path / "toy" / f"{name}.py").write_text(source)
    graph = import_graph(tmp_path / "toy")
    assert cycle_through("toy.a", graph) == "toy.a -> toy.b -> toy.c -> toy.a"
    assert cycle_through("toy.outside", graph) is None
