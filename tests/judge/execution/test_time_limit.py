"""A Python program that runs out of time is asked where it is. That changes no verdict.

Without /proc its time to answer is wall time, so on a busy machine it may name no line.
"""

import re
import signal
import subprocess
from functools import partial
from pathlib import Path

import pytest

from helpers import ADD, SPIN, Project, interpreter, linux_only
from judge.execution.connection import SERVE
from judge.execution.launcher import CAN_WATCH, watch
from judge.execution.program import Job, Program, limits
from judge.execution.worker import stage

CLIMB = """def climb(n):
    print('from', n)
    while n > 0: n += 1
climb(1)
"""
LIMIT = "time_limit = 0.3"
CATCH = f"import os, time\ndef spin():\n {SPIN}\ntry: spin()\nexcept BaseException:\n "
THREAD = f"import threading, time\ndef work():\n {SPIN}\nt = threading.Thread(target=work)\n"
FOR_IF = "for i in range({}):\n  if i < 0: print(i)\n"

# name: (source, what the message says after the limit, as a pattern)
STOPPED = {
    "in a function": (CLIMB, ", at line 3 in climb"),
    "at the top": ("x = 1\n" + SPIN, ", at line 2"),
    "asleep": ("import time\ntime.sleep(99)", ", at line 2"),
    "in a library": (
        "import statistics\ndef f(): statistics.mean(range(10**12))\nf()",
        ", at line 2 in f",
    ),
    "in a recursion": ("def f(n): return n < 2 or f(n - 1) + f(n - 2)\nf(99)", ", at line 1 in f"),
    "in a handler": (f"try: 1 / 0\nexcept Exception:\n {SPIN}", ", at line 3"),
    "in a loop that ends in an if": (
        f"def g():\n {FOR_IF.format(1)}def f():\n for _ in 'a': pass\n {FOR_IF.format(10**12)}f()",
        ", at line [67] in f",
    ),
    "in one of two such loops": (
        FOR_IF.format(1) + FOR_IF.format(10**12),
        ", at line (1 or 3|3|4)",
    ),
    "catches it and answers": (CATCH + "print(3)", ""),
    "catches it and crashes": (CATCH + "1 / 0", ", at line 3 in spin"),
    "catches it and floods": (CATCH + "while True: os.write(1, b'x' * 2**20)", ""),
    "catches it and sleeps": (CATCH + "time.sleep(999)", ""),
    "catches it and is cut short": (
        CATCH + r"""os.write(2, b'Traceback (most\n  File "%s", line 1' % __file__.encode())""",
        "",
    ),
    "with a blank line for carets, as 3.11 may have": (
        CATCH + r"""os.write(2, b'Traceback (most\n  File "%s", line 2, in spin\n' """
        r"""b'    def spin():\n\nKeyboardInterrupt\n' % __file__.encode())""",
        ", at line 2 in spin",
    ),
    "ignores it": (f"import signal; signal.signal(2, signal.SIG_IGN)\n{SPIN}", ""),
    "in one long C call": ("import itertools; sum(itertools.repeat(0))", ""),
    "in a thread": (THREAD + "t.start()", ""),
    "joins a thread": (THREAD + "t.start(); t.join()", ""),
}


@pytest.fixture(scope="module")
def judged(tmp_path_factory, mode):
    project = Project(tmp_path_factory.mktemp("stopped"))
    for name, (source, _) in STOPPED.items():
        project.problem(source, name=name, toml=LIMIT)
    return {row["problem"]: row for row in project.rows(*mode, "-j4")}


@pytest.mark.parametrize("name", STOPPED)
def test_the_verdict_stays_and_only_a_true_line_is_named(judged, name):
    line = STOPPED[name][1] if CAN_WATCH else f"({STOPPED[name][1]})?"
    assert judged[name]["verdict"] == "TLE"
    assert re.fullmatch(f".*(CPU time|on the clock){line}", judged[name]["message"])


def test_a_line_is_named_on_any_platform(project):
    """The launcher waits for as long as the program takes to answer, so load cannot matter."""
    patient = SERVE.replace("; main()", ", watch; watch.LAST_WORDS_SECONDS = 300; main()")
    project.patches["judge.execution.connection.SERVE"] = patient
    project.problem(CLIMB, toml="time_limit = 1")
    assert project.rows("--warm")[0]["message"].endswith(", at line 3 in climb")


@linux_only
def test_the_figures_are_those_at_the_limit(project, mode):
    project.problem(CATCH + "hoard = b'x' * (99 << 20)\n " + SPIN, name="hoards")
    project.problem(STOPPED["ignores it"][0], name="spins")
    for row in project.rows(*mode, "--time-limit", 0.3, "--memory-limit", 50):
        assert row["verdict"] == "TLE"
        assert 0.3 < row["cpu_seconds"] < 0.47
        assert row["memory_mb"] < 50


@linux_only
def test_an_earlier_peak_of_memory_still_counts(project):
    project.problem("len(b'x' * (12 << 20))\n" + SPIN, [("", "")] * 4, toml=LIMIT)
    assert min(row["memory_mb"] for row in project.rows()) > 17


