"""Whether a checker can be trusted. These are all the rules, as in docs/checkers.md.

1. It has to reject an empty output or junk, on at least one input. A crash counts, and so does a
   word such as "wrong".
2. If it exits with 0 but says such a word, that is JE, unless the line starts with `ok`.
3. It may judge alone, with an empty answer file, only if that file makes no difference to it.
"""

import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from judge.diagnosis.evidence import with_text
from judge.diagnosis.excerpts import LONGEST_NOTE
from judge.errors import Warn
from judge.execution.pool import Pool
from judge.execution.program import Program, Run
from judge.execution.worker import Worker
from judge.grading.protocols import decision, judging_job
from judge.grading.submission import Submission
from judge.problem.cases import Case, known_answers
from judge.result import AboutFile, Complaint, HelperFailure, ProgramFailed, Reason, Result

CHECKER_SECONDS = 1  # one that reads on for ever at the end of the output must not hold us up
JUNK = b"-918273645 -918273645 junk\n"  # numbers first, for a checker that stops at a word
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


def vetted(
    pool: Pool,
    submission: Submission,
    samples: list[Case],
    warn: Warn,
    generated: Iterable[tuple[bytes, bytes]] = (),
) -> Submission:
    """Mark a checker that breaks rule 1 on all the generated cases and all the samples."""
    if not submission.checker or submission.interactor:
        return submission
    checker = submission.checker.hurried(CHECKER_SECONDS)

    def passes(worker: Worker, texts: tuple[bytes, bytes, bytes]) -> bool:
        stdin, answer, output = texts
        return CheckerOnInput(worker, submission, checker, stdin).passes(answer, output)

    alone = submission.checker_alone
    passes_empty = f"{checker.path} passes an empty output: does it check the length?"
    fault = None
    rejected_only_junk = False
    for stdin, answer in chain(generated, known_answers(samples)):
        given = b"" if alone else answer
        if not pool.call(passes, (stdin, given, b"")):
            return submission
        if pool.call(passes, (stdin, given, JUNK)):
            fault = Result("JE", AboutFile("idle checker", str(checker.path)))
        elif alone:  # with no answer to go by, an empty output may be right for this input
            rejected_only_junk = True
        else:
            if answer.strip():
                warn(passes_empty)
            return submission
    if rejected_only_junk:
        warn(passes_empty)
        return submission
    return submission._replace(checker_fault=fault)
