"""Judging a problem's cases, for the commands that do."""

from collections.abc import Callable
from pathlib import Path

from judge.commands._second_look import deserves_second_look, look_again
from judge.execution.pool import Pool, cores
from judge.grading.batch import Batch, Graded, grade_batches
from judge.grading.vetting import vetted
from judge.problem.cases import Case, cases_below, find_cases
from judge.problem.loading import Problem
from judge.problem.unjudged import check_cases, suspects_below, suspects_in_problem
from judge.report.cases import remind_of_time_limit
from judge.report.terminal import Terminal
from judge.report.wording import doubt
from judge.result import Verdict


def cases_of(problem: Problem, terminal: Terminal, elsewhere: Path | None = None) -> list[Case]:
    """Return the problem's cases, or those below `elsewhere`, and say what is left out."""
    folder, settings = elsewhere or problem.folder, problem.settings
    if elsewhere:
        cases, suspects = cases_below(folder, settings), suspects_below(folder)
    else:
        cases, suspects = find_cases(folder, settings), suspects_in_problem(folder, settings)
    check_cases(folder, cases, suspects, elsewhere or folder / "samples", terminal.warn)
    return cases


def vetted_batch(pool: Pool, batch: Batch) -> Batch:
    return batch._replace(submission=vetted(pool, batch.submission, batch.all_cases))


def is_first_failure_or_crash(verdict: Verdict, earlier: list[Verdict]) -> bool:
    if verdict == "RE":
        return "RE" not in earlier
    return not earlier


def judge_batches(
    batches: list[Batch],
    terminal: Terminal,
    report: Callable[[Graded], None],
    conclude: Callable[[Graded], None] | None = None,
    jobs: int | None = None,
    fail_fast: bool = False,
    may_look_again: bool = True,
) -> int:
    """Judge and report every case, conclude each problem, and return the exit status."""
    total = sum(len(batch.cases) for batch in batches)
    done = status = 0
    looked_at: list[Verdict] = []
    warned: set[str] = set()  # one doubt is enough for a problem
    progress = terminal.progress(lambda: f"{done}/{total} cases")
    with Pool(min(jobs or cores(), total), progress) as pool:
        batches = [vetted_batch(pool, batch) for batch in batches]
        for graded in grade_batches(pool, batches, fail_fast):
            done += 1
            status = max(status, graded.result.exit_status)
            submission, result = graded.batch.submission, graded.result
            name = submission.problem.name
            if result.is_doubtful and name not in warned:
                warned.add(name)
                terminal.warn(doubt(graded.case.input, result))
            report(graded)
            is_due = may_look_again and is_first_failure_or_crash(result.verdict, looked_at)
            if is_due and deserves_second_look(submission, result):
                looked_at.append(result.verdict)
                look_again(submission, result, *graded.case.read(), terminal)
            if graded.is_last and conclude:
                conclude(graded)
            if graded.is_last and graded.summary.has_tle:
                remind_of_time_limit(terminal, submission.problem)
    return status
