import os
import random
from functools import partial

import pytest

from helpers import ADD, SPIN, interpreter, linux_only, samples_in

GEN = "import sys; print(sys.argv[1], 1)"


def stress(project, *args, solution=ADD, **changes):
    scripts = {name: text for name, text in ({"gen": GEN, "brute": ADD} | changes).items() if text}
    folder = project.problem(solution, cases=(), **scripts)
    return project.judge("stress", "sum", *args), samples_in(folder)


@pytest.mark.parametrize(
    ("args", "text"), [(["--rounds", 7], "7 rounds"), (["--seconds", 0.2], "rounds")]
)
def test_agreement(project, args, text):
    done, samples = stress(project, *args)
    assert (done.returncode, done.stderr, samples) == (0, "", {})
    assert text in done.stdout


def test_the_shortest_failure_is_shown_and_saved(project):
    gen = "import sys; seed = int(sys.argv[1]); print({10: 7777, 12: 77, 13: 777}.get(seed, 1), 1)"
    solution = "a, b = input().split(); print(0 if '7' in a else 2)"
    done, samples = stress(project, "--seed", 10, solution=solution, gen=gen)
    assert done.returncode == 1
    assert "WA  seed 12: line 1: expected '78', got '0'" in done.stdout
    assert samples == {"01-seed-12.in": b"77 1\n", "01-seed-12.out": b"78\n"}


@pytest.mark.parametrize("lenience", [{"toml": "float_tolerance = 1e-3"}, {"checker": "pass"}])
def test_answers_are_compared_as_the_cases_are(project, lenience):
    done, _ = stress(project, "--rounds", 3, solution="print(int(input()[0]) + 1.0001)", **lenience)
    assert done.returncode == 0


def test_a_failure_must_recur_in_a_fresh_process(project):
    only_fresh = f"import sys\nassert not sys._getframe().f_back\n{ADD}"
    done, samples = stress(project, "--rounds", 2, solution=only_fresh)
    assert (done.returncode, samples) == (0, {})
    assert done.stderr == "judge: warning: seed 1: RE when warm, then AC when fresh\n"
    done, samples = stress(project, "--rounds", 2, solution=only_fresh.replace(ADD, "print(2)"))
    assert (done.returncode, samples["01-seed-2.in"]) == (1, b"2 1\n")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"gen": None}, "gen.py is missing"),
        ({"brute": None}, "brute.py is missing"),
        ({"gen": GEN + "; 1 / (int(sys.argv[1]) - 2)"}, "seed 2: problems/sum/gen.py failed"),
        ({"brute": "exit(1)"}, "seed 1: problems/sum/brute.py failed"),
        ({"brute": "while True: pass", "toml": "time_limit = 0.2"}, "brute.py failed: used more"),
        ({"checker": "1 / 0"}, "seed 1: problems/sum/checker.py failed"),
    ],
)
def test_a_broken_helper_is_not_the_solutions_fault(project, changes, message):
    done, samples = stress(project, "--rounds", 2, **changes)
    assert (done.returncode, done.stdout, samples) == (2, "", {})
    assert message in done.stderr


def test_a_generator_that_prints_one_input(project):
    done, _ = stress(project, "--rounds", 5, gen="print(1, 2)")
    assert "gen.py ignores its seed" in done.stderr


@pytest.mark.parametrize("runs_fresh", [False, True])
def test_a_generator_needs_no_seed_of_its_own(project, runs_fresh):
    gen = "import random; print(random.getrandbits(64), 0)\n"
    options = ["--seed", 7, "--rounds", 1]
    if runs_fresh:  # with a module that 3.8 has and the judge's Python lacks
        gen += "import dummy_threading"
        options += ["--python", interpreter("python3.8")]
    solution = f"print({random.Random(7).getrandbits(64)})"
    assert stress(project, *options, solution=solution, gen=gen)[0].returncode == 0


