"""judge new: starts a problem folder."""

from argparse import Namespace

from judge import report
from judge.errors import JudgeError
from judge.problem import HIDDEN, PROBLEMS
from judge.settings import Settings
from judge.store import create_problem


def main(args: Namespace) -> int:
    name: str = args.name
    awkward = name.startswith((*HIDDEN, "-")) or "/" in name or "\\" in name
    if not name or awkward or name != name.strip() or not name.isprintable():
        raise JudgeError(f"{name!r} is not one plain folder name, such as two_sum")
    folder = PROBLEMS / name
    try:
        create_problem(folder, Settings())
    except FileExistsError as error:
        raise JudgeError(f"{error.filename} already exists") from None
    report.say(f"made {folder}")
    report.say(f"next: write {folder / 'solution.py'}, then {report.command_for('add', name)}")
    return 0
