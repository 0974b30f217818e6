"""judge paste: checks the solution, then copies it."""

import os
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress

from judge.commands import _options as options
from judge.commands._judging import cases_of, judge_batches
from judge.errors import JudgeError
from judge.execution import cpp
from judge.execution.program import Program
from judge.grading.batch import batch_of
from judge.grading.submission import prepare
from judge.problem.loading import Problem
from judge.problem.sources import CPP, newer_cpp_rivals
from judge.problem.standalone import includes_of, obstacles
from judge.report.cases import TextReport
from judge.report.suggestions import command_line
from judge.report.terminal import Terminal

CLIPBOARDS = ("pbcopy", "wl-copy", "xclip -selection clipboard", "xsel -ib", "clip.exe")


def declare(parser: ArgumentParser) -> None:
    options.declare_problem(parser)
    parser.add_argument("--force", action="store_true", help="copy it even if a check fails")


def copy(text: str) -> bool:
    for command in CLIPBOARDS:
        # clip.exe would read UTF-8 in a legacy code page, and would copy a byte-order mark.
        wide = command == "clip.exe" and not text.isascii()
        with suppress(OSError, subprocess.SubprocessError):
            subprocess.run(
                command.split(),
                input=text.encode("utf-16-le" if wide else "utf-8"),
                stdout=subprocess.DEVNULL,  # xclip stays behind, and would hold a pipe open
                stderr=subprocess.DEVNULL,
                timeout=3,
                check=True,
                # In ours it would die with the terminal, and take the text along.
                # In a new session it could not reach /dev/tty, as a tool for ssh has to.
                process_group=0,
            )
            return True
    return False


def header_obstacles(solution: Program, source: bytes) -> list[str]:
    path = solution.path
    if path.suffix.lower() not in CPP or solution.compile_errors:
        return []
    try:
        return list(includes_of(path, source, cpp.local_headers(path)))
    except cpp.CompileError as error:
        first_line = os.fsdecode(error.args[0]).partition("\n")[0]
        return [f"{path} does not compile without your -D flags: {first_line}"]


def check_language(problem: Problem, flags: Sequence[str]) -> None:
    """Refuse to guess between a Python solution and the C++ that may have replaced it."""
    python = problem.sources["solution"]
    if rivals := newer_cpp_rivals(problem.folder):
        choices = ([*flags, f"--solution={path}"] for path in (*rivals, python))
        raise JudgeError(
            f"{rivals[0]} is newer than {python.name}; nothing copied. Say which to paste:",
            "\n".join(command_line("paste", problem, choice) for choice in choices),
        )


def main(args: Namespace, terminal: Terminal) -> int:
    terminal.out = sys.stderr
    problem = options.chosen_problem(args, terminal.warn)
    path = problem.sources["solution"]
    source = path.read_bytes()
    report = TextReport(terminal, options.rerun_options(args))
    if not (args.solution or args.force):
        check_language(problem, report.options)
    found: list[str] = []

    try:
        submission = prepare(problem, terminal.announce)
        found += header_obstacles(submission.solution, source)
        batch = batch_of(submission, cases_of(problem, terminal))
        status = judge_batches([batch], terminal, report.add, report.conclude)
    except (JudgeError, OSError) as error:
        terminal.complain(error)
        status = 2
    found += obstacles(path, source, terminal.warn)
    for obstacle in found:
        terminal.complain(JudgeError(obstacle))
        status = max(status, 1)
    if status and not args.force:
        force = command_line("paste", problem, [*report.options, "--force"])
        terminal.say("not fit to submit: nothing copied", f"to copy it anyway: {force}")
        return status

    text = source.decode("utf-8-sig", "replace")
    if not sys.stdout.isatty():
        terminal.emit(source)
    elif copy(text):
        terminal.say(f"copied {path} to the clipboard")
    else:
        terminal.say(f"no clipboard tool worked, so here is {path}:")
        terminal.emit(text.encode())
    if problem.settings.url:
        terminal.say(f"the problem's page: {problem.settings.url}")
    return 0
