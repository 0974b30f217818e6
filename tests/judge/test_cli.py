import os
import signal
import subprocess

import pytest

from helpers import JUDGE, PIPES, wait_until


def test_closed_standard_streams(project):
    project.problem()
    command = ["sh", "-c", '"$@" <&- >&- 2>&-', "sh", *JUDGE]
    assert subprocess.run(command, cwd=project.root, env=project.env).returncode == 0


@pytest.mark.parametrize("args", [[], ["--help"], ["add", "--help"]])
def test_a_closed_pipe_gives_no_traceback(project, args):
    project.problem()
    with project.start(*args) as judge:
        judge.stdout.close()
        assert (judge.stderr.read(), judge.wait()) == (b"", 2)


@pytest.mark.parametrize("pretence", ["sys.platform = 'win32'", "sys.version_info = (3, 10)"])
def test_an_unsupported_platform_gets_one_line(project, pretence):
    command = [JUDGE[0], "-c", f"import sys; {pretence}; import judge"]
    done = subprocess.run(command, env=project.env, text=True, **PIPES)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert all(part in done.stderr for part in ("3.11", "WSL", "Install", "make PYTHON=/path"))


@pytest.mark.parametrize("args", [["--pyton", "pypy3", "sum"], ["--pyton", "pypy3", "--", "sum"]])
def test_an_unknown_option_is_named(project, args):
    done = project.judge("paste", *args)
    assert done.returncode == 2
    assert "unrecognized arguments: --pyton" in done.stderr


@pytest.mark.parametrize("folder", ["/proc", "/dev/null", "missing"])
def test_an_unusable_tmpdir(project, folder):
    project.problem()
    project.env["TMPDIR"] = folder
    assert project.verdicts() == ["AC"]


SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"]
# An import's own finalizers can lose an exception just so.
WITH_LOST_SIGNAL = """
import signal, sys
from judge.__main__ import main

class Loses:
    def __del__(self): signal.raise_signal(signal.{name})

class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}: Loses()

sys.meta_path.insert(0, Finder())
main()
"""


def start_and_lose(project, name, module):
    command = [JUDGE[0], "-c", WITH_LOST_SIGNAL.format(name=name, module=module)]
    return subprocess.Popen(command, cwd=project.root, env=project.env, **PIPES)


@pytest.mark.parametrize("name", SIGNALS)
@pytest.mark.parametrize("module", ["judge.cli", "judge.commands.run"])
def test_a_signal_in_the_first_moments_is_not_lost(project, name, module):
    project.problem()
    judge = start_and_lose(project, name, module)
    assert judge.communicate() == (b"", b"")
    assert judge.returncode == 130


@pytest.mark.parametrize("name", SIGNALS)
def test_a_signal_that_a_later_import_loses_does_not_disarm_the_next(project, name):
    mark = project.root / "running"
    project.problem(
        f"import os, time; os.mkdir({str(mark)!r}); time.sleep(20)", toml="time_limit = 9"
    )
    judge = start_and_lose(project, name, "tomllib")
    wait_until(mark.exists)
    judge.send_signal(getattr(signal, name))
    assert b"Exception ignored" in judge.communicate()[1]
    assert judge.returncode == 130


PRESSES_TWICE = """
import signal
from judge.__main__ import main
from judge.commands import run

def work(*_):
    try:
        signal.raise_signal(signal.SIGINT)
    finally:
        signal.raise_signal(signal.SIGINT)
        print("cleaned up")

run.main = work
main()
"""


def test_a_second_signal_does_not_cut_the_clean_up_short(project):
    done = subprocess.run([JUDGE[0], "-c", PRESSES_TWICE], env=project.env, **PIPES)
    assert (done.returncode, done.stdout) == (130, b"cleaned up\n")


@pytest.mark.parametrize(("command", "progress"), [("run", "0/1 cases"), ("stress", "per second")])
def test_a_terminal_that_closes_under_the_progress_line(project, command, progress):
    project.problem(
        "import time; time.sleep(999)", toml="time_limit = 999", gen="print(1)", brute="print(1)"
    )
    status, _ = project.on_terminal(command, "sum", closes_at=progress)
    assert status == 130
    assert not list(project.tmp.iterdir())


def test_a_terminal_that_closes_during_shrinking_loses_no_input(project):
    brute = "import time; time.sleep(0.1); print(1)"
    gen = "from random import *; print(*choices(range(99), k=99))"
    folder = project.problem("print(0)", (), gen=gen, brute=brute)
    status, _ = project.on_terminal("stress", "sum", closes_at="shrinking")
    assert status == 130
    assert [*folder.glob("samples/*.in"), *folder.glob("failing-*")]


def test_an_error_that_cannot_be_shown_is_still_status_2(project):
    with open(os.devnull) as unwritable, project.start("unknown", stderr=unwritable) as judge:
        assert judge.wait() == 2
