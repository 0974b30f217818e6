"""The checks and the search share the helpers' work."""

import tracemalloc

import pytest

from helpers import ADD, LENIENT
from judge.problem.text import MB
from judge.result import ProgramFailed, Result
from judge.stress.rounds import Round
from judge.stress.supply import Supply
from stressing import ANY_SPLIT, FIRST_SEED_ONLY, GEN, HALVES, SPLIT, WHOLE, ZIP, logging, stress

pytestmark = pytest.mark.slow


def test_the_checks_and_the_search_share_their_inputs_and_answers(project):
    gen, gen_runs = logging(project, "gen", GEN)
    brute, brute_runs = logging(project, "brute", ADD)
    done, _ = stress(project, "--rounds", 1, gen=gen, brute=brute, checker=LENIENT)
    assert (done.returncode, gen_runs(), brute_runs()) == (0, 1, 1)


@pytest.mark.parametrize("checker", [None, LENIENT], ids=bool)
def test_a_brute_force_that_fails_is_run_once(project, checker):
    brute, runs = logging(project, "brute", "1 / 0")
    done, _ = stress(project, "--rounds", 1, brute=brute, checker=checker)
    assert (done.returncode, runs()) == (2, 1)


def test_a_generator_that_failed_in_a_check_is_not_run_on_that_seed_again(project):
    gen, runs = logging(project, "gen", f"{GEN}; 1 / (int(sys.argv[1]) - 2)")
    done, _ = stress(project, "--rounds", 2, solution=WHOLE, gen=gen, brute=None, checker=ANY_SPLIT)
    assert "seed 2: problems/sum/gen.py failed" in done.stderr
    assert runs() == 6  # five inputs for the checker, and the one that failed


@pytest.mark.parametrize(
    ("solution", "helpers", "verdict"),
    [
        (HALVES, {"gen": FIRST_SEED_ONLY, "brute": None, "checker": ANY_SPLIT}, "WA"),
        (HALVES, {"brute": "assert input() == '1 1'; print(1)"}, "WA"),
        ("assert input() != '1 1'", {"brute": None, "checker": SPLIT + ZIP}, "RE"),
    ],
    ids=["generator", "brute force", "checker"],
)
def test_what_a_later_seed_shows_of_a_helper_hides_no_failure(project, solution, helpers, verdict):
    project.patches["judge.stress.trust.MORE_SEEDS"] = 9
    done, samples = stress(project, "--rounds", 1, solution=solution, **helpers)
    assert (done.returncode, done.stdout[:2], samples["01-seed-1.in"]) == (1, verdict, b"1 1\n")


class Inputs:
    """Stands in for the helpers and the pool. Each input has a megabyte."""

    def __init__(self, fails):
        self.fails = fails

    def call(self, work, item):
        return work(None, item)

    def generate(self, worker, seed):
        return Round(seed, bytes(MB))

    def answer(self, worker, played):
        if self.fails and played.seed > 1:
            raise ProgramFailed(Result("JE"), played.seed)
        return played._replace(expected=b"")


@pytest.mark.parametrize("fails", [False, True], ids=["silent", "crashes"])
def test_a_check_of_many_seeds_keeps_only_a_few_inputs(fails):
    supply = Supply(Inputs(fails), Inputs(fails), first_seed=1)
    tracemalloc.start()
    try:
        answered = sum(1 for _ in supply.in_advance(supply.generate_and_answer, range(1, 101)))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert answered == (1 if fails else 100)
    assert peak < 10 * MB
