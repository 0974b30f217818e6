"""Whether a checker can be trusted. These are all the rules, as in docs/checkers.md.

1. It has to reject an empty output or junk, on at least one input.
2. Words such as "wrong" count against its AC only if it passes the answer file without them.
3. It may judge alone, with an empty answer file, only if that file makes no difference to it.
"""

import re
from collections.abc import Iterable

from judge.diagnosis.evidence import with_text
from judge.diagnosis.excerpts import LONGEST_NOTE
from judge.errors import Warn
from judge.execution.pool import Pool
from judge.execution.program import Run
from judge.execution.worker import Worker
from judge.grading.protocols import decision, run_checker
from judge.grading.submission import Submission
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


def ask_checker(
    worker: Worker, submission: Submission, stdin: bytes, answer: bytes, output: bytes
) -> Result:
    """Return its verdict, by rule 2."""
    problem = submission.problem
    run = run_checker(worker, submission, stdin, answer, output)
    result = decision(problem, run, "checker")
    if result.verdict == "AC":
        if not (said := rejections(run)):
            return result
        usual = run_checker(worker, submission, stdin, answer, with_final_newline(answer))
        usual_words = rejections(usual)
        unusual = [line for word, line in said.items() if word not in usual_words]
        if not unusual or usual.status != 0:  # so a validator's 42 is meant, whatever it says
            return Result("AC", Complaint(next(iter(said.values()))))
        result = Result("JE", Complaint(unusual[0]))
    return with_text(with_text(result, "expected", answer), "output", output)


def gist(result: Result) -> Reason:
    """Return what a checker decided and said, even by crashing."""
    reason = result.reason
    return reason.result.reason if isinstance(reason, HelperFailure) else reason


def needs_answer(submission: Submission) -> Result:
    return Result("JE", AboutFile("needs answer", str(submission.problem.sources["checker"])))


def ask_checker_alone(
    worker: Worker, submission: Submission, stdin: bytes, output: bytes
) -> Result:
    """Return its verdict, by rule 3: a rejection has to be the same with another answer."""
    result = ask_checker(worker, submission, stdin, b"", output)
    if result.verdict == "AC":
        return result
    other_answer = output if output.strip() else b"0\n"
    if gist(ask_checker(worker, submission, stdin, other_answer, output)) != gist(result):
        return needs_answer(submission)
    return with_text(result.with_evidence(texts={}), "output", output)  # the empty answer was ours


def passes_alone(worker: Worker, submission: Submission, stdin: bytes, text: bytes) -> bool:
    """Tell whether it passes the text. By rule 3, refuse it if an answer changes what passes."""

    def passes(answer: bytes, output: bytes) -> bool:
        run = run_checker(worker, submission, stdin, answer, output)
        return decision(submission.problem, run, "checker").verdict == "AC"

    spoiled = text.translate(SPOILED)
    for answer, output in ((text, text), (text, spoiled), (spoiled, text)):
        if passes(answer, output) != passes(b"", output):
            raise ProgramFailed(needs_answer(submission))
    return passes(b"", text)


def vetted(
    pool: Pool,
    submission: Submission,
    known: Iterable[tuple[bytes, bytes]],
    warn: Warn,
    alone: bool = False,
) -> Submission:
    """Mark a checker that breaks rule 1 on all the known inputs and answers."""
    if not submission.checker or submission.interactor:
        return submission
    checker = submission.checker.hurried(CHECKER_SECONDS)
    hurried = submission._replace(checker=checker)

    def passes(worker: Worker, texts: tuple[bytes, bytes, bytes]) -> bool:
        return ask_checker(worker, hurried, *texts).verdict == "AC"

    fault, rejects_junk = None, False
    for stdin, answer in known:
        given = b"" if alone else answer
        if not pool.call(passes, (stdin, given, b"")):
            return submission
        fault = Result("JE", AboutFile("idle checker", str(checker.path)))
        if not pool.call(passes, (stdin, given, JUNK)):
            rejects_junk = True
            if not alone:  # with no answer to go by, an empty output may be right for this input
                break
    if not rejects_junk:
        return submission._replace(checker_fault=fault)
    if alone or answer.strip():
        warn(f"{checker.path} passes an empty output: does it check the length?")
    return submission
