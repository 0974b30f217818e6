"""How checkers and interactors are called, and what their exit codes mean."""

import re
from collections.abc import Mapping
from typing import Literal

from judge.diagnosis import excerpts
from judge.diagnosis.evidence import with_text
from judge.diagnosis.excerpts import LONGEST_NOTE
from judge.execution.program import Job, Program, Run
from judge.grading.run_failures import helper_error, run_failure
from judge.problem.loading import Problem
from judge.problem.text import with_final_newline
from judge.result import Crash, HelperFailure, Hint, Rejection, Result, Verdict

TESTLIB: Mapping[int, Verdict] = {0: "AC", 1: "WA", 2: "WA"}
KATTIS: Mapping[int, Verdict] = {42: "AC", 43: "WA"}
JURY_AT_FAULT = 3  # testlib's _fail, which is meant as a JE
STARTS_WITH_OK = r"(?i)ok\b"
REJECTING_WORD = r"(?i)\b(?:wa|wrong|incorrect|invalid|fail(?:ed)?|partially|exceeded|too many)\b"
PASSING_WORD = r"(?i)(?:ac|accepted|correct|yes|true|pass|passed)[.!]*"  # a whole line


def judging_job(
    problem: Problem, program: Program, stdin: bytes, expected: bytes, actual: bytes | None
) -> Job:
    """Return a checker's job; or, with no `actual` output yet, an interactor's."""
    files = {"input": stdin, "answer": with_final_newline(expected)}
    if problem.validator:
        args = ["input", "answer", "feedback/", *problem.validator.flags]
        job = Job(program, actual or b"", args, files | {"feedback/": b""})
        return job._replace(output_file="feedback/judgemessage.txt", success_status=42)
    args = ["input", "output", "answer"]
    if actual is None:
        return Job(program, args=args, files=files, output_file="output")
    return Job(program, args=args, files=files | {"output": actual})


def lines_of(printed: bytes) -> list[str]:
    lines = printed.decode(errors="surrogateescape").splitlines()
    return [line for line in map(str.strip, lines) if line]


def last_line_of(printed: bytes) -> str:
    lines = lines_of(printed.rstrip().rpartition(b"\n")[2])  # the others may be a huge log
    return lines[-1] if lines else ""


def sounds_wrong(line: str) -> bool:
    return bool(re.search(REJECTING_WORD, line)) and not re.match(STARTS_WITH_OK, line)


def sounds_right(line: str) -> bool:
    return bool(re.match(STARTS_WITH_OK, line) or re.fullmatch(PASSING_WORD, line))


def judging_error(run: Run, failure: Result, is_kattis: bool) -> Result:
    """Make a JE of a checker's or an interactor's failure, which may be meant as a rejection."""
    chose_its_status = run.status >= 0 and not failure.exception
    if failure.verdict == "RE" and chose_its_status:
        last_line = last_line_of(words_of(run, is_kattis))
        failure = failure._replace(reason=Crash(last_line=last_line[:LONGEST_NOTE]))
        failure = with_text(failure, "stdout", run.stdout, excerpts.end)
        if run.status == JURY_AT_FAULT and not is_kattis:
            return helper_error(run.program, failure)
        return Result("JE", HelperFailure(run.program.path, failure, 43 if is_kattis else 1))
    may_mean_wa = failure.exception.startswith("AssertionError") and not is_kattis
    hint = Hint("assert") if may_mean_wa else None
    return helper_error(run.program, failure).with_evidence(hint=hint)


def words_of(run: Run, is_kattis: bool) -> bytes:
    feedback = run.written if is_kattis else None
    return (feedback or run.stderr.strip() or run.stdout).strip()


def decision(problem: Problem, run: Run, role: Literal["checker", "interactor"]) -> Result:
    """Read the verdict from a checker's or an interactor's exit code."""
    is_kattis = problem.validator is not None
    verdicts = KATTIS if is_kattis else TESTLIB
    if failure := run_failure(run, normal_statuses=verdicts):
        return judging_error(run, failure, is_kattis)
    if verdicts[run.status] == "AC":
        return Result("AC")
    words = words_of(run, is_kattis).decode(errors="surrogateescape")
    return Result("WA", Rejection(role, excerpts.note(words)))
