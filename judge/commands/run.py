"""judge run: judges the cases."""

import sys
from argparse import Namespace
from pathlib import Path

from judge import launcher, report
from judge.errors import JudgeError
from judge.pool import cores, in_parallel, start_workers
from judge.problem import Case, Problem, cases_below, find_cases, find_folders, name_of
from judge.program import real_interpreter
from judge.settings import Settings, read_settings
from judge.verdict import Submission, judge_case, prepare

Batch = tuple[Submission, list[Case]]


def cases_to_judge(folder: Path, elsewhere: Path | None = None) -> list[Case]:
    if cases := cases_below(elsewhere) if elsewhere else find_cases(folder):
        return cases
    raise JudgeError(f"no cases: put 01.in and 01.out in {elsewhere or folder / 'samples'}")


def judge_batches(batches: list[Batch], out: report.Report, jobs: int | None = None) -> None:
    tasks = [(submission, case) for submission, cases in batches for case in cases]
    progress = report.Progress(lambda: f"{out.cases_done}/{len(tasks)} cases")
    with start_workers(min(jobs or cores(), len(tasks))) as workers:
        results = in_parallel(
            workers, lambda worker, task: judge_case(worker, *task), tasks, progress.update
        )
        name_width = max((len(name_of(each.problem.folder)) for each, _ in batches), default=0)
        for submission, cases in batches:
            out.problem(submission.problem, zip(cases, results, strict=False), name_width)


def gather(args: Namespace, out: report.Report) -> list[Batch]:
    """Reports each broken problem and carries on with the others."""
    python = real_interpreter(args.python) if args.python else sys.executable
    options = {key: getattr(args, key, None) for key in Settings._fields}
    overrides = {key: value for key, value in options.items() if value is not None}
    folders = []
    for query in args.problems or [None]:
        try:
            folders += find_folders(query)
        except (JudgeError, OSError) as error:
            if query is None and args.solution and args.cases:  # these two need no folder
                folders.append(Path())
            else:
                out.broken(query or "", error)
    batches = []
    for folder in dict.fromkeys(folders):
        try:
            problem = Problem(folder, read_settings(folder)._replace(**overrides))
            submission = prepare(problem, args.solution, python, args.warm)
            batches.append((submission, cases_to_judge(folder, args.cases)))
        except (JudgeError, OSError) as error:
            out.broken(name_of(folder), error)
    return batches


def main(args: Namespace) -> int:
    out = report.Report(args.verbose, args.json)
    batches = gather(args, out)
    if args.warm and not all(submission.solution.warm for submission, _ in batches):
        report.warn(
            "running fresh: --warm needs valid Python under 1 MB, on the judge's interpreter"
        )
    if args.verbose and not launcher.CAN_WATCH:
        report.warn("on this platform, memory is checked only after a program has ended")
    judge_batches(batches, out, args.jobs)
    out.finish()
    return out.exit_status
