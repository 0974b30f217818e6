"""Real solutions that misbehave, each run fresh and warm. The right answer is always 3."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from helpers import ADD, BURN, SPIN, TOO_SLOW, Project, is_running, linux_only, wait_until
from judge.execution import pool
from judge.execution.program import Job, Program, Resources
from judge.execution.worker import Worker

pytestmark = pytest.mark.slow

DEPTH = "def depth():\n try: return 1 + depth()\n except RecursionError: return 0\n"

# name: (source, verdict, part of the message, as a pattern)
SOLUTIONS = {
    "loops": (SPIN, "TLE", TOO_SLOW),
    "ignores SIGTERM": (
        f"import signal\nfor s in 15, 24: signal.signal(s, signal.SIG_IGN)\n{SPIN}",
        "TLE",
        TOO_SLOW,
    ),
    "sleeps": ("import time; time.sleep(60)", "TLE", "1.4 s on the clock"),
    "right but slow": ("print(3, flush=True)\n" + BURN.format(0.205), "TLE", TOO_SLOW),
    "slow in a child": (f"import os\nif os.fork(): os.wait()\nelse:\n {SPIN}", "TLE", ""),
    "naps past the limit": ("import time; time.sleep(0.3); print(3)", "AC", ""),
    "floods stdout": ("while True: print('x' * 9999)", "OLE", "64 MB"),
    "floods stderr": ("import os\nwhile True: os.write(2, b'x' * 9999)", "OLE", "64 MB"),
    "big stack": (
        "import sys, threading\nsys.setrecursionlimit(10**6)\nthreading.stack_size(512 << 20)\n"
        "f = lambda n: n and 1 + f(n - 1)\n"
        "threading.Thread(target=lambda: print(f(3000) // 1000)).start()",
        "AC",
        "",
    ),
    "exits 7 after the answer": ("print(3); exit(7)", "RE", "exit code 7"),
    "raises": ("1 / 0", "RE", "ZeroDivisionError: division by zero"),
    "syntax error": ("print(3", "RE", "SyntaxError"),
    "segfault": ("import os; os.kill(os.getpid(), 11)", "RE", "SIGSEGV"),
    "terminates itself": ("import os; os.kill(os.getpid(), 15); print(3)", "RE", "SIGTERM"),
    "exits with text": ("import sys; print(3); sys.exit('text')", "RE", "exit code 1: text"),
    "exits with '0'": ("print(3); exit('0')", "RE", "exit code 1"),
    "exits with 0.0": ("print(3); exit(0.0)", "RE", "exit code 1"),
    "imports a neighbour": ("import beside", "RE", "No module named 'beside'"),
    "imports from the judge's folder": ("import launcher", "RE", "No module named"),
    "debug text": ("import sys; print('debug', file=sys.stderr); print(3)", "AC", ""),
    "exit()": ("print(3); exit(); print(4)", "AC", ""),
    "open(0)": ("print(sum(map(int, open(0).read().split())))", "AC", ""),
    "fstat": ("import os; print(len(os.read(0, os.fstat(0).st_size)) - 1)", "AC", ""),
    "opens devices": (
        "print(len(open('/dev/stdin').read()) - 1, file=open('/dev/stdout', 'w'))",
        "AC",
        "",
    ),
    "invalid UTF-8": (r"import os; os.write(1, b'\xff\x1b[2J')", "WA", re.escape(r"\xff\x1b[2J")),
    "unflushed": ("import os; print(3); os._exit(0)", "WA", "the end of the output"),
    "late thread": ("import threading; threading.Timer(0.05, print, [3]).start()", "AC", ""),
    "atexit": ("import atexit; atexit.register(print, 3)", "AC", ""),
    "unclosed open(1)": ("out = open(1, 'w'); out.write('3')", "AC", ""),
    "finalizer": ("class A:\n def __del__(self): print(3)\na = A()", "AC", ""),
    "replaced stdout": ("import sys; sys.stdout = open(1, 'w', closefd=False); print(3)", "AC", ""),
    "swallowed stdout": ("import io, sys; sys.stdout = io.StringIO(); print(3)", "WA", "end"),
    "buffering stdout": (
        "import sys\nclass Out(list):\n write = list.append\n"
        " def flush(self): sys.__stdout__.writelines(self); self.clear()\n"
        "sys.stdout = Out(); print(3)",
        "AC",
        "",
    ),
    "flush switched off": (
        "import sys; sys.stdout.buffer.write(b'3'); sys.stdout.flush = lambda: None",
        "AC",
        "",
    ),
    "freezes its objects": ("import gc; out = open(1, 'w'); out.write('3'); gc.freeze()", "AC", ""),
    "closed stdout": ("import sys; print(3); sys.stdout.close()", "AC", ""),
    "largest recursion limit": ("import sys; sys.setrecursionlimit(2**31 - 1); print(3)", "AC", ""),
    "too large a recursion limit": ("import sys; sys.setrecursionlimit(2**31)", "RE", "Overflow"),
    "knows itself": (
        "import __main__, os, sys\nassert sys.argv == [__file__] and __name__ == '__main__'\n"
        "assert 'knows' in open(__file__).read() and os.path.samefile(sys.path[0], '.')\n"
        "x = 3; print(__main__.x)",
        "AC",
        "",
    ),
    "locks its folder": ("import os; os.makedirs('a/b'); os.chmod('a', 0); print(3)", "AC", ""),
    "leaves a temporary file": ("import tempfile; tempfile.mkstemp(); print(3)", "AC", ""),
}


def skip_without_devices(source):
    if "/dev/" in source and not os.path.exists("/dev/fd"):
        pytest.skip("Linux has no /dev/fd without /proc")


@pytest.fixture(scope="module")
def judged(tmp_path_factory, mode):
    """The whole table in one run, so that no solution may disturb the next."""
    project = Project(tmp_path_factory.mktemp("table"))
    project.env["PYTHONUNBUFFERED"] = "1"  # must not reach the solutions
    for name, (source, verdict, _) in SOLUTIONS.items():
        toml = "time_limit = 0.2" if verdict == "TLE" or name == "naps past the limit" else None
        project.problem(source, name=name, toml=toml, beside="print(3)")
    return {row["problem"]: row for row in project.rows(*mode)}


@pytest.mark.parametrize("name", SOLUTIONS)
def test_verdict(judged, name):
    source, verdict, message = SOLUTIONS[name]
    skip_without_devices(source)
    assert judged[name]["verdict"] == verdict
    assert re.search(message, judged[name]["message"])


def test_input_that_is_never_read_does_not_count_as_output(project, mode):
    project.problem("print(3)", [("1 " * 5_000_000, "3")])
    assert project.verdicts(*mode, "--output-limit", 1) == ["AC"]


def test_cpu_time_and_wall_time_are_measured_apart(project, mode):
    project.problem(BURN.format(0.1) + "time.sleep(0.3); print(3)")
    [row] = project.rows(*mode)
    assert 0.1 <= row["cpu_seconds"] <= row["wall_seconds"] - 0.25


def test_a_brief_peak_of_memory_counts_even_after_a_clean_exit(project, mode):
    project.problem("import os; os.write(1, b'3'); hoard = b'x' * (12 << 20); os._exit(0)")
    rows = project.rows(*mode, "--memory-limit", 14, "--cases", many_cases(project, 10))
    assert {row["verdict"] for row in rows} == {"MLE"}
    assert [row for row in rows if not 14 <= row["memory_mb"] < 40] == []


def many_cases(project, count):
    parts = {"in": "1 2", "out": "3"}
    return project.write({f"{n}.{end}": parts[end] for n in range(count) for end in parts}, "many")


@linux_only
def test_orphans_count_even_when_they_end_between_two_checks(project, mode):
    orphan = "import os, time\nr, w = os.pipe()\nif not os.fork():\n"
    orphan += " while time.process_time() < 0.009: pass\n os._exit(0)\n"  # under one clock tick
    project.problem(orphan + "os.close(w); os.read(r, 1); print(3, time.process_time())")
    project.write(
        {"checker.py": "import sys; sys.exit(open(sys.argv[2]).read()[2:])"}, "problems/sum"
    )
    [row] = project.rows(*mode)
    assert row["cpu_seconds"] > float(row["message"].split()[-1]) + 0.008


@linux_only
def test_more_jobs_than_cores(project):
    """Sixteen share one core for 2.5 s, where each one's clock allows 1.5 s."""
    pin = f"import os; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    project.problem(pin + BURN.format(0.16) + "print(3)", toml="time_limit = 0.25")
    rows = project.rows("-j16", "--warm", "--cases", many_cases(project, 16))
    assert [row["verdict"] for row in rows] == ["AC"] * 16


