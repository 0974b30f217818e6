"""A verdict, its reason, and bounded evidence for it. The words are the report's."""

import signal
from collections.abc import Container, Mapping
from typing import Literal, NamedTuple

from judge.errors import JudgeError
from judge.execution.launcher.guard import CRASHED
from judge.execution.program import Program, Resources, Run, not_run
from judge.grading import evidence
from judge.grading.evidence import Difference, Excerpt

Verdict = Literal["AC", "WA", "RE", "TLE", "MLE", "OLE", "CE", "JE"]
Reason = Literal[
    "passed", "output", "memory", "cpu", "clock", "crash", "exception", "compile",  # how it ran
    "difference", "checker", "interactor", "no output file", "unchecked",  # what it printed
    "no input", "no expected", "needs answer", "unused part", "helper", "error",  # why it is a JE
    "idle checker", "rejects in words", "wrong brute",
]  # fmt: skip
Text = Literal[
    "input", "expected", "stdout", "output", "dialogue", "stderr", "compiler", "warnings"
]
LONGEST_NOTE = 600


class RunHint(NamedTuple):
    kind: Literal["pypy", "sanitize", "input file", "own file", "own module", "assert", "sizes"]
    subject: str = ""


class Position(NamedTuple):
    lines: Mapping[int, str]  # by number. There are several only if Python left it open
    function: str


class Result(NamedTuple):
    verdict: Verdict
    reason: Reason = "passed"
    note: str = ""  # what the reason refers to: a checker's words, an error, a file's name
    run: Run | None = None  # without its streams, so that waiting results hold little memory
    texts: Mapping[Text, Excerpt] = {}
    difference: Difference | None = None
    helper_failure: "Result | None" = None  # if the reason is "helper"
    finding: str = ""  # a sanitizer's, whatever the verdict
    objection: str = ""  # a checker's words that sound like WA, though its exit code said AC
    hint: RunHint | None = None
    position: Position | None = None  # where a Python program crashed, or was stopped

    @property
    def exit_status(self) -> int:
        if self.verdict == "JE":
            return 2
        return 0 if self.verdict == "AC" else 1

    @property
    def is_doubtful(self) -> bool:
        """Tell whether it passed, although a sanitizer or the checker spoke against it."""
        return self.verdict == "AC" and bool(self.finding or self.objection)

    @property
    def hit_recursion_limit(self) -> bool:
        return self.note.startswith("RecursionError")

    @property
    def used(self) -> Resources:
        return self.run.used if self.run else Resources(0, 0, 0, 0)


class ProgramFailed(JudgeError):
    """A program that had to succeed, such as brute.py, did not. The result is a JE."""

    def __init__(self, result: Result, seed: int | None = None) -> None:
        super().__init__("a program failed")
        self.result, self.seed = result, seed


def without_streams(run: Run) -> Run:
    return run._replace(stdout=b"", stderr=b"", written=None, interruption=b"")


def compile_failure(program: Program) -> Result | None:
    if not program.compile_errors:
        return None
    errors = evidence.beginning(program.compile_errors)
    return Result("CE", "compile", run=not_run(program), texts={"compiler": errors})


def with_stderr(result: Result, run: Run) -> Result:
    """Add the part of stderr that says most: a sanitizer's report, or else the end."""
    from judge.grading.sanitizer import finding_in  # a quiet run that passes does not need it

    shown = evidence.end(run.stderr)
    if finding := finding_in(run):
        result = result._replace(finding=finding.summary)
        if finding.is_fatal:
            shown = evidence.beginning(finding.report)
    return result._replace(texts={**result.texts, "stderr": shown})


def run_failure(run: Run, normal_statuses: Container[int] = (0,)) -> Result | None:
    """Return what went wrong with a run, whatever it printed."""
    used, allowed = run.used, run.program.limits
    if used.output_mb > allowed.output_mb:
        failure = Result("OLE", "output")
    elif used.memory_mb > allowed.memory_mb:
        failure = Result("MLE", "memory")
    elif used.cpu_seconds > allowed.cpu_seconds or run.status == -signal.SIGXCPU:
        failure = Result("TLE", "cpu")
    elif used.clock_seconds > allowed.clock_seconds:
        failure = Result("TLE", "clock")
    elif run.status not in normal_statuses:
        last_line = run.stderr.rstrip().rpartition(b"\n")[2]
        # That exit code is then our own, and not the helper's.
        raised = run.program.is_helper and run.status == CRASHED and b"Traceback" in run.stderr
        note = evidence.head(last_line, LONGEST_NOTE)
        failure = Result("RE", "exception" if raised else "crash", note)
    else:
        return None
    from judge.grading.tracebacks import position_at_limit, position_of_crash  # slow to import

    position = position_of_crash(run) if failure.verdict == "RE" else position_at_limit(run)
    return with_stderr(failure, run)._replace(run=without_streams(run), position=position)


def thread_failure(run: Run) -> Result | None:
    """Return a crash that the exit code does not show. It counts where nothing is compared."""
    if not run.stderr:
        return None
    from judge.grading.tracebacks import crash_in_thread  # slow to import

    if not (found := crash_in_thread(run)):
        return None
    exception, position = found
    failure = Result("RE", "exception", exception, without_streams(run), position=position)
    return with_stderr(failure, run)


def helper_error(failure: Result) -> Result:
    """Make a JE of a helper's failure, which is no verdict on the solution."""
    return Result("JE", "helper", helper_failure=failure)
