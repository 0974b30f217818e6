"""Planted bugs of each shape, from generators that print hundreds of numbers.

Each task gives a generator, when the solution goes wrong, and the fewest tokens that can show it.
In `wrong`, w is the input's words and a its numbers.
"""

import io
import marshal
import os
import random
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from helpers import PRESS_CTRL_C, interpreter, linux_only, needs_compiler, samples_in
from judge.execution import python
from judge.execution.launcher import draws
from judge.execution.program import Program, Resources, Run, limits
from judge.execution.worker import Worker
from judge.grading.submission import prepare, program_for
from judge.problem.loading import load_problem
from judge.stress import budget, moves, shrink
from judge.stress.replay import Generated, Replayer
from judge.stress.rounds import Stress
from stressing import press_ctrl_c_and_store

pytestmark = pytest.mark.slow

HEAD = "import random, sys\nfrom random import *\nseed(int(sys.argv[1]))\n"
READ = "w = open(0).read().split(); a = [int(x) for x in w if x.lstrip('-').isdigit()]\n"
ARRAY = "n = randint(1, 600); print(n, *[randint(1, 10**4) for _ in range(n)])"
EQUAL = "len(set(a[1:])) < a[0]"
TREE = """
n = randint(2, 300); print(n)
for child in range(2, n + 1): print(randint(1, child - 1), child)
"""
DEPTH = "(lambda d: max(d.setdefault(c, d[p] + 1) for p, c in zip(a[1::2], a[2::2])))({1: 0})"
GRAPH = """
n = randint(2, 60); m = randint(1, 200); print(n, m)
for _ in range(m):
    u = v = 0
    while u == v: u, v = randint(1, n), randint(1, n)
    print(u, v)
"""
TRIANGLE = (
    "(lambda e: any((u, x) in e and (v, x) in e for u, v in e for x in range(61)))"
    "({*zip(a[2::2], a[3::2]), *zip(a[3::2], a[2::2])})"
)
QUERIES = """
n, q = randint(1, 200), randint(1, 200); print(n, q, *choices(range(1000), k=n))
for _ in range(q): l = randint(1, n); print(l, randint(l, n))
"""
MANY = """
t = randint(1, 40); print(t)
for _ in range(t): n = randint(1, 30); print(n, *[randint(1, 500) for _ in range(n)])
"""
ANY_TEST = "(lambda i: any(len({next(i) for _ in range(n)}) < n for n in i))(iter(a[1:]))"
FIXED = """
print({0})
for _ in range({0}): n = randint(1, {1}); print(n, *[randint(1, {2}) for _ in range(n)])
"""
TASKS = {
    "array": (ARRAY, EQUAL, 3),  # 2 x x
    "string": (
        "n = randrange(1, 900); print(*[choice('abcde') for _ in range(n)])",
        "'cab' in ''.join(w)",
        3,
    ),
    "pairs through a helper": (
        "r = Random(int(sys.argv[1]))\ndef rand(n): return r.randint(1, n)\n"
        "n = rand(400); print(n)\nfor _ in range(n): print(rand(100), rand(100))",
        "any(x == y > 50 for x, y in zip(a[1::2], a[2::2]))",
        3,  # 1 x x
    ),
    "two arrays": (
        "n = randint(1, 300); print(n)\n" + 2 * "print(*[getrandbits(7) for _ in range(n)])\n",
        "any(x + y == 200 for x, y in zip(a[1:], a[1 + a[0]:]))",
        3,  # 1 x y
    ),
    "floats": (
        "n = 1 + int(random() * 500); print(*[uniform(0, 100) for _ in range(n)])",
        "any(float(x) > 99 for x in w)",
        1,
    ),
    "permutation": (
        "n = randint(1, 500); p = list(range(1, n + 1)); shuffle(p); print(n, *p)",
        "any(x > y > z for x, y, z in zip(a[1:], a[2:], a[3:]))",
        4,  # 3 3 2 1
    ),
    "distinct values": (
        "n = randint(1, 400); print(n, *sample(range(10**4), n))",
        "any(x + 1 in a[1:] for x in a[1:])",
        3,  # 2 x x+1
    ),
    "tree": (TREE, f"{DEPTH} >= 5", 11),  # a path of 6 vertices
    "graph": (GRAPH, TRIANGLE, 8),  # n, m and three edges
    "queries": (
        QUERIES,
        "any(r - l == 1 and a[1 + l] > a[1 + r] for l, r in zip(a[2 + a[0]::2], a[3 + a[0]::2]))",
        6,  # 2 1, two numbers, 1 2
    ),
    "many tests": (MANY, ANY_TEST, 4),  # 1, then 2 x x
    "grid": (
        "n, m = randint(1, 30), randint(1, 30); print(n, m)\n"
        "for _ in range(n): print(*[randrange(200) for _ in range(m)])",
        "199 in a[2:]",
        3,  # 1 1 199
    ),
    "a count that is no plain draw": (
        "n = 1 + int(random() * 500); print(n, *[randint(1, 400) for _ in range(n)])",
        "400 in a[1:] and 399 in a[1:]",
        3,  # 2 399 400
    ),
    "a grid's cell that has to stay": (
        "n, m = randint(1, 30), randint(1, 30); print(n, m)\n"
        "print(*[randrange(200) for _ in range(n * m)])",
        "199 in a[2::a[1]]",
        3,  # 1 1 199
    ),
    "a grid's cells above each other": (
        "n, m = randint(1, 30), randint(1, 30); print(n, m)\n"
        "for _ in range(n): print(*[randrange(12) for _ in range(m)])",
        "any(x == y == 11 for x, y in zip(a[2:], a[2 + a[1]:]))",
        4,  # 2 1 11 11
    ),
    "a fixed count, and every test fails": (FIXED.format(300, 100, 100), ANY_TEST, 602),
    "a fixed count, and few tests fail": (FIXED.format(300, 100, 10**6), ANY_TEST, 602),
    "a fixed count of long tests": (FIXED.format(12, 2000, 100), ANY_TEST, 26),
    "many scattered numbers": (
        "n = randint(1, 600); print(n, *[randint(1, 100) for _ in range(n)])",
        "set(range(81, 101)) <= set(a[1:])",
        21,  # 20, then 81 to 100
    ),
    "a long array": (
        "n = randint(1, 20000); print(1, n, *[randint(1, 10**7) for _ in range(n)])",
        ANY_TEST,
        4,  # 1, then 2 x x
    ),
}


