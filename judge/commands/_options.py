"""The flags that several commands have, and the Problem that they describe."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path

from judge.errors import Warn
from judge.problem.finding import find_folder
from judge.problem.layout import name_of
from judge.problem.loading import Problem, load_problem
from judge.problem.settings import IDENTITY, KEYS, broken_rule, checked

PROBLEM = "a folder, or a name or part of a name under ./problems"
OVERRIDES = [key for key in KEYS if key not in IDENTITY]


def number_like(key: str) -> Callable[[str], float]:
    def number(text: str) -> float:
        if rule := broken_rule(key, float(text)):
            raise ArgumentTypeError(f"must be {rule}")
        return float(text)

    return number


def integer_in(low: int, high: int) -> Callable[[str], int]:
    def integer(text: str) -> int:
        if not low <= int(text) <= high:
            raise ArgumentTypeError(f"must be from {low} to {high:,}")
        return int(text)

    return integer


def declare_problem(parser: ArgumentParser, nargs: str = "?", default: str = "this folder") -> None:
    parser.add_argument(
        "problem", metavar="PROBLEM", nargs=nargs, help=f"{PROBLEM} (default: {default})"
    )
    parser.add_argument(
        "--solution", metavar="FILE", help="a Python or C++ file, or any executable"
    )
    parser.add_argument("--python", metavar="EXE", help="the solution's interpreter, such as pypy3")


def given(args: Namespace, *keys: str) -> dict[str, object]:
    """Return those of the options that the user gave."""
    return {key: value for key, value in vars(args).items() if key in keys and value is not None}


def problem_in(folder: Path, name: str, args: Namespace, warn: Warn) -> Problem:
    overrides = checked(given(args, *OVERRIDES), "the command line")
    return load_problem(folder, name, overrides, args.solution, warn)


def chosen_problem(args: Namespace, warn: Warn) -> Problem:
    folder = find_folder(args.problem)
    return problem_in(folder, name_of(folder), args, warn)


def rerun_options(args: Namespace) -> list[str]:
    """Return the given flags that bear on a verdict, as `run` takes them."""
    words = []
    for key, value in given(args, "solution", "cases", *OVERRIDES).items():
        flag = key.replace("_", "-")
        if isinstance(value, bool):
            words.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            words.append(f"--{flag}={value}")  # with =, even a value that starts with - works
    return words
