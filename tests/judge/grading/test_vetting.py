"""Sound checkers are trusted, and others are not. The task is to print 1 to n in any order."""

import pytest

from stressing import logging

pytestmark = pytest.mark.slow

RIGHT, WRONG = "print(*range(int(input()), 0, -1))", "print(*[1] * int(input()))"
READ = """import sys
n, out = int(open(sys.argv[1]).read()), open(sys.argv[2]).read().split()
wanted = sorted(map(str, range(1, n + 1)))
"""
COUNTS_MOVES = READ + "sorted(out) == wanted or sys.exit('why')\nprint('invalid moves: 0')"
READS_N = READ + "sys.exit(sorted(out[:n]) != wanted)"
READS_ALL = READ + "sys.exit(sorted(out) != wanted)"
ONLY_SAYS_SO = READ + "print('OK' if sorted(out) == wanted else 'WRONG')"
SEED = "import sys; print(sys.argv[1])"


def sizes(*numbers):
    """A generator that gives these for the first seeds, and then 0."""
    return f"import sys; print(dict(enumerate({numbers}, 1)).get(int(sys.argv[1]), 0))"


def stress(project, rounds, solution=RIGHT, cases=(), **helpers):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 9
    project.problem(solution, cases, **helpers)
    return project.judge("stress", "sum", "--rounds", rounds)


NOTE = "any order will do"
CURES = "but exited with 0: exit with 1 to reject, or start the line with `ok`"
FORGETS_TO_EXIT = READ + "len(out) == n or exit(1)\nif sorted(out) != wanted: print('incorrect')"


@pytest.mark.parametrize("answer", ["", " \n", NOTE], ids=repr)
@pytest.mark.parametrize("samples", [[], [("2", "1 2")]], ids=len)
def test_one_that_forgets_to_exit_passes_no_wrong_output(project, answer, samples):
    cases = [("3", answer), *samples]
    done = stress(project, 2, WRONG, cases, gen="print(3)", checker=FORGETS_TO_EXIT)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"the checker said 'incorrect', {CURES}" in done.stderr
    row = project.rows()[0]
    assert (row["verdict"], row["message"]) == ("JE", f"the checker said 'incorrect', {CURES}")
    project.problem(RIGHT, cases)
    assert set(project.verdicts()) == {"AC"}


@pytest.mark.parametrize("answer", ["", NOTE, "1 2 3"], ids=repr)
def test_no_known_answer_excuses_a_word(project, answer):
    done = stress(project, 3, cases=[("3", answer), ("2", "1 2")], gen=SEED, checker=COUNTS_MOVES)
    assert done.returncode == 2
    assert CURES in done.stderr
    assert project.verdicts() == ["JE", "JE"]


CHECKS_LENGTH = READ + "len(out) == n or exit(1)\n"
COUNTS_WRONG = CHECKS_LENGTH + "print(n - len(set(out)), 'wrong')"
NAMES_A_REPEAT = CHECKS_LENGTH + "if len(set(out)) < n: print('wrong: a repeat')"


def test_a_count_of_faults_is_no_pass_though_it_is_said_of_the_answer_too(project):
    project.problem(WRONG, [("3", "1 2 3")], checker=COUNTS_WRONG)
    [row] = project.rows()
    assert (row["verdict"], row["message"]) == ("JE", f"the checker said '2 wrong', {CURES}")


def test_a_wrong_output_that_is_stored_as_the_answer_is_no_pass(project):
    project.problem(WRONG, (), checker=NAMES_A_REPEAT)
    done = project.judge("add", "sum", "--from-solution", stdin="3")
    assert done.returncode == 2
    assert f"the checker said 'wrong: a repeat', {CURES}" in done.stdout


def test_a_bad_sample_does_not_let_stress_pass(project):
    done = stress(project, 3, WRONG, [("2", "1 1")], gen=SEED, checker=NAMES_A_REPEAT)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"seed 2: the checker said 'wrong: a repeat', {CURES}" in done.stderr


def test_a_line_that_starts_with_ok_needs_no_answer(project):
    project.problem(RIGHT, [("3", "")], checker=COUNTS_MOVES.replace("'invalid", "'ok, invalid"))
    assert project.verdicts() == ["AC"]


