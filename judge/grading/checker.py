"""Asks a checker about an output, under rules 2 and 3 of vetting.py."""

import re
from typing import NamedTuple

from judge.diagnosis.evidence import with_text
from judge.diagnosis.excerpts import LONGEST_NOTE
from judge.execution.program import Program, Run
from judge.execution.worker import Worker
from judge.grading.protocols import decision, judging_job
from judge.grading.submission import Submission
from judge.result import AboutFile, Complaint, HelperFailure, ProgramFailed, Reason, Result

REJECTING_WORD = r"(?i)^(?:no|false)$|\b(?:wa|wrong|incorrect|invalid|fail(?:ed)?|partially)\b"
SPOILED = bytes.maketrans(  # numbers stay numbers, and words stay words
    b"0123456789()#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    b"1234567891)(.bcdefghijklmnopqrstuvwxyzaBCDEFGHIJKLMNOPQRSTUVWXYZA",
)


def complaint(run: Run) -> Complaint | None:
    """Return a checker's first line that sounds like WA."""
    printed = b"\n".join([run.written or b"", run.stderr, run.stdout])
    for line in map(str.strip, printed.decode(errors="surrogateescape").splitlines()):
        if re.search(REJECTING_WORD, line) and not re.match(r"(?i)ok\b", line):
            return Complaint(line[:LONGEST_NOTE])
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
        if result.verdict == "AC" and not problem.validator and (said := complaint(run)):
            return Result("JE", said)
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
        """Apply rule 3 to a rejection: it has to be the same with another answer."""
        result = self.judge(b"", output)
        if result.verdict == "AC" or isinstance(result.reason, Complaint):
            return result
        with_other_answer = self.ask(as_answer(output), output)
        return result if gist(with_other_answer) == gist(result) else self.needs_answer()

    def passes_without_answer(self, text: bytes) -> bool:
        """Apply rule 3 to what it passes, and tell whether it passes the text."""
        spoiled = text.translate(SPOILED)
        for answer, output in ((text, text), (text, spoiled), (spoiled, text)):
            if self.passes(answer, output) != self.passes(b"", output):
                raise ProgramFailed(self.needs_answer())
        return self.passes(b"", text)
