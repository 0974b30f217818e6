"""What the report says of a crash."""

import pytest

from helpers import ADD, IN_THREAD, SPIN

CAUGHT = "import sys, traceback\ntry: 1 / 0\nexcept Exception: traceback.print_exc()\n"


@pytest.mark.parametrize(
    ("source", "ending"),
    [
        ("def solve(a):\n return a[3]\nsolve([])", "index out of range, at line 2 in solve"),
        ("import json\n\njson.loads('')", "(char 0), at line 3"),
        ("x = 1\nprint(3", "was never closed, at line 2"),
        ("try: 1 / 0\nexcept Exception:\n {}[0]", "exit code 1: KeyError: 0, at line 3"),
        (CAUGHT + "sys.exit('gave up')", "exit code 1: gave up"),
        ("import sys; sys.exit('12\\nmore')", "exit code 1: more"),
        ("exit(7)", "exit code 7"),
        ("# 1 is no directive here\n1 / 0", "by zero, at line 2"),
        ("x = 1\nraise ValueError('first\\nsecond')", "ValueError: first, at line 2"),
        ("import atexit, os; atexit.register(os.write, 2, b'bye')\n1 / 0", "by zero, at line 2"),
        ("import sys; sys.stderr = sys.stdout\n1 / 0", "by zero, at line 2"),
        (CAUGHT + "import os; os.kill(os.getpid(), 11)", "killed by SIGSEGV, at line 4"),
        (CAUGHT + "import os; os.kill(os.getpid(), 6)", "killed by SIGABRT, at line 4"),
        (CAUGHT + "import os; os.kill(os.getpid(), 9)", "killed by SIGKILL"),
        (CAUGHT + "sys.exit(1)", "division by zero"),
        ("import os; os.closerange(3, 99); 1 / 0", "division by zero"),
        (
            IN_THREAD.format("[][0]"),
            "; a thread raised IndexError: list index out of range, at line 3 in main",
        ),
        (
            IN_THREAD.format("try: 1 / 0\n except Exception: {}[0]"),
            "KeyError: 0, at line 4 in main",
        ),
    ],
)
def test_the_first_line_names_the_users_line(project, mode, source, ending):
    project.problem(source)
    assert project.rows(*mode)[0]["message"].endswith(ending)


@pytest.mark.parametrize(
    ("cases", "in_full"),
    [
        (["1 / 0"] * 4, 1),
        (["print(3)", "1 / 0", "1 / 0"], 1),
        (["1 / 0", "[][0]", "1 / 0"], 2),
        (["print(4)"] * 3, 3),
    ],
)
def test_each_crash_is_shown_once(project, cases, in_full):
    for name in ("a", "b"):
        project.problem("exec(input())", [(case, "3") for case in cases], name)
    done = project.judge()
    assert (done.returncode, done.stdout.count("\ninput:\n")) == (1, 2 * in_full)
    assert done.stdout.count("/samples/") == 2 * (len(cases) - cases.count("print(3)"))


def test_a_syntax_error_is_shown_once_unless_all_is_asked_for(project):
    project.problem("print(3", [("1", "3")] * 3)
    assert project.verdicts() == ["RE"] * 3
    assert project.judge().stdout.count("stderr:") == 1
    assert project.judge("--show").stdout.count("stderr:") == 3


@pytest.mark.parametrize(
    ("source", "hinted"),
    [
        ("def f(): f()\nf()", True),
        (IN_THREAD.format("main()"), True),
        ("import sys\nsys.setrecursionlimit(2000)\ndef f(): f()\nf()", False),
        ("import sys\n# sys.setrecursionlimit(2000)\ndef f(): f()\nf()", True),
        ("from sys import setrecursionlimit\ndef f(): f()\nf()", True),
        ("1 / 0", False),
        ("raise RecursionError('Stack overflow (used 240 kB)')", False),  # as from 3.14 on
    ],
)
def test_a_recursion_error_gets_a_hint(project, source, hinted):
    project.problem(source)
    hint = "hint: if the recursion is meant to be deep, raise its limit with sys.setrecursionlimit"
    assert (hint in project.judge().stdout) == hinted


@pytest.mark.parametrize(
    ("brute", "message"),
    [
        ("\n1 / 0", "ZeroDivisionError: division by zero, at line 2"),
        ("import sys; print('no', file=sys.stderr); sys.exit(3)", "exit code 3: no"),
        (CAUGHT + "sys.exit('no')", "exit code 1: no"),
    ],
)
def test_a_helper_is_given_only_an_exit_code_of_its_own(project, brute, message):
    project.problem(brute=brute)
    done = project.judge("add", "sum", stdin="4 5")
    assert done.stderr.splitlines()[0] == f"judge: error: problems/sum/brute.py failed: {message}"


def test_a_solutions_exit_code_is_always_its_own(project):
    project.problem(CAUGHT + "sys.exit(3)")
    assert project.rows()[0]["message"].startswith("exit code 3: ")


@pytest.mark.slow
@pytest.mark.parametrize(("brute", "hinted"), [(SPIN, True), ("1 / 0", False)])
def test_a_slow_brute_force_points_at_the_sizes(project, brute, hinted):
    project.problem(ADD, toml="time_limit = 0.2", brute=brute, gen="print(1, 2)")
    done = project.judge("stress", "sum", "--rounds", 1)
    assert done.returncode == 2
    assert ("only slow, lower the sizes in problems/sum/gen.py" in done.stderr) == hinted


def test_the_line_is_not_shown_twice(project):
    project.problem("1 / 0")
    assert project.judge().stdout.count("1 / 0") == 1


def test_a_signal_has_no_traceback_so_its_line_is_shown(project):
    project.problem("import os\nos.abort()")
    assert "at line 2\nline 2: os.abort()\n" in project.judge().stdout


@pytest.mark.parametrize(
    ("source", "seen"),
    [
        ("\n1 / 0", "; what was seen: exit code 1: ZeroDivisionError: division by zero, at line 2"),
        (ADD, ""),
    ],
)
def test_a_missing_answer_and_a_crash_are_two_statements(project, source, seen):
    project.problem(source, [("1 2", None)])
    [row] = project.rows()
    assert row["verdict"] == "JE"
    assert row["message"] == f"no expected output: put a .out or .ans file beside it{seen}"


def test_only_a_solution_is_told_to_copy_in_a_module_that_it_lacks(project):
    project.problem("import mine", brute="import mine")
    assert "copy its code into the solution" in project.judge().stdout
    said = project.judge("add", "sum", stdin="4 5").stderr
    assert "; see --python\n" in said
    assert "the solution" not in said
