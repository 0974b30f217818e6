"""A helper is shown a wrong answer. The secret is 7: `? 5` asks if it is larger, `! 7` names it."""

import pytest

from helpers import BURN, linux_only, needs_compiler
from judge.grading.wrong_answer import wrong_answer
from stressing import logging

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("good", "wrong"),
    [
        ("5", "X"),
        ("? 1\n! 2 -3 +4\n", "? 1\n! X X X\n"),
        ("1\r\n2.50 1e-9\r\n \r\n", "1\r\nX X\r\n \r\n"),
        ("!7,8 (9)", "!X,X (X)"),
        ("3\nYES\n", None),
        ("e2e4 2nd p1", None),
        ("-918273645", None),
        ("", None),
    ],
    ids=repr,
)
def test_the_wrong_answer(good, wrong):
    assert wrong_answer(good.encode()) == (wrong and wrong.replace("X", "-918273645").encode())


TALKS = """import sys
secret = int(open(sys.argv[1]).read())
for _ in range(3):
    kind, number = input().split()
    if kind == '!':
        is_right = int(number) == secret
        {verdict}
        break
    reply = 'YES' if secret > int(number) else 'NO'
    print(reply, flush=True)
    {log}
else:
    {too_often}
"""
ASKS = "print('? 9'); input()\n"
RIGHT, WRONG = ASKS + "print('! 7')", ASKS + "print('! 8')"
JUDGES = "is_right or exit(1)"
TRIED = "the interactor exits with 0 even if the solution's last line is '! -918273645': "
TRIED += "exit with 1 to reject, or print `ok` on stderr for a pass"


def talks(verdict=JUDGES, log="", too_often="exit(1)"):
    return TALKS.format(verdict=verdict, log=log, too_often=too_often)


def says(good, bad, stream="stdout"):
    return talks(f"print({good!r} if is_right else {bad!r}, file=sys.{stream})")


def judged(project, solution, interactor):
    project.problem(solution, [("7", None)], interactor=interactor)
    [row] = project.rows()
    return row["verdict"], row["message"]


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.parametrize("bad", ["-1", "Nope", "NO", "неверно", ""])
def test_an_interactor_that_only_prints_its_verdict(project, bad, stream):
    interactor = says("Correct", bad, stream)
    assert judged(project, WRONG, interactor) == ("JE", TRIED)
    done = project.judge("paste", "sum")
    assert (done.returncode, done.stdout) == (2, "")
    assert judged(project, RIGHT, interactor) == ("AC", "")


def test_a_pass_in_an_unknown_word_is_not_believed_either(project):
    assert judged(project, RIGHT, says("1", "-1")) == ("JE", TRIED)


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.parametrize("bad", ["Wrong Answer", "Query limit exceeded!", "Too many queries"])
def test_a_bad_word_on_either_stream_needs_no_number(project, bad, stream):
    interactor = f"import sys; input(); print({bad!r}, file=sys.{stream})"
    verdict, message = judged(project, "print('abc')", interactor)
    assert verdict == "JE"
    assert message.startswith(f"the interactor said '{bad}', but exited with 0")


def test_a_good_word_on_one_stream_does_not_excuse_a_bad_one_on_the_other(project):
    interactor = talks("print('ok', file=sys.stderr); print('Wrong Answer')")
    assert judged(project, WRONG, interactor)[0] == "JE"


@pytest.mark.parametrize(("line", "verdict"), [("ok 7", "JE"), ("wrong", "AC")])
def test_the_solutions_last_line_is_none_of_the_interactors_words(project, line, verdict):
    assert judged(project, f"print({line!r})", "input()")[0] == verdict


@pytest.mark.parametrize(
    ("solution", "good"),
    [(RIGHT, "Correct\n"), (RIGHT + "; print()", "ok\r"), (ASKS + "print(end='! 7')", "Correct")],
    ids=["a blank reply", "a blank line", "no line end"],
)
def test_blank_lines_and_line_ends_do_not_hide_a_good_word(project, solution, good):
    assert judged(project, solution, says(good, "-1")) == ("AC", "")


def test_one_that_falls_off_its_loop(project):
    interactor = talks(too_often="pass")
    assert judged(project, ASKS * 3 + "print('! 7')", interactor) == ("JE", TRIED)
    assert judged(project, RIGHT, interactor) == ("AC", "")


def test_it_is_caught_in_a_late_round_of_stress_too(project):
    interactor = "import sys; print(open(sys.argv[1]).read(), end='')\n" + talks(too_often="pass")
    solution = f"n = int(input())\nfor _ in range(3 * (n == 130)): {ASKS}print('!', n)"
    project.problem(solution, (), interactor=interactor, gen="import sys; print(sys.argv[1])")
    done = project.judge("stress", "sum", "--rounds", 140)
    assert done.returncode == 2
    assert f"seed 130: {TRIED}" in done.stderr


def test_a_bare_no_is_an_ordinary_reply(project):
    assert judged(project, RIGHT, talks(log="print(reply, file=sys.stderr)")) == ("AC", "")
    assert judged(project, RIGHT, talks(JUDGES + "; print('false')")) == ("AC", "")


@pytest.mark.parametrize(
    "refusal", ["exit(2)", "1 / 0", "exit(3)", "[0 for _ in iter(int, 1) if 0]"]
)
def test_a_rejection_a_crash_or_a_timeout_leaves_the_pass(project, refusal):
    project.problem(toml="time_limit = 999", cases=())
    assert judged(project, RIGHT, talks(f"is_right or {refusal}")) == ("AC", "")