def planted(project, gen, wrong, brute="print(0)"):
    solution = f"{READ}print(int({wrong}))"
    return project.problem(solution, cases=(), gen=HEAD + gen, brute=brute)


def stored_input(folder):
    [stdin] = [text for name, text in samples_in(folder).items() if name.endswith(".in")]
    return stdin.decode().split()


class InProcess:
    """Stands in for the pool and its workers, without a fork per run and so much sooner."""

    hash_seed = 1

    def __init__(self, path):
        self.path = path
        self.runs = 0

    def map(self, work, items):
        return (work(self, item) for item in items)

    def call(self, work, item):
        return work(self, item)

    def run(self, job):
        self.runs += 1
        self.path.write_bytes(job.files.get("draws", b""))
        out, status = io.StringIO(), 0
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(out):
            for name in ("random", "getrandbits", "_randbelow"):  # so that they are put back
                patch.setattr(random.Random, name, getattr(random.Random, name))
            for name in ("random", "getrandbits"):
                patch.setattr(random, name, getattr(random, name))
            patch.setattr(sys, "argv", ["", *job.args])
            patch.setattr(os, "_exit", sys.exit)
            save = draws.record(self.path) if job.records_draws else lambda: None
            try:
                exec(
                    marshal.loads(job.program.warm.bytecode),
                    {"open": lambda _: io.StringIO(job.stdin.decode())},
                )
                save()
            except SystemExit:
                status = 1
        written = self.path.read_bytes() if job.records_draws else None
        return Run(
            job.program, status, Resources(0, 0, 0, 0), 0, out.getvalue().encode(), written=written
        )


