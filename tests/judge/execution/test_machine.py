"""What the machine lacks is never the solution's fault."""

import errno
import os
import resource
import subprocess
import tempfile
import threading
import time
from functools import partial
from pathlib import Path

import pytest

from helpers import ADD, JUDGE, LENIENT, PIPES, SPIN, linux_only, serve_with
from judge.execution.pool import Pool
from judge.execution.program import Job, Program, limits
from judge.execution.worker import Worker

pytestmark = pytest.mark.slow

CAT = Job(Program(Path("cat"), "/bin/cat", limits(seconds=9, memory_mb=99, output_mb=1)), b"hi")


def limit(kind, most):
    return partial(resource.setrlimit, kind, (most, most))


def test_the_backstop_leaves_room_and_gives_tle(project, mode):
    if not (mode or hasattr(resource, "prlimit")):
        pytest.skip("a fresh run has the backstop only where Python has prlimit")
    # A fresh run gets it just after its start.
    wait = "import resource\nwhile resource.getrlimit(resource.RLIMIT_CPU)[0] < 0: pass\n"
    check = wait + "print(resource.getrlimit(resource.RLIMIT_CPU))"
    project.problem(check, [("", "(22, 23)")], name="room", toml="time_limit = 10")
    early = wait + "resource.setrlimit(resource.RLIMIT_CPU, (0, 9))\n" + SPIN
    project.problem(early, name="stopped", toml="time_limit = 10")
    assert project.verdicts(*mode) == ["AC", "TLE"]


def test_a_lower_cpu_limit_of_the_users_is_no_error(project, mode):
    project.problem(toml="time_limit = 500")
    assert project.verdicts(*mode, preexec_fn=limit(resource.RLIMIT_CPU, 99)) == ["AC"]


def test_many_jobs_and_few_descriptors(project):
    project.problem("import time; time.sleep(0.2); print(3)", [("", "3")] * 16, checker=LENIENT)
    few = limit(resource.RLIMIT_NOFILE, 100)
    assert project.verdicts("-j16", "--warm", "--time-limit", 9, preexec_fn=few) == ["AC"] * 16


@pytest.mark.parametrize("most", [6, 9, 12])
def test_a_launcher_that_cannot_start_leaves_nothing(project, most):
    project.problem()
    [row] = project.rows(preexec_fn=limit(resource.RLIMIT_NOFILE, most))
    assert row["verdict"] == "JE"
    assert "Too many open files" in row["message"]


@pytest.mark.parametrize(
    ("number", "advice"),
    [
        (errno.EAGAIN, ""),
        (errno.ENOMEM, ""),
        # For a script with no #! line. An old C library's posix_spawn gives that to sh instead.
        (errno.ENOEXEC, "; if it is a script, check its #! line"),
    ],
)
def test_a_machine_that_can_start_no_more_is_no_fault_of_a_scripts(project, number, advice):
    project.problem()
    refuses = f"def refuse(*_, **__): raise OSError({number}, os.strerror({number}))"
    launcher = serve_with("import os", f"exec({refuses!r})", "os.posix_spawn = refuse")
    project.patches["judge.execution.connection.SERVE"] = launcher
    [row] = project.rows()
    assert row["verdict"] == "JE"
    assert row["message"].endswith(f"solution.py: cannot start it ({os.strerror(number)}){advice}")


@pytest.mark.parametrize("line", ["#!/no/such", "#!/bin/sh/sh", "#!/etc/passwd"])
def test_each_kind_of_bad_first_line_gets_the_advice(project, line):
    project.problem()
    script = project.root / "run"
    script.write_text(line + "\necho 3\n")
    script.chmod(0o755)
    assert project.rows("--solution", "run")[0]["message"].endswith("check its #! line")


def test_a_memfd_that_fails(monkeypatch, tmp_path):
    def fail(*_):
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(os, "memfd_create", fail, raising=False)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with Worker() as worker:
        assert worker.run(CAT).stdout == b"hi"
    assert not list(tmp_path.iterdir())


def test_no_launcher_starts_while_another_makes_its_pipes(monkeypatch):
    """Without pipe2, it would inherit them."""
    made_by, pipe = [], os.pipe

    def slow_pipe():
        made_by.append(threading.get_ident())
        time.sleep(0.05)
        return pipe()

    monkeypatch.setattr(os, "pipe", slow_pipe)
    with Pool(4) as pool:
        assert [run.stdout for run in pool.map(Worker.run, [CAT] * 4)] == [b"hi"] * 4
    assert made_by[::2] == made_by[1::2]  # each launcher has two


def test_a_shell_that_drops_the_linkers_variables(project):
    project.problem()
    project.patches["judge.execution.connection.WITH_STACK"] = 'unset LD_BIND_NOW; exec "$@"'
    assert project.verdicts() == ["AC"]


def test_a_launcher_that_died_is_replaced(project):
    kill = "import os; os.kill(os.getppid(), 9); os._exit(0)"
    project.problem("exec(input())", [(kill, ""), ("print(3)", "3")])
    assert project.verdicts("-j1") == ["JE", "AC"]


@pytest.fixture
def on_a_small_disk(project):
    """Runs the judge with 1 MB of room for its scratch files."""
    script = 'mount -t tmpfs -o size=1m tmpfs "$TMPDIR" && "$@"'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
    run = partial(subprocess.run, cwd=project.root, env=project.env, text=True, **PIPES)
    if run([*command, "true"]).returncode:
        pytest.skip("cannot mount a small disk")
    return lambda *args: run([*command, *JUDGE, *args])


@linux_only
def test_a_disk_that_fills_during_a_dialogue(project, on_a_small_disk):
    interactor = "import sys; print(open(sys.argv[1]).read(), flush=True); exit(not open(0).read())"
    project.problem(
        "print('x\\n' * int(input()))", [("999999", None), ("9", None)], interactor=interactor
    )
    done = on_a_small_disk("-j1")
    assert done.returncode == 2
    assert done.stderr == ""
    assert "1/2 passed" in done.stdout
    assert done.stdout.splitlines()[0].endswith("No space left on device")


@linux_only
def test_a_disk_that_fills_under_the_output_file(project, on_a_small_disk):
    source = "import sys; sys.stdout = open('out', 'w'); print(' ' * 2**21)\n" + ADD
    project.problem(source, toml="output_file = 'out'")
    done = on_a_small_disk()
    assert done.returncode == 2
    assert done.stdout[:2] == "JE"
    assert "No space left" in done.stdout
