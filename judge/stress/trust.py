"""Checks that a search can be trusted: that its generator, brute force and checker work."""

from collections.abc import Iterator
from itertools import islice

from judge.errors import JudgeError, Warn
from judge.execution.program import Program
from judge.execution.worker import Worker
from judge.grading.answers import answer_of
from judge.grading.checker import CheckerOnInput, as_answer
from judge.grading.samples import Fault
from judge.grading.submission import Submission
from judge.grading.vetting import Input, vetted
from judge.problem.cases import Case
from judge.result import ProgramFailed, Result
from judge.stress.budget import for_seconds
from judge.stress.rounds import Stress
from judge.stress.search import SeedSearch

# A helper may be right to print nothing now and then. It is blamed only after this many tries.
MORE_SEEDS = 500
MORE_SEEDS_SECONDS = 2
INPUTS_FOR_CHECKER = 5  # one may be too small to show that it needs the answer


def more_seeds(search: SeedSearch) -> Iterator[int]:
    """Yield seeds to try a helper on, however few rounds the user asked for."""
    start = search.first_seed + search.rounds_done
    return for_seconds(MORE_SEEDS_SECONDS, range(start, start + MORE_SEEDS))


def some_inputs(search: SeedSearch) -> Iterator[bytes]:
    for played in search.supply.in_advance(search.supply.generate, more_seeds(search)):
        yield played.stdin


def some_answers(search: SeedSearch) -> Iterator[Input]:
    for played in search.supply.in_advance(search.supply.generate_and_answer, more_seeds(search)):
        yield played.stdin, played.expected


def check_generator(search: SeedSearch) -> None:
    if not any(stdin.strip() for stdin in some_inputs(search)):
        raise JudgeError(
            f"{search.stress.generator.path} printed nothing for any seed that was tried: "
            "it has to print the input to stdout, and not write a file"
        )


def is_brute_silent(search: SeedSearch, rounds: int | None) -> bool:
    """Tell whether it has printed nothing in the search, and prints nothing for more seeds."""
    if not search.stress.brute or search.supply.has_seen_answer:
        return False
    if any(answer and answer.strip() for _, answer in some_answers(search)):
        return False
    search.supply.raise_first_failure(rounds)  # it may be why no answer was seen
    return True


def without_silent_brute(stress: Stress, warn: Warn) -> Stress:
    """Let the checker judge alone, if there is one."""
    brute = stress.submission.problem.sources["brute"]
    silence = f"{brute} printed nothing for any input that was tried (is its main() called?)"
    if not stress.submission.checker:
        raise JudgeError(f"{silence}; nothing stored")
    warn(f"{silence}, so it is not used")
    return Stress(stress.submission._replace(checker_alone=True), stress.generator, brute=None)


def lone_checker(submission: Submission) -> Program | None:
    """Return the checker, if nothing else judges the solution's output."""
    is_alone = submission.checker_alone and not submission.interactor
    return submission.checker if is_alone else None


def sample_rejected_by_checker(search: SeedSearch) -> Fault | None:
    """Try a checker that has to judge alone on the samples' own answers."""
    submission = search.stress.submission
    if not (checker := lone_checker(submission)):
        return None

    def failure_on(worker: Worker, case: Case) -> Result | None:
        stdin, answer = case.read()
        if not (case.input and answer.strip()):
            return None
        result = CheckerOnInput(worker, submission, checker, stdin).judge_alone(answer)
        return None if result.verdict == "AC" else result

    return search.samples.first_fault(checker, failure_on)


def need_for_answer(search: SeedSearch) -> Result | None:
    """Try a checker that has to judge alone on the solution's outputs. Return its JE, if any."""
    submission = search.stress.submission
    if not (checker := lone_checker(submission)):
        return None

    def try_on_output(worker: Worker, stdin: bytes) -> None:
        try:
            output = answer_of(worker, submission.solution, stdin, submission.problem.settings)
        except ProgramFailed:  # the rounds will report that
            return
        CheckerOnInput(worker, submission, checker, stdin).judge_alone(as_answer(output))

    try:
        for stdin in islice(some_inputs(search), INPUTS_FOR_CHECKER):
            search.pool.call(try_on_output, stdin)
    except ProgramFailed as error:
        return error.result
    return None


def vet_judging(search: SeedSearch) -> None:
    """Mark a checker or an interactor that cannot be trusted. The search can still find a crash."""
    submission, _, brute = search.stress
    judges_rounds = brute or submission.checker_alone or submission.interactor
    generated = some_answers(search) if judges_rounds else ()
    submission = vetted(search.pool, submission, search.samples.cases, generated)
    search.stress = search.stress._replace(submission=submission)
    submission = submission.with_trust(instead_of_checking=need_for_answer(search))
    search.stress = search.stress._replace(submission=submission)
