"""judge new: starts a problem folder."""

from argparse import ArgumentParser, Namespace

from judge.problem.creating import create_problem, place_for
from judge.problem.loading import load_problem
from judge.report.suggestions import command_line
from judge.report.terminal import Terminal


def declare(parser: ArgumentParser) -> None:
    parser.add_argument(
        "name", metavar="[CONTEST/]NAME", help="the folder to make under ./problems"
    )


def main(args: Namespace, terminal: Terminal) -> int:
    folder = place_for(args.name)
    create_problem(folder, values={})
    terminal.say(f"made {folder}")
    problem = load_problem(folder, args.name, overrides={}, solution=None, warn=terminal.warn)
    terminal.say(f"next: write {problem.sources['solution']}, then {command_line('add', problem)}")
    return 0
