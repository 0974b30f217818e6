import subprocess

import pytest

from helpers import JUDGE, PIPES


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
