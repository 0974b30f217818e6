"""A Python program that breaks a limit is asked where it is. That changes no verdict.

Without /proc its time to answer is wall time, so on a busy machine it may name no line.
"""

import re
import subprocess
from pathlib import Path

import pytest

from helpers import ADD, PIPES, SPIN, Project, interpreter, linux_only, serve_with
from judge.execution.launcher import CAN_WATCH, watch
from judge.execution.program import Job, Program, limits
from judge.execution.worker import stage

pytestmark = pytest.mark.slow

CLIMB = """def climb(n):
    print('from', n)
    while n > 0: n += 1
climb(1)
"""
LIMIT = "time_limit = 0.3"
# This one takes over the signal that asks for its prints, and goes on.
GOES_ON = f"""import os, signal, time
def on(*_):
 signal.signal(signal.SIGURG, lambda *_: None)
 {{}}
signal.signal(signal.SIGURG, on)
{SPIN}"""
DEEP = "import sys; sys.setrecursionlimit(10**9)\n"
THREAD = f"import threading, time\ndef work():\n {SPIN}\nt = threading.Thread(target=work)\n"
FOR_IF = "for i in range({}):\n  if i < 0: print(i)\n"
PATIENT = "watch.LAST_WORDS_SECONDS = 30"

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
    "in one of two such loops": (FOR_IF.format(1) + FOR_IF.format(10**12), ", at line [34]"),
    "under a bare except": (f"while True:\n try:\n  {SPIN}\n except: pass", ", at line 3"),
    "with stderr on stdout": (f"import sys; sys.stderr = sys.stdout\n{SPIN}", ", at line 2"),
    "with stderr closed": (f"import os; os.close(2)\n{SPIN}", ", at line 2"),
    "goes on to answer": (GOES_ON.format("print(3); exit()"), ", at line 6"),
    "goes on to crash": (GOES_ON.format("1 / 0"), ", at line 6"),
    "goes on to flood": (GOES_ON.format("while True: os.write(1, b'x' * 2**20)"), ", at line 6"),
    "goes on to sleep": (GOES_ON.format("time.sleep(999)"), ", at line 6"),
    "is deaf": (f"import signal; signal.signal(signal.SIGWINCH, signal.SIG_IGN)\n{SPIN}", ""),
    "in one long C call": ("import itertools\nsum(itertools.repeat(0))", ", at line 2"),
    "very deep": (DEEP + f"def f(n):\n if n: f(n - 1)\n {SPIN}\nf(50000)", ", at line 4 in f"),
    "in a thread": (THREAD + "t.start()", ", at line 3 in work"),
    "joins a thread": (THREAD + "t.start(); t.join()", ", at line 3 in work"),
    "joins a thread that sleeps": (
        THREAD.replace(SPIN, "time.sleep(99)") + "t.start(); t.join()",
        ", at line 3 in work",
    ),
    "beside a thread that sleeps": (
        THREAD.replace(SPIN, "time.sleep(99)") + f"t.start()\n{SPIN}",
        ", at line 6",
    ),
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
    project.patches["judge.execution.connection.SERVE"] = serve_with(PATIENT)
    project.problem(CLIMB, toml="time_limit = 1")
    assert project.rows("--warm")[0]["message"].endswith(", at line 3 in climb")


@linux_only
def test_the_figures_are_those_at_the_limit(project, mode):
    project.problem(GOES_ON.format("hoard = b'x' * (99 << 20)\n " + SPIN), name="hoards")
    project.problem(STOPPED["is deaf"][0], name="spins")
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
    project.problem(GOES_ON.format(f"{start}\n {note}"), toml=LIMIT)
    project.judge()
    assert 0.05 < float(log.read_text()) < 0.3  # the launcher itself may be late


@linux_only
def test_a_flood_after_the_limit_is_cut_at_the_output_limit(project):
    flood = "while True: os.write(1, b'x' * 2**20); time.sleep(0.015)"
    project.problem(GOES_ON.format(flood), toml=LIMIT + "\noutput_limit = 0.5")
    assert 1 << 19 < len(project.judge("--show").stdout) < 7 << 20  # 0.2 s would give 12 MB


@linux_only
def test_a_main_thread_that_only_polls_is_not_named(project):
    project.problem(THREAD + "t.start()\nwhile t.is_alive(): time.sleep(0.1)", toml=LIMIT)
    assert project.rows()[0]["message"] == "used more than 0.3 s of CPU time, at line 3 in work"


@linux_only
@pytest.mark.parametrize("python", ["own", "warm", "python3.6", "python3.14", "pypy3"])
def test_the_report_has_the_line_and_the_prints(project, python):
    options = {"own": [], "warm": ["--warm"]}.get(python)
    if options is None:
        options = ["--python", interpreter(python)]
    debug = "import sys; sys.stderr.write('(flushed,'); sys.stderr.flush(); "
    source = "\ufeff" + debug + "sys.stderr.write(' and not)')\n" + CLIMB
    project.problem(source.replace("\n", "\r\n"), toml="time_limit = 0.5")
    out = project.judge(*options).stdout
    assert "CPU time, at line 4 in climb\nline 4: while n > 0: n += 1\ninput:\n" in out
    assert "\nstdout:\nfrom 1\nstderr:\n(flushed, and not)\nrerun: " in out


@linux_only
def test_a_thread_shows_its_prints(project, mode):
    project.problem("print('here')\n" + THREAD + "t.start()", toml=LIMIT)
    assert "\nstdout:\nhere\nrerun: " in project.judge(*mode).stdout


