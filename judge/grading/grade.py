"""An input -> a Result. Every command judges through `grade`."""

from functools import partial

from judge.compare import comparable, first_mismatch
from judge.diagnosis.evidence import with_compilers_words, with_streams, with_text
from judge.errors import JudgeError, cause
from judge.execution.program import Job, Program, Run
from judge.execution.worker import Worker, check_room
from judge.grading.checker import CheckerOnInput
from judge.grading.interactor import run_with
from judge.grading.run_failures import compile_failure, run_failure, thread_failure
from judge.grading.submission import Submission
from judge.problem.cases import Case
from judge.problem.loading import Problem
from judge.problem.settings import Settings
from judge.problem.text import unify_newlines
from judge.result import AboutFile, Error, Result


def solving_job(program: Program, stdin: bytes, settings: Settings) -> Job:
    if settings.input_file:
        return Job(program, files={settings.input_file: stdin}, output_file=settings.output_file)
    return Job(program, stdin, output_file=settings.output_file)


def compare_tokens(expected: bytes, actual: bytes, settings: Settings) -> Result:
    expected, actual = comparable(expected, settings), comparable(actual, settings)
    if not (at := first_mismatch(expected, actual, settings)):
        return Result("AC")
    from judge.diagnosis.difference import with_difference  # a run that passes does not need it

    return with_difference(Result("WA", "wrong output"), expected, actual, at, settings)


def compare(
    worker: Worker, submission: Submission, stdin: bytes, expected: bytes | None, actual: bytes
) -> Result:
    if submission.trust.instead_of_checking:
        return submission.trust.instead_of_checking
    actual = unify_newlines(actual)
    if not submission.checker:
        return compare_tokens(expected or b"", actual, submission.problem.settings)
    checker = CheckerOnInput(worker, submission, submission.checker, stdin)
    if expected is not None:
        return submission.trust.if_trusted(checker.judge(expected, actual))
    return submission.trust.if_trusted(checker.judge_without_answer(actual))


def run_without_interactor(
    worker: Worker, submission: Submission, stdin: bytes, expected: bytes | None
) -> tuple[Run, Result]:
    settings = submission.problem.settings
    run = worker.run(solving_job(submission.solution, stdin, settings))
    actual = run.written if settings.output_file else run.stdout
    if failure := run_failure(run):
        return run, failure
    if expected is None and not submission.checker:
        unchecked = with_text(Result("AC", "unchecked"), "output", actual or b"")
        return run, thread_failure(run) or unchecked
    if actual is None:
        return run, Result("WA", AboutFile("no output file", settings.output_file))
    return run, compare(worker, submission, stdin, expected, actual)


def attempt(
    worker: Worker, submission: Submission, stdin: bytes, expected: bytes | None
) -> tuple[Run, Result]:
    if not submission.interactor:
        return run_without_interactor(worker, submission, stdin, expected)
    judge_tout = partial(compare, worker, submission, stdin, expected)
    return run_with(submission.interactor, worker, submission, stdin, expected, judge_tout)


def je_if_unsure(result: Result, problem: Problem) -> Result:
    """Make a JE of a failure that may come from a part of the package that we do not use."""
    if part := problem.unused_parts.get(result.verdict):
        return result.unsure("unused part", part)
    return result


def failure_to_compile(submission: Submission) -> Result | None:
    failure = compile_failure(submission.solution, submission.show)
    return je_if_unsure(failure, submission.problem) if failure else None


def grade(worker: Worker, submission: Submission, stdin: bytes, expected: bytes | None) -> Result:
    """Judge one input. With nothing expected, only a checker or an interactor can give a WA."""
    if failure := failure_to_compile(submission):
        return failure
    run, result = attempt(worker, submission, stdin, expected)
    if result.verdict in ("WA", "RE"):
        check_room()
    if result.verdict == "WA":
        result = result.with_evidence(thread_failure=thread_failure(run))
    result = result._replace(run=run.without_streams())
    result = with_streams(result, run, stdin, submission.keeps_all_output)
    if result.verdict != "AC" and run.program.compile_warnings:
        result = with_compilers_words(result, run.program, submission.show)
    if result.exit_status == 1:
        from judge.diagnosis.hints import with_hint

        result = with_hint(result, run, stdin, submission.problem.settings)
    return je_if_unsure(result, submission.problem)


def grade_case(worker: Worker, submission: Submission, case: Case) -> Result:
    if case.input is None:
        return failure_to_compile(submission) or Result("JE", "no input")
    try:
        stdin, answer = case.read()
        if case.expected or submission.interactor:
            return grade(worker, submission, stdin, answer if case.expected else None)
        return grade(worker, submission._replace(checker=None), stdin, None).unsure("no expected")
    except (JudgeError, OSError) as error:
        return Result("JE", Error(cause(error)))
