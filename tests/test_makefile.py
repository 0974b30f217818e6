import os
import re
import shlex
import shutil
import subprocess
import sys
from functools import partial

import pytest

from helpers import ADD, PIPES, ROOT


@pytest.fixture
def make(project):
    shutil.copy(ROOT / "Makefile", project.root)

    def run(*args, **options):
        command = ["make", f"PYTHON={sys.executable}", *args]
        return subprocess.run(
            command, cwd=project.root, env=project.env, text=True, **options, **PIPES
        )

    return run


def test_help_lists_every_target(make):
    targets = re.findall(r"(?m)^([a-z]+):", (ROOT / "Makefile").read_text())
    assert re.findall(r"(?m)^make (\w+)", make("help").stdout) == targets


def test_a_name_stays_text(project, make):
    name = "a b;$(shell touch x)`touch y`'\"$HOME*#"
    assert make("new", f"P={name}").returncode == 0
    assert [path.name for path in project.root.glob("problems/*")] == [name]
    project.problem(name=name)
    assert make("paste", f"P={name}").stdout == ADD
    assert make("judge", "ARGS=-v").stdout.count("AC") == 2
    assert {path.name for path in project.root.iterdir()} == {"Makefile", "problems"}


def test_try(project, make):
    project.problem()
    assert make("try", "P=sum", input="4 5").stdout == "9\n"


def test_the_rerun_command_reruns_just_that_case(project, make):
    name = "it's $HOME"
    files = {
        f"{case}.{end}": "1 2"
        for case in ("samples/a $1 b", "test/a $1 b")
        for end in ("in", "out")
    }
    project.write(files | {"try me.py": "print(7)"}, project.problem(name=name))
    out = make("judge", "ARGS=--solution 'try me.py' --case test").stdout
    [command] = re.findall("rerun: (.*)", out)
    options = {"cwd": project.root, "env": project.env | {"PYTHON": sys.executable}, "text": True}
    again = subprocess.run(command, shell=True, **options, **PIPES).stdout
    assert again.startswith(f"WA  problems/{name}/test/a $1 b.in")
    assert "stdout:\n7\n" in again
    assert "0/1 passed" in again


def test_a_python_without_venv_names_the_package(project, make):
    project.write({"pyproject.toml": "", "ensurepip.py": "raise ImportError"})
    assert "install python3-venv" in make("test").stderr


@pytest.mark.parametrize("through_make", [True, False])
def test_the_rerun_command_takes_names_that_do_not_print(project, make, through_make):
    name = "a\u00a0b\u3000'%s\u200d\\n"
    project.problem(name="a")
    project.write({f"{name}.py": "print(7)"}, project.problem(name=name))
    if through_make:
        out = make("judge", f"P={name}", "ARGS=--solution " + shlex.quote(f"{name}.py")).stdout
    else:
        out = project.judge(name, "--solution", f"{name}.py").stdout
    [command] = re.findall("rerun: (.*)", out)
    env = project.env | {"PATH": f"{os.path.dirname(sys.executable)}:{project.env['PATH']}"}
    again = subprocess.run(command, shell=True, cwd=project.root, env=env, text=True, **PIPES)
    assert "stdout:\n7\n" in again.stdout


def test_the_advice_for_a_missing_name_works(project, make):
    project.problem(brute=ADD)
    assert "name a PROBLEM: with make, add P=NAME\n" in make("add", input="4 5").stderr
    assert make("add", "P=sum", input="4 5").returncode == 0


@pytest.mark.parametrize("start", ["make PYTHON=python3.99 judge", "python3.99 -m judge"])
def test_the_rerun_command_keeps_the_python_that_was_chosen(project, make, start):
    project.problem("print(7)")
    tools = project.write({"python3": "#!/bin/sh\nexit 2"}, "bin")
    (tools / "python3").chmod(0o755)
    (tools / "python3.99").symlink_to(os.path.realpath(sys.executable))
    env = project.env | {"PATH": f"{tools}:{project.env['PATH']}"}
    run = partial(subprocess.run, shell=True, cwd=project.root, env=env, text=True, **PIPES)
    [command] = re.findall("rerun: (.*)", run(start).stdout)
    assert "stdout:\n7\n" in run(command).stdout
