"""judge add: stores a case, then judges it."""

import os
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from judge.commands import _options as options
from judge.commands._judging import judge_batches
from judge.commands._reading import ask, read
from judge.commands._storing import store_case
from judge.errors import JudgeError
from judge.execution.program import Program
from judge.execution.worker import Worker
from judge.grading.batch import batch_of
from judge.grading.grade import answer_of
from judge.grading.submission import prepare, program_for
from judge.problem.cases import find_cases
from judge.problem.settings import Settings
from judge.problem.store import Samples
from judge.report.cases import TextReport
from judge.report.terminal import Terminal


def declare(parser: ArgumentParser) -> None:
    options.declare_problem(parser)
    add = parser.add_argument
    add("--input", metavar="FILE", type=Path, help="default: stdin, or ask on a terminal")
    add("--name", help="words to put after the case's number")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--output", metavar="FILE", type=Path, help="the expected output (default: brute.py's)")
    add("--from-solution", action="store_true", help="expect what the solution prints now")


def storable(data: bytes, origin: object) -> bytes:
    try:
        data.decode()
    except UnicodeDecodeError:
        raise JudgeError(f"{origin}: not UTF-8 text; nothing stored") from None
    return data


def supplied_by(program: Program, stdin: bytes, settings: Settings) -> bytes:
    with closing(Worker()) as worker:
        answer = storable(answer_of(worker, program, stdin, settings), program.path)
    if not answer.strip():
        raise JudgeError(
            f"{program.path} printed nothing (is its main() called?); nothing stored. "
            "If the answer really is empty, give --output /dev/null"
        )
    return answer


def main(args: Namespace, terminal: Terminal) -> int:
    problem = options.chosen_problem(args, terminal.warn)
    submission = prepare(problem, terminal.announce)
    brute, settings = problem.sources.get("brute"), problem.settings
    if args.from_solution and settings.interactive:
        raise JudgeError("--from-solution does not apply to an interactive problem")

    expected = storable(read(args.output), args.output) if args.output else None
    pasting = args.input is None and os.isatty(0)
    stdin = storable(ask(terminal, "input") if pasting else read(args.input), args.input or "stdin")
    if pasting and expected is None and not args.from_solution and not settings.interactive:
        aside = f" (at once, to let {brute.name} answer)" if brute else ""
        pasted = storable(ask(terminal, "expected output", aside), "the pasted expected output")
        expected = pasted if pasted.strip() else None

    if expected is None and not stdin.strip():
        raise JudgeError("the input is empty; if that is meant, give the expected output too")
    if expected is None and (args.from_solution or brute):
        own = submission.solution
        supplier = own if args.from_solution else program_for(problem, "brute", terminal.announce)
        expected = supplied_by(supplier, stdin, settings)
        terminal.say(f"{supplier.path} gives the expected output")
    if expected is None and not settings.interactive:
        known = Samples(problem.folder, settings).find(stdin)
        if not (known and known.expected):
            raise JudgeError(
                f"no expected output, and no {problem.folder / 'brute.py'}; nothing stored. "
                "Paste it, give --output FILE, or trust the solution with --from-solution"
            )
    case = store_case(problem, stdin, expected, args.name or "", terminal)
    batch = batch_of(submission, find_cases(problem.folder, settings, terminal.warn), only=[case])
    return judge_batches([batch], terminal, TextReport(terminal, options.rerun_options(args)).case)
