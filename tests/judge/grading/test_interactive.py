"""The interactor says `hello`, and the right reply is `hi`."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from helpers import (
    BURN,
    IN_THREAD,
    PIPES,
    SPIN,
    Project,
    doc_example,
    is_running,
    linux_only,
    samples_in,
    serve_with,
    wait_until,
)
from judge.execution.launcher import CAN_WATCH
from judge.execution.worker import Worker
from judge.grading.grade import grade
from judge.grading.submission import prepare
from judge.problem.loading import load_problem

pytestmark = pytest.mark.slow

START = "import os, sys, time\n"
ASK = "print('hello', flush=True)\n"
JUDGE = "sys.exit(0 if sys.stdin.readline() == 'hi\\n' else 'no greeting')"
REPLY = "input(); print('hi', flush=True)\n"
RUDE = "input(); print('go away', flush=True)\n"
HEAR = "os.read(0, 1) or exit(1)\n"
FLOOD = "while True: print('x' * 9999)"

# name: (solution, interactor, verdict)
PAIRINGS = {
    "both right": (REPLY, ASK + JUDGE, "AC"),
    "wrong": (RUDE, ASK + JUDGE, "WA"),
    "wrong, then crashes at once": (RUDE + "os._exit(1)", ASK + JUDGE, "WA"),
    "wrong, then reads on": (RUDE + "input()", ASK + JUDGE, "WA"),
    "wrong, then loops": (RUDE + SPIN, ASK + JUDGE, "WA"),
    "right, then crashes": (REPLY + "1 / 0", ASK + JUDGE, "RE"),
    "right, then loops": (REPLY + SPIN, ASK + JUDGE, "TLE"),
    "right, then reads to the end": (REPLY + "sys.stdin.read()", ASK + JUDGE, "AC"),
    "right, then writes on": (REPLY + "time.sleep(0.1); print('x' * 10**6)", ASK + JUDGE, "AC"),
    "ends in silence": ("", ASK + JUDGE, "WA"),
    "crashes first": ("1 / 0", ASK + JUDGE, "RE"),
    "crashes well before the rejection": (
        RUDE + "1 / 0",
        ASK + "input(); time.sleep(1.2); exit(1)",
        "RE",
    ),
    "loops first": (SPIN, ASK + "input()", "TLE"),
    "hoards": ("x = b'x' * (300 << 20)\n" + SPIN, ASK + JUDGE, "MLE"),
    "floods": (FLOOD, "while sys.stdin.buffer.read(65536): pass", "OLE"),
    "never flushes": ("print('hi'); sys.stdin.read()", ASK + JUDGE, "TLE"),
    "neither reads": (FLOOD, FLOOD, "TLE"),
    "solution stops reading": ("os.close(0); print('hi')", "print('x' * 10**6)\n" + JUDGE, "AC"),
    "interactor stops reading": ("time.sleep(0.1); print('x' * 10**6)", f"{HEAR}os.close(0)", "AC"),
    "interactor crashes": (REPLY, "1 / 0", "JE"),
    "interactor crashes while it loops": (SPIN, "exit(3)", "JE"),
    "both crash": ("1 / 0", "exit(3)", "JE"),
    "crashes, and leaves it no input": ("1 / 0", ASK + "input()", "RE"),
    "crashes in a thread, and leaves it no input": (IN_THREAD.format("1 / 0"), "input()", "RE"),
    "crashes in a thread, and is rejected": (IN_THREAD.format("1 / 0"), JUDGE, "WA"),
    "ends, and leaves it no input": ("", "input()", "JE"),
    "interactor crashes, and leaves it no input": ("input()", "1 / 0", "JE"),
    "interactor loops": (REPLY, SPIN, "JE"),
}


def add(project, name, solution, interactor, seconds=0.3):
    toml = f"time_limit = {seconds}\noutput_limit = 8"
    project.problem(START + solution, [("", None)], name, toml, interactor=START + interactor)


@pytest.fixture(scope="module")
def judged(tmp_path_factory, mode):
    project = Project(tmp_path_factory.mktemp("pairings"))
    for name, (solution, interactor, _) in PAIRINGS.items():
        add(project, name, solution, interactor, seconds=2 if name == "hoards" else 0.3)
    return {row["problem"]: row["verdict"] for row in project.rows(*mode, "-j6")}


@pytest.mark.parametrize("name", PAIRINGS)
def test_pairing(judged, name):
    if name == "neither reads" and not CAN_WATCH:
        pytest.skip("without /proc, the interactor goes on to break its own limit")
    assert judged[name] == PAIRINGS[name][2]


@pytest.mark.parametrize(
    ("solution", "verdict"), [(RUDE + "os._exit(1)", "WA"), ("os._exit(1)", "RE")]
)
def test_a_race_has_one_outcome(project, solution, verdict):
    project.problem(START + solution, [("", None)] * 40, interactor=START + ASK + JUDGE)
    assert set(project.verdicts("--warm", "-j4")) == {verdict}


@linux_only
def test_the_interactors_time_is_not_the_solutions(project):
    add(project, "naps", REPLY, "time.sleep(1.7)\n" + ASK + JUDGE, seconds=0.25)
    add(project, "thinks", REPLY, BURN.format(2.2) + ASK + JUDGE, seconds=0.5)
    rows = project.rows()
    assert [row["verdict"] for row in rows] == ["AC"] * 2
    assert max(row["cpu_seconds"] for row in rows) < 0.25


@linux_only
def test_many_short_exchanges_are_not_sleep(project):
    project.problem(START + "for _ in range(20000): os.write(1, os.read(0, 99))", [("", None)])
    ask = "for n in range(20000): sum(range(3000)); os.write(1, b'%d\\n' % n); os.read(0, 99)"
    ask += "\nprint('ok', file=sys.stderr)"
    problem = load_problem(project.problem(None, (), interactor=START + ask), "", {}, None, print)
    with Worker() as worker:
        result = grade(worker, prepare(problem, print), b"", None)
    assert result.verdict == "AC"
    assert result.used.clock_seconds < result.used.cpu_seconds + 0.1


def test_short_naps_between_exchanges_are_sleep(project):
    add(
        project,
        "sum",
        "while True: print(input()); time.sleep(0.005)",
        "while True: print(1); input()",
    )
    assert project.verdicts() == ["TLE"]


def test_without_proc_a_looping_interactor_is_still_blamed(project):
    hide = [
        "unshare",
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        'mount -t tmpfs x /proc && "$@"',
        "sh",
    ]
    if not shutil.which("unshare") or subprocess.run([*hide, "true"]).returncode:
        pytest.skip("cannot hide /proc")
    add(project, "loops", "input()", SPIN, seconds=0.2)
    add(project, "waits", "input()", "input()", seconds=0.2)
    project.problem(
        FLOOD,
        name="yells",
        interactor="import sys\nwhile True: sys.stdin.read(9999)",
        toml="time_limit = 2\noutput_limit = 0.01",
    )
    command = [*hide, sys.executable, "-m", "judge", "--json", "--warm"]
    done = subprocess.run(command, cwd=project.root, env=project.env, **PIPES)
    assert [row["verdict"] for row in json.loads(done.stdout)["cases"]] == ["JE", "TLE", "OLE"]


@linux_only
def test_with_proc_a_solution_that_sleeps_is_blamed_whatever_the_interactor_does_next(project):
    add(project, "sum", "import time; time.sleep(99)", f"sys.stdin.read()\n{SPIN}", seconds=0.2)
    assert project.verdicts() == ["TLE"]


def test_without_proc_the_interactor_still_gets_its_grace(project):
    blind = "dialogue = warm.own_module('dialogue')", "dialogue.CAN_WATCH = False"
    blind += "dialogue.GRACE_SECONDS = 99", "watch.read_proc = lambda _: b''"
    project.patches["judge.execution.connection.SERVE"] = serve_with(*blind)
    thinks = f"input()\n{BURN.format(0.2)}exit('wrong')"
    add(project, "sum", "print(0, flush=True); os._exit(1)", thinks, seconds=9)
    assert project.verdicts() == ["WA"]


def test_after_a_clean_exit_the_interactor_sees_the_end_without_a_wait(project):
    grace = "warm.own_module('dialogue').GRACE_SECONDS = 99"
    project.patches["judge.execution.connection.SERVE"] = serve_with(grace)
    polls = "import select\nwhile not select.select([0], [], [], 0)[0]: pass"
    add(project, "sum", "print(end='x')", HEAR + polls, seconds=1)
    assert project.verdicts() == ["AC"]


def test_the_dialogue_is_shown(project):
    ask = "for n in range(30): print(n); input()\nprint('bye', end=''); exit('enough')"
    add(project, "sum", "while True: print(input() + '!')", ask)
    brief, full = (project.judge(*show).stdout for show in ([], ["--show"]))
    assert "interactor: enough" in brief
    assert "< 29\n> 29!\n< bye\n" in brief
    assert "< 0\n> 0!\n" not in brief
    assert "< 0\n> 0!\n" in full


def test_a_deadlock_gets_a_hint_and_nothing_is_left(project):
    note = "if child := os.fork():\n for pid in (child, os.getpid()): "
    note += f"os.mkdir(f'{project.write({'x': ''}, 'pids')}/{{pid}}')\n"
    add(project, "sum", note + "print('hi'); sys.stdin.read()", note + JUDGE, seconds=0.15)
    hint = "hint: if it was waiting for a reply, check that both it and the interactor flush"
    assert hint in project.judge().stdout
    pids = [int(name) for name in os.listdir(project.root / "pids") if name != "x"]
    assert len(pids) == 4 + 2  # the interactor is first tried on a solution that ends at once
    wait_until(lambda: not any(map(is_running, pids)))


def test_what_the_interactor_writes_to_tout_is_judged(project):
    interactor = (
        "import sys; print(open(sys.argv[1]).read()); open(sys.argv[2], 'w').write(input())"
    )
    project.problem(cases=[("1 2", "3"), ("1 2", "4"), ("1 2", None)], interactor=interactor)
    assert project.verdicts() == ["AC", "WA", "JE"]
    done = project.judge()
    assert "03.in: problems/sum/interactor.py writes to its output file (tout)," in done.stdout
    assert done.stderr == ""
    assert project.judge("run", "sum", "--input", "-", stdin="1 2").returncode == 0
    project.problem(checker="import sys; sys.exit(open(sys.argv[2]).read())")
    assert {row["message"] for row in project.rows()} == {"checker: 3"}


def test_the_right_answer_in_tout_does_not_overrule_the_interactor(project):
    interactor = (
        "import sys; print(open(sys.argv[1]).read(), flush=True)\n"
        "open(sys.argv[2], 'w').write(sys.stdin.read())\n"  # so the solution ends first
        "sys.exit('too many questions')"
    )
    project.problem(interactor=interactor)
    [row] = project.rows()
    assert (row["verdict"], row["message"]) == ("WA", "interactor: too many questions")


def test_an_imported_sample_dialogue_is_not_compared(project):
    project.problem(REPLY, [("hello", "hi")], interactor=START + ASK + JUDGE)
    assert project.verdicts() == ["AC"]


def test_with_no_interactor(project):
    project.problem(toml="interactive = true")
    [row] = project.rows()
    assert row["verdict"] == "JE"
    assert "write problems/sum/interactor.py" in row["message"]
    assert project.judge("paste", "sum", "--force").stdout.startswith("print(")
    assert project.judge("run", "sum", "--input", "-", stdin="1 2").stdout == "3\n"


def test_the_interactor_in_the_docs_with_add_and_stress(project):
    search = (
        "low, high = 1, 1000\nwhile True:\n guess = (low + high) // 2; print(guess)\n"
        " reply = input()\n if reply == 'right': break\n"
        " low, high = (guess + 1, high) if reply == 'higher' else (low, guess - 1)"
    )
    gen = "import random, sys; random.seed(sys.argv[1]); print(random.randint(1, 1000))"
    folder = project.problem(search, (), interactor=doc_example("interactive"), gen=gen)
    assert project.judge("add", "sum", stdin="500").returncode == 0
    assert project.judge("stress", "sum", "--rounds", 5).returncode == 0
    project.problem(search.replace("1, 1000", "1, 700"), ())
    assert project.judge("stress", "sum").returncode == 1
    assert list(samples_in(folder).values()) == [b"500\n", b"701\n"]
    for wrong in ("print('abc')", "pass"):
        project.problem(wrong, ())
        assert project.verdicts() == ["WA", "WA"]


def test_a_rejected_solution_is_stopped_at_once(project):
    add(project, "sum", RUDE + SPIN, ASK + JUDGE, seconds=500)
    assert project.verdicts() == ["WA"]


@linux_only
def test_a_child_that_writes_after_the_solution_has_ended(project):
    child = "r, w = os.pipe()\nif not os.fork():\n"
    child += " os.setsid(); os.close(w); time.sleep(0.2); print(1)\n"
    add(
        project,
        "sum",
        child + "else: os.close(w); os.read(r, 1); print(0)",
        HEAR + "sys.stdin.read(); time.sleep(0.5); print('ok', file=sys.stderr)",
    )
    assert project.verdicts() == ["AC"]


@linux_only
def test_the_unended_line_of_such_a_child_is_shown(project):
    heard, said = (repr(str(project.root / name)) for name in ("heard", "said"))
    wait = "while not os.path.exists({}): time.sleep(0.01)\n"
    solution = "r, w = os.pipe()\nif os.fork(): os.close(w); os.read(r, 1); os._exit(0)\n"
    solution += (
        f"os.setsid(); os.close(w)\n{wait.format(heard)}os.write(1, b'late'); os.mkdir({said})"
    )
    interactor = f"sys.stdin.read(); os.mkdir({heard})\n{wait.format(said)}time.sleep(0.1)"
    add(project, "sum", solution, interactor, seconds=9)
    assert "\n> late\n" in project.judge("run", "sum", "--input", "-").stderr


def test_a_crash_that_starves_the_interactor_shows_the_solutions_traceback(project):
    add(project, "sum", "oops", ASK + "input()")
    out = project.judge().stdout
    assert "NameError" in out.splitlines()[0]
    assert "EOFError" not in out


def test_where_nothing_reads_tout_a_crash_in_a_thread_counts(project):
    add(project, "sum", IN_THREAD.format("1 / 0"), "open(sys.argv[2], 'w').write('log')")
    assert project.verdicts() == ["RE"]


def test_a_threads_exception_is_named_though_the_interactor_ended_the_solution(project):
    solution = "import threading\nthread = threading.Thread(target=lambda: 1 / 0)\n"
    add(project, "sum", f"{solution}thread.start(); thread.join()\n{RUDE}{SPIN}", ASK + JUDGE, 9)
    message = project.rows()[0]["message"]
    assert message.endswith("; a thread raised ZeroDivisionError: division by zero, at line 3")


@pytest.mark.parametrize(
    ("check", "verdicts"),
    [
        ("out != (answer or case)", ["JE", "JE"]),
        ("any(a != b for a, b in zip(out, answer))", ["JE", "JE"]),
        ("out not in ([], case)", ["AC", "WA"]),
        ("int(out[0]) != (int(answer[0]) if answer else 2 * int(*case) - 7)", ["JE", "JE"]),
        ("int(out[0]) != (int(answer[0]) if answer else 2 * int(*case))", ["JE", "JE"]),
        ("int(case[0]) < 0 or len(out) != 1 or out != answer", ["JE", "JE"]),
        ("len(list(map(int, case))) != len(out) or out != answer", ["JE", "JE"]),
        ("out != answer", ["JE", "JE"]),
        ("len(out) != 1 or out != answer", ["JE", "JE"]),
        ("out[0] != answer[0]", ["JE", "JE"]),
        ("int(case[0]) > 0 and out != answer", ["JE", "JE"]),
    ],
)
def test_a_checker_on_a_case_with_no_answer(project, check, verdicts):
    checker = "case, out, answer = (open(path).read().split() for path in sys.argv[1:])\n"
    project.problem(
        "print(7)",
        [("7", None), ("8", None)],
        interactor=START + "open(sys.argv[2], 'w').write(input())",
        checker=f"{START}{checker}sys.exit({check})",
    )
    rows = project.rows()
    assert [row["verdict"] for row in rows] == verdicts
    advice = "checker.py needs the expected answer: put a .out file beside the input"
    assert rows[1]["message"].endswith(advice if "JE" in verdicts else "checker: no message")
    project.write({"problems/sum/samples/02.out": "8"})
    assert project.verdicts("--case", 2) == ["WA"]


def test_in_stress_a_checker_that_needs_the_answer_asks_for_a_brute_force(project):
    interactor = START + "open(sys.argv[2], 'w').write(input())"
    checker = START + "sys.exit(open(sys.argv[3]).read() != '7\\n')"
    project.problem("print(7)", (), interactor=interactor, checker=checker, gen="print(7)")
    assert "needs the expected answer: write a brute.py" in project.judge("stress", "sum").stderr


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("wrong answer", "JE"),
        ("3 queries\nwrong answer\n\n", "JE"),
        ("partially correct (0) too many queries", "JE"),  # testlib's _pc(0)
        ("ok 2 wrong guesses", "AC"),
        ("NO\n3 queries", "AC"),
    ],
    ids=repr,
)
def test_the_interactors_last_line_must_not_contradict_its_exit_code(project, words, verdict):
    add(project, "sum", REPLY, f"{ASK}{HEAR}print({words!r}, file=sys.stderr)", seconds=9)
    [row] = project.rows()
    assert row["verdict"] == verdict
    assert row["message"].startswith("the interactor said '") == (verdict == "JE")


FALLS_OFF = ASK + "for line in sys.stdin: sys.exit(0 if line == 'hi\\n' else 'no greeting')"


@pytest.mark.parametrize("solution", ["", REPLY], ids=["silent", "right"])
@pytest.mark.parametrize("interactor", [FALLS_OFF, f"def main(): {JUDGE}\n{ASK}"], ids=len)
def test_an_interactor_that_passes_silence_passes_nothing(project, solution, interactor):
    add(project, "sum", solution, interactor, seconds=9)
    [row] = project.rows()
    assert row["verdict"] == "JE"
    assert "interactor.py passes a solution that ends without a word" in row["message"]
    project.problem(None, (), gen="print(1)")
    done = project.judge("stress", "sum", "--rounds", 2)
    assert (done.returncode, done.stdout) == (2, "")


def test_what_it_does_reject_is_still_a_wa(project):
    add(project, "sum", RUDE, FALLS_OFF, seconds=9)
    assert project.verdicts() == ["WA"]


def test_one_case_on_which_silence_fails_clears_an_interactor(project):
    interactor = START + "if open(sys.argv[1]).read() == '1\\n': input()"
    project.problem("print('hi')", [("0", None), ("1", None)], interactor=interactor)
    assert project.verdicts() == ["AC", "AC"]
    assert project.verdicts("--case", 1) == ["AC"]


COPIES = START + "open(sys.argv[2], 'w').write(sys.stdin.read())"
READ = START + "out, answer = (open(path).read().split() for path in sys.argv[2:])\n"


@pytest.mark.parametrize(
    ("check", "verdicts"),
    [
        ("sys.exit(out != answer)", ["AC", "WA"]),
        ("print('debug'); sys.exit(out != answer)", ["AC", "WA"]),
        ("out[0]; print('OK' if out == answer else 'BAD')", ["AC", "JE"]),
        ("sys.exit(any(a != b for a, b in zip(out, answer)))", ["JE", "WA"]),
    ],
)
def test_an_interactor_may_leave_the_judging_to_a_sound_checker(project, check, verdicts):
    project.problem("print(3)", [("", "3"), ("", "4")], interactor=COPIES, checker=READ + check)
    assert project.verdicts() == verdicts


def test_a_checker_that_compares_is_idle_if_tout_is_blank_and_there_is_no_answer(project):
    checker = READ + "print('debug'); sys.exit(out != answer)"
    project.problem(REPLY, [("", None)], interactor=START + ASK + JUDGE, checker=checker)
    assert project.verdicts() == ["AC"]


def test_the_end_of_the_input_follows_what_was_still_on_its_way(project):
    """That is more than a pipe holds, and less than would keep the solution from ending."""
    interactor = "time.sleep(0.3); sys.exit(len(sys.stdin.read()) != 100_000)"
    add(project, "sum", "print(end='x' * 100_000)", interactor, seconds=1)
    assert project.verdicts() == ["AC"]


def test_stress_asks_the_checker_only_once_in_each_later_round(project):
    project.patches["judge.stress.search.DOUBTED_ROUNDS"] = 2
    project.patches["judge.stress.search.FIRST_FRESH"] = 0
    log = project.root / "log"
    checker = READ + f"print(file=open({str(log)!r}, 'a')); sys.exit(out != ['3'])"
    project.problem("print(3)", (), interactor=COPIES, checker=checker, gen="print(1)")
    runs = []
    for rounds in (1, 2, 3):
        log.write_text("")
        assert project.judge("stress", "sum", "--rounds", rounds).returncode == 0
        runs.append(len(log.read_text()))
    assert runs[1] - runs[0] > 1
    assert runs[2] - runs[1] == 1


def test_an_interactor_that_reads_on_for_ever_is_not_waited_for(project):
    project.patches["judge.grading.vetting.CHECKER_SECONDS"] = 0.1
    add(project, "sum", REPLY, ASK + "while sys.stdin.readline() != 'hi\\n': pass", seconds=999)
    assert project.verdicts() == ["AC"]


def test_with_no_samples_an_interactor_is_tried_on_generated_inputs(project):
    project.problem(REPLY, (), interactor=START + ASK + JUDGE, gen="print(1)")
    assert project.judge("stress", "sum", "--rounds", 2).returncode == 0


def test_the_interactor_gets_its_grace_after_a_broken_limit_too(project):
    """The solution exits with 0 by itself, before any check has seen its output."""
    slow = "warm.own_module('dialogue').GRACE_SECONDS = watch.CHECK_SECONDS = 99"
    project.patches["judge.execution.connection.SERVE"] = serve_with(slow)
    solution = RUDE + "os.write(2, b'x' * 9**6); os._exit(0)"
    add(project, "sum", solution, f"{ASK}input()\n{BURN.format(0.2)}exit('wrong')", seconds=9)
    assert project.verdicts("--output-limit", 0.1) == ["WA"]
