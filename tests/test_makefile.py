import re
import shutil
import subprocess
import sys

import pytest

from helpers import ADD, PIPES, ROOT


@pytest.fixture
def make(project):
    shutil.copy(ROOT / "Makefile", project.root)

    def run(*args):
        command = ["make", f"PYTHON={sys.executable}", *args]
        return subprocess.run(command, cwd=project.root, env=project.env, text=True, **PIPES)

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
