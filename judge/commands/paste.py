"""judge paste: checks the solution, then copies it."""

import subprocess
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from judge.commands import _options as options
from judge.commands._judging import cases_of, judge_batches
from judge.errors import JudgeError
from judge.grading.batch import Graded, batch_of
from judge.grading.result import Result
from judge.grading.submission import prepare
from judge.problem.standalone import objections
from judge.report.cases import TextReport
from judge.report.suggestions import command_line
from judge.report.terminal import Terminal
from judge.report.wording import leniency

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
            )
            return True
    return False


def main(args: Namespace, terminal: Terminal) -> int:
    terminal.out = sys.stderr
    problem = options.chosen_problem(args, terminal.warn)
    path = problem.sources["solution"]
    source = path.read_bytes()
    report = TextReport(terminal, options.rerun_options(args))
    results: list[Result] = []
    headers: tuple[str, ...] = ()

    def note(graded: Graded) -> None:
        report.add(graded)
        results.append(graded.result)

    try:
        submission = prepare(problem, terminal.announce)
        headers = submission.solution.local_headers
        status = judge_batches([batch_of(submission, cases_of(problem, terminal))], terminal, note)
    except (JudgeError, OSError) as error:
        terminal.complain(error)
        status = 2
    for objection in objections(path, source, headers, terminal.warn):
        terminal.complain(JudgeError(objection))
        status = max(status, 1)
    if status and not args.force:
        force = command_line("paste", problem, [*report.options, "--force"])
        terminal.say(
            "not fit to submit: nothing copied", f"{leniency(results)}to copy it anyway: {force}"
        )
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
        terminal.say(f"submit at {problem.settings.url}")
    return 0
