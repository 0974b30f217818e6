"""Runs a C++ solution that has failed once more, built with the sanitizers. No verdict changes."""

import re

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
DEBUG_MODE_ERROR = rb"__debug::|constexpr"  # its containers are other types, and not constexpr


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


def checked_build(solution: Program, first: Result, stdin: bytes, announce: Announce) -> Program:
    allowed = wider_limits(solution.limits, first)
    if suits_debug_mode(solution, first, stdin):
        program = cpp.checked(solution.path, allowed, announce, optimized=False)
        # In the first build, a precompiled header of the user's may have hidden pb_ds.
        if not (program.names_pb_ds or re.search(DEBUG_MODE_ERROR, program.compile_errors)):
            return program
    return cpp.checked(solution.path, allowed, announce, optimized=True)


def second_look(
    submission: Submission, first: Result, stdin: bytes, expected: bytes | None, announce: Announce
) -> Look:
    program = checked_build(submission.solution, first, stdin, announce)
    if program.compile_errors:
        raise JudgeError(first_error(program.compile_errors))
    announce(f"running a checked build of {program.path}")
    checked = submission._replace(solution=program, checker=None)
    with Worker() as worker:  # nothing is compared, but an interactor may read the answer
        run, result = attempt(worker, checked, stdin, expected if submission.interactor else None)
    if why := why_not_started(run):
        raise JudgeError(f"the sanitizers could not start: {why}")
    return look_at(run, result, first.verdict)
