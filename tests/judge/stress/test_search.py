"""Going through the seeds: fresh runs, repeats, and shorter failures."""

import pytest

from helpers import ADD, SPIN
from stressing import GEN, logging, stress

pytestmark = pytest.mark.slow


def test_the_shortest_failure_is_shown_and_saved(project):
    gen = "import sys; seed = int(sys.argv[1]); print({10: 7777, 12: 77, 13: 777}.get(seed, 1), 1)"
    solution = "a, b = input().split(); print(0 if '7' in a else 2)"
    done, samples = stress(project, "--seed", 10, solution=solution, gen=gen)
    assert done.returncode == 1
    assert "WA  seed 12: line 1: expected '78', got '0'" in done.stdout
    assert samples == {"01-seed-12.in": b"77 1\n", "01-seed-12.out": b"78\n"}


def test_a_failure_must_recur_in_a_fresh_process(project):
    only_fresh = f"import sys\nassert not sys._getframe().f_back\n{ADD}"
    done, samples = stress(project, "--rounds", 2, solution=only_fresh)
    assert (done.returncode, samples) == (0, {})
    assert done.stderr == "judge: warning: seed 1: RE when warm, then AC when fresh\n"
    done, samples = stress(project, "--rounds", 2, solution=only_fresh.replace(ADD, "print(2)"))
    assert (done.returncode, samples["01-seed-2.in"]) == (1, b"2 1\n")


def test_a_failure_that_depends_on_the_hash_seed(project):
    project.patches.clear()
    source = "print(next(iter({'a', 'b'})))"
    done, samples = stress(project, "--rounds", 100, solution=source, brute="print('a')")
    assert (done.returncode, len(samples)) == (1, 2)
    assert "comes and goes" in done.stdout + project.judge("stress", "sum").stdout


def test_early_rounds_and_every_hundredth_run_fresh_too(project):
    project.patches.clear()
    log = project.root / "fresh"
    note = f"if not sys._getframe().f_back: print(a, file=open({str(log)!r}, 'a'))"
    solution = f"import sys; a = int(input().split()[0]); print(a + 1)\n{note}"
    stress(project, "--rounds", 101, "--seed", 0, solution=solution)
    assert sorted(map(int, log.read_text().split())) == [*range(24), 100]


def test_a_failure_is_repeated_with_the_hash_seed_that_it_had(project):
    """Of all the hash seeds, only the first run's is unlucky. One worker has one warm seed."""
    solution = (
        f"import os; os.chdir({str(project.root)!r}); mine = str(hash('a'))\n"
        "if not os.path.exists('unlucky'): open('unlucky', 'w').write(mine)\n"
        f"if open('unlucky').read() != mine: {ADD}"
    )
    project.problem(solution, cases=(), gen=GEN, brute=ADD)
    done = project.judge("stress", "sum", "--rounds", 1)
    assert done.returncode == 1
    assert "comes and goes" in done.stdout


def test_a_failure_that_happens_once_is_a_failure(project):
    once = (
        f"import os\ntry: os.mkdir({str(project.root / 'once')!r}); print(0)\nexcept OSError: {ADD}"
    )
    done, _ = stress(project, "--rounds", 1, solution=once)
    assert done.returncode == 1
    assert "comes and goes" in done.stdout


def test_a_solution_that_is_always_too_slow_is_run_only_a_few_times(project):
    project.patches["judge.stress.rounds.REPEATS"] = 1  # as when a run takes over a second
    solution, runs = logging(project, "solution", SPIN)
    gen = "import sys; print(10**9 >> int(sys.argv[1]), 1)"  # ever shorter
    done, samples = stress(project, solution=solution, gen=gen, toml="time_limit = 0.5")
    assert (done.stdout[:3], list(samples)) == ("TLE", ["01-seed-1.in", "01-seed-1.out"])
    assert runs() <= 3  # seed 1, seed 2 if the worker has begun it, and the confirmation


def test_a_brute_force_that_is_slow_on_a_long_input_does_not_end_the_search_for_a_shorter(project):
    gen = "import sys; print({'1': 777}.get(sys.argv[1], 7), 1)"
    brute = "import time; time.sleep(0.3 * (input() == '777 1')); print(1)"
    done, _ = stress(project, solution="print(0)", gen=gen, brute=brute)
    assert done.stdout.startswith("WA  seed 2:")


def test_going_on_with_fresh_runs_adds_no_time(project):
    """A round is three runs, so 0.5 s are about 33 rounds."""
    solution = "import sys; a = int(input().split()[0])\n"
    solution += "assert a != 20 or not sys._getframe().f_back\nprint(a + 1)"
    done, _ = stress(project, "--seconds", 0.5, solution=solution)
    assert "seed 20: RE when warm" in done.stderr
    assert 20 < int(done.stdout.split()[1]) < 43
