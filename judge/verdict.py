"""A run and its comparison or checker -> a verdict, with the evidence for it."""

import os
import signal
import sys
from pathlib import Path
from typing import NamedTuple

from judge import view
from judge.compare import first_mismatch, hint
from judge.errors import JudgeError, cause
from judge.problem import Case, Problem
from judge.program import Program, Resources, helper_at, solution_at
from judge.runner import Run, Worker
from judge.text import clean, read_clean, unify_newlines


class Submission(NamedTuple):
    problem: Problem
    solution: Program
    checker: Program | None


class Result(NamedTuple):
    verdict: str
    message: str = ""
    details: str = ""  # already cut short, so that waiting results hold little memory
    used: Resources = Resources(0, 0, 0, 0)

    @property
    def exit_status(self) -> int:
        return {"AC": 0, "JE": 2}.get(self.verdict, 1)


def prepare(
    problem: Problem, solution: Path | None = None, python: str = sys.executable, warm: bool = False
) -> Submission:
    folder, settings = problem
    program = solution_at(solution or folder / "solution.py", settings, python, warm)
    path = folder / "checker.py"
    return Submission(
        problem, program, helper_at(path, settings) if os.path.lexists(path) else None
    )


def fault(run: Run, normal_statuses: tuple[int, ...] = (0,)) -> Result | None:
    """What went wrong with a run, whatever it printed."""
    used, allowed = run.used, run.allowed
    if used.output_mb > allowed.output_mb:
        return Result("OLE", f"printed more than {allowed.output_mb:g} MB")
    if used.memory_mb > allowed.memory_mb:
        return Result("MLE", f"used more than {allowed.memory_mb:g} MB of memory")
    if used.cpu_seconds > allowed.cpu_seconds:
        return Result("TLE", f"used more than {allowed.cpu_seconds:g} s of CPU time")
    if used.wall_seconds > allowed.wall_seconds:
        return Result("TLE", f"still running after {allowed.wall_seconds:g} s on the clock")
    if run.status < 0:
        names = {each.value: each.name for each in signal.Signals}
        return Result("RE", f"killed by {names.get(-run.status, f'signal {-run.status}')}")
    if run.status not in normal_statuses:
        last_words = view.clip(run.stderr_end.rstrip().rpartition(b"\n")[2])
        return Result("RE", f"exit code {run.status}" + (last_words and f": {last_words}"))
    return None


def output_of(worker: Worker, program: Program, stdin: bytes, *args: str) -> bytes:
    """What a program that has to succeed, such as brute.py, prints."""
    run = worker.run(program, stdin, args)
    if failure := fault(run):
        given = view.beginning("input", stdin) if stdin else ""
        evidence = sections(given, view.stderr_section(run.stderr_end))
        raise JudgeError(f"{program.path} failed: {failure.message}", evidence)
    return clean(run.stdout, program.path)


def sections(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def ask_checker(
    worker: Worker, checker: Program, stdin: bytes, expected: bytes, actual: bytes
) -> Result:
    files = {"input": stdin, "output": actual, "answer": expected}
    run = worker.run(checker, args=list(files), files=files)
    if failure := fault(run, normal_statuses=(0, 1, 2)):
        evidence = view.stderr_section(run.stderr_end)
        return Result(
            "JE", f"{checker.path} failed: {failure.message}", evidence and f"checker's {evidence}"
        )
    if run.status == 0:
        return Result("AC")
    said = view.clip(run.stderr_end.strip() or run.stdout.strip(), 500) or "no message"
    evidence = sections(view.beginning("expected", expected), view.beginning("actual", actual))
    return Result("WA", f"checker: {said}", evidence)


def assess(
    worker: Worker, submission: Submission, stdin: bytes, expected: bytes | None, run: Run
) -> Result:
    actual, settings = unify_newlines(run.stdout), submission.problem.settings
    if expected is None:
        message = "no expected output: put a .out or .ans file beside it"
        return Result("JE", message, view.beginning("the solution printed", actual))
    if failure := fault(run):
        return failure
    if submission.checker:
        return ask_checker(worker, submission.checker, stdin, expected, actual)
    if mismatch := first_mismatch(expected, actual, settings):
        advice = hint(expected, actual, mismatch, settings)
        evidence = sections(
            view.side_by_side(expected, actual, mismatch), advice and f"hint: {advice}"
        )
        return Result("WA", view.summary(expected, actual, mismatch), evidence)
    return Result("AC")


def grade(worker: Worker, submission: Submission, stdin: bytes, expected: bytes | None) -> Result:
    run = worker.run(submission.solution, stdin)
    verdict, message, details, _ = assess(worker, submission, stdin, expected, run)
    if verdict != "AC":
        details = sections(
            view.beginning("input", stdin), details, view.stderr_section(run.stderr_end)
        )
    return Result(verdict, message, details, run.used)


def judge_case(worker: Worker, submission: Submission, case: Case) -> Result:
    if case.input is None:
        return Result("JE", "no input: put a .in file beside it")
    try:
        expected = read_clean(case.expected) if case.expected else None
        return grade(worker, submission, read_clean(case.input), expected)
    except (JudgeError, OSError) as error:
        return Result("JE", cause(error))