@pytest.mark.parametrize("brute", [None, RIGHT])
@pytest.mark.parametrize("checker", [READS_N, READS_ALL], ids=["reads n", "reads all"])
@pytest.mark.parametrize(("gen", "rounds"), [((2, 0), 2), ((0, 2), 2), ((0, 0, 0, 3), 1)], ids=str)
def test_one_rejection_on_any_input_is_enough(project, brute, checker, gen, rounds):
    done = stress(project, rounds, gen=sizes(*gen), checker=checker, brute=brute)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("cases", "status"), [([("2", "1 2")], 0), ([("0", "")], 2)])
def test_a_checkers_rejection_on_a_sample_is_enough(project, cases, status):
    assert stress(project, 2, cases=cases, gen=sizes(), checker=READS_N).returncode == status


@pytest.mark.parametrize("cases", [(), [("2", "1 2")]])
@pytest.mark.parametrize(
    ("checker", "why"),
    [("pass", "passes an empty output"), ("print('WRONG')", CURES), (ONLY_SAYS_SO, CURES)],
    ids=["idle", "always says no", "only says no"],
)
def test_one_that_never_exits_with_1_passes_nothing_alone(project, checker, why, cases):
    done = stress(project, 3, WRONG, cases, gen=SEED, checker=checker)
    assert (done.returncode, done.stdout) == (2, "")
    assert why in done.stderr


@pytest.mark.parametrize("brute", [None, RIGHT])
def test_a_word_counts_as_rejecting_an_empty_output(project, brute):
    done = stress(project, 3, gen=SEED, brute=brute, checker=ONLY_SAYS_SO)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_word_shows_that_it_needs_the_answer(project):
    checker = CHECKS_LENGTH + "answer = open(sys.argv[3]).read().split()\n"
    checker += "if any(a != b for a, b in zip(out, answer)): print('wrong')"
    done = stress(project, 2, WRONG, gen="print(3)", checker=checker)
    assert done.returncode == 2
    assert "needs the expected answer" in done.stderr


def test_one_that_only_says_no_passes_no_case(project):
    project.problem(RIGHT, [("2", "1 2")], checker="print('WRONG')")
    assert project.verdicts() == ["JE"]


def test_a_small_first_input_does_not_hide_that_it_needs_the_answer(project):
    checker = READ + "answer = open(sys.argv[3]).read().split()\n"
    checker += "sys.exit(len(out) != n or any(a != b for a, b in zip(out, answer)))"
    done = stress(project, 2, WRONG, gen=sizes(0, 3), checker=checker)
    assert done.returncode == 2
    assert "needs the expected answer" in done.stderr


def test_with_no_brute_it_is_asked_only_about_the_samples(project):
    project.problem(RIGHT, [("2", "1 2")], gen=SEED, checker=READ + "exit(n != 2)")
    done = project.judge("stress", "sum", "--no-brute", "--rounds", 3)
    assert (done.returncode, done.stderr) == (0, "")
    project.problem(RIGHT, (), checker=READ + "sys.exit('junk' in out)")
    assert project.judge("stress", "sum", "--no-brute", "--rounds", 3).stderr == ""


def test_it_is_not_asked_about_a_case_with_no_answer(project):
    project.problem(RIGHT, [("2", None)], checker="1 / 0")
    assert project.rows()[0]["message"].endswith("file beside it")


def test_a_crash_on_junk_does_not_clear_one_that_says_no_to_the_answer_file_too(project):
    project.problem(WRONG, [("3", "0")], checker=READ + "list(map(int, out))\n" + ONLY_SAYS_SO)
    assert project.verdicts() == ["JE"]


def test_a_crash_on_junk_does_not_clear_one_that_only_says_no(project):
    checker = READ + "list(map(int, out))\n" + ONLY_SAYS_SO
    done = stress(project, 3, WRONG, gen=SEED, checker=checker)
    assert (done.returncode, done.stdout) == (2, "")
    assert "the checker said 'WRONG', but exited with 0" in done.stderr


def test_a_crash_on_junk_does_not_clear_one_that_passes_an_empty_output(project):
    project.problem(RIGHT, [("2", "1 2")], checker=READ + "list(map(int, out))")
    done = project.judge()
    assert (done.returncode, done.stderr) == (2, "")
    assert "passes an empty output" in done.stdout


@pytest.mark.parametrize(
    ("refusal", "trials"), [("exit(1)", 1), ("1 / 0", 2), ("print('wrong')", 2)]
)
def test_one_that_refuses_an_empty_output_is_tried_on_one_case_only(project, refusal, trials):
    log = project.root / "log"
    checker = READ + f"print(file=open({str(log)!r}, 'a')); out or {refusal}"
    project.problem(RIGHT, [("2", "1 2")] * 5, checker=checker)
    project.judge()
    assert len(log.read_text()) == trials + 5


