"""Whether a checker can be trusted. These are all the rules, as in docs/checkers.md.

1. It has to reject an empty output or junk, on at least one input. A crash will do, unless it
   has passed the empty output while it said "wrong" or the like.
2. If it exits with 0 but says "wrong" or the like, that is JE, unless it says the same word when
   it passes a known answer: this input's, or else a sample's. A blank file is no answer.
3. It may judge alone, with an empty answer file, only if that file makes no difference to it.
"""

import re
from collections.abc import Iterable
from functools import cache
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
from judge.problem.text import with_final_newline
from judge.result import AboutFile, Complaint, HelperFailure, ProgramFailed, Reason, Result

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


class CheckerOnInput(NamedTuple):
    """A checker, and the input about which it is asked."""

    worker: Worker
    submission: Submission
    checker: Program
    stdin: bytes

    def ask(self, answer: bytes, output: bytes) -> tuple[Result, dict[str, str]]:
        """Return what its exit code says, and its words that sound like WA."""
        problem = self.submission.problem
        run = self.worker.run(judging_job(problem, self.checker, self.stdin, answer, output))
        # A validator's 42 is meant, but an exit code of 0 may be an oversight.
        said = {} if problem.validator else rejections(run)
        return decision(problem, run, "checker"), said

    def passes(self, answer: bytes, output: bytes) -> bool:
        """Tell by its exit code alone."""
        result, _ = self.ask(answer, output)
        return result.verdict == "AC"

    def words_for_answer(self, answer: bytes) -> set[str] | None:
        """Return those words for the answer itself, or None if it does not pass that."""
        result, said = self.ask(answer, with_final_newline(answer))
        return set(said) if result.verdict == "AC" else None

    def unusual_words(self, answer: bytes, said: Iterable[str]) -> list[str]:
        """Return those that rule 2 does not excuse."""
        usual = self.words_for_answer(answer) if answer.strip() else None
        if usual is None:
            usual = {word for word in said if self.submission.says_of_a_sample(self.worker, word)}
        return [word for word in said if word not in usual]

    def judge(self, answer: bytes, output: bytes) -> Result:
        result, said = self.ask(answer, output)
        if result.verdict == "AC" and said and (unusual := self.unusual_words(answer, said)):
            result = Result("JE", Complaint(said[unusual[0]]))
        if result.verdict == "AC":
            return result
        if answer:
            result = with_text(result, "expected", answer)
        return with_text(result, "output", output)

    def judge_non_answer(self, answer: bytes, output: bytes) -> Result:
        """For rule 1. Words reject it only if the answer file passes without them."""
        result, said = self.ask(answer, output)
        if result.verdict != "AC" or not said:
            return result
        usual = self.words_for_answer(answer)
        is_rejected = usual is not None and not usual.issuperset(said)
        return Result("WA" if is_rejected else "AC", Complaint(next(iter(said.values()))))

    def needs_answer(self) -> Result:
        return Result("JE", AboutFile("needs answer", str(self.checker.path)))

    def judge_without_answer(self, output: bytes) -> Result:
        """Apply rule 3 to a rejection: it has to be the same with another answer."""
        result = self.judge(b"", output)
        if result.verdict == "AC" or isinstance(result.reason, Complaint):
            return result
        with_other_answer, _ = self.ask(as_answer(output), output)
        return result if gist(with_other_answer) == gist(result) else self.needs_answer()

    def falls_back_on_input(self, output: bytes, rejection: Result) -> bool:
        """Tell whether, with an empty answer file, it goes by the input and not by that file."""
        if self.passes(b"", b""):
            return False
        for other_input in (output, JUNK):
            result, _ = self._replace(stdin=other_input).ask(b"", output)
            if gist(result) != gist(rejection):
                return True
        return False

    def judge_tout(self, output: bytes) -> Result:
        """Judge an interactive case that has no answer file, which such a case need not have."""
        result = self.judge_without_answer(output)
        if result != self.needs_answer():
            return result
        result = self.judge(b"", output)
        return result if self.falls_back_on_input(output, result) else result.unsure("no expected")

    def passes_without_answer(self, text: bytes) -> bool:
        """Apply rule 3 to what it passes, and tell whether it passes the text."""
        spoiled = text.translate(SPOILED)
        for answer, output in ((text, text), (text, spoiled), (spoiled, text)):
            if self.passes(answer, output) != self.passes(b"", output):
                raise ProgramFailed(self.needs_answer())
        return self.passes(b"", text)


def with_samples(submission: Submission, checker: Program, samples: list[Case]) -> Submission:
    """Let rule 2 fall back on the samples. The checker is run on them only when that is needed."""

    @cache
    def says_of_a_sample(worker: Worker, word: str) -> bool:
        for stdin, answer in known_answers(samples):
            on_input = CheckerOnInput(worker, submission, checker, stdin)
            if answer.strip() and word in (on_input.words_for_answer(answer) or ()):
                return True
        return False

    return submission._replace(says_of_a_sample=says_of_a_sample)


def vetted(
    pool: Pool,
    submission: Submission,
    samples: list[Case],
    warn: Warn,
    generated: Iterable[tuple[bytes, bytes]] = (),
) -> Submission:
    """Mark a checker that breaks rule 1 on all the generated cases and all the samples."""
    if not submission.checker:
        return submission
    checker = submission.checker.hurried(CHECKER_SECONDS)
    submission = with_samples(submission, submission.checker, samples)
    if submission.interactor:
        return submission

    def ask(worker: Worker, texts: tuple[bytes, bytes, bytes]) -> Result:
        stdin, answer, output = texts
        return CheckerOnInput(worker, submission, checker, stdin).judge_non_answer(answer, output)

    alone = submission.checker_alone
    passes_empty = f"{checker.path} passes an empty output: does it check the length?"
    fault = None
    rejected_only_junk = False
    for stdin, answer in chain(generated, known_answers(samples)):
        given = b"" if alone else answer
        on_empty = pool.call(ask, (stdin, given, b""))
        if on_empty.verdict != "AC":
            return submission
        on_junk = pool.call(ask, (stdin, given, JUNK)).verdict
        if on_junk == "AC":
            fault = Result("JE", AboutFile("idle checker", str(checker.path)))
        elif on_junk == "JE" and isinstance(on_empty.reason, Complaint):
            fault = Result("JE", on_empty.reason)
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
