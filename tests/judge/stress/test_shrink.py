"""Planted bugs of each shape, from generators that print hundreds of numbers.

Each task gives a generator, when the solution goes wrong, and the fewest tokens that can show it.
In `wrong`, w is the input's words and a its numbers.
"""

import io
import marshal
import os
import random
import signal
import sys
from contextlib import closing, redirect_stdout
from itertools import count

import pytest

from helpers import interpreter, samples_in, wait_until
from judge.execution import python
from judge.execution.launcher import draws
from judge.execution.program import limits, not_run
from judge.execution.worker import Worker
from judge.grading.submission import prepare, program_for
from judge.problem.loading import load_problem
from judge.stress import moves
from judge.stress.rounds import Stress
from judge.stress.shrink import Candidate, Shrinker, generated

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
TASKS = {
    "array": (ARRAY, EQUAL, 3),  # 2 x x
    "a sum that any edit changes": (ARRAY, "sum(a[1:]) % 31 == 5", 2),  # 1 5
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

    def map(self, work, items):
        return (work(self, item) for item in items)

    def call(self, work, item):
        return work(self, item)

    def run(self, job):
        self.path.write_bytes(job.files.get("draws", b""))
        out, status = io.StringIO(), 0
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(out):
            for name in ("random", "getrandbits", "_randbelow"):  # so that they are put back
                patch.setattr(random.Random, name, getattr(random.Random, name))
            for name in ("random", "getrandbits"):
                patch.setattr(random, name, getattr(random, name))
            patch.setattr(sys, "argv", ["", *job.args])
            patch.setattr(os, "_exit", sys.exit)
            patch.delitem(sys.modules, "threading")
            save = draws.record(self.path) if job.records_draws else lambda: None
            try:
                exec(
                    marshal.loads(job.program.warm.bytecode),
                    {"open": lambda _: io.StringIO(job.stdin.decode())},
                )
                save()
            except SystemExit:
                status = 1
        run = not_run(job.program)
        return run._replace(
            status=status, stdout=out.getvalue().encode(), written=self.path.read_bytes()
        )


@pytest.mark.parametrize("task", TASKS)
def test_shrinks_to_within_twice_the_minimum(project, monkeypatch, task):
    if task != "a sum that any edit changes":  # the others must not depend on luck
        monkeypatch.setattr(moves, "REDRAWS", 0)
    gen, wrong, fewest = TASKS[task]
    problem = load_problem(planted(project, gen, wrong), task, {}, None, print)
    helpers = (program_for(problem, role, print) for role in ("gen", "brute"))
    stress, pool = (
        Stress(prepare(problem, print, warm=True), *helpers),
        InProcess(project.tmp / "draws"),
    )
    rounds = (stress.answer_and_judge(pool, stress.generate(pool, seed)) for seed in count())
    large = (
        each for each in rounds if each.result.verdict == "WA" and len(each.stdin.split()) > 200
    )
    *_, best = Shrinker(stress, pool, next(large)).smaller_failures()
    assert best.result.verdict == "WA"
    assert fewest <= len(best.stdin.split()) <= 2 * fewest


def test_a_replay_that_redraws_for_ever_is_given_up(project):
    gen = "n = randint(1, 50); u = v = 0\nwhile u == v: u, v = randint(1, n), randint(1, n)\n"
    folder = planted(project, gen + "print(n, u, v)", "True")
    assert project.judge("stress", "sum").returncode == 1
    assert stored_input(folder)[0] == "2"


def test_equal_numbers_are_lowered_together(project):
    folder = planted(project, ARRAY, f"{EQUAL} and min(a[1:]) > 1")
    assert "\nshrunk: 139 tokens -> 3\n" in project.judge("stress", "sum").stdout
    assert stored_input(folder) == ["2", "2", "2"]


def test_a_generator_that_ignores_its_seed_is_shrunk_too(project):
    folder = planted(project, "seed()\n" + ARRAY, EQUAL)
    assert "ignores its seed" in project.judge("stress", "sum").stderr
    assert len(stored_input(folder)) == 3


def test_a_signed_number_goes_to_zero(project):
    folder = planted(project, "print(randint(-10**4, 10**4))", "True")
    project.judge("stress", "sum")
    assert stored_input(folder) == ["0"]


def test_a_candidate_must_suit_the_helpers(project):
    folder = planted(project, ARRAY, "True", brute=READ + "assert a[0] >= 9; print(0)")
    project.judge("stress", "sum")
    assert len(stored_input(folder)) == 10


def test_a_candidate_must_fail_in_the_same_way(project):
    folder = planted(project, ARRAY, "{}[0] if a[0] >= 7 else [][0] if a[0] >= 3 else 1")
    done = project.judge("stress", "sum", "--seed", 5)
    assert "KeyError" in done.stdout.splitlines()[0]
    assert len(stored_input(folder)) == 8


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


def test_ctrl_c_keeps_the_best_so_far(project):
    note = project.root / "reached"
    slow = (
        f"import time\nif 150 <= a[0] < 200: open({str(note)!r}, 'a').write('x'); time.sleep(0.1)\n"
    )
    folder = planted(project, ARRAY, "a[0] >= 150", brute=READ + slow + "print(0)")
    with project.start("stress", "sum", "--seed", 5, "--rounds", 1) as judge:
        wait_until(lambda: note.exists() and len(note.read_text()) > 5)
        judge.send_signal(signal.SIGINT)
        out, _ = judge.communicate()
    assert (judge.returncode, b" tokens -> " in out) == (130, True)
    assert 150 < len(stored_input(folder)) < 200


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
    with closing(Worker()) as worker:
        recorded = generated(worker, Candidate(stress, 1, None))
        assert recorded.failure.stdin == stress.generate(worker, 1).stdin
        replayed = generated(worker, Candidate(stress, 2, recorded.draws))
        assert replayed.failure.stdin == recorded.failure.stdin != stress.generate(worker, 2).stdin