def test_an_expected_answer_is_shown_only_if_there_is_one(project):
    assert "expected" not in stress(project, 2, WRONG, gen="print(2)", checker=READS_N).stdout
    project.problem(WRONG, [("2", "1 2")])
    assert "\nexpected:\n1 2\nactual:\n1 1\n" in project.judge().stdout


CASES = [("3", "1 2 3")]
CRASHES_ON_EMPTY = READ + "out[0]\n"


def says(good, bad, stream="stdout"):
    return f"print({good!r} if sorted(out) == wanted else {bad!r}, file=sys.{stream})"


@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.parametrize("bad", ["BAD", "NG", "VIOLATED", "0", "неверно", "Correct answer is 5"])
def test_a_word_that_is_in_no_list_is_no_pass(project, bad, stream):
    project.problem(WRONG, CASES, checker=CRASHES_ON_EMPTY + says("OK", bad, stream))
    [row] = project.rows()
    assert row["verdict"] == "JE"
    assert row["message"].startswith(f"the checker said '{bad}', {CURES}")
    done = project.judge("paste", "sum")
    assert (done.returncode, done.stdout) == (2, "")
    project.problem(RIGHT, CASES)
    assert project.verdicts() == ["AC"]


GOOD = ["", "AC", "Accepted", "correct!", "YES", "True", "Passed.", "ok 3 numbers", " OK\n\nAC "]
NOT_GOOD = ["1", "okay", "n = 3\nOK", "OK\nn = 3", "not correct", "Yes and no"]


@pytest.mark.parametrize("words", GOOD + NOT_GOOD, ids=repr)
def test_each_line_has_to_be_a_good_one_unless_it_rejects_by_its_exit_code(project, words):
    project.problem(RIGHT, CASES, "crashes", checker=f"{READ}assert '1' in out; print({words!r})")
    project.problem(RIGHT, CASES, "rejects", checker=f"{CHECKS_LENGTH}print({words!r})")
    assert project.verdicts() == ["AC" if words in GOOD else "JE", "AC"]


@pytest.mark.parametrize("brute", [None, RIGHT])
def test_a_word_for_the_length_does_not_vouch_for_its_other_words(project, brute):
    checker = READ + "if len(out) != n: print('Wrong answer')\n"
    checker += "elif len(set(out)) < n: print('duplicates')\nelse: print('ok')"
    done = stress(project, 3, WRONG, CASES, gen=SEED, brute=brute, checker=checker)
    assert (done.returncode, done.stdout) == (2, "")
    assert "seed 2: the checker said 'duplicates'" in done.stderr
    assert project.verdicts() == ["JE"]


@pytest.mark.parametrize(("solution", "verdict"), [(RIGHT, "AC"), (WRONG, "JE"), ("pass", "JE")])
def test_an_unknown_word_refuses_an_empty_output_too(project, solution, verdict):
    project.problem(solution, [("0", ""), *CASES], checker=READ + says("OK", "BAD"))
    assert project.verdicts()[1] == verdict


def test_a_debug_line_on_an_input_with_a_blank_answer_does_not_end_the_trial(project):
    project.problem(RIGHT, [("0", ""), *CASES], checker=f"print('start')\n{READS_ALL}")
    assert project.verdicts() == ["AC", "AC"]


def test_an_unknown_word_shows_that_it_needs_the_answer(project):
    checker = CRASHES_ON_EMPTY + "answer = open(sys.argv[3]).read().split()\n"
    checker += "print('OK' if all(a == b for a, b in zip(out, answer)) else 'BAD')"
    done = stress(project, 2, WRONG, gen="print(3)", checker=checker)
    assert done.returncode == 2
    assert "needs the expected answer" in done.stderr


FORGETS_LENGTH = READ + "sys.exit(any(a != b for a, b in zip(sorted(out), wanted)))"
EACH_IN_RANGE = READ + "sys.exit(not set(out) <= set(wanted))"


@pytest.mark.parametrize(("solution", "verdict"), [("pass", "JE"), (RIGHT, "JE"), (WRONG, "WA")])
def test_one_that_forgets_the_length_passes_nothing(project, solution, verdict):
    project.problem(solution, CASES, checker=FORGETS_LENGTH)
    [row] = project.rows()
    assert row["verdict"] == verdict
    assert ("check the length" in row["message"]) == (verdict == "JE")


