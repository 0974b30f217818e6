"""Helpers are tried on more seeds, and on the samples."""

from functools import partial

import pytest

from helpers import ADD, BURN, PRESS_CTRL_C, linux_only, samples_in
from stressing import (
    ANY_SPLIT,
    BOTH_WAYS,
    CAPPED,
    GEN,
    HALVES,
    SPLIT,
    TALK,
    TO_TOUT,
    WHOLE,
    ZIP,
    stress,
)

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("brute", [ADD, "print(0)"])
def test_a_generator_that_never_prints_is_blamed(project, brute):
    gen = "print(1, 2, file=open('in.txt', 'w')); print()"
    project.patches["judge.stress.trust.MORE_SEEDS"] = 30
    done, samples = stress(project, "--rounds", 2, solution=brute, gen=gen, brute=brute)
    assert (done.returncode, done.stdout, samples) == (2, "", {})
    assert "gen.py printed nothing" in done.stderr


def test_some_inputs_may_be_empty(project):
    gen, size = "import sys; print('x' * (int(sys.argv[1]) // 9))", "print(len(input()))"
    assert stress(project, "--rounds", 2, solution=size, gen=gen, brute=size)[0].returncode == 0


@pytest.mark.parametrize(
    ("check", "cases"),
    [
        ("sys.exit(out != answer)", ()),
        ("sys.exit(out != answer)", [("9 1", "9 0")]),
        ("sys.exit(out[0] != answer[0])", ()),
        (ZIP, [("9 1", "9 0")]),
        ("sys.exit(total[0] == '3' and out != answer)", ()),
        ("sys.exit(f'not as short as {answer}')", ()),
        ("sys.exit(total[0] == '9' and answer not in ([], out))", [("9 1", "9 0")]),
        ("sys.exit(answer != ['best'])", [("1 1", "best")]),
    ],
)
def test_a_checker_that_needs_the_answer_asks_for_a_brute_force(project, check, cases):
    folder = project.problem(WHOLE, cases, gen=GEN, checker=SPLIT + check)
    before = samples_in(folder)
    done = project.judge("stress", "sum", "--rounds", 5)
    assert (done.returncode, done.stdout, samples_in(folder)) == (2, "", before)
    assert "checker.py needs the expected answer: write a brute.py" in done.stderr


@pytest.mark.parametrize(
    ("printed", "check"),
    [
        ("0", f"len(out) == 1 or sys.exit('length'); {ZIP}"),
        ("RL", ZIP),
        ("()", ZIP),
        ("", ZIP),
        ("0", f"out == ['0'] or sys.exit('not valid'); {ZIP}"),
        ("5", "sys.exit(any(int(a) > int(b) for a, b in zip(out, answer)))"),
    ],
    ids=["length, then zip", "letters", "brackets", "silence", "valid, then zip", "no worse"],
)
def test_with_no_sample_the_solutions_output_shows_that_need(project, printed, check):
    done, samples = stress(
        project, "--rounds", 2, solution=f"print({printed!r})", brute=None, checker=SPLIT + check
    )
    assert (done.returncode, done.stdout, samples) == (2, "", {})
    assert "checker.py needs the expected answer" in done.stderr


def test_a_crash_beside_a_checker_alone_is_the_solutions(project):
    done, _ = stress(project, solution="1 / 0", brute=None, checker=ANY_SPLIT)
    assert (done.returncode, done.stdout[:2]) == (1, "RE")


@pytest.mark.parametrize(
    ("solution", "checker", "status", "start"),
    [
        (WHOLE, ANY_SPLIT, 0, "warning"),
        ("1 / 0", ANY_SPLIT, 1, "warning"),
        (HALVES, ANY_SPLIT, 2, "error"),
        (WHOLE, SPLIT + "sys.exit(answer != [str(len(out))])", 2, "error"),
    ],
)
def test_a_checker_that_rejects_a_sample_casts_doubt_on_a_wrong_answer_alone(
    project, solution, checker, status, start
):
    options = {"solution": solution, "brute": None, "checker": checker, "cases": [("4 4", "2")]}
    done, _ = stress(project, "--rounds", 3, **options)
    assert done.returncode == status
    assert done.stderr.startswith(f"judge: {start}: problems/sum/checker.py, judging alone, ")
    assert "does not pass the sample's own problems/sum/samples/01.out" in done.stderr


SLOW = "import time; a, b = map(int, input().split()); time.sleep(99 * (a > 9)); print({})"


