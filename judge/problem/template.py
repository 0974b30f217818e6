"""What a new problem starts as: the user's problems/.template/, or else our own files."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from judge.problem.layout import PROBLEMS
from judge.problem.settings import Settings, read_defaults, read_toml, to_toml
from judge.problem.sources import solution_candidates
from judge.problem.text import read_clean

TEMPLATE = PROBLEMS / ".template"
SOLUTION = b"""\
import sys


def main() -> None:
    tokens = sys.stdin.read().split()
    raise NotImplementedError(f"read {len(tokens)} tokens; now solve the problem")


if __name__ == "__main__":
    main()
"""


def is_untouched(solution: Path) -> bool:
    above = Path(os.path.abspath(solution)).parents
    originals = [
        each.parent / TEMPLATE / solution.name for each in above if each.name == PROBLEMS.name
    ]
    texts = [SOLUTION, *(path.read_bytes() for path in originals if path.is_file())]
    return solution.is_file() and solution.read_bytes() in texts


def problem_toml(folder: Path, values: Mapping[str, str | float]) -> str:
    """The given values, then the template's other lines."""
    own = TEMPLATE / "problem.toml"
    in_force = Settings(**read_defaults(folder) | read_toml(own))
    limits = {"time_limit": in_force.time_limit, "memory_limit": in_force.memory_limit}
    lines = read_clean(own).decode().splitlines(keepends=True) if own.exists() else []
    if not values:  # as comments, so that a judge.toml still applies
        return "".join(lines) or re.sub("(?m)^(?=.)", "# ", to_toml(limits))
    values = {**limits, **values}
    others = (line for line in lines if line.partition("=")[0].strip(" \t\"'") not in values)
    return to_toml(values) + "".join(others)


def create_problem(folder: Path, values: Mapping[str, str | float]) -> None:
    """Whole or not at all."""
    import shutil  # slow to import, and judging needs only is_untouched

    settings = problem_toml(folder, values)
    folder.mkdir(parents=True)
    try:
        if TEMPLATE.is_dir():
            skipped = shutil.ignore_patterns("__pycache__", "problem.toml")
            shutil.copytree(TEMPLATE, folder, ignore=skipped, dirs_exist_ok=True)
        (folder / "samples").mkdir(exist_ok=True)
        if not solution_candidates(folder):
            (folder / "solution.py").write_bytes(SOLUTION)
        (folder / "problem.toml").write_text(settings, encoding="utf-8")
    except BaseException:
        shutil.rmtree(folder)
        raise
