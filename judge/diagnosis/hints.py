"""A failed run -> a likely cause that the verdict does not show. The words are the report's."""

import os
import re
from pathlib import Path

from judge.compare import WHITESPACE, Mismatch, first_mismatch
from judge.diagnosis.excerpts import source_of
from judge.diagnosis.harmless import harmless
from judge.execution.program import Program, Run
from judge.problem.settings import Settings, Tolerance
from judge.result import Hint, Result

C_OPENS_A_FILE = rb"fopen|freopen|basic_i?fstream"
INTEGER = rb"-?\d{1,4000}"  # int() refuses much longer ones
SETS_RECURSION_LIMIT = rb"(?m)^[^#\n]*setrecursionlimit *\("  # and not in a comment


def is_rounded(want: bytes, got: bytes) -> bool:
    """Tell whether the second number is the first with fewer digits."""
    from decimal import Context, Decimal

    exact, printed = Decimal(want.decode()), Decimal(got.decode())
    return Context(traps=[]).quantize(exact, printed) == printed


def is_cut_to_32_bits(want: bytes, got: bytes) -> bool:
    """Tell whether the second integer is what an int or an unsigned keeps of the first."""
    if not (re.fullmatch(INTEGER, want) and re.fullmatch(INTEGER, got)):
        return False
    exact, printed = int(want), int(got)
    if printed in (exact, -1, 0, 1):  # programs print those three for other reasons
        return False
    unsigned, signed = exact % 2**32, (exact + 2**31) % 2**32 - 2**31
    return printed in (unsigned, signed)


def for_outputs(expected: bytes, actual: bytes, at: Mismatch, settings: Settings) -> Hint | None:
    """Name the one small thing that separates the outputs, if that is all."""
    rest = expected[at.expected.start :], actual[at.actual.start :]
    if not first_mismatch(*rest, settings._replace(ignore_case=True)):
        return Hint("letter case")
    is_same_text = expected.translate(None, WHITESPACE) == actual.translate(None, WHITESPACE)
    if is_same_text and (settings.exact or len(expected.split()) != len(actual.split())):
        return Hint("spacing")  # but 1 23 for 12 3 is two wrong numbers
    want, got = expected[at.expected], actual[at.actual]
    if is_cut_to_32_bits(want, got):
        return Hint("32 bits", got.decode())
    fractional = re.search(rb"[.eE]", want)  # 7.0 for 7 is a bug, not rounding
    rounded = settings._replace(float_tolerance=Tolerance(1e-4, 1e-4))
    if not fractional or first_mismatch(*rest, rounded):
        return None
    if not settings.float_tolerance:
        return Hint("rounding")
    return Hint("digits") if is_rounded(want, got) else None


def for_exception(exception: str, program: Program) -> Hint | None:
    if exception.startswith("ModuleNotFoundError"):
        return Hint("helper's module" if program.is_helper else "module", program.interpreter[0])
    if exception.startswith("RecursionError: maximum recursion depth"):
        return None if re.search(SETS_RECURSION_LIMIT, source_of(program)) else Hint("recursion")
    return None


def names_the_file(solution: Program, file: str) -> bool:
    """Look for the file's name in the source, or for its stem in quotes, as in setIO("cow")."""
    stem, source = Path(file).stem, source_of(solution)
    return any(os.fsencode(text) in source for text in (file, f'"{stem}"', f"'{stem}'"))


def for_unread_input(result: Result, solution: Program) -> Hint | None:
    # A binary has lost what `#ifndef ONLINE_JUDGE` guards.
    code = solution.source or Path(solution.file).read_bytes()
    if b"/dev/stdin" in code:  # a new descriptor, whose offset we cannot see
        return None
    may_open_a_file = re.search(C_OPENS_A_FILE, code)
    if may_open_a_file or result.exception.startswith("FileNotFoundError"):
        return Hint("own file")
    return Hint("read nothing") if result.verdict == "WA" else None  # or it never got so far


def for_solution(result: Result, run: Run, stdin: bytes, settings: Settings) -> Hint | None:
    solution = run.program
    failure = result.evidence.thread_failure or result
    if hint := failure.evidence.hint or result.evidence.hint:
        return hint
    if settings.interactive:
        return Hint("flush") if result.reason == "clock" else None
    if file := settings.input_file:
        return None if names_the_file(solution, file) else Hint("input file", file)
    if stdin.strip() and not run.stdin_offset:
        return for_unread_input(failure, solution)
    return None


@harmless
def with_hint(result: Result, run: Run, stdin: bytes, settings: Settings) -> Result:
    return result.with_evidence(hint=for_solution(result, run, stdin, settings))