@pytest.mark.parametrize(
    ("solution", "brute", "cases", "named"),
    [
        (ADD, CAPPED, BOTH_WAYS, "02.in"),
        (ADD, SLOW.format(3), BOTH_WAYS, "02.in"),
        (CAPPED, ADD, BOTH_WAYS, None),
        ("print(0)", CAPPED, BOTH_WAYS, "02.in"),
        (ADD, "assert input()[2] == '1'; print(0)", BOTH_WAYS, None),
        (ADD, SLOW.format(0), [("20 20", "40")], None),
        (ADD, CAPPED, [("2 2", None)], None),
    ],
    ids=["wrong", "slow on the first", "right", "both wrong", "crash", "slow", "no answer"],
)
def test_a_brute_force_that_fails_a_sample_is_doubted(project, solution, brute, cases, named):
    options = {"solution": solution, "brute": brute, "cases": cases, "toml": "time_limit = 99"}
    done, samples = stress(project, "--rounds", 3, **options)
    is_stored = any("seed" in name for name in samples)
    if not named:
        assert (done.returncode, done.stderr, is_stored) == (1, "", True)
        return
    assert (done.returncode, done.stdout[:2], is_stored) == (2, "JE", False)
    assert f"brute.py does not pass problems/sum/samples/{named}" in done.stderr
    assert done.stdout.splitlines()[0].endswith(f"does not pass problems/sum/samples/{named}")
    [kept] = project.root.glob("problems/sum/failing-*.txt")
    assert f"input:\n{kept.read_text()}" in done.stdout
    assert f"kept the input in problems/sum/{kept.name}" in done.stdout


@linux_only
def test_ctrl_c_while_the_brute_force_is_tried_on_the_samples_keeps_the_input(project):
    """The brute force presses it, when it is given the sample."""
    brute = f"import os, time\nif input() == '1 2': {PRESS_CTRL_C}; time.sleep(99)\nprint(11)"
    folder = project.problem("print(3)", [("1 2\n", "3\n")], gen="print(5, 6)", brute=brute)
    done = project.judge("stress", "sum")
    assert done.returncode == 130
    assert done.stdout.startswith("WA")
    assert [kept.read_text() for kept in folder.glob("failing-*.txt")] == ["5 6\n"]
    assert not list(folder.glob("samples/*seed*"))


def test_beside_a_wrong_brute_force_a_crash_is_still_a_crash(project):
    done, samples = stress(project, solution="1 / 0", brute=CAPPED, cases=BOTH_WAYS)
    assert (done.returncode, done.stdout[:2], len(samples)) == (1, "RE", 4)


@pytest.mark.parametrize(("solution", "status"), [("print(0)", 2), ("print(1)", 1)])
def test_a_stored_answer_convicts_the_brute_force_only_if_the_solution_agrees(
    project, solution, status
):
    project.write({"01-seed-7.in": "7 7", "01-seed-7.out": "0"}, "problems/sum/samples")
    assert stress(project, solution=solution)[0].returncode == status


def test_the_checker_judges_the_brute_forces_answer_to_a_sample(project):
    options = {"solution": HALVES, "brute": WHOLE, "checker": ANY_SPLIT, "cases": [("4 4", "1 3")]}
    done, _ = stress(project, **options)
    assert (done.returncode, done.stderr) == (1, "")


@pytest.mark.parametrize("args", [[], ["--no-brute"]])
def test_a_sample_that_the_solution_fails_is_named(project, args):
    cases = [("1 2", None), ("1 2", "3"), ("7 7", "14")]
    done, _ = stress(project, "--rounds", 2, *args, solution=CAPPED, cases=cases)
    assert done.returncode == 0
    assert done.stderr.startswith("judge: warning: the solution fails problems/sum/samples/03.in,")


def test_samples_that_cannot_be_read_leave_the_status_alone(project):
    project.write({"samples/1.in": "", "samples/1.in.txt": ""}, "problems/sum")
    done, _ = stress(project, "--rounds", 2, solution=WHOLE, brute=None, checker=ANY_SPLIT)
    assert done.returncode == 0
    assert done.stderr.count("warning: could not try the samples: ") == 1


@pytest.mark.parametrize(
    "known",
    [{}, {"brute": None, "checker": SPLIT + "sys.exit(len(out) > 1)"}],
    ids=["brute", "alone"],
)
def test_a_checker_that_passes_an_empty_output_is_refused(project, known):
    done, _ = stress(project, "--rounds", 2, **{"checker": SPLIT + ZIP} | known)
    assert (done.returncode, done.stdout) == (2, "")
    assert "checker.py passes an empty output" in done.stderr


@pytest.mark.parametrize("brute", [ADD, None])
def test_a_checker_that_checks_nothing_gives_no_success(project, brute):
    done, _ = stress(project, "--rounds", 2, brute=brute, checker="def main(): exit(1)")
    assert (done.returncode, done.stdout) == (2, "")
    assert "checker.py passes an empty output" in done.stderr