@pytest.mark.parametrize(
    ("most", "text"), [(99, ", 3 different inputs:"), (2, ", at least 2 different inputs:")]
)
def test_the_summary_counts_different_inputs(project, most, text):
    for module in ("stress.search", "report.stress"):
        project.patches[f"judge.{module}.MOST_COUNTED_INPUTS"] = most
    done, _ = stress(project, "--rounds", 9, gen="import sys; print(int(sys.argv[1]) % 3, 1)")
    assert (text in done.stdout, done.stderr) == (True, "")


@pytest.mark.parametrize("brute", [ADD, "print(0)"])
def test_a_generator_that_never_prints_is_blamed(project, brute):
    gen = "print(1, 2, file=open('in.txt', 'w')); print()"
    project.patches["judge.stress.helpers.MORE_SEEDS"] = 30
    done, samples = stress(project, "--rounds", 2, solution=brute, gen=gen, brute=brute)
    assert (done.returncode, done.stdout, samples) == (2, "", {})
    assert "gen.py printed nothing" in done.stderr


def test_some_inputs_may_be_empty(project):
    gen, size = "import sys; print('x' * (int(sys.argv[1]) // 9))", "print(len(input()))"
    assert stress(project, "--rounds", 2, solution=size, gen=gen, brute=size)[0].returncode == 0


SPLIT = "import sys\ntotal, out, answer = (open(path).read().split() for path in sys.argv[1:])\n"
ANY_SPLIT = SPLIT + "sys.exit(sum(map(int, out)) != int(total[0]))"
HALVES = "n = int(input().split()[0]); print(n // 2, n // 2)"
WHOLE = "print(input().split()[0], 0)"


def test_a_checker_judges_alone(project):
    done, samples = stress(project, "--rounds", 5, solution=WHOLE, brute=None, checker=ANY_SPLIT)
    assert (done.returncode, "the checker judged alone" in done.stdout) == (0, True)
    done, samples = stress(project, solution=HALVES, brute=None, checker=ANY_SPLIT)
    assert (done.returncode, samples) == (1, {"01-seed-1.in": b"1 1\n", "01-seed-1.out": b""})
    assert project.verdicts() == ["WA"]
    project.write({"problems/sum/samples/01-seed-1.out": "1 0"})
    assert project.judge("stress", "sum").returncode == 1
    done, _ = stress(project, "--no-brute", "--rounds", 3, solution=HALVES, brute=None)
    assert (done.returncode, done.stdout.endswith("; answers were not checked\n")) == (0, True)


@pytest.mark.parametrize(
    ("check", "cases"),
    [
        ("sys.exit(out != answer)", ()),
        ("sys.exit(out[0] != answer[0])", ()),
        ("sys.exit(any(a != b for a, b in zip(out, answer)))", ()),
        ("sys.exit(total[0] == '3' and out != answer)", ()),
        ("sys.exit(f'not as short as {answer}')", ()),
        ("sys.exit(total[0] == '9' and answer not in ([], out))", [("9 1", "9 0")]),
        ("sys.exit(answer != ['best'])", [("1 1", "best")]),
        ("sys.exit(answer != [str(len(out))])", [("1 1", "2")]),
    ],
)
def test_a_checker_that_needs_the_answer_asks_for_a_brute_force(project, check, cases):
    folder = project.problem(WHOLE, cases, gen=GEN, checker=SPLIT + check)
    before = samples_in(folder)
    done = project.judge("stress", "sum", "--rounds", 5)
    assert (done.returncode, done.stdout, samples_in(folder)) == (2, "", before)
    assert "checker.py needs the expected answer: write a brute.py" in done.stderr


@pytest.mark.parametrize(("brute", "status"), [(WHOLE, 1), ("print(7, 7)", 2)])
def test_a_failing_input_that_is_a_sample_with_another_answer(project, brute, status):
    folder = project.problem(HALVES, [("1 1", "0 1")], gen=GEN, brute=brute, checker=ANY_SPLIT)
    done = project.judge("stress", "sum")
    assert (done.returncode, done.stdout[:2], len(samples_in(folder))) == (status, "WA", 2)
    assert project.judge("add", "sum", stdin="1 1").returncode == status