def shrunk(project, monkeypatch, gen, wrong, large=200):
    """The numbers of the first large failure, once it is shrunk. 5 s are 2,500 runs."""
    problem = load_problem(planted(project, gen, wrong), "task", {}, None, print)
    helpers = (program_for(problem, role, print) for role in ("gen", "brute"))
    stress = Stress(prepare(problem, print, warm=True), *helpers)
    pool = InProcess(project.tmp / "draws")
    monkeypatch.setattr(budget, "now", lambda: pool.runs / 500)
    rounds = (stress.answer_and_judge(pool, stress.generate(pool, seed)) for seed in range(200))
    first = next(each for each in rounds if each.failed and len(each.stdin.split()) > large)
    *_, best = first, *shrink.Shrinker(stress, pool, first).smaller_failures()
    assert best.result.verdict == "WA"
    return best.stdin.decode().split()


@pytest.mark.parametrize("task", TASKS)
def test_shrinks_to_the_minimum(project, monkeypatch, task):
    gen, wrong, fewest = TASKS[task]
    spare = task == "permutation"  # to delete one of a shuffle's draws is to move the others
    assert fewest <= len(shrunk(project, monkeypatch, gen, wrong)) <= fewest + spare


def test_a_failure_that_almost_any_edit_hides_shrinks_some_way(project, monkeypatch):
    assert len(shrunk(project, monkeypatch, ARRAY, "sum(a[1:]) % 31 == 5")) < 100


def test_a_grids_cells_are_not_taken_for_a_loop_that_nothing_counts(project, monkeypatch):
    """To delete them as such would leave 59 tokens."""
    gen, wrong, fewest = TASKS["a grid's cell that has to stay"]
    assert len(shrunk(project, monkeypatch, gen, wrong, large=100)) == fewest


def test_a_count_is_lowered_however_it_counts_its_rows():
    count, row = moves.Draw(0, 5, 99, 1, None), moves.Draw(1, 7, 99, 1, None)
    assert {each[0].value for each in moves.lower_count([count, row, row], at=0)} == {0, 1, 3}


def test_a_fixed_count_of_tests_that_redraw(project, monkeypatch):
    gen = (
        "print(200)\nfor _ in range(200):\n u = v = 0\n"
        " while u == v: u, v = randint(1, 50), randint(1, 50)\n"
        " n = randint(1, 30); print(n + 2, u, v, *[randint(51, 999) for _ in range(n)])"
    )
    fewest = 1 + 199 * 4 + 5  # 200; 199 times 3 u v x; 4 u v x x
    assert len(shrunk(project, monkeypatch, gen, ANY_TEST)) < 1.1 * fewest
    assert budget.now() * 500 < 500  # runs; with one value for all extra draws, it takes 5,000


def test_one_of_two_loops_of_the_same_length_can_go_alone():
    sites = ["n", "q", "array", "array", "query", "query"]
    both = [moves.Draw(site, 1, 99, 1, None) for site in sites]
    left = {tuple(draw.site for draw in each) for each in moves.delete_rows(both, at=1)}
    assert left >= {("n", "q", "array", "query"), ("n", "q", "array", "array", "query")}


def test_the_boldest_cuts_come_first():
    deleted = [len(rows) for rows in moves.blocks(64, only_large=True)]
    assert deleted == [63, 60, 48, *[32] * 2, *[16] * 4, *[8] * 8]


def test_fewer_draws_do_not_excuse_a_much_longer_input():
    best = Generated(
        b"ab", tokens=1, draws=[moves.Draw(0, 1, 2, 0, None)], extra_draws=0, cpu_seconds=0
    )
    candidates = (best._replace(stdin=b"a" * length, draws=[]) for length in (4, 5))
    assert [each.is_simpler_than(best) for each in candidates] == [True, False]


def test_bold_cuts_do_the_work_in_few_runs(project, monkeypatch):
    assert len(shrunk(project, monkeypatch, ARRAY, EQUAL)) == 3
    assert budget.now() * 500 < 250  # runs


SMALL_RANGE = "n = randint(1, 600); print(n, *[randint(1, 900) for _ in range(n)])"


