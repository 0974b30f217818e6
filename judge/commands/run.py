"""judge run: judges the cases, or runs the solution on one input."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections import Counter
from pathlib import Path

from judge.commands import _options as options
from judge.commands._judging import cases_of, judge_batches
from judge.commands._options import integer_in, number_like
from judge.errors import JudgeError, Warn
from judge.grading.batch import Batch, batch_of
from judge.grading.submission import prepare
from judge.problem.cases import select_cases
from judge.problem.finding import HERE, find_folders
from judge.problem.folders import listed
from judge.problem.layout import name_of
from judge.report.as_json import JsonReport
from judge.report.cases import TextReport
from judge.report.terminal import Terminal


def declare(parser: ArgumentParser) -> None:
    options.declare_problem(parser, nargs="*", default="all")
    add = parser.add_argument
    add("--cases", metavar="DIR", type=Path, help="use the cases below DIR instead")
    add("--case", metavar="NAME", action="append", help="only this one: a number or part of a name")
    add("--show", action="store_true", help="print all of the solution's stdout and stderr")
    add("-x", "--fail-fast", action="store_true", help="stop at the first failure")
    add("--input", metavar="FILE", help="run once on this (- is stdin), and compare nothing")
    add("-j", dest="jobs", metavar="N", type=integer_in(1, 256), help="cases at a time")
    add("-v", dest="verbose", action="store_true", help="a line per case")
    add("--json", action="store_true", help="print one JSON object and nothing else")
    add("--warm", action="store_true", help="fork a started interpreter: much faster")
    add = parser.add_argument_group("overrides of problem.toml").add_argument
    add("--time-limit", metavar="S", type=number_like("time_limit"), help="CPU time per case")
    add("--memory-limit", metavar="MB", type=number_like("memory_limit"), help="resident")
    add("--output-limit", metavar="MB", type=number_like("output_limit"), help="with stderr")
    add("--exact", action=BooleanOptionalAction, help="spaces and line breaks must match")
    add("--ignore-case", action=BooleanOptionalAction, help="yes equals YES")
    add("--float-tolerance", metavar="E", type=number_like("float_tolerance"), help="error allowed")


def chosen_folders(query: str | None, args: Namespace, warn: Warn) -> list[Path]:
    if query is None and args.solution and args.cases:
        return [HERE]  # and no problem nearby, whose settings would be a stranger's
    return find_folders(query, warn)


def told_apart(names: dict[Path, str]) -> dict[Path, str]:
    """Call problems by their paths where they would have the same name, as r1/A and r2/A."""
    uses = Counter(names.values())
    better = {folder: name if uses[name] == 1 else str(folder) for folder, name in names.items()}
    return names if better == names else told_apart(better)  # a path may be a third one's name


def only(queries: list[str], batches: list[Batch]) -> list[Batch]:
    """Keep just the cases that --case names."""
    everything = [case for batch in batches for case in batch.all_cases]
    chosen = set()
    for query in queries:
        if not (matches := select_cases(everything, query)):
            names = listed(list(dict.fromkeys(case.name for case in everything)), most=100)
            raise JudgeError(f"no case matches {query!r} (the cases: {names})")
        chosen.update(matches)
    kept = ((batch, [case for case in batch.all_cases if case in chosen]) for batch in batches)
    return [batch_of(batch.submission, batch.all_cases, cases) for batch, cases in kept if cases]


def main(args: Namespace, terminal: Terminal) -> int:
    if args.input is not None:
        from judge.commands._try_once import try_input

        return try_input(args, terminal)
    text = TextReport(terminal, options.rerun_options(args), args.verbose)
    report = JsonReport(terminal) if args.json else text
    status = 0
    names: dict[Path, str] = {}
    for query in args.problem or [None]:
        try:
            for folder in chosen_folders(query, args, terminal.warn):
                names[folder] = name_of(folder, Path(query or ""))
        except (JudgeError, OSError) as error:
            report.broken(query or "", error, problem=None)
            status = 2
    names = told_apart(names)
    text.name_width = max(map(len, names.values()), default=0)
    batches = []
    for folder, name in names.items():  # one broken problem does not stop the others
        problem = None
        try:
            problem = options.problem_in(folder, name, args, terminal.warn)
            submission = prepare(problem, terminal.announce, args.warm, args.show)
            batches.append(batch_of(submission, cases_of(problem, terminal, args.cases)))
        except (JudgeError, OSError) as error:
            report.broken(name, error, problem)
            status = 2
    try:
        if args.case and batches:
            batches = only(args.case, batches)
    except JudgeError as error:
        report.broken("", error, problem=None)
        batches, status = [], 2

    if args.warm and not all(batch.submission.solution.warm for batch in batches):
        terminal.warn(
            "running fresh: --warm needs valid Python under 1 MB, on the judge's interpreter"
        )
    judged = judge_batches(
        batches,
        terminal,
        report.add,
        report.conclude,
        args.jobs,
        args.fail_fast,
        may_look_again=not args.json,
    )
    report.finish()
    return max(status, judged)
