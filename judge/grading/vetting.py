"""Tries a checker on outputs that are no answers, before it is trusted."""

from collections.abc import Iterable

from judge.errors import Warn
from judge.execution.pool import Pool
from judge.execution.worker import Worker
from judge.grading.protocols import ask_checker
from judge.grading.submission import Submission
from judge.result import Result

CHECKER_SECONDS = 1  # one that reads on for ever at the end of the output must not hold us up
JUNK = b"-918273645 -918273645 junk\n"  # numbers first, for a checker that stops at a word


def vetted(
    pool: Pool, submission: Submission, known: Iterable[tuple[bytes, bytes]], warn: Warn
) -> Submission:
    """Mark a checker that passes an empty output and junk, for each known input and answer."""
    if not submission.checker or submission.interactor:
        return submission
    checker = submission.checker.hurried(CHECKER_SECONDS)

    def passes(worker: Worker, texts: tuple[bytes, bytes, bytes]) -> bool:
        return ask_checker(worker, submission.problem, checker, *texts).verdict == "AC"

    fault = None
    for stdin, answer in known:
        if not pool.call(passes, (stdin, answer, b"")):
            return submission
        if not pool.call(passes, (stdin, answer, JUNK)):
            if answer.strip() or submission.checker_alone:
                warn(f"{checker.path} passes an empty output: does it check the length?")
            return submission
        fault = Result("JE", "idle checker", str(checker.path))
    return submission._replace(checker_fault=fault)