@pytest.mark.parametrize(
    ("gen", "wrong", "best"),
    [
        (SMALL_RANGE, f"{EQUAL} and min(a[1:]) > 1", "2 2 2"),  # equal numbers go down together
        (SMALL_RANGE, "a[0] > 2", "3 1 1 1"),
        (SMALL_RANGE, "max(a[1:]) > 700", "1 701"),
        (SMALL_RANGE.replace("1, 900", "-400, 400"), "min(a[1:]) < -7", "1 -8"),
        (ARRAY, f"{EQUAL} and min(a[1:]) > 1", "2 2 2"),
    ],
)
def test_numbers_go_toward_zero(project, monkeypatch, gen, wrong, best):
    assert shrunk(project, monkeypatch, gen, wrong) == best.split()


@pytest.mark.parametrize(
    "numbers",
    [
        "[randint(1, 10**9) for _ in range(n)]",
        "[randrange(-10**9, 10**9) for _ in range(n)]",
        "[getrandbits(40) for _ in range(n)]",
        "choices(range(10**9), k=n)",
        "[randint(1, top) for top in [randint(1, 10**9)] for _ in range(n)]",
        "[x for _ in range(n) for l in [randint(1, 10**9)] for x in (l, randint(l, 2 * 10**9))]",
        "[randint(1, 10**9) for _ in range(300)]",
    ],
)
def test_draws_from_a_large_range_stay_different(project, monkeypatch, numbers):
    """Duplicates would fail too, with a smaller input."""
    gen = f"n = randint(1, 400); print(*{numbers})"
    best = shrunk(project, monkeypatch, gen, "len(a) > 3 or len(set(a)) < len(a)")
    assert len(set(best)) == len(best) == (4 if "n)" in numbers else 300)


def test_of_a_fixed_count_the_failing_test_comes_first(project):
    folder = planted(project, FIXED.format(200, 20, 10**4), ANY_TEST)
    out = project.judge("stress", "sum", "--rounds", 99).stdout
    assert "input:\n200\n2 1 1\n1 " in out
    assert len(stored_input(folder)) == 402


CAUTION = "(the smaller input may break the task's rules)"
SHORTEST = "\nthis is the shortest failing input of the seeds tried\nstored "


def test_the_originals_own_failure_is_shown_too(project):
    gen = HEAD + "print(randint(0, 10**6) % 2 * 500 + 7 if randint(0, 99) else 0)"
    project.problem("print(input() + '0')", (), gen=gen, brute="print(input())")
    out = project.judge("stress", "sum").stdout
    assert out.startswith("WA  seed 1: line 1: expected '0', got '00'\n")
    path, words = re.search("input is in (.*)\nthe original failed with: (.*)", out).groups()
    number = int(Path(path).read_text())
    assert number in (7, 507)
    assert words == f"line 1: expected '{number}', got '{number}0'"


def test_the_report_says_where_the_original_input_is(project):
    planted(project, ARRAY, EQUAL)
    out = project.judge("stress", "sum").stdout
    rng = random.Random(int(re.search(r"seed (\d+)", out)[1]))
    numbers = [rng.randint(1, 10**4) for _ in range(rng.randint(1, 600))]
    original = Path(re.search("the original input is in (.*)", out)[1])
    assert list(map(int, original.read_text().split())) == [len(numbers), *numbers]
    assert f"\nshrunk: {len(numbers) + 1} tokens -> 3 {CAUTION}\n" in out


def test_the_original_input_of_an_old_failure_is_not_trimmed_as_it_recurs(project):
    project.env["XDG_CACHE_HOME"] = str(project.root / "cache")
    project.patches["judge.execution.cache.SIZE_LIMIT_MB"] = 0
    planted(project, "print(randint(1, 9))", "True")
    for _ in range(2):
        out = project.judge("stress", "sum").stdout
        original = Path(re.search("the original input is in (.*)", out)[1])
        assert original.read_text() == f"{random.Random(1).randint(1, 9)}\n"
        os.utime(original.parent, (0, 0))


