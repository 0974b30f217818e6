"""The second look at a C++ failure, for the commands that take one."""

from judge.grading.submission import Submission
from judge.problem.sources import CPP
from judge.problem.template import is_untouched
from judge.report import wording
from judge.report.terminal import Terminal
from judge.result import BROKEN_LIMITS, Result


def deserves_second_look(submission: Submission, result: Result) -> bool:
    path = submission.solution.path
    ran_and_failed = result.verdict in ("WA", "RE", *BROKEN_LIMITS)
    return ran_and_failed and path.suffix.lower() in CPP and not is_untouched(path)


def look_again(
    submission: Submission, result: Result, stdin: bytes, expected: bytes | None, terminal: Terminal
) -> None:
    from judge.grading.second_look import second_look  # only a failure in C++ needs it

    def announce(step: str) -> None:
        terminal.announce(f"looking for the line: {step}")

    for fault in second_look(submission, result, stdin, expected, announce):
        terminal.say(wording.fault(fault), f"    {fault.position.text}")
