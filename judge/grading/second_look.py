"""Runs a C++ solution that has failed once more, built with the sanitizers. No verdict changes."""

from judge.diagnosis.compiler import first_error
from judge.diagnosis.sanitizer import (
    combined,
    is_cut_short,
    look_at,
    met_limit_while_reporting,
    why_not_started,
)
from judge.errors import Announce, JudgeError
from judge.execution import cpp
from judge.execution.program import Program, Resources
from judge.execution.worker import Worker
from judge.grading.grade import attempt
from judge.grading.submission import Submission
from judge.grading.trust import Trust
from judge.result import BROKEN_LIMITS, Look, Result

TIME_FACTOR = 3  # a checked build is slower, and has to get past an honest set-up
LEAST_SECONDS = 1
MEMORY_FACTOR = 3
SMALL_INPUT_BYTES = 2048
DEBUG_MODE_SECONDS = 1.5  # a small input may mean much work; a sieve to a million takes 1.1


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
    """Try the debug mode, where it suits. If that does not get through, the other build does."""
    solution = submission.solution
    allowed = wider_limits(solution.limits, first)

    def look_with(program: Program) -> Look:
        announce(f"running a checked build of {program.path}")
        checked = submission._replace(
            solution=program, checker=None, checks_answers=False, trust=Trust()
        )
        answer = expected if submission.interactor else None  # nothing is compared
        with Worker() as worker:
            run, result = attempt(worker, checked, stdin, answer)
        if why := why_not_started(run):
            raise JudgeError(f"the sanitizers could not start: {why}")
        return look_at(run, result, first.verdict)

    in_debug_mode = None
    if suits_debug_mode(solution, first, stdin):
        program = cpp.checked(solution.path, allowed, announce, optimized=False)
        # In the first build, a precompiled header of the user's may have hidden pb_ds.
        if not (program.compile_errors or program.names_pb_ds):
            look = look_with(program.hurried(DEBUG_MODE_SECONDS))
            if met_limit_while_reporting(look):
                look = look_with(program)
            if not is_cut_short(look):
                return look
            in_debug_mode = look
    program = cpp.checked(solution.path, allowed, announce, optimized=True)
    if program.compile_errors:
        raise JudgeError(first_error(program.compile_errors))
    look = look_with(program)
    return combined(in_debug_mode, look) if in_debug_mode else look