def test_smaller_values_alone_get_their_line_too(project):
    folder = planted(project, "print(randint(1, 9))", "True")
    out = project.judge("stress", "sum").stdout
    assert stored_input(folder) == ["1"]
    assert f"\nshrunk: to simpler values {CAUTION}\nthe original input is in " in out


@pytest.mark.parametrize(
    "gen",
    [
        "print(7)",
        "randint(1, 9); print(7)",
        "randint(1, 9); print(777 if sys.argv[1] == '1' else 7)",
    ],
    ids=["no draws", "the same input", "a later seed"],
)
def test_no_gain_is_claimed_for_an_input_that_the_generator_gave(project, gen):
    folder = planted(project, gen, "True")
    out = project.judge("stress", "sum").stdout
    assert stored_input(folder) == ["7"]
    assert not re.search("shrunk|original", out)
    assert (SHORTEST in out) == ("777" in gen)


# Seed 1 draws nothing. The others give shorter inputs, which are all as long.
FIRST_IS_FIXED = "print(*[7] * 9) if sys.argv[1] == '1' else print(randint(500, 999) - 400)"
OF_SEED_2 = str(random.Random(2).randint(500, 999) - 400)


def test_a_later_seed_is_shrunk_too(project):
    folder = planted(project, FIRST_IS_FIXED, "True")
    out = project.judge("stress", "sum").stdout
    assert (out[:11], stored_input(folder)) == ("WA  seed 2:", ["100"])
    original = re.search("\nshrunk: to simpler values .*\nthe original input is in (.*)", out)[1]
    assert Path(original).read_text().split() == [OF_SEED_2]


def test_a_later_seed_whose_draws_change_nothing_is_only_called_the_shortest(project):
    planted(project, "randint(1, 99); print(*[7] * (9 if sys.argv[1] == '1' else 1))", "True")
    assert SHORTEST in project.judge("stress", "sum").stdout


def noting_recordings(project):
    """Returns a line for a generator, and a file with the seeds whose draws were recorded."""
    log = project.root / "log"
    return f"\nif __import__('os').listdir(): print(sys.argv[1], file=open({str(log)!r}, 'a'))", log


def test_a_later_seed_gets_only_what_is_left_of_the_time(project):
    project.patches["judge.stress.shrink.SHRINKING_SECONDS"] = 0.15  # less than the seeds take
    note, log = noting_recordings(project)
    folder = planted(project, FIRST_IS_FIXED + note, "True")
    out = project.judge("stress", "sum").stdout
    assert stored_input(folder) == [OF_SEED_2]
    assert SHORTEST in out
    assert log.read_text().split() == ["1"]


def test_with_no_shorter_seed_the_first_is_not_tried_again(project):
    note, log = noting_recordings(project)
    planted(project, "print(7)" + note, "True")
    project.judge("stress", "sum")
    assert log.read_text().split() == ["1"]


@pytest.mark.parametrize(("least", "stored"), [(OF_SEED_2, [OF_SEED_2]), ("999", ["7"] * 9)])
def test_of_a_later_seed_only_what_fails_in_a_fresh_run_is_stored(project, least, stored):
    is_warm = "bool(__import__('sys')._getframe().f_back)"
    folder = planted(project, FIRST_IS_FIXED, f"len(a) > 1 or a[0] >= {least} or {is_warm}")
    out = project.judge("stress", "sum").stdout
    assert stored_input(folder) == stored
    assert "original" not in out


def test_it_ends_when_its_time_is_up(project, monkeypatch):
    gen, wrong, fewest = TASKS["many scattered numbers"]
    monkeypatch.setattr(shrink, "SHRINKING_SECONDS", 1)
    assert len(shrunk(project, monkeypatch, gen, wrong)) > fewest
    assert budget.now() < 1.1


def test_a_replay_that_redraws_for_ever_is_given_up(project):
    gen = "n = randint(1, 50); u = v = 0\nwhile u == v: u, v = randint(1, n), randint(1, n)\n"
    folder = planted(project, gen + "print(n, u, v)", "True")
    assert project.judge("stress", "sum").returncode == 1
    assert stored_input(folder)[0] == "2"


