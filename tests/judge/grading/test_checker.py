import re

import pytest

from helpers import BURN, TOO_SLOW, doc_example, linux_only

ANY_SPLIT = """
import sys
total, pair, _ = (list(map(int, open(path).read().split())) for path in sys.argv[1:])
assert _ == [1, 4]
if sum(pair) != total[0]:
    sys.exit(f"the sum is {sum(pair)}")
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("printed", "checker", "verdict", "message"),
    [
        ("2 3", ANY_SPLIT, "AC", ""),
        ("2 2", ANY_SPLIT, "WA", "checker: the sum is 4"),
        ("1 4", "print('Traceback (most recent call last):'); exit(2)", "WA", "Traceback"),
        ("1 4", "1 / 0", "JE", "ZeroDivisionError"),
        ("1 4", "if:", "JE", "not valid Python"),
        ("1 4", "exit(3)", "JE", "exit code 3"),
        ("1 4", "exit(7)", "JE", "exit code 7"),  # testlib's points
        ("1 4", "import os; os.abort()", "JE", "SIGABRT"),
        ("1 4", "while True: pass", "JE", TOO_SLOW),
    ],
)
def test_checker(project, printed, checker, verdict, message):
    case = ("5\r\n".encode("utf-16"), "1 4")
    project.problem(f"print({printed!r})", [case], toml="time_limit = 0.2", checker=checker)
    [row] = project.rows()
    assert row["verdict"] == verdict
    assert re.search(message, row["message"])


@pytest.mark.slow
@linux_only
def test_helpers_get_five_times_the_time_limit_and_more_memory(project):
    checker = "hoard = b'x' * (60 << 20)\n" + BURN.format(1.1) + READ + "exit(out != answer)"
    project.problem(toml="time_limit = 0.3\nmemory_limit = 40", checker=checker)
    assert project.verdicts() == ["AC"]


@pytest.mark.parametrize(
    ("action", "verdict"),
    [("1 / 0", "JE"), ("sys.exit('wrong')", "WA"), ("sys.exit(2)", "WA"), ("sys.exit()", "AC")],
)
def test_a_checker_in_a_thread(project, action, verdict):
    thread = "threading.stack_size(64 << 20); threading.Thread(target=main).start()"
    project.problem(
        checker=f"import threading\n{READ}out or exit(1)\ndef main(): {action}\n{thread}"
    )
    assert project.verdicts() == [verdict]


def test_the_checker_in_the_docs(project):
    cases = [("5", "1 4")]
    for name, printed in {"a": b"2 3", "b": b"2 2", "c": b"abc", "d": b"\xff", "e": b""}.items():
        project.problem(
            f"open(1, 'wb').write({printed})", cases, name, checker=doc_example("checkers")
        )
    assert project.verdicts() == ["AC", "WA", "WA", "WA", "WA"]


def test_a_neighbour_hides_the_librarys_module(project):
    project.problem(checker="import heapq; exit(heapq.mine)", heapq="mine = 'mine'")
    assert project.rows()[0]["message"] == "checker: mine"


READ = "import sys\nout, answer = (open(path).read().split() for path in sys.argv[2:])\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("checker", "is_refused"),
    [
        ("sys.exit(out not in ([], answer))", True),
        ("assert out in ([], answer)", True),
        ("sys.exit(bool(out) and out[0].startswith('-'))", True),
        ("sys.exit(any(a != b for a, b in zip(out, answer)))", True),
        ("sys.exit(out != answer)", False),
        ("assert out == answer", False),
        ("while not out: pass\nsys.exit(out != answer)", False),
    ],
)
def test_a_checker_that_passes_an_empty_output(project, checker, is_refused):
    if "while" in checker:
        project.patches["judge.grading.vetting.CHECKER_SECONDS"] = 0.1
    cases = [("3", "3"), ("4", "4")]
    project.problem("print(input())", cases, toml="time_limit = 999", checker=READ + checker)
    for command in ("run", "paste"):
        done = project.judge(command, "sum")
        assert done.returncode == (2 if is_refused else 0)
        assert ("sum/checker.py passes an empty output" in done.stdout + done.stderr) == is_refused
        assert "warning" not in done.stderr


def test_where_the_answer_is_empty_an_empty_output_may_pass(project):
    project.problem("pass", [("1 2", "")], checker=READ + "sys.exit(out != answer)")
    done = project.judge()
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("answer", "what"), [("3", "an empty output,"), ("", "both an empty output and junk")]
)
def test_a_checker_that_checks_nothing(project, answer, what):
    cases = [("1 2", answer), ("x", answer), ("1 2", b"\xff\xfe!")]
    project.problem(cases=cases, checker=READ + "def main(): sys.exit(out != answer)")
    rows = project.rows()
    assert [row["verdict"] for row in rows] == ["JE", "RE", "JE"]
    assert f"sum/checker.py passes {what}" in rows[0]["message"]
    done = project.judge("paste", "sum")
    assert (done.returncode, done.stdout) == (2, "")


def test_one_case_on_which_it_rejects_something_clears_a_checker(project):
    checker = READ + "sys.exit(answer != ['any'] and out != answer)"
    project.problem(cases=[("1 2", "any"), ("1 2", "3")], checker=checker)
    assert project.verdicts() == ["AC", "AC"]
    assert project.verdicts("--case", 1) == ["AC"]


def test_a_case_with_no_answer_does_not_clear_a_checker(project):
    project.problem(cases=[("1 2", None), ("1 2", "3")], checker=READ + "answer[0]")
    assert "passes an empty output" in project.rows()[1]["message"]


def test_after_an_interactor_a_checker_may_pass_everything(project):
    project.problem("print(1)", interactor="exit(input() != '1')", checker="pass")
    done = project.judge()
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("right", "wrong", "quoted"),
    [
        ("OK", "Wrong answer", "Wrong answer"),
        ("YES", "NO", "NO"),
        ("ok", "ok\ncase 2: WA", "case 2: WA"),
        ("ok, invalid moves: 0", "invalid moves: 0, wrong end", "invalid moves: 0, wrong end"),
        ("ok", "partially correct (0)", "partially correct (0)"),  # testlib's _pc(0)
    ],
)
def test_a_checker_that_rejects_in_words_alone(project, right, wrong, quoted):
    checker = (
        f"{READ}sys.stderr.write('ok so far'); print({right!r} if out == answer else {wrong!r})"
    )
    project.problem(cases=[("1 2", "3"), ("1 2", "4")], checker=checker)
    rows = project.rows()
    assert [row["verdict"] for row in rows] == ["AC", "JE"]
    assert f"the checker said '{quoted}', but exited with 0" in rows[1]["message"]


@pytest.mark.parametrize(
    ("checker", "hinted"),
    [
        ("assert 0, 'a\\nb'", True),
        ("1 / 0", False),
        ("try: assert 0\nexcept Exception: 1 / 0", False),
    ],
)
def test_a_checker_that_rejects_with_assert(project, checker, hinted):
    project.problem(checker=checker)
    out = project.judge().stdout
    assert out.startswith("JE")
    assert ('use sys.exit("why")' in out) == hinted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("said", "stream", "objects"),
    [
        ("Wrong answer", "stdout", True),
        ("case 2: WA", "stderr", True),
        ("NO", "stdout", True),
        ("False", "stdout", True),
        ("limit exceeded", "stderr", True),
        ("OK", "stdout", False),
        ("ok 3 numbers, none wrong", "stderr", False),
        ("no errors; the way is 12 long", "stdout", False),
    ],
)
def test_a_checker_that_objects_in_words_but_exits_with_0(project, said, stream, objects):
    checker = f"{READ}print({said!r}, file=sys.{stream}); sys.exit(not out)"
    project.problem(cases=[("1 2", "")], checker=checker)
    assert project.verdicts() == ["JE" if objects else "AC"]
    project.problem(cases=[("1 2", "3")], gen="print(1, 2)", brute="print(3)")
    for command in (["run"], ["stress", "--rounds", 2]):
        done = project.judge(*command, "sum")
        assert done.returncode == (2 if objects else 0)
        assert ("but exited with 0" in done.stdout + done.stderr) == objects


def test_an_interactor_may_note_each_wrong_guess(project):
    log = "print('wrong guess', 'NO', '3 guesses', sep='\\n', file=sys.stderr)"
    project.problem("print(1)", interactor=f"import sys; input() == '1' or exit(1); {log}")
    done = project.judge()
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("command", [["run"], ["stress"]])
def test_a_checker_that_crashes_is_shown_with_the_output_that_it_read(project, command):
    checker = READ + "sys.exit(int(out[0]) != 3)"
    project.problem("print('three')", checker=checker, gen="print(1, 2)")
    done = project.judge(*command, "sum")
    assert done.returncode == 2
    assert "\nactual:\nthree\nchecker's " in done.stdout + done.stderr


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
def test_a_checker_that_returns_minus_1_keeps_its_words(project, stream):
    project.problem(checker=f"{READ}print('the total is off', file=sys.{stream}); sys.exit(-1)")
    [row] = project.rows()
    assert row["verdict"] == "JE"
    assert row["message"].endswith("255: the total is off; to reject an answer, exit with 1")


def test_its_stdout_is_shown_beside_its_stderr(project):
    project.problem(checker=f"{READ}print('it is off'); print(7, file=sys.stderr); sys.exit(-1)")
    assert "checker's stdout:\nit is off\nchecker's stderr:\n7\n" in project.judge().stdout


@pytest.mark.parametrize("crash", ["1 / 0", "import os; os.abort()", "print('x' * 2**28)"])
def test_a_checker_that_did_not_choose_its_status_gets_no_advice_on_it(project, crash):
    project.problem(checker=crash)
    [row] = project.rows()
    assert row["verdict"] == "JE"
    assert "exit with" not in row["message"]


def test_testlibs_code_for_a_fault_of_the_jurys_is_not_taken_for_a_rejection(project):
    project.problem(checker="print('FAIL better than the jury'); exit(3)")
    assert project.rows()[0]["message"].endswith("exit code 3: FAIL better than the jury")


@pytest.mark.parametrize("role", ["checker", "interactor"])
@pytest.mark.parametrize(
    ("words", "quoted"),
    [
        ("step\n" * 200 + "a why", r"step\n" * 119 + r"...\na why"),
        ("step\n" * 100 + "why", r"step\n" * 100 + "why"),
        ("why\n" + "x" * 999, r"why\n" + "x" * 600 + "..."),
        ("x" * 999, "x" * 600 + "..."),
    ],
    ids=["a long log", "a short one", "a long last line", "one line"],
)
def test_words_that_are_too_long_keep_their_last_line(project, role, words, quoted):
    project.problem("print(3)", **{role: f"exit({words!r})"})
    assert project.rows()[0]["message"] == f"{role}: {quoted}"
