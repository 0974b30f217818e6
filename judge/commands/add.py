"""judge add: stores a case, then judges it."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from judge import report
from judge.errors import JudgeError
from judge.pool import start_workers
from judge.problem import find_problem
from judge.program import helper_at
from judge.store import Samples, add_sample
from judge.text import MB, SIZE_LIMIT_MB, check_size, clean, is_utf8
from judge.verdict import judge_case, output_of, prepare

TERMINAL_LINE_LIMIT = 4095  # Linux silently drops the rest of a longer line


def storable(data: bytes, origin: object) -> bytes:
    data = clean(data, origin)
    if not is_utf8(data):
        raise JudgeError(f"{origin}: not UTF-8 text; nothing stored")
    return data


def read(path: Path | None) -> bytes:
    """A file, which may be a pipe, or else stdin."""
    with open(path or 0, "rb", closefd=bool(path)) as file:
        check_size(os.fstat(file.fileno()).st_size, path or "stdin")
        return storable(file.read(SIZE_LIMIT_MB * MB + 1), path or "stdin")


def ask(what: str, aside: str = "") -> bytes:
    print(f"Paste the {what}, then press Ctrl-D{aside}:", file=sys.stderr)
    lines = [os.read(0, MB)]
    while lines[-1].endswith(b"\n"):  # a terminal returns part of a line only for Ctrl-D
        lines.append(os.read(0, MB))
    if lines[-1]:
        print(file=sys.stderr)
    if any(len(line.rstrip(b"\n")) >= TERMINAL_LINE_LIMIT for line in lines):
        raise JudgeError("the terminal cut a long line; use --input FILE and --output FILE")
    return storable(b"".join(lines), f"the pasted {what}")


def main(args: Namespace) -> int:
    problem = find_problem(args.problem)
    submission = prepare(problem)
    brute = problem.folder / "brute.py"

    expected = read(args.output) if args.output else None
    pasting = args.input is None and os.isatty(0)
    stdin = ask("input") if pasting else read(args.input)
    if pasting and expected is None and not args.from_solution:
        pasted = ask(
            "expected output", " (at once, to let brute.py answer)" if brute.exists() else ""
        )
        expected = pasted if pasted.strip() else None

    with start_workers(1) as [worker]:
        if expected is None and not stdin.strip():
            raise JudgeError("the input is empty; if that is meant, give the expected output too")
        if expected is None and (args.from_solution or brute.exists()):
            supplier = (
                submission.solution if args.from_solution else helper_at(brute, problem.settings)
            )
            expected = storable(output_of(worker, supplier, stdin), supplier.path)
            report.say(f"{supplier.path} gives the expected output")
        if expected is not None:
            case, written = add_sample(problem, stdin, expected, args.name or "")
        elif (known := Samples(problem).find(stdin)) and known.expected:
            case, written = known, False
        else:
            raise JudgeError(
                f"no expected output, and no {brute}; nothing stored. "
                "Paste it, give --output FILE, or trust the solution with --from-solution"
            )
        report.show_stored(case, written)
        result = judge_case(worker, submission, case)
    report.show_case(case, result)
    return result.exit_status