def test_a_generator_that_ignores_its_seed_is_shrunk_too(project):
    folder = planted(project, "seed()\n" + ARRAY, EQUAL)
    assert project.judge("stress", "sum").stderr == ""
    assert len(stored_input(folder)) == 3


@pytest.mark.parametrize(
    "draw", ["randint(-10**4, 10**4)", "randrange(-10**4, 10**4)", "randrange(10**4)"]
)
def test_a_number_goes_to_zero_wherever_its_range_starts(project, draw):
    folder = planted(project, f"print({draw})", "True")
    project.judge("stress", "sum")
    assert stored_input(folder) == ["0"]


@pytest.mark.parametrize(
    ("method", "args", "low"),
    [("randint", (5, 9), 5), ("randrange", (5, 9), 5), ("randrange", (9,), 0)],
)
def test_a_draw_knows_where_its_range_starts(method, args, low):
    rng, sites, found = random.Random(), draws.Sites(random.__file__), []
    rng._randbelow = lambda bound: found.append(sites.identify(sys._getframe(1))[1]) or 0
    getattr(rng, method)(*args)
    assert found == [low]


def test_a_candidate_must_suit_the_helpers(project):
    folder = planted(project, ARRAY, "True", brute=READ + "assert a[0] >= 9; print(0)")
    project.judge("stress", "sum")
    assert len(stored_input(folder)) == 10


def test_a_candidate_must_fail_in_the_same_way(project):
    folder = planted(project, ARRAY, "{}[0] if a[0] >= 7 else [][0] if a[0] >= 3 else 1")
    done = project.judge("stress", "sum", "--seed", 5)
    assert "KeyError" in done.stdout.splitlines()[0]
    assert len(stored_input(folder)) == 8


@pytest.mark.parametrize(
    "gives_up",
    [
        "sys.exit('the table is full')",
        "sys.exit(f'the table is full at {n}')",
        "sys.exit('full: ' + 'x' * n)",
        "sys.exit(f'{n} is too many')",
        "debug('the table is full'); sys.exit(1)",
        "debug(n, 'x' * n); sys.exit('the table is full')",
        "debug('n is', n); sys.exit(1)",
        "debug(n); sys.exit(1)",
        "pass\ndef f(): debug('big' if n > 30 else 'small'); return 1\nif n > 20: sys.exit(f())",
        "debug('xy' * n); sys.exit(1)",
        "debug('big' if n > 30 else 'small'); n += 1\nif n > 21: sys.exit(1)",
        "debug('big' if n > 30 else 'small'); sys.exit(os.abort())",
    ],
)
def test_a_candidate_must_exit_with_the_same_message_whatever_else_it_prints(project, gives_up):
    solution = f"""import os, sys
def debug(*values): print(*values, file=sys.stderr)
n = int(input())
if n == 0: sys.exit('n has to be positive')
if n > 20: {gives_up}
print(0)"""
    folder = project.problem(solution, (), gen=HEAD + "print(randint(0, 200))", brute="print(0)")
    assert project.judge("stress", "sum").returncode == 1  # seed 1 gives 34
    assert stored_input(folder) == ["21"]


def exited(source):
    program = Program(Path("solution.py"), "", Resources(0, 0, 0, 0), ("python",), source)
    return Run(program, 1, Resources(0, 0, 0, 0), 0)


def test_after_a_silent_exit_the_source_is_not_searched(monkeypatch):
    monkeypatch.setattr(shrink, "source_of", None)
    assert shrink.exit_message("", exited(b"exit(1)")) == ""


@pytest.mark.parametrize(("after", "message"), [(b"print(0)", ""), (b"exit(1)", "a")])
def test_a_long_line_of_strings_is_searched_once(after, message):
    """To search on from each string would take hours."""
    source = b"pass\nwords = " + b"'a', " * 10**6 + b"\n" + after
    assert shrink.exit_message("a", exited(source)) == message


