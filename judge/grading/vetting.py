"""Whether a checker can be trusted. These are all the rules, as in docs/checkers.md.

1. It has to reject an empty output or junk, on at least one input. A crash counts, and so does a
   word such as "wrong".
2. If it exits with 0 but says such a word, that is JE, unless the line starts with `ok`.
3. It may judge alone, with an empty answer file, only if that file makes no difference to it.
"""

from collections.abc import Iterable
from itertools import chain

from judge.errors import Warn
from judge.execution.pool import Pool
from judge.execution.worker import Worker
from judge.grading.checker import CheckerOnInput
from judge.grading.submission import Submission
from judge.problem.cases import Case, known_answers
from judge.result import AboutFile, Result

CHECKER_SECONDS = 1  # one that reads on for ever at the end of the output must not hold us up
JUNK = b"-918273645 -918273645 junk\n"  # numbers first, for a checker that stops at a word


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