@linux_only
@pytest.mark.parametrize(
    ("first", "second", "verdict"), [(0.4, 0.7, "JE"), (0.4, 1.2, "AC"), (0, 0.05, "JE")]
)
def test_the_second_run_gets_twice_the_time_and_a_little_more(project, first, second, verdict):
    burn = BURN.format(f"({first} if number == '7' else {second})")
    assert judged(project, "print(7)", f"number = input()\n{burn}")[0] == verdict


@pytest.mark.parametrize(
    ("solution", "interactor", "runs"),
    [
        (RIGHT, talks(), 2),
        (RIGHT, talks(JUDGES + "; print('ok 1 query', file=sys.stderr)"), 1),
        (WRONG, talks(), 1),
        (RIGHT + "; 1 / 0", talks(), 1),
        ("print('seven')", "input()", 1),
    ],
    ids=["silent", "ok", "WA", "RE", "no number"],
)
def test_when_there_is_a_second_run(project, solution, interactor, runs):
    interactor, count = logging(project, "interactor", interactor)
    judged(project, solution, interactor)
    assert count() == 1 + runs  # with the trial on silence


@pytest.mark.parametrize(
    ("answer", "checker"),
    [("7", None), (None, "import sys; exit(open(sys.argv[2]).read() != '7')")],
)
def test_there_is_none_where_tout_is_judged(project, answer, checker):
    interactor = "import sys; open(sys.argv[2], 'w').write(input())"
    project.problem("print(7)", [("", answer)], interactor=interactor, checker=checker)
    assert project.verdicts() == ["AC"]


def test_a_try_and_no_brute_check_no_answers(project):
    project.problem(WRONG, (), interactor=says("1", "-1"), gen="print(7)")
    assert project.judge("run", "sum", "--input", "-", stdin="7").returncode == 0
    done = project.judge("stress", "sum", "--no-brute", "--rounds", 2)
    assert done.returncode == 0
    assert done.stdout.endswith("all passed, from seed 1 on\n")  # it may well have checked them


@needs_compiler
@linux_only  # the sanitizers read /proc
def test_nor_does_a_checked_build(project):
    source = 'extern "C" int puts(const char*);\nint main() {\n#ifdef _GLIBCXX_ASSERTIONS\n'
    source += 'return !puts("! 7");\n#endif\nreturn 1; }'
    folder = project.problem(None, [("7", None)], interactor=says("1", "-1"))
    project.write({"solution.cpp": source}, folder)
    assert "a checked build ran, and the sanitizers reported nothing" in project.judge().stdout


def test_one_that_passes_silence_is_told_that_first(project):
    assert "passes a solution that ends without a word" in judged(project, "print(7)", "pass")[1]


def test_a_tout_that_nothing_checks_is_no_refusal_of_silence(project):
    interactor = "import sys; open(sys.argv[2], 'w').write('done')"
    project.problem("pass", [("", None), ("", "done")], interactor=interactor)
    assert project.verdicts() == ["JE", "JE"]


# It tells the secret, and takes up to three guesses. At the end of its input, it spins.
SPINS = """import sys
secret = open(sys.argv[1]).read(); print(secret, end='', flush=True)
guesses = 0
while guesses < 3:
    line = sys.stdin.readline()
    guesses += bool(line)
    if line == secret or 'stop' in line: break
print({reply})
"""
LATE = "n = int(input()); print(n if n < 9 else {!r})"
SEED = "import sys; print(sys.argv[1])"


@pytest.fixture
def in_step(project):
    """No round starts before the one before it is noted, and none runs twice."""
    project.patches["judge.execution.pool.AHEAD_PER_WORKER"] = 1
    project.patches["judge.stress.search.FIRST_FRESH"] = 0


@pytest.mark.usefixtures("in_step")
def test_stress_does_not_wait_in_each_round_for_one_that_spins(project):
    interactor, runs = logging(project, "interactor", SPINS.format(reply="'bye'"))
    project.problem("print(input())", (), interactor=interactor, gen=SEED)
    assert project.judge("stress", "sum", "--rounds", 9).returncode == 0
    assert runs() == 1 + 4 + 8  # silence; the first round, warm and fresh; the others


@pytest.mark.usefixtures("in_step")
def test_but_it_does_run_one_again_that_rejects(project):
    interactor, runs = logging(project, "interactor", talks())
    project.patches["judge.grading.interactor.SPARE_SECONDS"] = 99
    project.problem(RIGHT, (), interactor=interactor, gen="print(7)")
    assert project.judge("stress", "sum", "--rounds", 9).returncode == 0
    assert runs() == 1 + 4 + 2 * 8


@pytest.mark.usefixtures("in_step")
@pytest.mark.parametrize(
    ("late", "interactor"),
    [
        ("0\n0\n0", SPINS.format(reply="'bye'")),
        ("stop 0", SPINS.format(reply="-1 if 'stop' in line else 1")),
    ],
    ids=["longer", "another reply"],
)
def test_and_one_that_spins_after_a_dialogue_of_a_new_kind(project, late, interactor):
    project.problem(LATE.format(late), (), interactor=interactor, gen=SEED)
    done = project.judge("stress", "sum", "--rounds", 9)
    assert done.returncode == 2
    assert "seed 9: the interactor exits with 0 even if" in done.stderr