@linux_only
def test_one_that_is_asked_to_flush_while_it_notes_its_stacks_still_flushes(project, mode):
    """Eighty deep stacks take a while to write, and the read that they interrupted starts over."""
    source = """import os, threading
def dive(n): dive(n - 1) if n else os.read(pipe, 1)
pipe, _ = os.pipe()
for _ in range(80): threading.Thread(target=dive, args=[90]).start()
print('here')
dive(0)
"""
    project.patches["judge.execution.connection.SERVE"] = serve_with(PATIENT, "watch.ASKS = 1")
    project.problem(source, toml=LIMIT)
    assert "\nstdout:\nhere\nrerun: " in project.judge(*mode).stdout


@linux_only
def test_a_launcher_that_is_held_up_still_waits_for_the_prints(project):
    project.patches["judge.execution.connection.SERVE"] = serve_with("watch.ANSWER_SECONDS = 0.3")
    project.problem("import time; print('here')\ntime.sleep(99)", toml=LIMIT)
    assert "\nstdout:\nhere\nrerun: " in project.judge().stdout


@linux_only
def test_a_slow_flush_is_not_cut_short_by_being_asked_again(project):
    source = """import io, sys, time
class Slow(io.FileIO):
    def write(self, data): time.sleep(0.05); return super().write(data)
sys.stdout = io.TextIOWrapper(io.BufferedWriter(Slow(1, 'w')))
print('here')
"""
    project.patches["judge.execution.connection.SERVE"] = serve_with(PATIENT)
    project.problem(source + SPIN, toml=LIMIT)
    assert "\nstdout:\nhere\nrerun: " in project.judge().stdout


def test_without_proc_the_figures_are_those_at_the_end(project):
    blind = "watch.CAN_WATCH = False", "watch.read_proc = lambda _: b''"
    project.patches["judge.execution.connection.SERVE"] = serve_with(*blind)
    project.problem("hoard = b'x' * (40 << 20)\n" + SPIN, toml="time_limit = 1")
    [row] = project.rows()
    assert row["verdict"] == "TLE"
    assert row["memory_mb"] > 40


@linux_only
def test_in_try_and_in_stress(project):
    project.problem(CLIMB, toml=LIMIT, gen="print(1, 2)", brute=ADD)
    tried = project.judge("run", "sum", "--input", "-")
    assert tried.stdout == "from 1\n"
    for text in (tried.stderr, project.judge("stress", "sum").stdout):
        assert "CPU time, at line 3 in climb" in text
        assert "line 3: while n > 0" in text


def test_an_executable_is_not_asked_where_it_is(project):
    project.problem(toml=LIMIT)
    script = "#!/bin/sh\ntrap 'echo asked; exit' WINCH URG ABRT\nwhile :; do :; done"
    (project.write({"run": script}) / "run").chmod(0o755)
    out = project.judge("--solution", "run").stdout
    assert out.startswith("TLE")
    assert "asked" not in out


@linux_only
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("hoard = []\nwhile True: hoard.append([0] * 999)", "MB of memory, at line 2"),
        ("n = 10**8\nhoard = [0] * n", "MB of memory, at line 2"),
        (DEEP + "def f(): return f() + 1\nf()", "MB of memory, at line 2 in f"),
        ("x = 'x' * 999\nwhile True: print(x)", "printed more than 2 MB, at line 2"),
        ("import os\nwhile True: os.write(2, bytes(999))", "printed more than 2 MB, at line 2"),
    ],
    ids=["hoards", "at once", "recurses", "stdout", "stderr"],
)
def test_the_other_limits_name_a_line_too(project, mode, source, message):
    project.problem(source, toml="memory_limit = 64\noutput_limit = 2")
    assert project.rows(*mode)[0]["message"].endswith(message)


@linux_only
@pytest.mark.parametrize("python", ["python3.10", "python3.11"])
def test_a_loop_that_ends_on_no_line_is_named_whatever_the_judge_runs_on(project, python):
    project.problem(FOR_IF.format(10**12), [("", "")] * 12, toml="time_limit = 0.2")
    command = [interpreter("python3.12"), "-m", "judge", "--json", "--python", interpreter(python)]
    done = subprocess.run(command, cwd=project.root, env=project.env, text=True, **PIPES)
    assert len(re.findall("CPU time, at line [12]", done.stdout)) == 12


@linux_only
@pytest.mark.parametrize("wait", ["t.join()", "\nwhile True: time.sleep(0.01)"])
def test_pypy_names_the_line_in_a_thread(project, wait):
    project.problem(f"{THREAD}t.start(); {wait}", toml="time_limit = 0.6")
    [row] = project.rows("--python", interpreter("pypy3"))
    assert row["message"].endswith(", at line 3 in work")


@linux_only
def test_nothing_of_ours_is_shown_as_the_programs_output(project, mode):
    project.problem(f"import sys; sys.stderr = sys.stdout; print('mine')\n{SPIN}", toml=LIMIT)
    assert "\nstdout:\nmine\nrerun: " in project.judge(*mode).stdout


@linux_only
def test_a_file_with_any_name_has_its_line(project, mode):
    project.write({"é 答.py": SPIN}, project.problem(None, toml=LIMIT))
    assert project.rows(*mode)[0]["message"].endswith(", at line 1")


def test_the_wall_time_is_that_at_the_limit(tmp_path):
    program = Program(Path("sleep"), "sleep", limits(seconds=9, memory_mb=999, output_mb=1))
    with subprocess.Popen(["sleep", "999"]) as child:
        process = watch.Process(child.pid, stage(Job(program), tmp_path, 1), [1, 2], 2, started=0)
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


def test_a_program_over_the_output_limit_is_not_asked_to_flush(project):
    source = "import os, time\nprint('unflushed'); os.write(1, b'x' * 2000); time.sleep(99)"
    project.problem(source, toml="output_limit = 0.001")
    out = project.judge("--show").stdout
    assert out.startswith("OLE")
    assert "xunflushed" not in out
