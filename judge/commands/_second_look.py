"""The second look at a C++ failure, for the commands that take one."""

from judge.errors import cause
from judge.grading.submission import Submission
from judge.problem.sources import CPP
from judge.problem.template import is_untouched
from judge.report.terminal import Terminal
from judge.result import BROKEN_LIMITS, Result


def deserves_second_look(submission: Submission, result: Result) -> bool:
    path = submission.solution.path
    ran_and_failed = result.verdict in ("WA", "RE", *BROKEN_LIMITS)
    return ran_and_failed and path.suffix.lower() in CPP and not is_untouched(path)


def look_again(
    submission: Submission, result: Result, stdin: bytes, expected: bytes | None, terminal: Terminal
) -> None:
    from judge.grading.second_look import second_look  # only a failure in C++ needs these
    from judge.report.second_look import show_look

    def announce(step: str) -> None:
        terminal.announce(f"looking for the line: {step}")

    try:
        look = second_look(submission, result, stdin, expected, announce)
    except Exception as error:  # whatever it is, the verdict stands
        terminal.say(f"a checked build could not be made or run: {cause(error)}")
    else:
        show_look(terminal, look, result.verdict)
