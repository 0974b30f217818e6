"""A verdict, its reason, and bounded evidence for it. The words are the report's."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from judge.errors import JudgeError
from judge.execution.program import Resources, Run

Verdict = Literal["AC", "WA", "RE", "TLE", "MLE", "OLE", "CE", "JE"]
BROKEN_LIMITS = ("TLE", "MLE", "OLE")
Reason = Literal[
    "passed", "output", "memory", "cpu", "clock", "crash", "exception", "compile",  # how it ran
    "difference", "checker", "interactor", "no output file", "unchecked",  # what it printed
    "no input", "no expected", "needs answer", "unused part", "helper", "error",  # why it is a JE
    "idle checker", "rejects in words", "wrong brute",
]  # fmt: skip
Text = Literal[
    "input", "expected", "stdout", "output", "dialogue", "stderr", "compiler", "warnings"
]
# Each is chosen in diagnosis/hints.py, and worded in report/wording.py.
HintKind = Literal[
    "letter case", "spacing", "order", "rounding", "digits", "invisible",  # on an output
    "flush", "recursion", "sanitizer", "input file", "read nothing", "own file", "own module",
    "sizes", "assert",  # on a helper
]  # fmt: skip


class Hint(NamedTuple):
    kind: HintKind
    subject: str = ""


class Excerpt(NamedTuple):
    text: str
    size: int  # of the whole, in bytes
    part: Literal["whole", "beginning", "end"] = "whole"


class Place(NamedTuple):
    """A mismatching token and what surrounds it. The token is `same` + `differing`."""

    line: int
    above: list[str]
    before: str
    same: str  # as in the other output's token
    differing: str
    after: str
    below: list[str]


class Difference(NamedTuple):
    expected: Place
    actual: Place
    expected_lines: int
    hint: Hint | None  # the one small thing that separates the outputs, if that is all


class Position(NamedTuple):
    line: int
    text: str
    function: str


class SingleTest(NamedTuple):
    """One of the many tests in an input, if they are all equally long."""

    number: int
    of: int
    input_lines: int
    output_lines: int
    text: Excerpt


class Fault(NamedTuple):
    """What a checked build saw."""

    what: str
    position: Position
    limit: Verdict | None  # if it was only stopped there, the one that it broke


class Result(NamedTuple):
    verdict: Verdict
    reason: Reason = "passed"
    note: str = ""  # what the reason refers to: a checker's words, an error, a file's name
    run: Run | None = None  # without its streams, so that waiting results hold little memory
    texts: Mapping[Text, Excerpt] = {}
    difference: Difference | None = None
    single_test: SingleTest | None = None  # the one that the difference belongs to
    helper_failure: "Result | None" = None  # if the reason is "helper"
    thread_failure: "Result | None" = None  # which the exit code did not show
    finding: str = ""  # a sanitizer's, whatever the verdict
    complaint: str = ""  # a checker's words that sound like WA, though its exit code said AC
    hint: Hint | None = None
    position: Position | None = None  # where a Python program crashed, or was stopped

    @property
    def exit_status(self) -> int:
        if self.verdict == "JE":
            return 2
        return 0 if self.verdict == "AC" else 1

    @property
    def is_doubtful(self) -> bool:
        """Tell whether it passed, although a sanitizer or the checker spoke against it."""
        return self.verdict == "AC" and bool(self.finding or self.complaint)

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
