"""Many problems' cases -> their Results, in order."""

from collections.abc import Iterator
from typing import NamedTuple

from judge.execution.pool import Pool
from judge.execution.worker import Worker
from judge.grading.grade import grade_case
from judge.grading.submission import Submission
from judge.problem.cases import Case
from judge.result import Result


class Batch(NamedTuple):
    submission: Submission
    cases: list[Case]
    all_cases: list[Case]  # of the problem, if only some are to be judged


def batch_of(submission: Submission, cases: list[Case], only: list[Case] | None = None) -> Batch:
    if submission.solution.compile_errors:  # one verdict, which belongs to no case
        only = [Case("", None, None)]
    return Batch(submission, only or cases, cases)


class Summary(NamedTuple):
    worst: Result = Result("AC")  # of equally bad ones, the first
    cases: int = 0
    failed: int = 0
    has_tle: bool = False
    slowest_seconds: float = 0
    peak_mb: float = 0

    def plus(self, result: Result) -> "Summary":
        return Summary(
            worst=result if result.exit_status > self.worst.exit_status else self.worst,
            cases=self.cases + 1,
            failed=self.failed if result.verdict == "AC" else self.failed + 1,
            has_tle=self.has_tle or result.verdict == "TLE",
            slowest_seconds=max(self.slowest_seconds, result.used.cpu_seconds),
            peak_mb=max(self.peak_mb, result.used.memory_mb),
        )


class Graded(NamedTuple):
    batch: Batch
    case: Case
    result: Result
    summary: Summary  # of its batch so far
    is_last: bool  # of its batch


def grade_batches(pool: Pool, batches: list[Batch], fail_fast: bool) -> Iterator[Graded]:
    def work(worker: Worker, task: tuple[Batch, Case]) -> Result:
        batch, case = task
        return grade_case(worker, batch.submission, case)

    tasks = [(batch, case) for batch in batches for case in batch.cases]
    summary = Summary()
    for (batch, case), result in zip(tasks, pool.map(work, tasks), strict=True):
        summary = summary.plus(result)
        stops = fail_fast and result.verdict != "AC"
        is_last = stops or case is batch.cases[-1]
        yield Graded(batch, case, result, summary, is_last)
        if stops:
            return
        if is_last:
            summary = Summary()
