"""A folder -> a Problem."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from judge.errors import Warn
from judge.problem.settings import Settings, Validator, read_defaults, read_toml
from judge.problem.sources import Role, find_sources, polygon_checker


class Problem(NamedTuple):
    folder: Path
    name: str
    settings: Settings
    sources: Mapping[Role, Path]
    validator: Validator | None = None  # these three are for a Kattis package
    unused_include: Path | None = None
    time_limit_is_a_guess: bool = False


def warn_of_polygon(
    folder: Path, sources: Mapping[Role, Path], own: Mapping[str, Any], warn: Warn
) -> None:
    """Name the files of a Polygon package that nothing has taken the place of."""
    if (folder / "problem.xml").exists() and not own.keys() >= {"time_limit", "memory_limit"}:
        advice = "write its time_limit and memory_limit, and any file names, in problem.toml"
        warn(f"{folder / 'problem.xml'} is not read: {advice}")
    if "checker" not in sources and (check := polygon_checker(folder)):
        warn(f"{check} is not used: copy it to checker.cpp, with testlib.h beside it")


def load_problem(
    folder: Path, name: str, overrides: Mapping[str, Any], solution: str | None, warn: Warn
) -> Problem:
    sources = find_sources(folder, solution, warn)
    values = read_defaults(folder)
    own = read_toml(folder / "problem.toml") | dict(overrides)
    warn_of_polygon(folder, sources, own, warn)
    validator = include = None
    is_package = (folder / "problem.yaml").exists()
    if is_package:
        from judge.problem import kattis

        has_own_judge = "checker" in sources or "interactor" in sources
        package = kattis.read_package(folder, has_own_judge, warn)
        values |= package.values
        if "exact" in own:  # it replaces all of the package's rule for spacing
            values["final_newline_counts"] = False
        validator = package.validator
        if validator:
            role: Role = "interactor" if package.values.get("interactive") else "checker"
            sources[role] = validator.path
        include = kattis.include_for(folder, sources["solution"], warn)
    values = {"interactive": "interactor" in sources} | values | own
    guessed = is_package and "time_limit" not in values
    settings = Settings(**values)
    if settings.float_tolerance and (bound := max(settings.float_tolerance)) >= 1:
        warn(f"{name}: float_tolerance is {bound:g}, so large errors pass; is a minus missing?")
    return Problem(folder, name, settings, sources, validator, include, guessed)
