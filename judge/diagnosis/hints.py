"""A failed run -> a likely cause that the verdict does not show. The words are the report's."""

import os
import re
import unicodedata
from pathlib import Path

from judge.compare import WHITESPACE, WORD, Mismatch, first_mismatch, tokens
from judge.execution.program import Program, Run
from judge.problem.settings import Settings, Tolerance
from judge.problem.sources import has_module_beside
from judge.result import Hint, Place, Result

PYTHON_OPENS_A_FILE = rb"\bopen\((?![012]\b)"
BINARY_OPENS_A_FILE = rb"fopen|freopen|basic_[io]?fstream|basic_filebuf"


def has_same_tokens(a: bytes, b: bytes) -> bool:
    """Compare sums of hashes, since sorting the tokens would take many times their size."""
    return sum(map(hash, tokens(a, 0, WORD))) == sum(map(hash, tokens(b, 0, WORD)))


def for_outputs(expected: bytes, actual: bytes, at: Mismatch, settings: Settings) -> Hint | None:
    """Name the one small thing that separates the outputs, if that is all."""
    rest = expected[at.expected.start :], actual[at.actual.start :]
    if not first_mismatch(*rest, settings._replace(ignore_case=True)):
        return Hint("letter case")
    if expected.translate(None, WHITESPACE) == actual.translate(None, WHITESPACE):
        return Hint("spacing")
    if has_same_tokens(*rest):
        return Hint("order")
    want, got = expected[at.expected], actual[at.actual]
    fractional = re.search(rb"[.eE]", want)  # 7.0 for 7 is a bug, not rounding
    rounded = settings._replace(float_tolerance=Tolerance(1e-4, 1e-4))
    if not fractional or first_mismatch(*rest, rounded):
        return None
    if not settings.float_tolerance:
        return Hint("rounding")
    return Hint("digits") if len(got) < len(want) else None


def for_expected_token(token: Place) -> Hint | None:
    for char in token.same + token.differing:
        char = "\xa0" if char == "\udca0" else char  # as Latin-1 has it
        if not char.isascii() and unicodedata.category(char) in ("Zs", "Cf"):
            return Hint("invisible", f"{unicodedata.name(char).lower()} (U+{ord(char):04X})")
    return None


def for_exception(exception: str) -> Hint | None:
    return Hint("recursion") if exception.startswith("RecursionError") else None


def for_checker(run: Run) -> Hint | None:
    return Hint("assert") if b"AssertionError" in run.stderr else None


def names_the_file(solution: Program, file: str) -> bool:
    """Look for the file's name in the source, or for its stem in quotes, as in setIO("cow")."""
    name, stem = (re.escape(os.fsencode(each)) for each in (file, os.path.splitext(file)[0]))
    return bool(re.search(rb"%s|[\"']%s[\"']" % (name, stem), solution.path.read_bytes()))


def for_unread_input(result: Result, run: Run) -> Hint | None:
    solution = run.program
    code = Path(solution.file).read_bytes()  # a binary has lost what `#ifndef ONLINE_JUDGE` guards
    if b"/dev/stdin" in code:  # a new descriptor, whose offset we cannot see
        return None
    if re.search(PYTHON_OPENS_A_FILE if solution.interpreter else BINARY_OPENS_A_FILE, code):
        return Hint("own file")
    crashed_early = result.verdict == "RE" and result.evidence.position
    return None if crashed_early else Hint("read nothing")


def for_solution(result: Result, run: Run, stdin: bytes, settings: Settings) -> Hint | None:
    solution = run.program
    failure = result.evidence.thread_failure or result
    if hint := failure.evidence.hint or result.evidence.hint:
        return hint
    missing = re.search(r"No module named '(\w+)", result.exception)
    if missing and has_module_beside(solution.path, missing[1]):
        return Hint("own module", missing[1])
    if settings.interactive:
        return Hint("flush") if result.reason == "clock" else None
    if file := settings.input_file:
        return None if names_the_file(solution, file) else Hint("input file", file)
    if stdin.strip() and not run.stdin_offset:
        return for_unread_input(failure, run)
    return None


def with_hint(result: Result, run: Run, stdin: bytes, settings: Settings) -> Result:
    return result.with_evidence(hint=for_solution(result, run, stdin, settings))