@pytest.mark.parametrize("cases", [[("0", ""), *CASES], [*CASES, ("0", "")]], ids=["first", "last"])
def test_junk_will_not_do_if_some_answer_is_not_blank(project, cases):
    project.problem("pass", cases, checker=EACH_IN_RANGE)
    assert project.verdicts() == ["JE", "JE"]


@pytest.mark.parametrize(("name", "verdict"), [("01-seed-3", "JE"), ("01", "AC")])
def test_the_empty_answer_that_stress_stores_is_not_known_to_be_blank(project, name, verdict):
    folder = project.problem("pass", (), checker=EACH_IN_RANGE)
    project.write({f"{name}.in": "3", f"{name}.out": ""}, folder / "samples")
    assert project.verdicts() == [verdict]


def test_a_problem_with_no_checker_makes_no_extra_run(project):
    project.patches["judge.grading.vetting.bad_outputs"] = None
    project.patches["judge.grading.vetting.attempt"] = None
    log = project.root / "log"
    project.problem(f"print(file=open({str(log)!r}, 'a')); print(1, 2, 3)", CASES)
    assert (project.verdicts(), log.read_text()) == (["AC"], "\n")


@pytest.mark.parametrize("solution", [RIGHT, WRONG])
def test_silence_is_no_pass_from_one_that_exits_with_0_whatever_it_says(project, solution):
    drops_status = "def main():\n if len(out) != n: print('expected more'); return 1\n"
    project.problem(solution, CASES, checker=f"{READ}{drops_status} return out != wanted\nmain()")
    [row] = project.rows()
    assert row["verdict"] == "JE"
    assert row["message"].startswith("the checker said nothing, and exits with 0 even for an empty")


def test_an_unknown_word_keeps_its_own_message_though_it_quotes_the_answer(project):
    checker = CRASHES_ON_EMPTY + "print('BAD', len(open(sys.argv[3]).read()))"
    done = stress(project, 2, WRONG, gen="print(3)", checker=checker)
    assert "the checker said 'BAD 0'" in done.stderr


WITH_ANSWER = """import sys, time
out, answer = (open(path).read().split() for path in sys.argv[2:])
"""
SWAPPED = WITH_ANSWER + "out[0]; sys.exit(len(set(answer)) != len(out))"
NEVER_CALLED = CRASHES_ON_EMPTY + "def main(): sys.exit(sorted(out) != wanted)"
SLOW_START = "import time; time.sleep(0.3)\n"
TRIED = "the checker exits with 0 even if the solution's last line is '-918273645 -918273645 "


@pytest.mark.parametrize(
    "checker",
    [SWAPPED, NEVER_CALLED, SLOW_START, READ + "out or print('wrong')"],
    ids=["swapped", "never called", "slow and idle", "a word for the length"],
)
def test_silence_is_no_pass_from_one_that_passes_a_wrong_answer(project, checker):
    if checker == SLOW_START:
        project.patches["judge.grading.vetting.CHECKER_SECONDS"] = 0.1
    project.problem(WRONG, CASES, checker=checker)
    [row] = project.rows()
    assert row["verdict"] == "JE"
    assert row["message"].startswith(TRIED)


@pytest.mark.parametrize("words", ["print('wrong')", "print('BAD')"])
def test_nor_from_one_that_refuses_it_in_words_alone(project, words):
    project.problem(RIGHT, CASES, checker=f"{CRASHES_ON_EMPTY}sorted(out) == wanted or {words}")
    assert project.verdicts() == ["JE"]


@pytest.mark.parametrize("words", ["All OK", "Correct answer"])
@pytest.mark.parametrize(
    "start",
    ["out[0]", "out or exit(print('wrong'))", SLOW_START, f"out[0]\n{SLOW_START}"],
    ids=repr,
)
def test_one_that_rejects_a_wrong_answer_may_word_its_pass_freely(project, start, words):
    if SLOW_START in start:
        project.patches["judge.grading.vetting.CHECKER_SECONDS"] = 0.1
    checker = f"{READ}{start}\nsorted(out) == wanted or exit(2)\nprint({words!r})"
    project.problem(RIGHT, CASES, checker=checker)
    assert project.verdicts() == ["AC"]