def test_the_pool_takes_few_items_behind_a_slow_one():
    taken = []

    def items():
        for number in range(1000):
            taken.append(number)
            yield number

    with pool.Pool(2) as workers:
        outcomes = workers.map(
            lambda _, number: time.sleep(0 if number else 0.2) or number, items()
        )
        assert (next(outcomes), len(taken)) == (0, 8)
        assert list(outcomes) == list(range(1, 1000))


def test_without_proc_the_clock_allows_for_more_jobs_than_cores(project, monkeypatch):
    monkeypatch.setattr(pool, "CAN_WATCH", False)
    allowed = Resources(cpu_seconds=1, clock_seconds=0.2, memory_mb=99, output_mb=1)
    nap = Job(Program(Path("sleep"), shutil.which("sleep"), allowed), args=["0.3"])
    with pool.Pool(4 * pool.cores()) as workers:
        assert workers.call(Worker.run, nap).status == 0


def test_a_worker_keeps_only_a_few_launchers(project):
    count = "import os; print(len(os.listdir('../..')) <= 5)"
    for number in range(7):
        project.problem(count, [("", "True")], f"p{number}", f"memory_limit = {100 + number}")
    assert project.verdicts("-j1") == ["AC"] * 7


@linux_only
@pytest.mark.parametrize(
    "start", ["", "import os\nif os.fork(): os.wait()\n"], ids=["self", "child"]
)
def test_allocation_is_stopped_near_the_limit(project, mode, start):
    project.problem(start + "hoard = []\nwhile True: hoard.append(b'x' * 10**6)")
    [row] = project.rows(*mode, "--memory-limit", 64)
    assert row["verdict"] == "MLE"
    assert row["memory_mb"] < 400