@needs_compiler
def test_a_message_just_before_an_exit_tells_failures_apart(project):
    source = """#include <stdio.h>
int main() { int n; scanf("%d", &n);
  if (n == 0) { fputs("n has to be positive", stderr); return 1; }
  if (n > 20) { fputs("the table is full", stderr); return 1; }
  puts("0");
}"""
    folder = project.problem(None, (), gen=HEAD + "print(randint(0, 200))", brute="print(0)")
    project.write({"solution.cpp": source}, folder)
    project.judge("stress", "sum")
    assert stored_input(folder) == ["21"]


def test_a_shrunk_failure_must_recur_in_a_fresh_process(project):
    folder = planted(
        project, ARRAY, "a[0] > 500 or a[0] == 1 and bool(__import__('sys')._getframe().f_back)"
    )
    assert project.judge("stress", "sum", "--seed", 5).returncode == 1
    assert len(stored_input(folder)) > 500


@pytest.mark.parametrize("only_there", [False, True])
def test_another_interpreter_shrinks_on_ours_if_it_fails_there_too(project, only_there):
    log = project.root / "log"
    note = f"print(__import__('sys').version_info[1], file=open({str(log)!r}, 'a'), flush=True)"
    wrong = f"{note} or a[0] > 2" + " and __import__('sys').version_info[1] == 8" * only_there
    folder = planted(project, ARRAY.replace("10**4", "1"), wrong)
    project.judge("stress", "sum", "--python", interpreter("python3.8"))
    assert stored_input(folder) == ["3", "1", "1", "1"]
    assert (log.read_text().split().count(str(sys.version_info[1])) == 1) == only_there


@linux_only
@pytest.mark.parametrize(
    "moment", ["a[0] == 149", "a[0] == 150 and not sys._getframe().f_back"], ids=["warm", "fresh"]
)
def test_ctrl_c_keeps_the_best_so_far(project, moment):
    """The solution presses it: in a late candidate, or in the final confirmation. Then we do."""
    project.patches["judge.commands.stress.store_case"] = press_ctrl_c_and_store
    press = f"if {moment}: {PRESS_CTRL_C}; time.sleep(0.5)\n"
    solution = f"import os, sys, time\n{READ}{press}print(int(a[0] >= 150))"
    gen = HEAD + "n = randint(1, 600); print(n, *[1] * n)"
    folder = project.problem(solution, (), gen=gen, brute="print(0)")
    done = project.judge("stress", "sum", "--seed", 5, "--rounds", 1)
    assert done.returncode == 130
    assert " tokens -> " in done.stdout
    assert 150 < len(stored_input(folder)) < 200


@linux_only
def test_ctrl_c_stores_no_input_that_passes_fresh(project):
    """Smaller inputs fail only when warm. The second of them presses Ctrl-C."""
    solution = f"""import os, sys, time
{READ}os.chdir({str(project.root)!r})
is_small, is_warm = a[0] < 300, bool(sys._getframe().f_back)
if is_small and is_warm:
    if os.path.exists('seen'): {PRESS_CTRL_C}; time.sleep(0.5)
    open('seen', 'w')
print(int(not is_small or is_warm))"""
    gen = HEAD + "n = randint(1, 600); print(n, *[randint(1, 9) for _ in range(n)])"
    folder = project.problem(solution, (), gen=gen, brute="print(0)")
    done = project.judge("stress", "sum", "--seed", 6, "--rounds", 1)
    assert done.returncode == 130
    assert stored_input(folder)[0] == str(random.Random(6).randint(1, 600))


@pytest.mark.parametrize(
    "start",
    [
        "from threading import Thread; Thread(target=main).start()",
        "import concurrent.futures as f; pool = f.ThreadPoolExecutor(); pool.submit(main)",
    ],
    ids=["thread", "pool"],
)
def test_a_generator_that_draws_late_in_a_thread_is_shrunk(project, start):
    gen = f"import time\ndef main(): time.sleep(0.01); {ARRAY}\n{start}"
    folder = planted(project, gen, "a[0] > 2")
    assert project.judge("stress", "sum").returncode == 1
    count, *numbers = stored_input(folder)
    assert len(numbers) == int(count) == 3