@pytest.mark.parametrize(("words", "verdict"), [("", "AC"), ("All OK", "JE")])
@pytest.mark.parametrize(
    ("answer", "check"),
    [("1 2 3", "assert '1' in out"), ("1 2 3", "while '1' not in out: pass"), (NOTE, "out[0]")],
    ids=["crashes", "times out", "no number"],
)
def test_if_the_wrong_answer_shows_nothing_the_empty_one_decides(
    project, answer, check, words, verdict
):
    checker = f"{READ}out[0]\n{check}\nprint({words!r})"
    project.problem(RIGHT, [("3", answer)], toml="time_limit = 0.3", checker=checker)
    assert project.verdicts("--warm") == [verdict]


def test_a_later_sample_may_give_the_wrong_answer(project):
    project.problem(WRONG, [("3", NOTE), *CASES], checker=NEVER_CALLED)
    assert project.verdicts() == ["JE", "JE"]


@pytest.mark.parametrize(("brute", "cases"), [(RIGHT, ()), (None, CASES)], ids=["brute", "sample"])
def test_in_stress_a_brute_force_or_a_sample_gives_it(project, brute, cases):
    done = stress(project, 2, WRONG, cases, gen="print(3)", brute=brute, checker=NEVER_CALLED)
    assert (done.returncode, done.stdout) == (2, "")
    assert TRIED in done.stderr


def test_one_that_needs_the_answer_is_still_told_so(project):
    checker = WITH_ANSWER + "out[0]; sys.exit(any(a != b for a, b in zip(out, answer)))"
    done = stress(project, 2, WRONG, CASES, gen="print(3)", checker=checker)
    assert "needs the expected answer: write a brute.py" in done.stderr


def test_one_that_judges_tout_is_shown_a_wrong_answer_too(project):
    interactor = "import sys; print(3); open(sys.argv[2], 'w').write(input())"
    project.problem(WRONG, CASES, interactor=interactor, checker=NEVER_CALLED)
    assert project.rows()[0]["message"].startswith(TRIED)


def test_one_sample_on_which_it_rejects_a_wrong_answer_is_enough(project):
    """The count is all of the first answer, and a negative one makes for an empty loop."""
    checker = "import sys; n = int(open(sys.argv[1]).read())\n"
    checker += "count, *items = map(int, open(sys.argv[2]).read().split())\n"
    checker += "sys.exit(sorted(items[k] for k in range(count)) != [*range(1, n + 1)])"
    solution = "n = int(input()); print(n); print(*range(n, 0, -1))"
    project.problem(solution, [("0", "0"), ("2", "2\n1 2")], checker=checker)
    assert project.verdicts() == ["AC", "AC"]


@pytest.mark.parametrize("first", ["out[0]", "(out or [-1])[0]"], ids=["crashes", "loops"])
def test_a_quick_one_that_loops_on_the_wrong_number_is_not_waited_for(project, first):
    checker = f"{READ}x = int({first})\nwhile x: x //= 10"
    project.problem(RIGHT, CASES, toml="time_limit = 999", checker=checker)
    assert project.verdicts() == ["AC"]


def test_one_that_passes_a_wrong_answer_is_told_so_and_not_sent_for_a_brute_force(project):
    checker = CRASHES_ON_EMPTY + "sys.exit(len(out) != n)"
    done = stress(project, 2, "print(1)", CASES, gen="print(3)", checker=checker)
    assert done.returncode == 2
    assert TRIED in done.stderr


def test_one_that_judges_alone_has_to_refuse_an_empty_output_with_no_answer(project):
    checker = WITH_ANSWER + "sys.exit(bool(answer) and not out)"
    done = stress(project, 2, WRONG, CASES, gen="print(3)", checker=checker)
    assert "passes an empty output" in done.stderr


def test_a_crash_on_one_wrong_answer_ends_that_trial(project):
    checker, runs = logging(project, "checker", READ + "assert '1' in out")
    project.problem(RIGHT, [("2", "1 2"), *CASES], checker=checker)
    assert project.verdicts() == ["AC", "AC"]
    assert runs() == 2 + 2  # an empty output and a wrong answer; the cases


def test_a_crash_on_a_later_wrong_answer_leaves_silence_a_pass(project):
    """Where the answer is -1 it takes any negative number, and elsewhere that is a bad index."""
    checker = (
        WITH_ANSWER + "k = int(out[0])\nsys.exit(k > 0 if answer == ['-1'] else 'ab'[k] != 'b')"
    )
    project.problem("print(input())", [("-1", "-1"), ("1", "1")], checker=checker)
    assert project.verdicts() == ["AC", "AC"]