@linux_only
def test_memory_of_the_judge_and_of_the_solution_stay_apart(project, mode):
    project.problem("while True: print('x' * 9999)", name="flood")
    project.problem("print(3)", [("1" * 40_000_000, "3"), ("", "3")], toml="memory_limit = 30")
    script = "from judge import cli; import sys; cli.main(sys.argv[1:])\n"
    script += "print(open('/proc/self/status').read())"
    command = [sys.executable, "-c", script, *mode]
    out = subprocess.check_output(command, cwd=project.root, env=project.env, text=True)
    assert "OLE flood" in out
    assert "AC  sum" in out
    assert int(out.split("VmHWM:")[1].split()[0]) < 150 * 1024


@pytest.mark.parametrize("own_session", [False, pytest.param(True, marks=linux_only)])
def test_a_child_holding_stdout_is_ended(project, mode, own_session):
    note = project.root / "pid"
    project.problem(
        "import subprocess\n"
        f"child = subprocess.Popen(['sleep', '99'], start_new_session={own_session})\n"
        f"open({str(note)!r}, 'w').write(str(child.pid))\nprint(3)"
    )
    assert project.verdicts(*mode) == ["AC"]
    wait_until(lambda: not is_running(int(note.read_text())))


def test_no_state_passes_between_cases(project, mode):
    source = (
        "import os, random, sys\n"
        "print(os.listdir(), hasattr(random, 'mark'), 'MARK' in os.environ)\n"
        "print(sys.getrecursionlimit())\n"
        "open('mark', 'w'); random.mark = os.environ['MARK'] = 'x'; sys.setrecursionlimit(50)"
    )
    project.problem(source, [("", "['solution.py'] False False 1000")] * 3)
    assert project.verdicts(*mode, "-j1") == ["AC"] * 3


def test_unseeded_random_differs(project, mode):
    project.problem("import random; print(random.random())", [("", "x")] * 3)
    assert len({row["message"] for row in project.rows(*mode, "-j1")}) == 3


@pytest.mark.parametrize(
    "source",
    [
        DEPTH + "print(depth())",
        DEPTH + "import sys; sys.setrecursionlimit(100); print(depth())",
        "import os; print(sorted(globals()), sorted(os.listdir('/dev/fd')), sep='')",
        "import atexit, os; atexit.register(os.write, 1, b'late'); print('early', end='')",
        "out = open(1, 'w')\ndef main(): out.write('in a cycle')\nmain()",
        "out = open(1, 'w'); out.write('a'); print('b', end='')",
        "import sys; sys.stderr.write('early'); sys.stderr = sys.stdout; print(3)",
        "def f():\n try: yield\n finally: print('closed')\ng = f(); next(g)",
        "import sys; print(sys.stdin.encoding, sys.stdin.seekable(), sys.stdout.line_buffering)",
    ],
)
def test_warm_prints_what_fresh_prints(project, source):
    skip_without_devices(source)
    project.problem(source)
    (project.root / "problems/sum/samples/01.out").unlink()  # so that the output is shown
    fresh, warm = (project.judge(*mode).stdout.split("JE  sum")[0] for mode in ([], ["--warm"]))
    assert "\nactual:\n" in fresh
    assert "Traceback" not in fresh
    assert warm == fresh


