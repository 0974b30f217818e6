"""Commands for the user to run next, in the form that they are already using."""

import os
import shlex
import sys
from collections.abc import Sequence

from judge.problem.cases import Case, number_of, select_cases
from judge.problem.folders import PROBLEMS
from judge.problem.loading import Problem


def option(flag: str, value: str) -> list[str]:
    return [f"--{flag}={value}"] if value.startswith("-") else [f"--{flag}", value]


def command_line(command: str, problem: Problem, options: Sequence[str] = ()) -> str:
    by_name = problem.folder == PROBLEMS / problem.name and not os.path.exists(problem.name)
    query = problem.name if by_name else str(problem.folder)
    if query.startswith("-"):
        query = f"./{problem.folder}"
    if "MAKELEVEL" in os.environ:
        args = ["ARGS=" + shlex.quote(shlex.join(options).replace("$", "$$"))] if options else []
        return " ".join(
            ["make", "judge" if command == "run" else command, f"P={shlex.quote(query)}", *args]
        )
    program = "python3 -m judge" if sys.argv[0].endswith("__main__.py") else "judge"
    return f"{program} {shlex.join([command, query, *options])}"


def rerun(problem: Problem, case: Case, cases: list[Case], options: Sequence[str]) -> str:
    queries = [str(number_of(case)), case.name, str(case.input or case.expected)]
    query = next((each for each in queries if select_cases(cases, each) == [case]), queries[-1])
    return "rerun: " + command_line("run", problem, [*options, *option("case", query), "--show"])
