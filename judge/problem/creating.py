"""Makes a new problem's folder from the template."""

import os
import re
import shutil
from collections.abc import Mapping
from fnmatch import fnmatch
from pathlib import Path

from judge.errors import JudgeError
from judge.problem.folders import HIDDEN, PROBLEMS
from judge.problem.layout import can_hold_problems, holds
from judge.problem.settings import Settings, is_plain_name, read_defaults, read_toml, to_toml
from judge.problem.sources import SOLUTION_FILES
from judge.problem.template import SOLUTION, TEMPLATE
from judge.problem.text import read_text, with_final_newline

EDITORS_FILES = (".#*", "#*#", "*~", ".*.sw?")
NOT_COPIED = ("__pycache__", "problem.toml", *EDITORS_FILES)


def place_for(name: str, is_contest: bool = False) -> Path:
    """Return where a new problem or contest of that name goes."""
    for part in name.split("/"):
        awkward = part.startswith((*HIDDEN, "-")) or part != part.strip()
        if not part or awkward or not is_plain_name(part):
            raise JudgeError(f"{name!r} is not a plain folder name, such as two_sum or abc341/a")
    folder = PROBLEMS / name
    contests = [above for above in folder.parents if PROBLEMS in above.parents]
    if is_contest:
        contests.append(folder)
    for contest in contests:
        if not can_hold_problems(contest):
            raise JudgeError(f"{contest} already exists, and is not a contest's folder")
    return folder


def key_of(line: str) -> str:
    return line.partition("=")[0].strip(" \t\"'")


def problem_toml(folder: Path, received: Mapping[str, str | float]) -> str:
    """Return the received values, and then the template's other lines."""
    own = TEMPLATE / "problem.toml"
    in_force = Settings(**read_defaults(folder) | read_toml(own))
    limits = {"time_limit": in_force.time_limit, "memory_limit": in_force.memory_limit}
    text = with_final_newline(read_text(own)) if own.exists() else b""
    lines = text.decode().splitlines(keepends=True)
    if not (received or lines):  # as comments, so that a judge.toml still applies
        return re.sub("(?m)^(?=.)", "# ", to_toml(limits))

    values = {**limits, **received} if received else {}
    leads_out = in_force.python.startswith(f"{TEMPLATE.absolute()}/../")
    if leads_out and folder.parent != TEMPLATE.parent:  # the path has to start further down
        values["python"] = os.path.relpath(in_force.python, folder)
    return to_toml(values) + "".join(line for line in lines if key_of(line) not in values)


def not_copied(folder: str, names: list[str]) -> list[str]:
    def is_wanted(name: str) -> bool:
        path = Path(folder, name)
        is_real = path.is_file() or path.is_dir()  # and not a socket, or a link to nowhere
        return is_real and not any(fnmatch(name, pattern) for pattern in NOT_COPIED)

    return [name for name in names if not is_wanted(name)]


def copy_template(folder: Path) -> None:
    try:
        shutil.copytree(TEMPLATE, folder, ignore=not_copied, dirs_exist_ok=True)
    except shutil.Error as error:
        source, _, why = error.args[0][0]
        raise JudgeError(f"cannot copy {source}: {why}") from None


def create_problem(folder: Path, values: Mapping[str, str | float]) -> None:
    """Make the folder whole, or not at all."""
    settings = problem_toml(folder, values)
    folder.mkdir(parents=True)
    try:
        if TEMPLATE.is_dir():
            copy_template(folder)
        (folder / "samples").mkdir(exist_ok=True)
        if not holds(folder, SOLUTION_FILES):
            (folder / "solution.py").write_bytes(SOLUTION)
        (folder / "problem.toml").write_text(settings, encoding="utf-8")
    except BaseException:
        shutil.rmtree(folder)
        raise
