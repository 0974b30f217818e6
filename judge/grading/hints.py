"""A failed run -> a likely cause that the verdict does not show. The words are the report's."""

import os
import re
import shutil

from judge.execution.program import Program
from judge.grading.result import Hint, Result
from judge.problem.settings import Settings


def could_use_pypy(solution: Program) -> bool:
    if not solution.interpreter or "pypy" in os.path.realpath(solution.interpreter[0]):
        return False
    return shutil.which("pypy3") is not None


def names_the_file(solution: Program, file: str) -> bool:
    """Look for the file's name in the source, or for its stem in quotes, as in setIO("cow")."""
    name, stem = (re.escape(os.fsencode(each)) for each in (file, os.path.splitext(file)[0]))
    return bool(re.search(rb"%s|[\"']%s[\"']" % (name, stem), solution.path.read_bytes()))


def hint_for(result: Result, solution: Program, settings: Settings) -> Hint | None:
    reads_a_file = settings.input_file and not settings.interactive
    if reads_a_file and not names_the_file(solution, settings.input_file):
        return Hint("input file", settings.input_file)
    if result.reason == "cpu" and could_use_pypy(solution):
        return Hint("pypy")
    return None
