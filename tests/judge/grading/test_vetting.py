"""Sound checkers are trusted, and others are not. The task is to print 1 to n in any order."""

import pytest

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


@pytest.mark.parametrize("answer", ["", NOTE], ids=repr)
@pytest.mark.parametrize(
    ("samples", "verdict", "status"),
    [([], "JE", 2), ([("0", "")], "JE", 2), ([("1", NOTE), ("2", "1 2")], "AC", 0)],
    ids=["no sample", "a blank one", "a real one"],
)
def test_where_a_case_has_no_answer_a_sample_can_excuse_a_word(
    project, answer, samples, verdict, status
):
    done = stress(project, 3, cases=[("3", answer), *samples], gen=SEED, checker=COUNTS_MOVES)
    assert done.returncode == status
    assert (CURES in done.stderr) == bool(status)
    assert project.verdicts("--case", 1) == [verdict]


def test_a_sample_does_not_excuse_a_word_that_the_cases_own_answer_lacks(project):
    project.problem(WRONG, [("2", "2 2"), ("3", "1 2 3")], checker=FORGETS_TO_EXIT)
    assert project.verdicts("--case", 2) == ["JE"]


def test_a_sample_excuses_only_the_word_that_is_said_of_it(project):
    checker = FORGETS_TO_EXIT + "\nprint('invalid moves: 0')"
    project.problem(WRONG, [("2", ""), ("1", "1")], checker=checker)
    assert project.rows()[0]["message"].startswith("the checker said 'incorrect'")


def test_a_line_that_starts_with_ok_needs_no_answer(project):
    project.problem(RIGHT, [("3", "")], checker=COUNTS_MOVES.replace("'invalid", "'ok, invalid"))
    assert project.verdicts() == ["AC"]


def test_the_samples_are_asked_about_a_word_once(project):
    log = project.root / "log"
    checker = f"{COUNTS_MOVES}\nif n == 2: print(file=open({str(log)!r}, 'a'))"
    runs = []
    for rounds in (1, 5):
        log.write_text("")
        stress(project, rounds, cases=[("2", "1 2")], gen="print(3)", checker=checker)
        runs.append(len(log.read_text()))
    assert runs[0] == runs[1] > 0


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
@pytest.mark.parametrize("checker", ["pass", "print('WRONG')", ONLY_SAYS_SO])
def test_one_that_never_rejects_passes_nothing_alone(project, checker, cases):
    done = stress(project, 3, WRONG, cases, gen=SEED, checker=checker)
    assert (done.returncode, done.stdout) == (2, "")
    assert "passes both an empty output and junk" in done.stderr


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


NUMBERS = READ + "first, *_ = map(int, out)\n"  # which crashes on a note, and on nothing


@pytest.mark.parametrize(
    ("checker", "solution"), [(COUNTS_MOVES, RIGHT), (ONLY_SAYS_SO, WRONG)], ids=["sound", "not"]
)
def test_an_answer_file_on_which_it_crashes_excuses_no_word(project, checker, solution):
    done = stress(project, 2, solution, gen="print(3)", checker=NUMBERS + checker)
    assert done.returncode == 2
    project.problem(solution, [("3", NOTE)])
    assert project.verdicts() == ["JE"]


def test_a_crash_on_junk_does_not_clear_one_that_says_no_to_the_answer_file_too(project):
    project.problem(WRONG, [("3", "0")], checker=READ + "list(map(int, out))\n" + ONLY_SAYS_SO)
    assert project.verdicts() == ["JE"]


def test_a_crash_on_junk_does_not_clear_one_that_only_says_no(project):
    checker = READ + "list(map(int, out))\n" + ONLY_SAYS_SO
    done = stress(project, 3, WRONG, gen=SEED, checker=checker)
    assert (done.returncode, done.stdout) == (2, "")
    assert "the checker said 'WRONG', but exited with 0" in done.stderr


def test_a_crash_on_junk_leaves_a_quiet_one_only_doubted(project):
    project.problem(RIGHT, [("2", "1 2")], checker=READ + "list(map(int, out))")
    done = project.judge()
    assert done.returncode == 0
    assert "passes an empty output" in done.stderr


def test_a_doubted_one_is_tried_on_one_case_only(project):
    log = project.root / "log"
    checker = READ + f"print(file=open({str(log)!r}, 'a')); sys.exit('junk' in out)"
    project.problem(RIGHT, [("2", "1 2")] * 5, checker=checker)
    project.judge()
    assert len(log.read_text()) == 2 + 5


def test_an_expected_answer_is_shown_only_if_there_is_one(project):
    assert "expected" not in stress(project, 2, WRONG, gen="print(2)", checker=READS_N).stdout
    project.problem(WRONG, [("2", "1 2")])
    assert "\nexpected:\n1 2\nactual:\n1 1\n" in project.judge().stdout


def test_one_that_counts_invalid_moves_may_rightly_pass_an_empty_output(project):
    project.problem(RIGHT, [("0", ""), ("2", "1 2")], checker=COUNTS_MOVES)
    assert project.verdicts() == ["AC", "AC"]


def test_a_blank_answer_that_passes_excuses_no_word(project):
    project.problem(RIGHT, [("0", "")], checker=COUNTS_MOVES)
    assert CURES in project.rows()[0]["message"]


def test_a_word_is_no_rejection_where_the_answer_file_does_not_pass(project):
    checker = READ + "'any' in out and exit(1)\nprint('invalid moves: 0')"
    project.problem(WRONG, [("3", NOTE), ("2", "1 2")], checker=checker)
    assert project.verdicts() == ["JE", "JE"]


def test_a_sample_excuses_a_word_when_add_is_given_another_right_answer(project):
    project.problem(RIGHT, [("2", "1 2"), ("3", NOTE)], checker=COUNTS_MOVES)
    done = project.judge("add", "sum", "--from-solution", stdin="3")
    assert (done.returncode, done.stderr) == (0, "")
    assert "that input is there already" in done.stdout