@linux_only
def test_one_that_goes_on_gets_a_fifth_of_a_second(project):
    log = project.root / "log"
    note = "while True: os.pwrite(log, b'%9.3f' % (time.process_time() - start), 0)"
    start = f"start, log = time.process_time(), os.open({str(log)!r}, os.O_WRONLY | os.O_CREAT)"
    project.problem(f"{CATCH}{start}\n {note}", toml=LIMIT)
    project.judge()
    assert 0.05 < float(log.read_text()) < 0.3  # the launcher itself may be late


@linux_only
def test_a_flood_after_the_limit_is_cut_at_the_output_limit(project):
    flood = "while True: os.write(1, b'x' * 2**20); time.sleep(0.015)"
    project.problem(CATCH + flood, toml=LIMIT + "\noutput_limit = 0.5")
    assert 1 << 19 < len(project.judge("--show").stdout) < 7 << 20  # 0.2 s would give 12 MB


@linux_only
def test_a_main_thread_that_only_polls_has_no_line(project):
    project.problem(THREAD + "t.start()\nwhile t.is_alive(): time.sleep(0.1)", toml=LIMIT)
    assert project.rows()[0]["message"] == "used more than 0.3 s of CPU time"


@linux_only
@pytest.mark.parametrize("python", ["own", "warm", "python3.6", "python3.14", "pypy3"])
def test_the_report_has_the_line_and_the_prints_but_no_interrupt(project, python):
    options = {"own": [], "warm": ["--warm"]}.get(python)
    if options is None:
        options = ["--python", interpreter(python)]
    debug = "import sys; sys.stderr.write('Traceback (most likely'); sys.stderr.flush(); "
    source = "\ufeff" + debug + "sys.stderr.write(' mine)')\n" + CLIMB
    project.problem(source.replace("\n", "\r\n"), toml="time_limit = 0.5")
    out = project.judge(*options).stdout
    assert "CPU time, at line 4 in climb\nline 4: while n > 0: n += 1\ninput:\n" in out
    assert "\nstdout:\nfrom 1\nstderr:\nTraceback (most likely mine)\nrerun: " in out


@linux_only
def test_a_thread_shows_its_prints_but_no_interrupt(project, mode):
    project.problem("print('here')\n" + THREAD + "t.start()", toml=LIMIT)
    assert "\nstdout:\nhere\nrerun: " in project.judge(*mode).stdout


@linux_only
def test_in_a_background_job(project, mode):
    project.problem(CLIMB, toml=LIMIT)
    [row] = project.rows(*mode, preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_IGN))
    assert row["message"].endswith(", at line 3 in climb")


@linux_only
def test_in_try_and_in_stress(project):
    project.problem(CLIMB, toml=LIMIT, gen="print(1, 2)", brute=ADD)
    tried = project.judge("run", "sum", "--input", "-")
    assert tried.stdout == "from 1\n"
    for text in (tried.stderr, project.judge("stress", "sum").stdout):
        assert "CPU time, at line 3 in climb" in text
        assert "line 3: while n > 0" in text


def test_an_executable_is_not_interrupted(project):
    project.problem(toml=LIMIT)
    script = "#!/bin/sh\ntrap 'echo interrupted; exit' INT\nwhile :; do :; done"
    (project.write({"run": script}) / "run").chmod(0o755)
    out = project.judge("--solution", "run").stdout
    assert out.startswith("TLE")
    assert "interrupted" not in out


def test_a_program_over_the_output_limit_is_not_interrupted(project):
    source = "import os, time\ntry: os.write(1, b'x' * 2000); time.sleep(99)\n"
    project.problem(source + "finally: os.write(2, b'interrupted')", toml="output_limit = 0.001")
    out = project.judge().stdout
    assert out.startswith("OLE")
    assert "interrupted" not in out


def test_the_wall_time_is_that_at_the_limit(tmp_path):
    program = Program(Path("sleep"), "sleep", limits(seconds=9, memory_mb=999, output_mb=1))
    deaf = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with subprocess.Popen(["sleep", "999"], preexec_fn=deaf) as child:
        process = watch.Process(child.pid, stage(Job(program), tmp_path, 1), [1, 2], started=0)
        process.measure({child.pid}, is_asleep=True)
        at_the_limit = process.wall
        process.interrupt({child.pid})
    assert process.report()["wall_seconds"] == at_the_limit


@linux_only
def test_what_the_interrupt_flushes_never_reaches_the_interactor(project, mode):
    interactor = "import sys; sys.stdin.readline(); sys.exit('wrong')"
    project.problem(
        "import sys; print('unsent')\nsys.stdin.read()", toml=LIMIT, interactor=interactor
    )
    out = project.judge(*mode).stdout
    assert out.startswith(
        "TLE problems/sum/samples/01.in: still running after 1.6 s on the clock, at line 2\n"
    )
    assert "< to it: (empty)\n" in out
    assert "\nstdout:\nunsent\n" in out


@linux_only
def test_an_interactor_that_runs_out_of_time_names_its_own_line(project):
    project.problem("input()", toml="time_limit = 0.2", interactor="print('unsent')\n" + SPIN)
    out = project.judge().stdout
    assert "interactor.py failed: used more than 1 s of CPU time, at line 2\n" in out
    assert "< to it: (empty)\n" in out
    assert "\ninteractor's line 2: while True: pass\n" in out
