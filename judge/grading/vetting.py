"""Whether a checker can be trusted. These are all the rules, as in docs/checkers.md.

1. It has to reject an empty output or junk, on at least one input. A crash will do, unless it
   has passed the empty output while it said "wrong" or the like.
2. Words such as "wrong" count against its AC only if it passes the answer file without them,
   or if it crashes on that file and is not seen to reject anything by its exit code.
3. It may judge alone, with an empty answer file, only if that file makes no difference to it.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from judge.diagnosis.evidence import with_text
from judge.diagnosis.excerpts import LONGEST_NOTE
from judge.errors import Warn
from judge.execution.pool import Pool
from judge.execution.program import Program, Run
from judge.execution.worker import Worker
from judge.grading.protocols import decision, judging_job
from judge.grading.submission import Submission
from judge.problem.loading import Problem
from judge.problem.text import with_final_newline
from judge.result import AboutFile, Complaint, HelperFailure, ProgramFailed, Reason, Result, Verdict

CHECKER_SECONDS = 1  # one that reads on for ever at the end of the output must not hold us up
JUNK = b"-918273645 -918273645 junk\n"  # numbers first, for a checker that stops at a word
REJECTING_WORD = r"(?i)^(?:no|false)$|\b(?:wa|wrong|incorrect|invalid|fail(?:ed)?|partially)\b"
SPOILED = bytes.maketrans(  # numbers stay numbers, and words stay words
    b"0123456789()#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    b"1234567891)(.bcdefghijklmnopqrstuvwxyzaBCDEFGHIJKLMNOPQRSTUVWXYZA",
)


def rejections(run: Run) -> dict[str, str]:
    """Return each word of a checker's that sounds like WA, and the first line that has it."""
    printed = b"\n".join([run.written or b"", run.stderr, run.stdout])
    found: dict[str, str] = {}
    for line in map(str.strip, printed.decode(errors="surrogateescape").splitlines()):
        if not re.match(r"(?i)ok\b", line):
            for word in re.findall(REJECTING_WORD, line):
                found.setdefault(word.lower(), line[:LONGEST_NOTE])
    return found


def gist(result: Result) -> Reason:
    """Return what a checker decided and said, even by crashing."""
    reason = result.reason
    return reason.result.reason if isinstance(reason, HelperFailure) else reason


def as_answer(output: bytes) -> bytes:
    """Return an answer file that is not blank, to compare with the empty one."""
    return output if output.strip() else b"0\n"


class Trial(NamedTuple):
    """A checker, and the input about which it is asked."""

    worker: Worker
    problem: Problem
    checker: Program
    stdin: bytes

    def ask(self, answer: bytes, output: bytes) -> tuple[Result, dict[str, str]]:
        """Return what its exit code says, and its words that sound like WA."""
        run = self.worker.run(judging_job(self.problem, self.checker, self.stdin, answer, output))
        return decision(self.problem, run, "checker"), rejections(run)

    def by_exit_code(self, answer: bytes, output: bytes) -> Verdict:
        result, _ = self.ask(answer, output)
        return result.verdict

    def words_that_count(self, answer: bytes, output: bytes, said: dict[str, str]) -> list[str]:
        """Apply rule 2. A validator's 42 is meant, but an exit code of 0 may be an oversight."""
        if self.problem.validator:
            return []
        on_answer, usual = self.ask(answer, with_final_newline(answer))
        if on_answer.verdict == "AC":
            return [line for word, line in said.items() if word not in usual]
        texts = answer, b"", output.translate(SPOILED)
        rejects = any(self.by_exit_code(answer, text) == "WA" for text in texts)
        return [] if rejects else list(said.values())

    def judge(self, answer: bytes, output: bytes) -> Result:
        result, said = self.ask(answer, output)
        if result.verdict == "AC":
            if not said:
                return result
            if not (lines := self.words_that_count(answer, output, said)):
                return Result("AC", Complaint(next(iter(said.values()))))
            result = Result("JE", Complaint(lines[0]))
        if answer:
            result = with_text(result, "expected", answer)
        return with_text(result, "output", output)

    def needs_answer(self) -> Result:
        return Result("JE", AboutFile("needs answer", str(self.checker.path)))

    def judge_alone(self, output: bytes) -> Result:
        """Apply rule 3 to a rejection: it has to be the same with another answer."""
        result = self.judge(b"", output)
        other_answer = as_answer(output)
        if result.verdict != "AC" and gist(self.judge(other_answer, output)) != gist(result):
            return self.needs_answer()
        return result

    def passes_alone(self, text: bytes) -> bool:
        """Apply rule 3 to what it passes, and tell whether it passes the text."""

        def passes(answer: bytes, output: bytes) -> bool:
            return self.by_exit_code(answer, output) == "AC"

        spoiled = text.translate(SPOILED)
        for answer, output in ((text, text), (text, spoiled), (spoiled, text)):
            if passes(answer, output) != passes(b"", output):
                raise ProgramFailed(self.needs_answer())
        return passes(b"", text)


def vetted(
    pool: Pool,
    submission: Submission,
    known: Iterable[tuple[bytes, bytes]],
    warn: Warn,
) -> Submission:
    """Mark a checker that breaks rule 1 on all the known inputs and answers."""
    if not submission.checker or submission.interactor:
        return submission
    checker = submission.checker.hurried(CHECKER_SECONDS)

    def ask(worker: Worker, texts: tuple[bytes, bytes, bytes]) -> Result:
        stdin, answer, output = texts
        return Trial(worker, submission.problem, checker, stdin).judge(answer, output)

    alone = submission.checker_alone
    fault, rejects_junk = None, False
    for stdin, answer in known:
        given = b"" if alone else answer
        on_empty = pool.call(ask, (stdin, given, b""))
        if on_empty.verdict != "AC":
            return submission
        on_junk = pool.call(ask, (stdin, given, JUNK)).verdict
        if on_junk == "AC":
            fault = Result("JE", AboutFile("idle checker", str(checker.path)))
        elif on_junk == "JE" and isinstance(on_empty.reason, Complaint):
            fault = Result("JE", on_empty.reason)
        else:
            rejects_junk = True
            if not alone:  # with no answer to go by, an empty output may be right for this input
                break
    if not rejects_junk:
        return submission._replace(checker_fault=fault)
    if alone or answer.strip():
        warn(f"{checker.path} passes an empty output: does it check the length?")
    return submission
