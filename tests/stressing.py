"""What the tests of stress share. The task is a sum, or else to split a number in two."""

import signal

from helpers import ADD, samples_in
from judge.commands._storing import store_case

GEN = "import sys; print(sys.argv[1], 1)"
SPLIT = "import sys\ntotal, out, answer = (open(path).read().split() for path in sys.argv[1:])\n"
ANY_SPLIT = SPLIT + "sys.exit(sum(map(int, out)) != int(total[0]))"
HALVES = "n = int(input().split()[0]); print(n // 2, n // 2)"
WHOLE = "print(input().split()[0], 0)"
ZIP = "sys.exit(any(a != b for a, b in zip(out, answer)))"
CAPPED = "print(min(3, sum(map(int, input().split()))))"  # right for seeds 1 and 2
BOTH_WAYS = [("20 20", "40"), ("2 2", "4")]
TALK = "import sys; print(open(sys.argv[1]).read(), end='', flush=True); said = input()\n"
TO_TOUT = TALK + "open(sys.argv[2], 'w').write(said)"
FIRST_SEED_ONLY = f"{GEN}; assert sys.argv[1] == '1'"


def stress(project, *args, solution=ADD, cases=(), **changes):
    scripts = {name: text for name, text in ({"gen": GEN, "brute": ADD} | changes).items() if text}
    folder = project.problem(solution, cases, **scripts)
    return project.judge("stress", "sum", *args), samples_in(folder)


def logging(project, name, source):
    """Returns the source with a line that notes each run, and a function that counts them."""
    log = project.root / f"{name}.log"
    return f"print(file=open({str(log)!r}, 'a'))\n{source}", lambda: len(log.read_text())


def press_ctrl_c_and_store(*args):
    signal.raise_signal(signal.SIGINT)
    return store_case(*args)
