"""A folder -> a Problem."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from judge.errors import Warn
from judge.problem.settings import Settings, read_defaults, read_toml
from judge.problem.sources import Role, find_sources


class Problem(NamedTuple):
    folder: Path
    name: str
    settings: Settings
    sources: Mapping[Role, Path]
    validator_flags: tuple[str, ...] | None = None  # if it is judged by a Kattis validator
    time_limit_is_a_guess: bool = False


def load_problem(
    folder: Path, name: str, overrides: Mapping[str, Any], solution: str | None, warn: Warn
) -> Problem:
    sources, flags = find_sources(folder, solution, warn), None
    values = read_defaults(folder)
    own = read_toml(folder / "problem.toml") | dict(overrides)
    if is_package := (folder / "problem.yaml").exists():
        from judge.problem.kattis import read_package

        has_own_judge = "checker" in sources or "interactor" in sources
        package = read_package(folder, has_own_judge, warn)
        values |= package.values
        if package.validator:
            role: Role = "interactor" if package.values.get("interactive") else "checker"
            sources[role], flags = package.validator, package.flags
    values = {"interactive": "interactor" in sources} | values | own
    guessed = is_package and "time_limit" not in values
    return Problem(folder, name, Settings(**values), sources, flags, guessed)
