"""A failed run -> a likely cause that the verdict does not show. The words are the report's."""

import os
import re
import shutil
import signal

from judge.execution.program import Program, Run
from judge.grading.result import Result, RunHint
from judge.problem.settings import Settings
from judge.problem.sources import CPP, has_module_beside

FAULTS = (signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE)


def could_use_pypy(solution: Program) -> bool:
    if not solution.interpreter or "pypy" in os.path.realpath(solution.interpreter[0]):
        return False
    return shutil.which("pypy3") is not None


def could_use_sanitizers(solution: Program) -> bool:
    flags = os.environ.get("CXX", "") + os.environ.get("CXXFLAGS", "")
    return solution.path.suffix.lower() in CPP and "-fsanitize=" not in flags


def names_the_file(solution: Program, file: str) -> bool:
    """Look for the file's name in the source, or for its stem in quotes, as in setIO("cow")."""
    name, stem = (re.escape(os.fsencode(each)) for each in (file, os.path.splitext(file)[0]))
    return bool(re.search(rb"%s|[\"']%s[\"']" % (name, stem), solution.path.read_bytes()))


def hint_for(result: Result, run: Run, settings: Settings) -> RunHint | None:
    solution = run.program
    missing = re.search(r"No module named '(\w+)", result.note)
    if missing and has_module_beside(solution.path, missing[1]):
        return RunHint("own module", missing[1])
    if settings.input_file:
        if not (settings.interactive or names_the_file(solution, settings.input_file)):
            return RunHint("input file", settings.input_file)
    elif not run.stdout and re.search(rb"\.in[\"']", solution.path.read_bytes()):
        for path in solution.path.parent.glob("*.in"):
            if names_the_file(solution, path.name):
                return RunHint("own file", path.name)
    if result.reason == "cpu" and could_use_pypy(solution):
        return RunHint("pypy")
    if result.reason == "crash" and -run.status in FAULTS and could_use_sanitizers(solution):
        return RunHint("sanitize")
    return None