@pytest.mark.parametrize(("solution", "verdict"), [("1 / 0", "RE"), (SPIN, "TLE")])
def test_crashes_and_broken_limits_are_failures(project, solution, verdict):
    done, samples = stress(project, "--rounds", 1, solution=solution, toml="time_limit = 0.1")
    assert (done.returncode, done.stdout.split()[0]) == (1, verdict)
    assert samples == {"01-seed-1.in": b"1 1\n", "01-seed-1.out": b"2\n"}


def test_a_failure_that_depends_on_the_hash_seed(project):
    source = "print(next(iter({'a', 'b'})))"
    done, samples = stress(project, "--rounds", 100, solution=source, brute="print('a')")
    assert (done.returncode, len(samples)) == (1, 2)
    assert "comes and goes" in done.stdout + project.judge("stress", "sum").stdout


def test_early_rounds_and_every_hundredth_run_fresh_too(project):
    log = project.root / "fresh"
    note = f"if not sys._getframe().f_back: print(a, file=open({str(log)!r}, 'a'))"
    solution = f"import sys; a = int(input().split()[0]); print(a + 1)\n{note}"
    stress(project, "--rounds", 101, "--seed", 0, solution=solution)
    assert sorted(map(int, log.read_text().split())) == [*range(24), 100]


@linux_only
def test_a_failure_is_repeated_with_the_hash_seed_that_it_had(project):
    """Of all the hash seeds, only the first run's is unlucky."""
    solution = (
        f"import os; os.chdir({str(project.root)!r}); mine = str(hash('a'))\n"
        "if not os.path.exists('unlucky'): open('unlucky', 'w').write(mine)\n"
        f"if open('unlucky').read() != mine: {ADD}"
    )
    project.problem(solution, cases=(), gen=GEN, brute=ADD)
    one_core = partial(os.sched_setaffinity, 0, [min(os.sched_getaffinity(0))])
    done = project.judge("stress", "sum", "--rounds", 1, preexec_fn=one_core)
    assert (done.returncode, "comes and goes" in done.stdout) == (1, True)


def test_a_failure_that_happens_once_is_a_failure(project):
    once = (
        f"import os\ntry: os.mkdir({str(project.root / 'once')!r}); print(0)\nexcept OSError: {ADD}"
    )
    done, _ = stress(project, "--rounds", 1, solution=once)
    assert (done.returncode, "comes and goes" in done.stdout) == (1, True)


@pytest.mark.parametrize("solution", [ADD, "pass"])
def test_a_brute_force_that_never_prints(project, solution):
    project.patches["judge.stress.helpers.MORE_SEEDS"] = 30
    done, samples = stress(project, "--rounds", 2, solution=solution, brute=f"def main(): {ADD}")
    assert (done.returncode, samples) == (2, {})
    assert "brute.py printed nothing" in done.stderr


def test_some_answers_may_be_empty(project):
    done, samples = stress(project, brute="if int(input().split()[0]) > 20: print(1)")
    assert (done.returncode, samples) == (1, {"01-seed-1.in": b"1 1\n", "01-seed-1.out": b""})


def test_a_checker_may_need_no_answer(project):
    assert stress(project, "--rounds", 2, brute="pass", checker="pass")[0].returncode == 0


def test_no_brute_keeps_the_input_but_stores_no_sample(project):
    options = {"brute": None, "solution": "print(1 / (int(input()[0]) - 3))"}
    assert stress(project, "--no-brute", "--rounds", 2, **options)[0].returncode == 0
    done, samples = stress(project, "--no-brute", **options)
    [kept] = project.root.glob("problems/sum/*.txt")
    assert (done.returncode, samples, kept.read_text()) == (1, {}, "3 1\n")
    assert "input:\n3 1\n" in done.stdout
    assert f"--input problems/sum/{kept.name}" in done.stdout


def test_the_generator_in_the_message_works(project):
    gen = stress(project, gen=None)[0].stderr.split("\n", 1)[1]
    done, _ = stress(project, "--rounds", 3, gen=gen)
    assert (gen.count("\n"), done.returncode, done.stderr) == (3, 0, "")
    assert "3 different inputs" in done.stdout
