"""judge stress: the solution against brute.py, on inputs from gen.py."""

import math
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from judge.commands import _options as options
from judge.commands._judging import cases_of
from judge.commands._options import integer_in, number_like
from judge.commands._storing import store_case
from judge.errors import JudgeError
from judge.execution.pool import Pool, cores
from judge.grading.result import Result, compile_failure
from judge.grading.submission import prepare, program_for
from judge.problem.loading import Problem
from judge.problem.store import keep_input
from judge.report import wording
from judge.report.stress import gain, pace, show_failure
from judge.report.suggestions import command_line, rerun
from judge.report.terminal import Terminal
from judge.stress.rounds import Round, Stress
from judge.stress.search import Search
from judge.stress.shrink import Shrinker

DEFAULT_SECONDS = 5
EXAMPLE_GENERATOR = """\
import random, sys
random.seed(int(sys.argv[1]))
n = random.randint(1, 100)
print(n, *[random.randint(1, 100) for _ in range(n)])
"""


def declare(parser: ArgumentParser) -> None:
    options.declare_problem(parser)
    add = parser.add_argument
    add("--rounds", metavar="N", type=integer_in(1, 10**12), help="stop after N rounds")
    add("--seconds", metavar="S", type=number_like("time_limit"), help="default: 5")
    add("--seed", metavar="N", type=int, default=1, help="the first seed (default: 1)")
    add("--no-brute", action="store_true", help="look only for crashes and broken limits")


def stress_for(problem: Problem, no_brute: bool, terminal: Terminal) -> Stress:
    if "gen" not in problem.sources:
        need = "stress needs it to print an input for a seed, as this one does"
        raise JudgeError(f"{problem.folder / 'gen.py'} is missing: {need}", EXAMPLE_GENERATOR)
    has_brute = "brute" in problem.sources and not no_brute
    if not (has_brute or no_brute or problem.settings.interactive):
        need = "stress needs it to give the right answers, except with --no-brute"
        raise JudgeError(f"{problem.folder / 'brute.py'} is missing: {need}")
    submission = prepare(problem, terminal.announce, warm=True)
    brute = program_for(problem, "brute", terminal.announce) if has_brute else None
    return Stress(submission, program_for(problem, "gen", terminal.announce), brute)


def smaller_failures(search: Search, failure: Round) -> Iterator[Round]:
    """A broken limit needs a large input, and takes too long per try to shrink."""
    best = failure
    if search.stress.generator.warm and failure.result.verdict in ("WA", "RE"):
        for best in Shrinker(search.stress, search.pool, failure).smaller_failures():
            yield best
    if best is failure:
        yield from search.shorter_seeds(failure)


def keep(problem: Problem, failure: Round, args: Namespace, terminal: Terminal) -> None:
    flags = options.rerun_options(args)
    if args.no_brute:
        path = keep_input(problem.folder, failure.stdin)
        terminal.say(f"kept the input in {path}")
        terminal.say("rerun: " + command_line("run", problem, [*flags, "--input", str(path)]))
    else:
        case = store_case(
            problem, failure.stdin, failure.expected, f"seed {failure.seed}", terminal
        )
        cases = cases_of(problem, terminal)
        terminal.say(rerun(problem, case, cases, flags))


def main(args: Namespace, terminal: Terminal) -> int:
    problem = options.chosen_problem(args, terminal.warn)
    stress = stress_for(problem, args.no_brute, terminal)
    solution = stress.submission.solution
    if error := compile_failure(solution):
        terminal.say(
            f"{solution.path}: {wording.message(error)}", wording.details(error), label=error
        )
        return 1
    seconds = args.seconds or (math.inf if args.rounds else DEFAULT_SECONDS)
    started, status = time.monotonic(), 1
    with Pool(cores(), terminal.progress(lambda: pace(search.rounds_done, started))) as pool:
        search = Search(stress, pool, args.seed, terminal.warn)
        first = search.first_failure(args.rounds, seconds)
        search.check_helpers()
        if not first:
            outcome = f"no confirmed failure from seed {args.seed} on"
            terminal.say(f"{pace(search.rounds_done, started)}: {outcome}", label=Result("AC"))
            return 0
        best = first
        pool.while_waiting = terminal.progress(lambda: f"shrinking: {gain(first, best)}")
        try:
            for smaller in smaller_failures(search, first):
                best = smaller
        except KeyboardInterrupt:
            status = 130
        if best is not first:
            confirmed = pool.call(search.stress.confirm, best)
            best = confirmed if confirmed.failed_fresh else first
    show_failure(terminal, first, best)
    keep(problem, best, args, terminal)
    return status
