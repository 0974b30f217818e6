"""judge stress: the solution against brute.py, on inputs from gen.py."""

import math
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from judge.commands import _options as options
from judge.commands._judging import cases_of
from judge.commands._looking import deserves_second_look, look_again
from judge.commands._options import integer_in, number_like
from judge.commands._storing import store_case
from judge.errors import JudgeError, Warn, cause
from judge.execution import cache
from judge.execution.pool import Pool, cores
from judge.grading.grade import failure_to_compile
from judge.grading.submission import Submission, prepare, program_for
from judge.grading.vetting import vetted
from judge.problem.cases import Case
from judge.problem.loading import Problem
from judge.problem.store import keep_input
from judge.report import wording
from judge.report.stress import (
    gain,
    pace,
    show_failed_sample,
    show_failure,
    show_few_inputs,
    show_success,
)
from judge.report.suggestions import command_line, rerun
from judge.report.terminal import Terminal
from judge.result import ProgramFailed
from judge.stress import trust
from judge.stress.rounds import Round, Stress
from judge.stress.search import SeedSearch
from judge.stress.shrink import Shrinker

DEFAULT_SECONDS = 5
INTERRUPTED = 130
EXAMPLE_GENERATOR = """\
from random import randint
n = randint(1, 100)
print(n, *[randint(1, 100) for _ in range(n)])
"""


def declare(parser: ArgumentParser) -> None:
    options.declare_problem(parser)
    add = parser.add_argument
    add("--rounds", metavar="N", type=integer_in(1, 10**12), help="stop after N rounds")
    add("--seconds", metavar="S", type=number_like("time_limit"), help="default: 5")
    add("--seed", metavar="N", type=int, default=1, help="the first seed (default: 1)")
    add("--no-brute", action="store_true", help="look only for crashes and broken limits")


def stress_for(problem: Problem, no_brute: bool, terminal: Terminal) -> Stress:
    sources = problem.sources
    if "gen" not in sources:
        need = "stress needs it to print a random input, as this one does"
        raise JudgeError(f"{problem.folder / 'gen.py'} is missing: {need}", EXAMPLE_GENERATOR)
    if not (no_brute or "brute" in sources or "checker" in sources or problem.settings.interactive):
        need = "stress needs it to give the right answers, except with --no-brute"
        raise JudgeError(f"{problem.folder / 'brute.py'} is missing: {need}")
    submission = prepare(problem, terminal.announce, warm=True)
    generator = program_for(problem, "gen", terminal.announce)
    if "brute" in sources and not no_brute:
        return Stress(submission, generator, program_for(problem, "brute", terminal.announce))
    checker_alone = "checker" in sources and (problem.settings.interactive or not no_brute)
    return Stress(submission._replace(checker_alone=checker_alone), generator, brute=None)


def first_failure(search: SeedSearch, args: Namespace) -> Round | None:
    """Search for one, and refuse helpers with which the search would prove nothing."""
    first = trust.first_input(search)
    trust.check_checker(search, first)
    seconds = args.seconds or (math.inf if args.rounds else DEFAULT_SECONDS)
    return search.first_failure(args.rounds, seconds)


def without_silent_brute(stress: Stress, brute: Path, warn: Warn) -> Stress:
    silence = f"{brute} printed nothing for any input (is its main() called?)"
    if not stress.submission.checker:
        raise JudgeError(f"{silence}; nothing stored")
    warn(f"{silence}, so it is not used")
    return Stress(stress.submission._replace(checker_alone=True), stress.generator, brute=None)


def check_success(search: SeedSearch) -> None:
    """Refuse to call it a success, if the checker would have passed anything."""
    known = [search.answered] if search.answered else []
    if fault := vetted(search.pool, search.stress.submission, known, search.warn).checker_fault:
        raise ProgramFailed(fault)


def sample_that_fails(look: Callable[[SeedSearch], Case | None], search: SeedSearch) -> Case | None:
    try:
        return look(search)
    except (JudgeError, OSError) as error:
        search.warn(f"could not try the samples: {cause(error)}")
        return None


def confirmed(search: SeedSearch, first: Round, best: Round) -> Round:
    """Return the smaller failure if it fails in a fresh run too, and else the first."""
    if best is first:
        return first
    again = search.pool.call(search.stress.confirm, best)
    return again if again.failed_fresh else first


