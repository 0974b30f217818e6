"""judge stress: the solution against brute.py, on inputs from gen.py."""

import math
from argparse import ArgumentParser, Namespace

from judge.commands import _options as options
from judge.commands._judging import cases_of
from judge.commands._options import integer_in, number_like
from judge.commands._second_look import deserves_second_look, look_again
from judge.commands._storing import store_case
from judge.errors import INTERRUPTED, JudgeError, cause
from judge.execution import cache
from judge.execution.pool import Pool, cores
from judge.grading.grade import failure_to_compile
from judge.grading.samples import samples_of
from judge.grading.submission import helper_for, prepare
from judge.problem.loading import Problem
from judge.problem.store import keep_input
from judge.report import wording
from judge.report.cases import remind_of_time_limit
from judge.report.stress import (
    gain,
    pace,
    show_failed_sample,
    show_failure,
    show_few_inputs,
    show_success,
    show_wrong_brute,
)
from judge.report.suggestions import command_line, rerun
from judge.report.terminal import Terminal
from judge.stress.counterexample import Counterexample
from judge.stress.hunt import hunt
from judge.stress.rounds import Round, Stress
from judge.stress.search import SeedSearch

DEFAULT_SECONDS = 5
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
        need = "stress needs it, or a brute.cpp, to give the right answers, except with --no-brute"
        raise JudgeError(f"{problem.folder / 'brute.py'} is missing: {need}")
    submission = prepare(problem, terminal.announce, warm=True)
    generator = helper_for(problem, "gen", terminal.announce)
    if "brute" in sources and not no_brute:
        return Stress(submission, generator, helper_for(problem, "brute", terminal.announce))
    checker_alone = "checker" in sources and not no_brute
    submission = submission._replace(checker_alone=checker_alone, checks_answers=not no_brute)
    return Stress(submission, generator, brute=None)


def keep_original(original: Round, terminal: Terminal) -> None:
    """Save the input from before shrinking, in the cache so that the problem stays tidy."""
    try:
        path = cache.keep("original.in", original.stdin)
    except OSError as error:
        terminal.warn(f"could not keep the original input: {cause(error)}")
    else:
        terminal.say(f"the original input is in {path}")
    terminal.say(f"the original failed with: {wording.message(original.result)}")


def keep_and_show(example: Counterexample, args: Namespace, terminal: Terminal) -> None:
    """Keep it first: printing ends the command if its reader has left, as with `| head -1`."""
    submission, best = example.search.stress.submission, example.best
    problem, flags = submission.problem, options.rerun_options(args)
    is_case = example.has_sound_answer and not args.no_brute
    try:
        if is_case:
            case, where = store_case(submission, best.stdin, best.expected, f"seed {best.seed}")
        else:
            path = keep_input(problem.folder, best.stdin)
            where = f"kept the input in {path}"
    finally:  # one that cannot be kept is still shown
        if example.sample_failed_by_brute:
            show_wrong_brute(terminal, problem, example.sample_failed_by_brute)
        show_failure(terminal, example)
        if example.has_smaller_draws:
            keep_original(example.original, terminal)
    terminal.say(where)
    if is_case:
        terminal.say(rerun(problem, case, cases_of(problem, terminal), flags))
    else:
        terminal.say("rerun: " + command_line("run", problem, [*flags, "--input", str(path)]))


def report_failure(search: SeedSearch, first: Round, args: Namespace, terminal: Terminal) -> int:
    """Shrink it, keep it and show it. Return the exit status."""
    example = Counterexample(search, first)
    search.pool.while_waiting = terminal.progress(lambda: f"shrinking {gain(example)}")
    example.examine()
    keep_and_show(example, args, terminal)
    submission, best = search.stress.submission, example.best
    if best.result.verdict == "TLE":
        remind_of_time_limit(terminal, submission.problem)
    if example.interruption:
        return INTERRUPTED
    if deserves_second_look(submission, best.result):
        look_again(submission, best.result, best.stdin, best.expected, terminal)
    return best.result.exit_status


def main(args: Namespace, terminal: Terminal) -> int:
    problem = options.chosen_problem(args, terminal.warn)
    stress = stress_for(problem, args.no_brute, terminal)
    solution = stress.submission.solution
    if error := failure_to_compile(stress.submission):
        line = f"{solution.path}: {wording.message(error)}"
        terminal.say(line, wording.details(error), label=error)
        return error.exit_status
    seconds = args.seconds or (math.inf if args.rounds else DEFAULT_SECONDS)
    samples = samples_of(problem, terminal.warn)
    with Pool(cores(), terminal.progress(lambda: pace(search))) as pool:
        search = SeedSearch(stress, pool, args.seed, samples, terminal.warn)
        if first := hunt(search, args.rounds, seconds):
            return report_failure(search, first, args, terminal)
        show_success(terminal, search)
        show_few_inputs(terminal, search)
        if fault := search.samples.failed_by_solution(search.stress.submission):
            show_failed_sample(terminal, fault.case)
    return 0
