"""Judging a problem's cases, for the commands that do."""

from collections.abc import Callable
from pathlib import Path

from judge.errors import JudgeError
from judge.execution.pool import Pool, cores
from judge.grading.batch import Batch, Graded, grade_batches
from judge.problem.cases import Case, cases_below, find_cases
from judge.problem.loading import Problem
from judge.report.terminal import Terminal


def cases_of(problem: Problem, terminal: Terminal, elsewhere: Path | None = None) -> list[Case]:
    find = cases_below if elsewhere else find_cases
    if cases := find(elsewhere or problem.folder, problem.settings, terminal.warn):
        return cases
    raise JudgeError(f"no cases: put 01.in and 01.out in {elsewhere or problem.folder / 'samples'}")


def judge_batches(
    batches: list[Batch],
    terminal: Terminal,
    report: Callable[[Graded], None],
    jobs: int | None = None,
    fail_fast: bool = False,
) -> int:
    """Judge and report every case, and return the exit status."""
    total = sum(len(batch.cases) for batch in batches)
    done = status = 0
    progress = terminal.progress(lambda: f"{done}/{total} cases")
    with Pool(min(jobs or cores(), total), progress) as pool:
        for graded in grade_batches(pool, batches, fail_fast):
            done += 1
            status = max(status, graded.result.exit_status)
            report(graded)
    return status
