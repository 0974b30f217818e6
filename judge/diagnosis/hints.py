"""A failed run -> a likely cause that the verdict does not show. The words are the report's."""

import os
import re
import signal
import unicodedata
from pathlib import Path

from judge.compare import WHITESPACE, WORD, Mismatch, first_mismatch, tokens
from judge.diagnosis import excerpts
from judge.execution.program import Program, Run
from judge.problem.settings import Settings, Tolerance
from judge.problem.sources import CPP, has_module_beside
from judge.result import Hint, Result

FAULTS = (signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE)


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


def for_expected_token(token: bytes) -> Hint | None:
    for char in excerpts.head(token, excerpts.LONGEST_NOTE):
        char = "\xa0" if char == "\udca0" else char  # as Latin-1 has it
        if not char.isascii() and unicodedata.category(char) in ("Zs", "Cf"):
            return Hint("invisible", f"{unicodedata.name(char).lower()} (U+{ord(char):04X})")
    return None


def for_any_program(result: Result) -> Hint | None:
    if result.finding and result.reason != "crash":
        return Hint("sanitizer", result.finding)
    if (result.thread_failure or result).hit_recursion_limit:
        return Hint("recursion")
    if "dialogue" in result.texts and result.reason == "clock":
        return Hint("flush")
    return result.difference.hint if result.difference else None


def for_checker(run: Run) -> Hint | None:
    return Hint("assert") if b"AssertionError" in run.stderr else None


def for_brute(error: Result, generator: Path) -> Hint | None:
    is_slow = error.helper_failure and error.helper_failure.verdict == "TLE"
    return Hint("sizes", str(generator)) if is_slow else None


def could_use_sanitizers(solution: Program) -> bool:
    flags = os.environ.get("CXX", "") + os.environ.get("CXXFLAGS", "")
    return solution.path.suffix.lower() in CPP and "-fsanitize=" not in flags


def names_the_file(solution: Program, file: str) -> bool:
    """Look for the file's name in the source, or for its stem in quotes, as in setIO("cow")."""
    name, stem = (re.escape(os.fsencode(each)) for each in (file, os.path.splitext(file)[0]))
    return bool(re.search(rb"%s|[\"']%s[\"']" % (name, stem), solution.path.read_bytes()))


def for_solution(result: Result, run: Run, settings: Settings) -> Hint | None:
    solution = run.program
    missing = re.search(r"No module named '(\w+)", result.note)
    if missing and has_module_beside(solution.path, missing[1]):
        return Hint("own module", missing[1])
    if settings.input_file:
        if not (settings.interactive or names_the_file(solution, settings.input_file)):
            return Hint("input file", settings.input_file)
    elif not run.stdout and re.search(rb"\.in[\"']", solution.path.read_bytes()):
        for path in solution.path.parent.glob("*.in"):
            if names_the_file(solution, path.name):
                return Hint("own file", path.name)
    if result.reason == "crash" and -run.status in FAULTS and could_use_sanitizers(solution):
        return Hint("sanitize")
    return for_any_program(result)
