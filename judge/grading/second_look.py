"""Runs a C++ solution that has failed once more, built with the sanitizers. No verdict changes."""

from judge.diagnosis.compiler import first_error
from judge.diagnosis.sanitizer import look_at, why_not_started
from judge.errors import Announce, JudgeError
from judge.execution import cpp
from judge.execution.program import Program, Resources
from judge.execution.worker import Worker
from judge.grading.grade import attempt
from judge.grading.submission import Submission
from judge.result import BROKEN_LIMITS, Look, Result

TIME_FACTOR = 3  # a checked build is slower, and has to get past an honest set-up
LEAST_SECONDS = 1
MEMORY_FACTOR = 3
SMALL_INPUT_BYTES = 2048


def wider_limits(allowed: Resources, first: Result) -> Resources:
    """Allow for the checks. A program that broke the memory limit has to meet it again."""
    seconds = max(TIME_FACTOR * allowed.cpu_seconds, LEAST_SECONDS)
    memory_mb = allowed.memory_mb * (1 if first.verdict == "MLE" else MEMORY_FACTOR)
    return allowed._replace(cpu_seconds=seconds, clock_seconds=seconds + 1, memory_mb=memory_mb)


def suits_debug_mode(solution: Program, first: Result, stdin: bytes) -> bool:
    """The library's debug mode makes lower_bound and a heap's push linear.

    It also aborts on a pb_ds tree with less_equal, which is a common trick and works.
    """
    is_little_work = len(stdin) <= SMALL_INPUT_BYTES and first.verdict not in BROKEN_LIMITS
    return is_little_work and not solution.names_pb_ds


def second_look(
    submission: Submission, first: Result, stdin: bytes, expected: bytes | None, announce: Announce
) -> Look:
    path, allowed = submission.solution.path, wider_limits(submission.solution.limits, first)
    program = cpp.checked(
        path, allowed, announce, optimized=not suits_debug_mode(submission.solution, first, stdin)
    )
    if b"__debug::" in program.compile_errors:  # its vector is not constexpr, for one
        program = cpp.checked(path, allowed, announce, optimized=True)
    if program.compile_errors:
        raise JudgeError(first_error(program.compile_errors))
    announce(f"running a checked build of {path}")
    checked = submission._replace(solution=program, checker=None)
    with Worker() as worker:  # nothing is compared, but an interactor may read the answer
        run, result = attempt(worker, checked, stdin, expected if submission.interactor else None)
    if why := why_not_started(run):
        raise JudgeError(f"the sanitizers could not start: {why}")
    return look_at(run, result, first.verdict)