def test_a_sample_dialogue_casts_no_doubt_on_the_brute_force(project):
    interactor = TALK + "open(sys.argv[2], 'w').write(said * (said != '14'))"
    options = {"solution": "print(2 * int(input()[0]))", "cases": [("7 7", "? 14")]}
    done, _ = stress(project, interactor=interactor, **options)
    assert (done.returncode, done.stderr) == (1, "")


def test_a_generator_that_always_fails_is_not_called_silent(project):
    assert "seed 1: problems/sum/gen.py failed" in stress(project, gen="1 / 0")[0].stderr


def test_a_sample_dialogue_casts_no_doubt_on_the_checker(project):
    checker = SPLIT + "sys.exit('?' in out)"
    helpers = {"interactor": TO_TOUT, "brute": None, "checker": checker}
    done, _ = stress(project, "--rounds", 2, cases=[("7 7", "? 14")], **helpers)
    assert (done.returncode, done.stderr) == (0, "")


NINE = [(f"{10**digits} 1", f"{10**digits + 1}") for digits in range(9)]
WRONG_WHEN_LARGE = "a, b = map(int, input().split()); print((a + b) * (a < 10**8))"
LARGE = "print(10**9, 1)"


@linux_only  # elsewhere the clock is wall time
def test_a_busy_machine_tries_the_brute_force_on_the_same_samples(project):
    project.patches["forked.SECONDS_PER_RUN"] = 9  # of wall time
    brute = BURN.format(0.06) + WRONG_WHEN_LARGE
    done, samples = stress(project, gen=LARGE, brute=brute, cases=NINE)
    assert (done.returncode, done.stdout[:2], len(samples)) == (2, "JE", 2 * len(NINE))
    assert "brute.py does not pass problems/sum/samples/09.in" in done.stderr


@linux_only
@pytest.mark.parametrize(("cores", "untried"), [(1, 6), (2, 4)])
def test_samples_for_which_the_brute_force_is_too_slow_are_counted(project, cores, untried):
    """Each core gets 1 s."""
    project.patches["judge.commands.stress.cores"] = partial(int, cores)
    brute = BURN.format(0.42) + WRONG_WHEN_LARGE
    project.patches["judge.stress.search.SHORTER_SEED_SECONDS"] = 0
    done, _ = stress(project, gen=LARGE, brute=brute, cases=NINE)
    assert done.stderr == (
        "judge: warning: there was no time to try problems/sum/brute.py "
        f"on the largest {untried} of the 9 samples\n"
    )


def test_a_checker_whose_pass_sounds_wrong_is_told_so_and_not_sent_for_a_brute_force(project):
    checker = ANY_SPLIT.replace("sys.exit(", "if (") + ": exit(1)\nprint('1 passed, 0 failed')"
    done, _ = stress(project, solution=HALVES, brute=None, checker=checker, cases=[("4 4", "2 2")])
    assert (done.returncode, done.stdout) == (2, "")
    assert "said '1 passed, 0 failed', but exited with 0" in done.stderr
    assert "start the line with `ok`" in done.stderr
    assert "brute" not in done.stderr


@pytest.mark.parametrize("case", [("4 4", None), ("4 4", ""), ("4 4", " \n")], ids=repr)
def test_a_sample_with_no_answer_casts_no_doubt_on_a_checker(project, case):
    options = {"solution": HALVES, "brute": None, "checker": ANY_SPLIT, "cases": [case]}
    done, _ = stress(project, **options)
    assert (done.returncode, done.stdout[:2], done.stderr) == (1, "WA", "")


def test_an_answer_with_no_input_casts_no_doubt_on_a_checker(project):
    project.write({"samples/7.out": "2 2"}, "problems/sum")
    done, _ = stress(project, solution=HALVES, brute=None, checker=ANY_SPLIT)
    assert (done.returncode, done.stdout[:2]) == (1, "WA")


@pytest.mark.parametrize("command", ["stress", "add"])
@pytest.mark.parametrize(
    ("checker", "seen"),
    [
        (SPLIT + "len(out) == 2 or exit('two numbers, please')", "checker: two numbers, please"),
        (None, "line 1: expected '0', got the end of the line"),
    ],
    ids=["checker", "mismatch"],
)
def test_what_the_brute_force_did_wrong_is_shown(project, command, checker, seen):
    optimum = "print(input().split()[0])"
    project.problem("print(0)", [("9 1", "9 0")], gen=GEN, brute=optimum, checker=checker)
    done = project.judge(command, "sum", stdin="5 1")
    assert done.returncode == 2
    assert f"brute.py does not pass problems/sum/samples/01.in ({seen})" in done.stderr