EVERY_WAY = """
own = Random(7)
for r in (random_module, own):
    deck = list(range(20)); r.shuffle(deck)
    print(deck, r.randint(-5, 10**30), r.randrange(3, 99, 4), r.choice('abc'), r.random())
    print(r.choices('abc', [1, 2, 3], k=5), r.sample(range(10**6), 5), r.uniform(1, 2))
    print(r.getrandbits(70), r.getrandbits(0), r.gauss(0, 1))
print(random(), getrandbits(9))
"""


def test_recording_changes_nothing_and_a_replay_needs_only_the_draws(project):
    project.write({"gen.py": HEAD + "import random as random_module" + EVERY_WAY})
    allowed = limits(seconds=5, memory_mb=256, output_mb=1)
    stress = Stress(None, python.helper(project.root / "gen.py", allowed, ""), None)
    with Worker() as worker:
        recorded = Replayer(stress.generator, 1).run(worker, None)
        assert recorded.stdin == stress.generate(worker, 1).stdin
        replayed = Replayer(stress.generator, 2).replay(worker, recorded.draws, recorded)
        assert replayed.stdin == recorded.stdin != stress.generate(worker, 2).stdin


@needs_compiler
def test_debug_output_does_not_make_crashes_differ(project):
    source = """#include <stdio.h>
int main() { int n; scanf("%d", &n); fprintf(stderr, "%d\\n", n); __builtin_trap(); }"""
    folder = project.problem(None, cases=(), gen=HEAD + ARRAY, brute="print(0)")
    project.write({"solution.cpp": source}, folder)
    assert project.judge("stress", "sum").returncode == 1
    assert stored_input(folder) == ["1", "1"]


@pytest.mark.parametrize(("count", "is_shrunk"), [(600_000, True), (1_000_000, False)])
def test_too_many_draws_are_not_recorded(project, count, is_shrunk):
    project.patches["judge.stress.search.SHORTER_SEED_SECONDS"] = 0
    gen = f"n = {count} * (randint(0, 99) > 0); print(sum(random() < 2 for _ in range(n)))"
    folder = planted(project, gen, "True")
    project.judge("stress", "sum", "--rounds", 1)
    assert stored_input(folder) == ["0" if is_shrunk else str(count)]


def test_a_failing_candidate_with_a_longer_input_is_no_improvement(project):
    """A lower draw prints more here, and every input fails."""
    folder = planted(project, "print(*[7] * (12 - randint(0, 9)))", "True")
    project.patches["judge.stress.search.SHORTER_SEED_SECONDS"] = 0
    project.judge("stress", "sum", "--rounds", 1)
    assert len(stored_input(folder)) == 12 - random.Random(1).randint(0, 9) < 12


@pytest.mark.parametrize("low", [5000, 6001])
def test_equal_draws_part_if_the_number_is_outside_the_later_ones_range(low):
    distinct = draws.Distinct()
    assert distinct.choose(6000, 0, 10**6, origin=7000) == 6000
    assert distinct.choose(low, low, 1000, origin=7000) == low


def test_equal_draws_stay_equal_within_the_later_ones_range():
    distinct = draws.Distinct()
    assert [distinct.choose(n, 6000, 1, origin=7000) for n in (6000, 6000)] == [6000, 6000]


def test_an_executable_is_not_run_as_python_while_shrinking(project):
    folder, mark = planted(project, "print(randint(1, 9))", "True"), project.root / "as python"
    in_both_languages = f'#!/bin/sh\n"""echo" 1; exit\n"""\nopen({str(mark)!r}, "w"); print(1)'
    (project.write({"run": in_both_languages}) / "run").chmod(0o755)
    assert "shrunk: " in project.judge("stress", "sum", "--solution", "run").stdout
    assert stored_input(folder) == ["1"]
    assert not mark.exists()


def test_a_generator_that_leaves_before_its_draws_are_saved_is_not_shrunk(project):
    gen = "import os, random; print(random.randint(500, 999), flush=True); os._exit(0)"
    folder = project.problem("print(0)", (), gen=gen, brute="print(1)")
    done = project.judge("stress", "sum")
    assert (done.returncode, done.stderr) == (1, "")
    assert "shrunk" not in done.stdout
    assert len(samples_in(folder)) == 2
