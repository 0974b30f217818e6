"""An input -> a Result. Every command judges through `grade`."""

from functools import partial

from judge.errors import JudgeError, cause
from judge.execution.program import Job, Program, Run
from judge.execution.worker import Worker, check_room
from judge.grading import evidence
from judge.grading.protocols import ask_checker, ask_checker_alone, run_with
from judge.grading.result import (
    Result,
    compile_failure,
    run_failure,
    thread_failure,
    with_stderr,
    without_streams,
)
from judge.grading.submission import Submission
from judge.problem.cases import Case
from judge.problem.loading import Problem
from judge.problem.settings import Settings
from judge.problem.text import unify_newlines


def solving_job(program: Program, stdin: bytes, settings: Settings) -> Job:
    if settings.input_file:
        return Job(program, files={settings.input_file: stdin}, output_file=settings.output_file)
    return Job(program, stdin, output_file=settings.output_file)


def compare(
    worker: Worker, submission: Submission, stdin: bytes, expected: bytes | None, actual: bytes
) -> Result:
    if submission.checker_fault:
        return submission.checker_fault
    problem = submission.problem
    actual = unify_newlines(actual)
    if submission.checker and submission.checker_alone and expected is None:
        return ask_checker_alone(worker, problem, submission.checker, stdin, actual)
    expected = expected or b""
    if submission.checker:
        return ask_checker(worker, problem, submission.checker, stdin, expected, actual)
    if difference := evidence.find_difference(expected, actual, problem.settings):
        return Result("WA", "difference", difference=difference)
    return Result("AC")


def run_alone(
    worker: Worker, submission: Submission, stdin: bytes, expected: bytes | None
) -> tuple[Run, Result]:
    settings = submission.problem.settings
    run = worker.run(solving_job(submission.solution, stdin, settings))
    actual = run.written if settings.output_file else run.stdout
    if failure := run_failure(run):
        return run, failure
    if expected is None and not submission.checker_alone:
        unchecked = Result("AC", "unchecked", texts={"output": evidence.beginning(actual or b"")})
        return run, thread_failure(run) or unchecked
    if actual is None:
        return run, Result("WA", "no output file", settings.output_file)
    return run, compare(worker, submission, stdin, expected, actual)


def with_evidence(result: Result, run: Run, submission: Submission, stdin: bytes) -> Result:
    """Add what the report may show."""
    failed = result.verdict != "AC"
    if run.stderr and "stderr" not in result.texts:  # a crash or a broken limit has it already
        result = with_stderr(result, run)
    texts = dict(result.texts)
    if failed or "output" in texts:
        texts["input"] = evidence.beginning(stdin)
    if result.verdict in ("RE", "TLE", "MLE") or result.reason == "no output file":
        texts["stdout"] = evidence.end(run.stdout)
    if failed and run.program.compile_warnings:
        texts["warnings"] = evidence.beginning(run.program.compile_warnings)
    if submission.keeps_all_output:
        texts["stdout"] = evidence.whole(run.stdout)
        texts["stderr"] = evidence.whole(run.stderr)
        if run.written is not None:
            texts["output"] = evidence.whole(run.written)
        elif not failed:  # it would repeat stdout
            texts.pop("output", None)
    if failed and result.verdict != "JE":
        from judge.grading.hints import hint_for

        result = result._replace(hint=hint_for(result, run, submission.problem.settings))
    return result._replace(run=without_streams(run), texts=texts)


def je_if_unsure(result: Result, problem: Problem) -> Result:
    """Make a JE of a failure that may come from a part of the package that we do not use."""
    if part := problem.unused_parts.get(result.verdict):
        return result._replace(verdict="JE", reason="unused part", note=part)
    return result


def failure_to_compile(submission: Submission) -> Result | None:
    failure = compile_failure(submission.solution)
    return je_if_unsure(failure, submission.problem) if failure else None


def grade(worker: Worker, submission: Submission, stdin: bytes, expected: bytes | None) -> Result:
    """Judge one input. With nothing expected, only a crash, a limit or an interactor fails it."""
    if failure := failure_to_compile(submission):
        return failure
    if submission.interactor:
        judge_tout = partial(compare, worker, submission, stdin, expected)
        run, result = run_with(
            submission.interactor, worker, submission, stdin, expected, judge_tout
        )
    else:
        run, result = run_alone(worker, submission, stdin, expected)
    if result.verdict in ("WA", "RE"):
        check_room()
    return je_if_unsure(with_evidence(result, run, submission, stdin), submission.problem)


def grade_case(worker: Worker, submission: Submission, case: Case) -> Result:
    if case.input is None:
        return failure_to_compile(submission) or Result("JE", "no input")
    try:
        stdin, answer = case.read(submission.problem.settings.final_newline_counts)
        result = grade(worker, submission, stdin, answer if case.expected else None)
    except (JudgeError, OSError) as error:
        return Result("JE", "error", cause(error))
    if not (case.expected or submission.interactor):
        return result._replace(verdict="JE", reason="no expected")
    return result
