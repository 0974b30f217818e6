"""Checks that a search can be trusted: that its helpers work, and that the samples agree."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import compress, islice

from judge.errors import JudgeError, cause
from judge.execution.worker import Worker
from judge.grading.answers import answer_of
from judge.grading.grade import compare, grade_case
from judge.grading.vetting import Trial, as_answer, vetted
from judge.problem.cases import Case, find_cases
from judge.result import ProgramFailed
from judge.stress.budget import for_seconds
from judge.stress.rounds import Round
from judge.stress.search import SeedSearch

# A helper may be right to print nothing now and then. It is blamed only after this many tries.
MORE_SEEDS = 500
MORE_SEEDS_SECONDS = 2
SAMPLES_SECONDS = 5
INPUTS_FOR_CHECKER = 5  # one may be too small to show that it needs the answer
BRUTE_SECONDS = 1  # a sample may well be too large for it


def some_inputs(search: SeedSearch) -> Iterator[Round]:
    """Yield inputs to try a helper on, however few rounds the user asked for."""
    seeds = range(search.first_seed, search.first_seed + MORE_SEEDS)
    for seed in for_seconds(MORE_SEEDS_SECONDS, seeds):
        yield search.pool.call(search.stress.generate, seed)


def check_generator(search: SeedSearch) -> None:
    if not any(played.stdin.strip() for played in some_inputs(search)):
        raise JudgeError(
            f"{search.stress.generator.path} printed nothing for any seed that was tried: "
            "it has to print the input to stdout, and not write a file"
        )


def some_answers(search: SeedSearch) -> Iterator[tuple[bytes, bytes]]:
    for played in some_inputs(search):
        yield played.stdin, search.pool.call(search.stress.answer, played).expected or b""


def check_brute(search: SeedSearch) -> None:
    """Refuse one that never prints, unless a checker can do without it."""
    stress = search.stress
    if stress.brute and not any(answer.strip() for _, answer in some_answers(search)):
        silence = f"{stress.brute.path} printed nothing for any input (is its main() called?)"
        if not stress.submission.checker:
            raise JudgeError(f"{silence}; nothing stored")
        search.warn(f"{silence}, so it is not used")
        alone = stress.submission._replace(checker_alone=True)
        search.stress = stress._replace(submission=alone, brute=None)


def samples_of(search: SeedSearch) -> list[Case]:
    """Return the cases, the smallest first."""
    problem = search.stress.submission.problem
    try:
        cases = find_cases(problem.folder, problem.settings)
        return sorted(cases, key=lambda case: os.path.getsize(case.input) if case.input else 0)
    except (JudgeError, OSError) as error:
        search.warn(f"could not try the samples: {cause(error)}")
        return []


def first_sample(
    search: SeedSearch,
    shows_fault: Callable[[Worker, Case], bool],
    seconds: float = SAMPLES_SECONDS,
) -> Case | None:
    """Return the smallest sample that shows a fault, of those that there is time to try."""
    samples = samples_of(search)
    faults = for_seconds(seconds, search.pool.map(shows_fault, samples))
    return next(compress(samples, faults), None)


def failed_sample(search: SeedSearch) -> Case | None:
    def fails(worker: Worker, case: Case) -> bool:
        return grade_case(worker, search.stress.submission, case).exit_status == 1

    return first_sample(search, fails)


def sample_failed_by_brute(search: SeedSearch) -> Case | None:
    brute, submission = search.stress.brute, search.stress.submission
    if not brute or submission.interactor:  # then a sample's answer may be a dialogue
        return None
    settings = submission.problem.settings

    def is_wrong(worker: Worker, case: Case) -> bool:
        if not (case.input and case.expected):
            return False
        with suppress(JudgeError, OSError):  # a sample that is too large for it, or is damaged
            stdin, answer = case.read()
            output = answer_of(worker, brute.hurried(BRUTE_SECONDS), stdin, settings)
            if compare(worker, submission, stdin, answer, output).verdict == "WA":
                # An answer that an earlier brute force gave needs the solution to vouch for it.
                return (
                    not case.is_from_stress or grade_case(worker, submission, case).verdict == "AC"
                )
        return False

    if sample := first_sample(search, is_wrong, BRUTE_SECONDS):
        search.warn(f"{brute.path} does not pass {sample.input}, so no case is stored")
    return sample


def sample_rejected_by_checker(search: SeedSearch) -> Case | None:
    """Try a checker that has to judge alone: on the solution's outputs, and on the samples'."""
    submission = search.stress.submission
    problem, checker = submission.problem, submission.checker
    if not (checker and submission.checker_alone) or submission.interactor:
        return None

    def try_on_output(worker: Worker, stdin: bytes) -> None:
        try:
            output = answer_of(worker, submission.solution, stdin, problem.settings)
        except ProgramFailed:  # the rounds will report that
            return
        Trial(worker, submission, checker, stdin).passes_alone(as_answer(output))

    def is_rejected(worker: Worker, case: Case) -> bool:
        stdin, answer = case.read()
        if not (case.input and answer.strip()):
            return False
        return not Trial(worker, submission, checker, stdin).passes_alone(answer)

    for played in islice(some_inputs(search), INPUTS_FOR_CHECKER):
        search.pool.call(try_on_output, played.stdin)
    return first_sample(search, is_rejected)


def check_checker(search: SeedSearch) -> None:
    stress = search.stress
    if stress.submission.checker:
        samples, generated = samples_of(search), some_answers(search)
        submission = vetted(search.pool, stress.submission, samples, search.warn, generated)
        search.stress = stress._replace(submission=submission)


def first_failure(search: SeedSearch, rounds: int | None, seconds: float) -> Round | None:
    """Search for one, and refuse helpers with which the search would prove nothing."""
    check_generator(search)
    check_brute(search)
    sample = sample_rejected_by_checker(search)
    check_checker(search)
    failure = search.first_failure(rounds, seconds)
    if sample:  # it may hold only a note, so this casts doubt on a WA alone
        checker = search.stress.submission.problem.sources["checker"]
        doubt = f"{checker}, judging alone, does not pass the sample's own {sample.expected}"
        if failure and failure.result.verdict == "WA":
            raise JudgeError(f"{doubt}: if it needs the expected answer, write a brute.py")
        search.warn(doubt)
    return failure
