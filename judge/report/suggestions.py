"""Commands for the user to run next, in the form that they are already using."""

import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from judge.problem.cases import Case, number_of, select_cases
from judge.problem.folders import PROBLEMS
from judge.problem.loading import Problem
from judge.problem.sources import CPP


def octal(char: str) -> str:
    return "".join(f"\\0{byte:03o}" for byte in os.fsencode(char))


def quoted(word: str) -> str:
    """Quote a word for a shell, using only characters that the terminal prints as they are."""
    if word.isprintable():
        return shlex.quote(word)
    escaped = "".join(char if char.isprintable() and char != "\\" else octal(char) for char in word)
    return f'"$(printf %b {shlex.quote(escaped)})"'


def compiler_settings(problem: Problem) -> list[str]:
    if not any(path.suffix.lower() in CPP for path in problem.sources.values()):
        return []
    given = (name for name in ("CXX", "CXXFLAGS") if os.environ.get(name))
    return [f"{name}={quoted(os.environ[name])}" for name in given]


def query_for(problem: Problem, options: Sequence[str]) -> list[str]:
    """Return the PROBLEM argument, if one is needed."""
    flags = {option.partition("=")[0] for option in options}
    if problem.folder == Path() and flags >= {"--solution", "--cases"}:
        return []  # a dot would mean each problem below here
    by_name = problem.folder == PROBLEMS / problem.name and not os.path.exists(problem.name)
    query = problem.name if by_name else str(problem.folder)
    return [f"./{problem.folder}" if query.startswith("-") else query]


def command_line(command: str, problem: Problem, options: Sequence[str] = ()) -> str:
    query = query_for(problem, options)
    if "MAKELEVEL" in os.environ:
        words = ["make", "judge" if command == "run" else command]
        words += [f"P={quoted(word)}" for word in query]
        if python := os.environ.get("PYTHON"):  # make exports what its command line sets
            words.append(f"PYTHON={quoted(python)}")
        if options:
            words.append("ARGS=" + quoted(shlex.join(options).replace("$", "$$")))
    else:
        python = quoted(sys.orig_argv[0]) if "python3." in sys.orig_argv[0] else "python3"
        program = f"{python} -m judge" if sys.argv[0].endswith("__main__.py") else "judge"
        words = [program, command, *map(quoted, [*query, *options])]
    return " ".join([*compiler_settings(problem), *words])


def rerun(problem: Problem, case: Case, cases: list[Case], options: Sequence[str]) -> str:
    query = str(number_of(case))
    if select_cases(cases, query) != [case]:
        query = str(case.input or case.expected)
    return "rerun: " + command_line("run", problem, [*options, f"--case={query}", "--show"])
