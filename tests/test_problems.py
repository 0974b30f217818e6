"""Checks that find the problem folders by themselves."""

import ast
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from helpers import PIPES, ROOT, solve
from judge.problem import find_cases, subfolders
from judge.store import TEMPLATE

EVERY = subfolders(ROOT / "problems")
# As for lint, a problem is held to the repo's standards once it has a test file of its own.
OURS = [path for path in EVERY if (ROOT / f"tests/problems/test_{path.name}.py").exists()]
INTERPRETERS = [*(f"python3.{minor}" for minor in range(6, 14)), "pypy3", "pypy3.6"]


def each(folders):
    return pytest.mark.parametrize("folder", folders, ids=lambda folder: folder.name)


@cache
def installed(name):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for path in filter(None, [*pyenv.glob(f"versions/*/bin/{name}"), shutil.which(name)]):
        if subprocess.run([path, "-c", "pass"], **PIPES).returncode == 0:  # a shim may not work
            return path
    return None


@each(EVERY)
def test_solution_passes_its_cases(project, folder):
    solution = folder / "solution.py"
    started = solution.exists() and solution.read_bytes() != TEMPLATE.encode()
    if folder not in OURS and not (started and find_cases(folder)):
        pytest.skip(f"{folder.name} has no solution or no cases yet")
    done = project.judge("run", folder)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("name", INTERPRETERS)
def test_solutions_pass_on_other_interpreters(project, name):
    if not installed(name):
        pytest.skip(f"{name} is not installed")
    assert set(project.verdicts(*OURS, "--python", installed(name), "--time-limit", 10)) == {"AC"}


@each(OURS)
def test_solution_is_ascii_and_imports_only_the_standard_library(folder):
    source = (folder / "solution.py").read_bytes()
    nodes = list(ast.walk(ast.parse(source)))
    names = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    names |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert source.isascii()
    assert names <= sys.stdlib_module_names


@each(OURS)
def test_ordinary_forms_of_input_give_the_same_answer(folder):
    sample = next(folder.glob("samples/05-*.in"))
    text, expected = sample.read_text(), sample.with_suffix(".out").read_text()
    forms = [
        text.replace("\n", "\r\n"),
        text.encode("utf-8-sig"),
        text.encode("utf-16"),
        "\n \n" + text.replace("\n", "\n\n"),
        text.replace(" ", "\t"),
        " " + text.replace(" ", "   ").replace("\n", " \n"),
        text.rstrip(),
        text.upper(),
        text.lower(),
        text.replace("T", "10"),
        text.replace(" ", ","),
    ]
    for form in forms:
        assert solve(folder, form) == (0, expected, ""), form


@each(OURS)
def test_solution_agrees_with_its_brute_force(project, folder):
    copy = shutil.copytree(folder, project.root / "copy")  # a failure would add a sample
    done = project.judge("stress", copy, "--rounds", 30)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
