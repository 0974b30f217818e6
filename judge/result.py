"""A verdict, its reason, and bounded evidence for it. The words are the report's."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from judge.errors import JudgeError
from judge.execution.program import Resources, Run

Verdict = Literal["AC", "WA", "RE", "TLE", "MLE", "OLE", "CE", "JE"]
BROKEN_LIMITS = ("TLE", "MLE", "OLE")
ABORT = "abort"
Show = bool | None  # whether --show was given; None in a command that has no such flag
Doubt = Literal["no expected", "unused part", "wrong brute"]
Text = Literal[
    "input", "expected", "stdout", "output", "dialogue", "stderr", "compiler", "warnings"
]
# Most are chosen in diagnosis/hints.py, and all are worded in report/wording.py.
HintKind = Literal[
    "letter case", "spacing", "rounding", "digits", "32 bits",  # on an output
    "flush", "recursion", "input file", "read nothing", "own file", "module",
    "sizes", "assert", "helper's module",  # on a helper
    "unexplained",
]  # fmt: skip


class Hint(NamedTuple):
    kind: HintKind
    subject: str = ""


class Excerpt(NamedTuple):
    text: str
    size: int  # of the whole, in bytes
    part: Literal["whole", "beginning", "end", "digest"] = "whole"
    saved_in: Path | None = None  # a file with the whole


class Place(NamedTuple):
    """A mismatching token and what surrounds it. The token is `same` + `differing`."""

    line: int
    above: list[str]
    before: str
    same: str  # as in the other output's token
    differing: str
    after: str
    below: list[str]
    goes_on: bool  # after those lines


class Difference(NamedTuple):
    """WA: where the two outputs first differ."""

    expected: Place
    actual: Place


class Rejection(NamedTuple):
    """WA, by an exit code."""

    by: Literal["checker", "interactor"]
    words: str


class Complaint(NamedTuple):
    """JE: an exit code said AC, and these words sound like WA."""

    by: Literal["checker", "interactor"]
    words: str


class Unclear(NamedTuple):
    """JE: a checker that was not seen to reject by its exit code said this, which is no pass."""

    words: str


class PassesWrong(NamedTuple):
    """JE: it passed without a good word, and exits with 0 for an output that ends in this line."""

    by: Literal["checker", "interactor"]
    line: str


class Undecided(NamedTuple):
    """AC: after a dialogue like this, the interactor ran out of time on the wrong answer."""

    final_reply: str
    lines: int  # of the solution's

    def covers(self, other: "Undecided") -> bool:
        """A longer dialogue may pass its limit on queries, and another reply may be a verdict."""
        return self.final_reply == other.final_reply and self.lines >= other.lines


class Crash(NamedTuple):
    """RE: the exception that ended a Python program, or else the last line of its stderr."""

    exception: str = ""
    last_line: str = ""


class AboutFile(NamedTuple):
    """WA for the first of these, and JE for the others."""

    what: Literal[
        "no output file",
        "needs brute force",
        "needs answer file",
        "passes empty",
        "passes junk",
        "idle interactor",
        "unread tout",
    ]
    file: str


class HelperFailure(NamedTuple):
    """JE: a helper earned a verdict of its own."""

    path: Path
    result: "Result"
    rejects_with: int | None = None  # the exit code for WA, if that may be what it meant


class Unsure(NamedTuple):
    """JE: the solution ran, but what was found cannot be its verdict."""

    why: Doubt
    file: str
    found: "Reason"


class Error(NamedTuple):
    """JE: the judge could not go on."""

    message: str


PlainReason = Literal[
    "passed", "unchecked",  # AC
    "wrong output",  # WA, until its Difference is found
    "output", "memory", "cpu", "clock",  # OLE, MLE, and the two kinds of TLE
    "compile",  # CE
    "no input",  # JE
]  # fmt: skip
Disbelief = Complaint | Unclear | PassesWrong  # in an exit code of 0
Reason = (
    PlainReason
    | Difference
    | Rejection
    | Disbelief
    | Undecided
    | Crash
    | AboutFile
    | HelperFailure
    | Unsure
    | Error
)


class Position(NamedTuple):
    line: int
    text: str
    function: str


class Finding(NamedTuple):
    """What a sanitizer saw."""

    what: str  # ABORT if that is all it can say
    position: Position | None
    is_fatal: bool


class Evidence(NamedTuple):
    """What is shown beside a verdict. None of it bears on the verdict."""

    texts: Mapping[Text, Excerpt] = {}
    position: Position | None = None  # where a Python program crashed, or was stopped
    finding: Finding | None = None
    thread_failure: "Result | None" = None  # beside a WA
    hint: Hint | None = None


class Result(NamedTuple):
    verdict: Verdict
    reason: Reason = "passed"
    run: Run | None = None  # without its streams, so that waiting results hold little memory
    evidence: Evidence = Evidence()

    def with_evidence(self, **parts: Any) -> "Result":
        return self._replace(evidence=self.evidence._replace(**parts))

    def unsure(self, why: Doubt, file: str = "") -> "Result":
        return self._replace(verdict="JE", reason=Unsure(why, file, self.reason))

    @property
    def exit_status(self) -> int:
        if self.verdict == "JE":
            return 2
        return 0 if self.verdict == "AC" else 1

    @property
    def is_doubtful(self) -> bool:
        """Tell whether it passed, although a sanitizer spoke against it."""
        return self.verdict == "AC" and self.evidence.finding is not None

    @property
    def exception(self) -> str:
        return self.reason.exception if isinstance(self.reason, Crash) else ""

    @property
    def used(self) -> Resources:
        return self.run.used if self.run else Resources(0, 0, 0, 0)


class Look(NamedTuple):
    """What came of running a checked build."""

    findings: list[Finding]
    result: Result  # with nothing compared
    in_debug_mode: Verdict | None = None  # how that build ended, if another had to follow


class ProgramFailed(JudgeError):
    """A program that had to succeed, such as brute.py, did not. The result is a JE."""

    def __init__(self, result: Result, seed: int | None = None) -> None:
        super().__init__("a program failed")
        self.result, self.seed = result, seed