def test_warm_is_a_fork_and_fresh_is_not(project):
    project.problem("import sys; print(3 if sys._getframe().f_back else 0)")
    assert (project.verdicts("--warm"), project.verdicts()) == (["AC"], ["WA"])


def test_a_plain_warm_run_may_take_the_fast_exit(project):
    project.problem(
        "import sys; print(sys._getframe(1).f_globals['nothing_left_to_do']())", [("", "True")] * 3
    )
    assert project.verdicts("--warm", "-j1") == ["AC"] * 3


def test_executables_run_fresh(project, mode):
    project.problem("")
    project.write({"add": "#!/bin/sh\nread a b; echo $((a + b))", "bad": "#!/no/such\n"})
    assert "neither a .py file nor an executable" in project.judge("--solution", "add").stderr
    for name in ("add", "bad"):
        (project.root / name).chmod(0o755)
    assert project.verdicts(*mode, "--solution", "add") == ["AC"]
    [row] = project.rows(*mode, "--solution", "bad")
    assert row["verdict"] == "JE"
    assert row["message"].startswith("bad: cannot start it (No such file or directory); if it is a")


def test_a_shim_is_asked_only_once(project):
    project.problem(ADD, [("1 2", "3")] * 3)
    project.write({"shim": f'#!/bin/sh\necho >> "$0.log"; exec "{sys.executable}" "$@"'})
    (project.root / "shim").chmod(0o755)
    assert project.verdicts("--python", "./shim") == ["AC"] * 3
    assert (project.root / "shim.log").read_text() == "\n"


def test_cases_run_side_by_side(project):
    meet = (
        f"import os\nos.chdir({str(project.root)!r})\nme, other = input().split()\nos.mkdir(me)\n"
    )
    project.problem(meet + "while not os.path.exists(other): pass", [("a b", ""), ("b a", "")])
    assert project.verdicts("-j2", "--time-limit", 20) == ["AC", "AC"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_interrupted_run_leaves_nothing(project, mode, number):
    pids = project.write({"keep": ""}, "pids")
    source = f"import os, time\nos.fork()\nos.mkdir(f'{pids}/{{os.getpid()}}')\ntime.sleep(999)"
    project.problem(source, [("", "")] * 4, toml="time_limit = 500")
    with project.start(*mode, "-j2", start_new_session=True) as judge:
        wait_until(lambda: len(os.listdir(pids)) == 5)
        os.killpg(judge.pid, number)
        _, err = judge.communicate()
    assert (judge.returncode, err) == (-number if number == signal.SIGKILL else 130, b"")
    assert not os.listdir(project.tmp)
    wait_until(lambda: not any(is_running(int(path.name)) for path in pids.glob("[0-9]*")))


@pytest.mark.parametrize("name", ["PIPE", "XFSZ", "INT", "TERM", "HUP"])
def test_an_executable_starts_with_no_signal_ignored(project, name):
    project.problem()
    (project.write({"run": f"#!/bin/sh\nkill -{name} $$; echo 3"}) / "run").chmod(0o755)
    assert project.rows("--solution", "run")[0]["message"] == f"killed by SIG{name}"


def test_a_traceback_names_the_users_file(project, mode):
    folder = project.problem("1 / 0")
    out = project.judge(*mode).stdout
    assert f'File "{folder}/solution.py", line 1' in out
    assert str(project.tmp) not in out


@pytest.mark.parametrize(
    ("number", "verdict"), [(signal.SIGINT, "AC"), (signal.SIGQUIT, "RE"), (signal.SIGHUP, "RE")]
)
def test_a_signal_that_the_judge_ignores_still_reaches_the_solution(project, mode, number, verdict):
    """As in a script's background job, or under nohup."""
    raises = f"import signal\ntry: signal.raise_signal({int(number)})\n"
    project.problem(raises + "except KeyboardInterrupt: print(3)")
    ignored = project.verdicts(*mode, preexec_fn=lambda: signal.signal(number, signal.SIG_IGN))
    assert ignored == project.verdicts(*mode) == [verdict]
