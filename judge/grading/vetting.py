"""Whether a pass from a checker or an interactor can be believed. Breaking a rule is JE.

1. A solution that prints nothing must not pass, on at least one input. If every answer is known to
   be blank, a checker has to refuse junk instead. Beside an interactor, the two are tried together.
2. Exit code 0 is not believed beside a word such as "wrong", unless the line starts with `ok`. Of
   an interactor, only the last words count. And unless a checker was seen to reject with exit code
   1 or 2, each line that it prints has to start with `ok`, or be a word such as "AC".
   Silence passes too, unless it exited with 0 for a wrong answer, or its only refusal was exit code
   0 with words that we do not know.
3. With no answer to give it, a checker is believed only if the answer file makes no difference.
   An interactor that passes without a good word must not exit with 0 for a wrong answer too.

A Kattis validator is the online judge's own, so its 42 stands: it only has to refuse one of the
two outputs, and an interactive one is not tried. docs/checkers.md and docs/interactive.md teach
these rules. Rule 1 is applied here, and the others in checker.py and interactor.py.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path

from judge.diagnosis.excerpts import LONGEST_NOTE
from judge.errors import JudgeError
from judge.execution.pool import Pool
from judge.execution.program import Program
from judge.execution.worker import Worker
from judge.grading.checker import CheckerOnInput
from judge.grading.grade import attempt
from judge.grading.protocols import last_line_of
from judge.grading.submission import Submission
from judge.grading.trust import Refusal
from judge.grading.wrong_answer import wrong_answer
from judge.problem.cases import Case
from judge.result import AboutFile, Complaint, HelperFailure, Rejection, Result, Unclear

CHECKER_SECONDS = 1  # one that reads on for ever at the end of the output must not hold us up
JUNK = b"-918273645 -918273645 junk\n"  # numbers first, for a checker that stops at a word
FIRST_INPUTS = 5  # for junk, and for a wrong answer; more may be too large to keep or to read

Input = tuple[bytes, bytes | None]  # with its answer, if that is known


def inputs_of(samples: list[Case], submission: Submission) -> Iterator[Input]:
    """Yield those that can be judged. Judging reports the others."""
    for case in samples:
        if case.input and (case.expected or submission.interactor):
            with suppress(JudgeError, OSError):
                stdin, answer = case.read()
                is_placeholder = submission.checker and case.is_from_stress and not answer
                yield stdin, answer if case.expected and not is_placeholder else None


def bad_outputs(inputs: Iterable[Input], junk_counts: bool) -> Iterator[tuple[Input, bytes]]:
    """Yield each input with an empty output; and then some with junk, if that will do."""
    first: list[Input] = []
    all_are_blank = True
    for stdin, answer in inputs:
        yield (stdin, answer), b""
        if len(first) < FIRST_INPUTS:
            first.append((stdin, answer))
        if answer is None or answer.strip():
            all_are_blank = False
    if all_are_blank or junk_counts:
        yield from ((each, JUNK) for each in first)


def refusal_in(result: Result) -> Refusal:
    """Name the way in which a checker met a bad output."""
    match result.reason:
        case Rejection():
            return "by exit code"
        case Complaint():
            return "in bad words"
        case Unclear():
            return "in unknown words"
        case HelperFailure(_, failure):
            return "by timing out" if failure.verdict == "TLE" else "by crashing"
    return "not at all"


def ask_checker(
    pool: Pool, submission: Submission, checker: Program, texts: Input, output: bytes
) -> Refusal:
    stdin, answer = texts

    def ask(worker: Worker, output: bytes) -> Result:
        return CheckerOnInput(worker, submission, checker, stdin).ask(answer or b"", output)

    return refusal_in(pool.call(ask, output))


def ask_about_wrong_answer(
    pool: Pool, submission: Submission, checker: Program, texts: Input, wrong: bytes
) -> Refusal:
    """Give its full limits only to a slow checker: a quick one may loop on a negative number."""
    _, answer = texts
    ask_briefly = partial(ask_checker, pool, submission, checker.hurried(CHECKER_SECONDS), texts)
    refusal = ask_briefly(wrong)
    is_slow = refusal == "by timing out" and ask_briefly(answer or b"") == "by timing out"
    return ask_checker(pool, submission, checker, texts, wrong) if is_slow else refusal


def after_wrong_answers(
    pool: Pool, submission: Submission, checker: Program, inputs: Iterable[Input]
) -> Submission:
    """Ask until it exits with other than 0. An empty output has shown only that it reads."""
    passed_line = ""
    for stdin, answer in inputs:
        if wrong := wrong_answer(answer or b""):
            refusal = ask_about_wrong_answer(pool, submission, checker, (stdin, answer), wrong)
            if refusal == "by exit code":
                return submission.with_trust(refusal=refusal)
            if refusal in ("by crashing", "by timing out"):
                return submission  # whichever sample comes first
            passed_line = last_line_of(wrong)[:LONGEST_NOTE]
    return submission.with_trust(passed_line=passed_line)


def with_vetted_checker(
    pool: Pool,
    submission: Submission,
    checker: Program,
    inputs: Iterable[Input],
    samples: list[Case],
) -> Submission:
    is_kattis = submission.problem.validator is not None
    junk_counts = is_kattis or submission.interactor is not None
    hurried = checker.hurried(CHECKER_SECONDS)
    fault = None
    has_refused = False
    for (stdin, answer), output in bad_outputs(inputs, junk_counts):
        given = None if submission.checker_alone else answer
        refusal = ask_checker(pool, submission, hurried, (stdin, given), output)
        if refusal == "not at all":
            what = AboutFile("passes junk" if output else "passes empty", str(checker.path))
            fault = Result("JE", what)
        elif refusal == "in unknown words":  # a debug line? A later input may show the exit code
            has_refused = True
        else:
            submission = submission.with_trust(refusal=refusal)
            if refusal == "by exit code" or is_kattis:
                return submission
            known = chain([(stdin, answer)], inputs_of(samples[:FIRST_INPUTS], submission))
            return after_wrong_answers(pool, submission, checker, dict.fromkeys(known))
    if submission.interactor:  # which may do all the judging
        return submission
    if has_refused:
        return submission.with_trust(refusal="in unknown words")
    return submission.with_trust(refusal="not at all", instead_of_pass=fault)


def with_vetted_interactor(
    pool: Pool, submission: Submission, interactor: Program, inputs: Iterable[Input]
) -> Submission:
    ends_at_once = Program(Path(os.devnull), os.devnull, submission.solution.limits, ("/bin/sh",))
    trial = submission._replace(
        solution=ends_at_once, interactor=interactor.hurried(CHECKER_SECONDS), checks_answers=False
    )

    def passes(worker: Worker, texts: Input) -> bool:
        _, result = attempt(worker, trial, *texts)
        return result.verdict == "AC"

    if not all(pool.call(passes, each) for each in inputs):
        return submission
    fault = Result("JE", AboutFile("idle interactor", str(interactor.path)))
    return submission.with_trust(instead_of_pass=fault)


def vetted(
    pool: Pool, submission: Submission, samples: list[Case], generated: Iterable[Input] = ()
) -> Submission:
    """Apply rule 1 on the generated inputs and then the samples. Note how a checker rejects."""
    checker, interactor = submission.checker, submission.interactor
    inputs = chain(generated, inputs_of(samples, submission))
    if checker and not interactor:
        return with_vetted_checker(pool, submission, checker, inputs, samples)
    if not interactor or submission.problem.validator:
        return submission
    first = list(islice(inputs, 1))
    if checker:
        submission = with_vetted_checker(pool, submission, checker, first, samples)
    return with_vetted_interactor(pool, submission, interactor, chain(first, inputs))
