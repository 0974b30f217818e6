import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from helpers import ROOT
from judge.cli import COMMANDS

# From the bottom up. Each may import those before it, but for the two exceptions below.
LAYERS = "errors problem execution compare result diagnosis grading stress report commands".split()
MAY_NOT_IMPORT = {"execution": "problem", "report": "execution"}
OPTIONAL = "cpp cache kattis yaml companion stress standalone store subprocess json"
OPTIONAL += " compiler hints sanitizer tracebacks locating second_look creating"


MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in (ROOT / "judge").rglob("*.py")
}


def imported_by(module):
    """The judge's modules that it imports, inside its functions too."""
    names = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text())):
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            whole = (f"{node.module}.{alias.name}" for alias in node.names)
            names.update(name if name in MODULES else node.module for name in whole)
    return names & MODULES.keys()


def layer_of(module):
    return module.removeprefix("judge.").partition(".")[0]


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_imports_point_down(layer):
    used = {name for module in MODULES if layer_of(module) == layer for name in imported_by(module)}
    allowed = set(LAYERS[: LAYERS.index(layer) + 1]) - {MAY_NOT_IMPORT.get(layer)}
    assert used
    assert {name for name in used if layer_of(name) not in allowed} == set()
    assert used & {f"judge.commands.{name}" for name in COMMANDS} == set()


def test_no_import_comes_back_to_where_it_started():
    order = TopologicalSorter({module: imported_by(module) for module in MODULES}).static_order()
    assert set(order) == set(MODULES)  # a cycle raises an error that lists it


def test_a_plain_run_loads_no_optional_part(project):
    project.problem(toml="time_limit = 1")
    script = "from judge import cli; import sys; cli.main([]); print(*sys.modules)"
    command = [sys.executable, "-S", "-c", script]  # and needs nothing installed
    out = subprocess.check_output(command, cwd=project.root, env=project.env, text=True)
    assert out.startswith("AC")
    assert {name.split(".")[-1] for name in out.split()} & set(OPTIONAL.split()) == set()
