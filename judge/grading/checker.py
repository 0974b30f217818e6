"""Asks a checker about an output, under rules 2 and 3 of vetting.py."""

from functools import cache
from itertools import filterfalse
from typing import NamedTuple

from judge.diagnosis.evidence import with_text
from judge.diagnosis.excerpts import LONGEST_NOTE
from judge.execution.program import Program, Run
from judge.execution.worker import Worker
from judge.grading.protocols import decision, judging_job, lines_of, sounds_right, sounds_wrong
from judge.grading.submission import Submission
from judge.grading.trust import Trust
from judge.result import (
    AboutFile,
    Complaint,
    Disbelief,
    HelperFailure,
    PassesWrong,
    ProgramFailed,
    Reason,
    Result,
    Unclear,
)

BARE_REFUSALS = ("no", "false")  # from an interactor, these are ordinary replies
SPOILED = bytes.maketrans(  # numbers stay numbers, and words stay words
    b"0123456789()#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    b"1234567891)(.bcdefghijklmnopqrstuvwxyzaBCDEFGHIJKLMNOPQRSTUVWXYZA",
)


def doubtful_words(run: Run, trust: Trust) -> Disbelief | None:
    """Return why, if at all, a checker's exit code of 0 is not believed."""
    lines = lines_of(run.stderr + b"\n" + run.stdout)
    for line in lines:
        if sounds_wrong(line) or line.lower() in BARE_REFUSALS:
            return Complaint("checker", line[:LONGEST_NOTE])
    unclear = next(filterfalse(sounds_right, lines), None)
    if unclear and trust.refusal != "by exit code":
        return Unclear(unclear[:LONGEST_NOTE])
    if trust.refusal == "in unknown words" and not lines:  # it may never exit with anything but 0
        return Unclear("")
    if trust.passed_line and not lines:
        return PassesWrong("checker", trust.passed_line)
    return None


def gist(result: Result) -> Reason:
    """Return what a checker decided and said, even by crashing."""
    reason = result.reason
    return reason.result.reason if isinstance(reason, HelperFailure) else reason


def as_answer(output: bytes) -> bytes:
    """Return an answer file that is not blank, to compare with the empty one."""
    return output if output.strip() else b"0\n"


class CheckerOnInput(NamedTuple):
    """A checker, and the input about which it is asked."""

    worker: Worker
    submission: Submission
    checker: Program
    stdin: bytes

    def ask(self, answer: bytes, output: bytes) -> Result:
        """Return what its exit code says, unless it breaks rule 2."""
        problem = self.submission.problem
        run = self.worker.run(judging_job(problem, self.checker, self.stdin, answer, output))
        result = decision(problem, run, "checker")
        # A validator's 42 is meant, but an exit code of 0 may be an oversight.
        if result.verdict == "AC" and not problem.validator:
            said = doubtful_words(run, self.submission.trust)
            return Result("JE", said) if said else result
        return result

    def passes(self, answer: bytes, output: bytes) -> bool:
        return self.ask(answer, output).verdict == "AC"

    def judge(self, answer: bytes, output: bytes) -> Result:
        result = self.ask(answer, output)
        if result.verdict == "AC":
            return result
        if answer:
            result = with_text(result, "expected", answer)
        return with_text(result, "output", output)

    def needs_answer(self) -> Result:
        path = str(self.checker.path)
        if self.submission.checker_alone:
            return Result("JE", AboutFile("needs brute force", path))
        return Result("JE", AboutFile("needs answer file", path))

    def judge_without_answer(self, output: bytes) -> Result:
        """Apply rule 3: believe it only if another answer file makes no difference."""
        result = self.judge(b"", output)
        if isinstance(result.reason, Disbelief):
            return result
        if result.verdict != "AC":
            answer_matters = gist(self.ask(as_answer(output), output)) != gist(result)
        else:
            is_doubted = self.submission.trust.doubts_pass_without_answer
            answer_matters = is_doubted and self.goes_by_answer(output)
        return self.needs_answer() if answer_matters else result

    def goes_by_answer(self, text: bytes) -> bool:
        """Tell whether the answer file changes what it passes, of the text and a spoiled copy."""
        passes = cache(self.passes)
        spoiled = text.translate(SPOILED)
        pairs = (text, text), (text, spoiled), (spoiled, text)
        return any(passes(answer, output) != passes(b"", output) for answer, output in pairs)

    def judge_alone(self, text: bytes) -> Result:
        """Return its verdict on the text, or raise if it breaks rule 3."""
        if self.goes_by_answer(text):
            raise ProgramFailed(self.needs_answer())
        return self.judge(b"", text)
