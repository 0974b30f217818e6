"""A brute force that prints nothing."""

import pytest

from helpers import ADD
from stressing import ANY_SPLIT, FIRST_SEED_ONLY, HALVES, SPLIT, WHOLE, ZIP, logging, stress

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("solution", [ADD, "pass"])
def test_a_brute_force_that_never_prints(project, solution):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 30
    done, samples = stress(project, "--rounds", 2, solution=solution, brute=f"def main(): {ADD}")
    assert (done.returncode, samples) == (2, {})
    assert "brute.py printed nothing" in done.stderr


def test_some_answers_may_be_empty(project):
    done, samples = stress(project, brute="if int(input().split()[0]) > 20: print(1)")
    assert (done.returncode, samples) == (1, {"01-seed-1.in": b"1 1\n", "01-seed-1.out": b""})


@pytest.mark.parametrize(
    ("solution", "checker", "status", "text"),
    [
        (WHOLE, ANY_SPLIT, 0, "the checker judged alone"),
        (HALVES, ANY_SPLIT, 1, "stored problems/sum/samples/02-seed-1.in"),
        (WHOLE, SPLIT + ZIP, 2, "needs the exp"),
        (WHOLE, SPLIT + "sys.exit(out[0] != answer[0])", 2, "needs the exp"),
    ],
    ids=["right", "wrong", "zip", "crashes on a blank answer"],
)
def test_beside_a_checker_it_counts_as_no_brute_force(project, solution, checker, status, text):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 5
    options = {"solution": solution, "checker": checker, "cases": [("4 4", "2 2")]}
    done, _ = stress(project, "--rounds", 2, brute="print()", **options)
    assert done.returncode == status
    assert text in done.stdout + done.stderr
    assert "brute.py printed nothing for any input" in done.stderr


def at_seeds(seeds, action):
    return f"if int(input().split()[0]) in {seeds}: {action}"


@pytest.mark.parametrize("checker", [None, SPLIT + "sys.exit(out != answer)"], ids=bool)
@pytest.mark.parametrize(("solution", "seed"), [("pass", 20), (at_seeds([20], "print(1)"), 30)])
def test_a_brute_force_may_print_only_for_a_few_late_seeds(project, checker, solution, seed):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 5
    brute = at_seeds([20, 30], "print(1)")
    done, samples = stress(project, "--rounds", 40, solution=solution, brute=brute, checker=checker)
    assert (done.returncode, done.stderr) == (1, "")
    assert samples[f"01-seed-{seed}.out"] == b"1\n"


def test_more_seeds_for_a_silent_brute_force_begin_where_the_search_ended(project):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 5
    done, _ = stress(project, "--rounds", 9, solution="pass", brute=at_seeds([13], "print(1)"))
    assert (done.returncode, done.stderr) == (0, "")


def test_a_crash_on_a_later_seed_is_no_answer_from_a_silent_brute_force(project):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 9
    done, samples = stress(project, "--rounds", 1, brute=at_seeds([2], "1 / 0"))
    assert (done.returncode, done.stdout, samples) == (2, "", {})
    assert "brute.py printed nothing" in done.stderr


def test_a_brute_force_that_fails_in_the_search_is_not_called_silent(project):
    done, _ = stress(project, solution="pass", brute=at_seeds([2], "1 / 0"))
    assert "seed 2: problems/sum/brute.py failed" in done.stderr


def test_a_checker_that_takes_over_from_a_silent_brute_force_does_not_start_anew(project):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 5
    project.patches["judge.stress.search.FIRST_FRESH"] = 0
    solution, runs = logging(project, "solution", WHOLE)
    done, _ = stress(project, "--rounds", 20, solution=solution, brute="pass", checker=ANY_SPLIT)
    assert done.stdout.startswith("AC  20 rounds")
    assert "the checker judged alone" in done.stdout
    assert runs() < 40


def test_a_checker_that_takes_over_gets_the_time_that_the_brute_force_had(project):
    """A round is four runs with the brute force, so 0.5 s reach seed 25 or so."""
    project.patches["judge.stress.trust.MORE_SEEDS"] = 5
    solution = "n = int(input().split()[0]); print(n, int(n == 40))"
    done, _ = stress(project, "--seconds", 0.5, solution=solution, brute="pass", checker=ANY_SPLIT)
    assert done.stdout.startswith("WA  seed 40:")


@pytest.mark.parametrize("limit", [[], ["--rounds", 2]], ids=str)
def test_a_silent_brute_force_that_fails_on_all_later_seeds_gives_no_answer(project, limit):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 3
    done, samples = stress(project, *limit, brute="assert input() == '1 1'")
    assert (done.returncode, done.stdout, samples) == (2, "", {})


def test_a_generator_that_fails_in_the_search_is_named_though_no_answer_was_seen(project):
    done, _ = stress(project, solution="pass", gen=FIRST_SEED_ONLY, brute="pass")
    assert "seed 2: problems/sum/gen.py failed" in done.stderr


def test_a_checker_that_takes_over_may_turn_out_to_need_the_answer(project):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 1
    checker = SPLIT + "sys.exit(not out or (total[0] == '9' and out != answer))"
    done, samples = stress(project, solution=WHOLE, brute="pass", checker=checker)
    assert (done.returncode, samples) == (2, {})
    assert "needs the expected answer" in done.stderr


def test_a_silent_brute_force_is_not_run_once_it_is_dropped(project):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 3
    brute, runs = logging(project, "brute", "")
    done, _ = stress(project, "--rounds", 2, solution=WHOLE, brute=brute, checker=ANY_SPLIT)
    assert (done.returncode, runs()) == (0, 2 + 3)


@pytest.mark.parametrize("limit", [[], ["--rounds", 2]], ids=str)
@pytest.mark.parametrize(
    ("helpers", "name"),
    [
        ({"brute": at_seeds([2], "print(typo)")}, "brute"),
        (
            {"brute": at_seeds([2], "print(typo)"), "checker": SPLIT + "exit(out != answer)"},
            "brute",
        ),
        ({"brute": at_seeds([2], "print(1)"), "gen": FIRST_SEED_ONLY}, "gen"),
    ],
    ids=["brute force", "beside a checker", "generator"],
)
def test_a_helper_that_fails_where_there_is_an_answer_is_named(project, limit, helpers, name):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 9
    done, samples = stress(project, *limit, **helpers)
    assert (done.returncode, done.stdout, samples) == (2, "", {})
    assert done.stderr.startswith(f"judge: error: seed 2: problems/sum/{name}.py failed")


@pytest.mark.parametrize("solution", [at_seeds([3], "print(1)"), "pass"], ids=["fails", "agrees"])
def test_a_brute_force_that_is_silent_and_then_crashes_gives_no_answer(project, solution):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 9
    brute = "assert int(input().split()[0]) <= 3"
    done, samples = stress(project, "--rounds", 3, solution=solution, brute=brute)
    assert (done.returncode, done.stdout, samples) == (2, "", {})
    assert "brute.py printed nothing" in done.stderr
