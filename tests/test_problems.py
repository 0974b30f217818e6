"""Checks that find the problem folders by themselves."""

import ast
import shutil
import sys

import pytest

from helpers import ROOT, interpreter
from judge.problem.cases import find_cases
from judge.problem.layout import problems_at
from judge.problem.settings import Settings
from judge.problem.sources import solution_candidates
from judge.problem.template import is_untouched

pytestmark = pytest.mark.slow

EVERY = problems_at(ROOT / "problems")
# As for lint, a problem is held to the repo's standards once it has a test file of its own.
OURS = [path for path in EVERY if (ROOT / f"tests/problems/test_{path.name}.py").exists()]
INTERPRETERS = [*(f"python3.{minor}" for minor in range(6, 16)), "pypy3", "pypy3.6"]


def each(folders):
    return pytest.mark.parametrize("folder", folders, ids=lambda folder: folder.name)


@each(EVERY)
def test_solution_passes_its_cases(project, folder):
    started = not all(map(is_untouched, solution_candidates(folder)))
    if folder not in OURS and not (started and find_cases(folder, Settings())):
        pytest.skip(f"{folder.name} has no solution or no cases yet")
    done = project.judge("run", folder)
    assert done.returncode == 0, done.stdout + done.stderr
    assert folder not in OURS or done.stderr == ""


@pytest.mark.parametrize("name", INTERPRETERS)
def test_solutions_pass_on_other_interpreters(project, name):
    whoami = "import sys; print('%s%d.%d' % ((sys.implementation.name,) + sys.version_info[:2]))"
    options = "--python", interpreter(name), "--time-limit", 10
    *rows, row = project.rows(*OURS, project.problem(whoami), *options)
    assert {each["verdict"] for each in rows} == {"AC"}
    assert ("got 'pypy3" if name.startswith("pypy") else f"got 'c{name}'") in row["message"]


@each(OURS)
def test_solution_is_ascii_and_imports_only_the_standard_library(folder):
    source = (folder / "solution.py").read_bytes()
    nodes = list(ast.walk(ast.parse(source)))
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert source.isascii()
    assert {name.partition(".")[0] for name in names} <= sys.stdlib_module_names


@each(OURS)
def test_solution_agrees_with_its_brute_force(project, folder):
    copy = shutil.copytree(folder, project.root / "copy")  # a failure would add a sample
    del project.patches["judge.commands.stress.cores"]
    done = project.judge("stress", copy, "--rounds", 30)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
