"""judge run --input: runs the solution once, and compares nothing."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from judge.commands import _options as options
from judge.commands._paste_or_file import ask, read
from judge.commands._second_look import deserves_second_look, look_again
from judge.errors import JudgeError
from judge.execution.worker import Worker
from judge.grading.grade import grade
from judge.grading.submission import prepare
from judge.problem.finding import find_folder
from judge.problem.layout import name_of
from judge.problem.text import with_final_newline
from judge.report.cases import remind_of_time_limit, show_try
from judge.report.terminal import Terminal


def try_input(args: Namespace, terminal: Terminal) -> int:
    if len(args.problem) > 1 or args.json or args.case or args.cases:
        raise JudgeError(
            "--input takes one problem, and goes with none of --json, --case and --cases"
        )
    query = args.problem[0] if args.problem else None
    folder = Path() if args.solution and not query else find_folder(query)
    problem = options.problem_in(folder, name_of(folder), args, terminal.warn)
    sources = dict(problem.sources)
    sources.pop("checker", None)
    # With no interactor, the input stands for its replies.
    interactive = problem.settings.interactive and "interactor" in sources
    problem = problem._replace(
        sources=sources, settings=problem.settings._replace(interactive=interactive)
    )
    submission = prepare(problem, terminal.announce, args.warm, args.show)
    submission = submission._replace(keeps_all_output=True, checks_answers=False)
    path = None if args.input == "-" else Path(args.input)
    stdin = ask(terminal, "input") if not path and os.isatty(0) else with_final_newline(read(path))
    with Worker() as worker:
        result = grade(worker, submission, stdin, expected=None)
    terminal.out = sys.stderr
    show_try(terminal, result)
    if result.verdict == "TLE":
        remind_of_time_limit(terminal, problem)
    if deserves_second_look(submission, result):
        look_again(submission, result, stdin, None, terminal)
    return 0 if result.verdict == "WA" else result.exit_status
