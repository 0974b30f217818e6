"""A folder -> a Problem."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from judge.errors import Warn
from judge.problem.settings import Settings, Validator, read_defaults, read_toml
from judge.problem.sources import Role, find_sources, polygon_checker

FAILURES = ("WA", "RE", "TLE", "MLE", "OLE", "CE")
LIMITS = {"TLE": "time_limit", "MLE": "memory_limit"}


class Problem(NamedTuple):
    folder: Path
    name: str
    settings: Settings
    sources: Mapping[Role, Path]
    unused_parts: Mapping[str, str] = {}  # a verdict -> a part of its package that might undo it
    validator: Validator | None = None  # these two are for a Kattis package
    time_limit_is_a_guess: bool = False


def unused_polygon_parts(
    folder: Path, sources: Mapping[Role, Path], own: Mapping[str, Any], warn: Warn
) -> dict[str, str]:
    """Name the files of a Polygon package that nothing has taken the place of."""
    unused = {}
    xml = folder / "problem.xml"
    if xml.exists():
        unused = {verdict: str(xml) for verdict, key in LIMITS.items() if key not in own}
    if unused:
        advice = "write its time_limit and memory_limit, and any file names, in problem.toml"
        warn(f"{xml} is not read: {advice}")
    if "checker" not in sources and (check := polygon_checker(folder)):
        warn(f"{check} is not used: copy it to checker.cpp, with testlib.h beside it")
        unused["WA"] = str(check)
    return unused


def load_problem(
    folder: Path, name: str, overrides: Mapping[str, Any], solution: str | None, warn: Warn
) -> Problem:
    sources = find_sources(folder, solution, warn)
    values = read_defaults(folder)
    own = read_toml(folder / "problem.toml") | dict(overrides)
    unused = unused_polygon_parts(folder, sources, own, warn)
    validator = None
    is_package = (folder / "problem.yaml").exists()
    if is_package:
        from judge.problem import kattis

        has_own_judge = "checker" in sources or "interactor" in sources
        files = kattis.data_files(folder)
        package = kattis.read_package(folder, files, has_own_judge, warn)
        values |= package.values
        if "exact" in own:  # it replaces all of the package's rule for spacing
            values["final_newline_counts"] = False
        validator = package.validator
        if validator:
            role: Role = "interactor" if package.values.get("interactive") else "checker"
            sources[role] = validator.path
        if part := next(kattis.withheld_parts(folder, sources["solution"], files), None):
            warn(f"{part} is not supported, so any failure is JE")
            unused = dict.fromkeys(FAILURES, part)
    values = {"interactive": "interactor" in sources} | values | own
    guessed = is_package and "time_limit" not in values
    settings = Settings(**values)
    if settings.float_tolerance and (bound := max(settings.float_tolerance)) >= 1:
        warn(f"{name}: float_tolerance is {bound:g}, so large errors pass; is a minus missing?")
    return Problem(folder, name, settings, sources, unused, validator, guessed)
