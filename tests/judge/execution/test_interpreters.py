"""One interpreter for the whole loop: here, a venv that alone has the module `fast`."""

import subprocess
import sys

import pytest

from helpers import ADD, LENIENT, interpreter, samples_in

pytestmark = pytest.mark.slow

NEEDS_FAST = "import fast\n"
GEN = "import sys; print(sys.argv[1], 1)\n"


@pytest.fixture
def venv(project):
    subprocess.run(
        [sys.executable, "-m", "venv", "--without-pip", project.root / "env"], check=True
    )
    project.write({"fast.py": ""}, next(project.root.glob("env/lib/*/site-packages")))
    return "env/bin/python"


def test_every_command_takes_python(project, venv):
    helpers = {
        "gen": NEEDS_FAST + GEN,
        "brute": "import lib\n" + ADD,
        "checker": NEEDS_FAST + LENIENT,
    }
    folder = project.problem(NEEDS_FAST + ADD, lib=NEEDS_FAST, **helpers)
    for command in (["run"], ["paste"], ["stress", "--rounds", 3], ["add"]):
        assert project.judge(*command, "sum", "--python", venv, stdin="4 5").returncode == 0
    assert samples_in(folder)["02.out"] == b"9\n"
    [row, _] = project.rows()
    assert "No module named 'fast'" in row["message"]
    assert f"it was run by {sys.executable};" in project.judge().stdout


def test_helpers_stay_warm_when_they_can(project, venv):
    project.problem(NEEDS_FAST + ADD, checker="import sys; sys.exit(sys.executable)")
    assert project.rows("--python", venv)[0]["message"] == f"checker: {sys.executable}"


def test_an_interactor_may_need_the_venv_too(project, venv):
    project.problem(interactor=NEEDS_FAST + "print(1, 2); assert input() == '3'")
    assert project.verdicts("--python", venv) == ["AC"]


@pytest.mark.parametrize(
    ("file", "path"),
    [("problems/sum/problem.toml", "../../"), ("problems/judge.toml", "../"), ("judge.toml", "")],
)
def test_a_relative_path_starts_at_its_file(project, venv, file, path):
    folder = project.problem(NEEDS_FAST + ADD)
    project.write({file: f"python = '{path}{venv}'"})
    assert project.verdicts() == project.verdicts(cwd=folder) == ["AC"]
    assert project.verdicts("--python", sys.executable) == ["RE"]


@pytest.mark.parametrize("name", ["python3.6", "pypy3"])
def test_a_checker_on_another_interpreter_is_guarded_too(project, name):
    start = "import sys, threading\nif 'CRASHED' not in sys._getframe(1).f_globals: import fast\n"
    checkers = {
        "JE": "1 / 0",
        "JE in a thread": "threading.Thread(target=lambda: 1 / 0).start()",
        "WA in a thread": "threading.Thread(target=sys.exit, args=['wrong']).start()",
    }
    for case, checker in checkers.items():
        project.problem(name=case, checker=start + checker)
    rows = project.rows("--python", interpreter(name))
    assert [row["verdict"] for row in rows] == ["JE", "JE", "WA"]
    assert all("ZeroDivisionError" in row["message"] for row in rows[:2])


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="needs a Python newer than the judge's")
def test_a_helper_may_use_the_newer_pythons_syntax(project):
    project.problem(checker="t'{1}'\n" + LENIENT)
    assert project.verdicts("--python", interpreter("python3.14")) == ["AC"]


def test_the_interpreters_own_sitecustomize_still_runs(project, venv):
    own = {"sitecustomize.py": "import builtins; builtins.mine = 3"}
    project.write(own, next(project.root.glob("env/lib/*/site-packages")))
    project.problem("print(mine)")
    assert project.verdicts("--python", venv) == ["AC"]
    for flags in ([], ["-S"]):  # as the judge's own interpreter too
        command = [project.root / venv, *flags, "-m", "judge"]
        assert subprocess.check_output(command, cwd=project.root, env=project.env).startswith(b"AC")


def test_a_program_sees_no_trace_of_how_it_is_asked(project, mode):
    source = """import os, sys
assert "PYTHONPATH" not in os.environ and not any("startup" in path for path in sys.path)
assert sys.excepthook is sys.__excepthook__
print(os.open(__file__, os.O_RDONLY))
"""
    project.problem(source)
    assert project.verdicts(*mode) == ["AC"]
