import ast
import subprocess
import sys

import pytest

from helpers import ROOT
from judge.cli import COMMANDS

MAY_IMPORT = {
    "commands": {"report", "stress", "grading", "execution", "problem"},
    "report": {"stress", "grading", "problem"},
    "stress": {"grading", "execution", "problem"},
    "grading": {"execution", "problem"},
    "execution": set(),
    "problem": set(),
}
OPTIONAL = "cpp cache kattis yaml companion stress standalone store subprocess json"
OPTIONAL += " hints sanitizer tracebacks creating"


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_imports_point_down(layer):
    own = [
        (path.name, name[1], name[2])
        for path in (ROOT / "judge" / layer).rglob("*.py")
        for name in imported_by(path)
        if name[0] == "judge"
    ]
    assert own
    assert [each for each in own if each[1] not in {layer, "errors", *MAY_IMPORT[layer]}] == []
    assert [each for each in own if each[1] == "commands" and each[2] in COMMANDS] == []


def test_a_plain_run_loads_no_optional_part(project):
    project.problem(toml="time_limit = 1")
    script = "from judge import cli; import sys; cli.main([]); print(*sys.modules)"
    command = [sys.executable, "-S", "-c", script]  # and needs nothing installed
    out = subprocess.check_output(command, cwd=project.root, env=project.env, text=True)
    assert out.startswith("AC")
    assert {name.split(".")[-1] for name in out.split()} & set(OPTIONAL.split()) == set()