def smallest_failure(
    search: SeedSearch, shrinker: Shrinker, terminal: Terminal
) -> tuple[Round, int]:
    """Return it, and the exit status. After Ctrl-C, it is the best so far."""
    best = first = shrinker.failure
    search.pool.while_waiting = terminal.progress(lambda: f"shrinking {gain(first, best)}")
    try:
        # A broken limit needs a large input, and takes too long per try to shrink.
        if search.stress.generator.warm and first.result.verdict in ("WA", "RE"):
            for smaller in shrinker.smaller_failures():
                best = smaller
        if best.stdin == first.stdin:
            best = first
            for shorter in search.shorter_seeds(first):
                best = shorter
        return confirmed(search, first, best), 1
    except KeyboardInterrupt:
        return confirmed(search, first, best), INTERRUPTED


def keep_aside(problem: Problem, stdin: bytes, flags: list[str], terminal: Terminal) -> None:
    """Keep an input that we have no answer to."""
    path = keep_input(problem.folder, stdin)
    terminal.say(f"kept the input in {path}")
    terminal.say("rerun: " + command_line("run", problem, [*flags, "--input", str(path)]))


def keep_as_case(
    submission: Submission, failure: Round, flags: list[str], terminal: Terminal
) -> None:
    problem = submission.problem
    expected = failure.expected
    if submission.checker_alone and not submission.interactor:
        expected = b""  # the checker needs no more
    case = store_case(submission, failure.stdin, expected, f"seed {failure.seed}", terminal)
    terminal.say(rerun(problem, case, cases_of(problem, terminal), flags))


def keep_original(stdin: bytes, terminal: Terminal) -> None:
    """Save the input from before shrinking, in the cache so that the problem stays tidy."""
    entry = cache.entry_for(stdin)
    try:
        with cache.building(entry) as draft:
            (draft / "original.in").write_bytes(stdin)
    except OSError as error:
        terminal.warn(f"could not keep the original input: {cause(error)}")
    else:
        terminal.say(f"the original input is in {entry / 'original.in'}")


def report_failure(search: SeedSearch, first: Round, args: Namespace, terminal: Terminal) -> int:
    """Shrink it, show it and keep it. Return the exit status."""
    submission, brute = search.stress.submission, search.stress.brute
    flags = options.rerun_options(args)
    try:
        sample = sample_that_fails(trust.sample_failed_by_brute, search)
    except KeyboardInterrupt:  # the brute force is not vouched for yet, so this is no case
        show_failure(terminal, first, first)
        keep_aside(submission.problem, first.stdin, flags, terminal)
        return INTERRUPTED
    shrinker = Shrinker(search.stress, search.pool, first)
    best, status = smallest_failure(search, shrinker, terminal)
    if brute and sample:
        terminal.warn(f"{brute.path} gives a wrong answer to {sample.input}, so no case is stored")
        if best.result.verdict == "WA":  # a crash needs no brute force to be one
            unsure = best.result.unsure("wrong brute", str(sample.input))
            best, status = best._replace(result=unsure), max(status, unsure.exit_status)
    show_failure(terminal, first, best)
    if best.seed == first.seed and best.stdin != first.stdin:
        keep_original(first.stdin, terminal)
    if args.no_brute or sample:
        keep_aside(submission.problem, best.stdin, flags, terminal)
    else:
        keep_as_case(submission, best, flags, terminal)
    if status != INTERRUPTED and deserves_second_look(submission, best.result):
        look_again(submission, best.result, best.stdin, best.expected, terminal)
    return status


def main(args: Namespace, terminal: Terminal) -> int:
    problem = options.chosen_problem(args, terminal.warn)
    stress = stress_for(problem, args.no_brute, terminal)
    solution = stress.submission.solution
    if error := failure_to_compile(stress.submission):
        line = f"{solution.path}: {wording.message(error)}"
        terminal.say(line, wording.details(error), label=error)
        return error.exit_status
    with Pool(cores(), terminal.progress(lambda: pace(search))) as pool:
        search = SeedSearch(stress, pool, args.seed, terminal.warn)
        first = first_failure(search, args)
        if stress.brute and trust.brute_is_silent(search):
            stress = without_silent_brute(stress, stress.brute.path, terminal.warn)
            search = SeedSearch(stress, pool, args.seed, terminal.warn)
            first = first_failure(search, args)
        if first:
            return report_failure(search, first, args, terminal)
        check_success(search)
        show_success(terminal, search)
        show_few_inputs(terminal, search, args.rounds, args.seconds or DEFAULT_SECONDS)
        if case := sample_that_fails(trust.failed_sample, search):
            show_failed_sample(terminal, case)
    return 0
