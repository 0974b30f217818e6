"""Debugging: --case, --show, -x and --input."""

import pytest

from helpers import ADD, IN_THREAD, SPIN, interpreter

NOISY = "import sys; print('err', file=sys.stderr)\n"


@pytest.mark.parametrize(
    ("queries", "found"),
    [
        (["2"], ["02-tie", "sample-2"]),
        (["TIE", "12"], ["02-tie", "12-big-2"]),
        (["samples/x"], ["x"]),
        (["problems/sum/samples/x.in"], ["x"]),
        (["77"], ["x1-77"]),
    ],
)
def test_choosing_cases(project, queries, found):
    names = ["02-tie", "12-big-2", "sample-2", "x", "x1-77"]
    files = {f"samples/{name}.{end}": "3" for name in names for end in ("in", "out")}
    project.write(files, project.problem())
    rows = project.rows(*(f"--case={query}" for query in queries))
    assert [row["case"] for row in rows] == [f"samples/{name}" for name in found]


def test_a_case_that_is_not_there(project):
    project.problem(cases=[("1 2", "3")] * 2)
    done = project.judge("--case", 1, "--case", 9)
    assert (done.returncode, done.stdout) == (2, "")
    assert "no case matches '9' (the cases: samples/01, samples/02)" in done.stderr


def test_a_case_is_not_looked_for_in_a_problem_that_did_not_load(project):
    project.problem(toml="oops")
    [error] = project.judge("--case", 1).stderr.splitlines()
    assert "problem.toml" in error


def test_show_prints_everything_whatever_the_verdict(project):
    lines = "".join(f"{n}\n" for n in range(9999))
    project.problem(
        "import sys; text = open(0).read(); print(text, end=''); sys.stderr.write(text)",
        [(lines, lines)] + [(lines, "")] * 4,
    )
    out = project.judge("--show").stdout
    assert (out.count(f"stdout:\n{lines}"), out.count(f"stderr:\n{lines}")) == (5, 5)


@pytest.mark.parametrize("end", ["[][1]", SPIN, "x = b'x' * (99 << 20)"])
def test_a_crash_or_a_limit_shows_the_end_of_stdout(project, end):
    project.problem(f"print(*range(99), 'here', sep='\\n', flush=True)\n{end}")
    out = project.judge("--time-limit", 0.3, "--memory-limit", 50).stdout
    assert "stdout (the end):\n80\n" in out
    assert "98\nhere\n" in out


def test_fail_fast_stops_what_comes_after(project):
    cases = [
        ("print(3)", "3"),
        ("print(4)", "3"),
        ("import time; time.sleep(99)", "3"),
        ("1 / 0", ""),
    ]
    project.problem("exec(input())", cases, toml="time_limit = 99")
    project.problem(name="two")
    assert project.verdicts("-x", "-j3") == ["AC", "WA"]
    done = project.judge("--fail-fast")
    assert done.returncode == 1
    assert "1/2 passed" in done.stdout.splitlines()[-1]


def test_input_runs_once_and_compares_nothing(project):
    folder = project.problem(
        NOISY + r"sys.stdout.buffer.write(b'\xff\r\n' + input().encode())", checker="oops("
    )
    project.write({"mine.txt": "é".encode("utf-16")})
    before = set(folder.rglob("*"))
    with project.start("run", "sum", "--input", "mine.txt") as judge:
        out, err = judge.communicate()
    assert (judge.returncode, out, set(folder.rglob("*"))) == (0, b"\xff\r\n\xc3\xa9", before)
    assert b"stderr:\nerr\n" in err
    assert err.endswith(b" MB\n")


@pytest.mark.parametrize("more", [["sum"], ["--json"], ["--case", 1], ["--cases", "problems"]])
def test_what_input_does_not_go_with(project, more):
    project.problem()
    done = project.judge("run", "sum", *more, "--input", "-", stdin="1 2")
    assert done.returncode == 2
    assert "--input takes one problem" in done.stdout + done.stderr


@pytest.mark.parametrize(("named", "output"), [(["sum"], "False\n"), ([], "True\n")])
def test_input_with_another_solution_has_the_settings_of_a_named_problem(project, named, output):
    project.problem(toml='input_file = "sum.in"')
    project.write({"mine.py": "print(open(0).read() == '1 2\\n')"})
    done = project.judge("run", *named, "--solution", "mine.py", "--input", "-", stdin="1 2\n")
    assert (done.returncode, done.stdout) == (0, output)


def test_an_empty_input_is_called_empty(project):
    project.problem("print(1)", [("", "2")])
    assert "input: (empty)\n" in project.judge().stdout


def test_input_that_crashes(project):
    project.problem("print('here'); [][1]", cases=())
    done = project.judge("run", "sum", "--input", "-")
    assert (done.returncode, done.stdout) == (1, "here\n")
    assert "RE  exit code 1: IndexError" in done.stderr


def test_input_asks_on_a_terminal(project):
    project.problem(ADD + r"print('\x1b[2J')")
    status, screen = project.on_terminal("run", "sum", "--input", "-", typed=["40 2\n\x04"])
    assert status == 0
    assert "42\n\\x1b[2J\n" in screen


@pytest.mark.parametrize("python", ["python3.6", "python3.11", "python3.14", "pypy3"])
def test_input_that_crashes_in_a_thread(project, python):
    project.problem(IN_THREAD.format("[][1]"))
    done = project.judge("run", "sum", "--input", "-", "--python", interpreter(python))
    assert done.returncode == 1
    assert "RE  IndexError: list index out of range, at line 3 in main" in done.stderr


def test_where_the_output_is_compared_a_crash_in_a_thread_changes_no_verdict(project, mode):
    project.problem(IN_THREAD.format("print(3); 1 / 0"), [("", "3"), ("", "4")])
    assert project.verdicts(*mode) == ["AC", "WA"]


def test_a_thread_that_reports_what_it_caught_has_not_crashed(project):
    project.problem(IN_THREAD.format("try: 1 / 0\n except: __import__('traceback').print_exc()"))
    assert project.judge("run", "sum", "--input", "-").returncode == 0


@pytest.mark.parametrize(
    ("queries", "names"),
    [
        (["r1"], ["A", "B"]),
        (["r1", "r2"], ["r1/A", "B", "r2/A"]),
        (["r1", "r2", "x/problems"], ["r1/A", "B", "r2/A", "x/problems/r1/A"]),
    ],
)
def test_problems_with_the_same_name_are_told_apart(project, queries, names):
    for folder in ("r1/A", "r1/B", "r2/A", "x/problems/r1/A"):
        project.write({"solution.py": ADD, "samples/1.in": "1 2", "samples/1.out": "3"}, folder)
    assert [row["problem"] for row in project.rows(*queries)] == names
    summaries = project.judge(*queries).stdout.splitlines()
    assert [line.split()[1] for line in summaries] == names
