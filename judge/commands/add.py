"""judge add: stores a case, then judges it."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.commands import _options as options
from judge.commands._judging import cases_of, judge_batches
from judge.commands._paste_or_file import ask, read
from judge.commands._storing import store_case
from judge.errors import JudgeError
from judge.execution.pool import Pool, cores
from judge.execution.worker import Worker
from judge.grading.answers import answer_of, successful_run
from judge.grading.batch import batch_of
from judge.grading.grade import solving_job
from judge.grading.samples import SampleCheck, samples_of
from judge.grading.submission import Submission, helper_for, prepare
from judge.grading.vetting import vetted
from judge.problem.loading import Problem
from judge.problem.store import Samples
from judge.problem.text import plain_text, with_final_newline
from judge.report import wording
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


def check_text(data: bytes, what: str) -> None:
    try:
        data.decode()
    except UnicodeDecodeError:
        raise JudgeError(f"the {what} is not UTF-8 text; nothing stored") from None


def answer_from_brute(
    submission: Submission, samples: SampleCheck, stdin: bytes, terminal: Terminal
) -> bytes:
    problem = submission.problem
    brute = helper_for(problem, "brute", terminal.announce)
    with Worker() as worker:
        answer = answer_of(worker, brute, stdin, problem.settings)
    if not answer.strip():
        raise JudgeError(
            f"{brute.path} printed nothing (is its main() called?); nothing stored. "
            "If the answer really is empty, give --output /dev/null"
        )
    if fault := samples.failed_by_brute(submission, brute):
        seen = wording.message(fault.result)
        raise JudgeError(
            f"{brute.path} does not pass {fault.case.input} ({seen}); nothing stored. "
            f"Mend it or {fault.case.expected}, or give the expected output yourself"
        )
    terminal.say(f"{brute.path} gives the expected output")
    return answer


def answer_from_solution(submission: Submission, stdin: bytes, terminal: Terminal) -> bytes:
    solution, settings = submission.solution, submission.problem.settings
    with Worker() as worker:
        run = successful_run(worker, solving_job(solution, stdin, settings), stdin)
    output = run.written if settings.output_file else run.stdout
    if output is None:
        raise JudgeError(f"{solution.path} did not write {settings.output_file}; nothing stored")
    answer = plain_text(output, solution.path)
    if not answer.strip():
        terminal.warn(f"{solution.path} printed nothing, so the expected output is empty")
    terminal.say(f"{solution.path} gives the expected output")
    return answer


def has_stored_answer(problem: Problem, stdin: bytes) -> bool:
    known = Samples(problem.folder, problem.settings).find(stdin)
    return bool(known and known.expected)


def missing_answer(
    submission: Submission,
    samples: SampleCheck,
    stdin: bytes,
    from_solution: bool,
    terminal: Terminal,
) -> bytes | None:
    """Return the expected output that the user did not give, or None if none is needed."""
    problem = submission.problem
    if from_solution:
        return answer_from_solution(submission, stdin, terminal)
    if "brute" in problem.sources:
        return answer_from_brute(submission, samples, stdin, terminal)
    if problem.settings.interactive or has_stored_answer(problem, stdin):
        return None
    raise JudgeError(
        f"no expected output, and no {problem.folder / 'brute.py'}; nothing stored. "
        "Paste it, give --output FILE, or trust the solution with --from-solution"
    )


def given_texts(
    args: Namespace, problem: Problem, terminal: Terminal
) -> tuple[bytes, bytes | None]:
    """Return the input, and the expected output if the user gives one."""
    expected = read(args.output) if args.output else None
    if args.input or not os.isatty(0):
        return with_final_newline(read(args.input)), expected
    stdin = ask(terminal, "input")
    if expected is not None or args.from_solution or problem.settings.interactive:
        return stdin, expected
    brute = problem.sources.get("brute")
    aside = f" (at once, to let {brute.name} answer)" if brute else ""
    pasted = ask(terminal, "expected output", aside)
    if not (pasted.strip() or brute or has_stored_answer(problem, stdin)):
        # After an input with no final newline, people press Ctrl-D twice, as cat needs.
        pasted = ask(terminal, "expected output", " (at once, to store nothing)")
    return stdin, pasted if pasted.strip() else None


def main(args: Namespace, terminal: Terminal) -> int:
    problem = options.chosen_problem(args, terminal.warn)
    prepared = prepare(problem, terminal.announce)
    if args.from_solution and problem.settings.interactive:
        raise JudgeError("--from-solution does not apply to an interactive problem")

    stdin, expected = given_texts(args, problem, terminal)
    check_text(stdin, "input")
    if expected is None and not stdin.strip():
        raise JudgeError("the input is empty; if that is meant, give the expected output too")
    with Pool(cores()) as pool:
        samples = SampleCheck(pool, samples_of(problem, terminal.warn), terminal.warn)
        # Only a checker is asked before the case is stored. Judging vets again, with that case.
        submission = vetted(pool, prepared, samples.cases) if prepared.checker else prepared
        if expected is None:
            expected = missing_answer(submission, samples, stdin, args.from_solution, terminal)
    check_text(expected or b"", "expected output")

    case, where = store_case(submission, stdin, expected, args.name or "")
    terminal.say(where)
    batch = batch_of(prepared, cases_of(problem, terminal), only=[case])
    report = TextReport(terminal, options.rerun_options(args))
    return judge_batches([batch], terminal, report.only_case)
