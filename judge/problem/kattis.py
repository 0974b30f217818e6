"""A Kattis package, in the legacy or the 2025-09 form -> settings and a validator."""

import re
import shlex
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from judge.errors import JudgeError, Warn
from judge.problem.cases import kattis_case_files
from judge.problem.folders import files_below, subfolders
from judge.problem.settings import Tolerance, Validator, checked
from judge.problem.sources import CPP, source_files
from judge.problem.text import read_text

LIMITS = {"time_limit": "time_limit", "memory": "memory_limit", "output": "output_limit"}
DEFAULT_LIMITS = {"memory_limit": 2048, "output_limit": 8}
VALIDATION_SECONDS = 60
LANGUAGES = {".py": "py", **dict.fromkeys(CPP, "cpp")}  # how their folders in include/ start
# Each file that may hold the time limit, with where it stands there. A later file wins.
TIME_LIMIT_FILES = {
    "domjudge-problem.ini": r"""(?im)^\s*timelimit\s*=\s*['"]?([^'"\s;]+)""",
    ".timelimit": r"(\S.*)",
}
TOLERANCES = {
    "float_tolerance": Tolerance._fields,
    "float_absolute_tolerance": ("absolute",),
    "float_relative_tolerance": ("relative",),
}
FLAG_KEYS = ("output_validator_args", "output_validator_flags")
SUPPORTED_KINDS = {"pass-fail", "default", "custom", "interactive", "scoring", "score"}


class Package(NamedTuple):
    values: dict[str, Any]
    validator: Validator | None = None


@cache
def read_yaml(path: Path) -> dict[str, Any]:
    try:
        import yaml
    except ImportError:
        install = f"{shlex.quote(sys.executable)} -m pip install pyyaml"
        raise JudgeError(f"{path} cannot be read without PyYAML: {install}") from None
    try:
        values = (yaml.safe_load(read_text(path)) if path.exists() else None) or {}
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise JudgeError(f"{path}: not valid YAML", str(error)) from None
    if not isinstance(values, dict):
        raise JudgeError(f"{path}: expected lines of `key: value`")
    return values


def words(value: object) -> tuple[str, ...]:
    """Return the words of a YAML value, which may be one string or a list."""
    return tuple(map(str, value) if isinstance(value, list) else str(value or "").split())


def number(text: object, key: str, origin: object) -> Any:
    try:
        return checked({key: float(str(text))}, origin)[key]
    except ValueError:
        raise JudgeError(f"{origin}: {key} must be a number, not {text!r:.40}") from None


def configs_of(folder: Path, case: str) -> list[dict[str, Any]]:
    """Read a case's own settings, then those of each group above it."""
    paths = [(folder / case).with_suffix(".yaml")]
    for group in Path(case).parents[:-1]:
        paths += [folder / group / "test_group.yaml", folder / group / "testdata.yaml"]
    return [read_yaml(path) for path in paths]


def case_flags(folder: Path, files: list[str]) -> tuple[str, ...]:
    """Return the validator's flags, which have to be the same for all cases."""
    found = set()
    for file in kattis_case_files(folder, files):
        if file.endswith(".in"):
            configs = configs_of(folder, file)
            given = (config[key] for config in configs for key in FLAG_KEYS if key in config)
            found.add(words(next(given, None)))
            if any(config.get("args") for config in configs):
                raise JudgeError(f"{folder / file}: `args` for the solution are not supported")
    if len(found) > 1:
        raise JudgeError(f"{folder}: validator flags that differ between groups are not supported")
    return next(iter(found), ())


def comparison(flags: tuple[str, ...], origin: Path) -> dict[str, Any]:
    """Turn the default validator's flags into our settings."""
    values: dict[str, Any] = {"ignore_case": "case_sensitive" not in flags}
    values["exact"] = values["final_newline_counts"] = "space_change_sensitive" in flags
    rest = iter(flags)
    for flag in rest:
        if flag in TOLERANCES:
            bound = number(next(rest, "nothing"), "float_tolerance", origin).absolute
            so_far = values.get("float_tolerance", Tolerance(0, 0))
            values["float_tolerance"] = so_far._replace(**dict.fromkeys(TOLERANCES[flag], bound))
        elif flag not in ("case_sensitive", "space_change_sensitive"):
            raise JudgeError(f"{origin}: the validator flag {flag!r} is not supported")
    return values


def find_validator(folder: Path) -> Path:
    files = [folder / file for file in files_below(folder)] if folder.is_dir() else []
    has_script = any(file.name in ("build", "run") for file in files)
    places = [folder, *subfolders(folder)] if files else []
    sources = [path for place in places for path in source_files(place)]
    mains = [file for file in files if file.name in ("main.py", "__main__.py")]
    if not has_script and (len(sources) == 1 or len(mains) == 1):
        return (mains or sources)[0]
    found = ", ".join(sorted(file.name for file in files)) or "nothing"
    raise JudgeError(
        f"{folder}: only a validator in one Python or C++ file, with no build or run script, "
        f"is supported; found {found}"
    )


def withheld_parts(folder: Path, solution: Path, files: list[str]) -> Iterator[str]:
    """Name what the package would give this solution or its validator, and we do not."""
    language = LANGUAGES.get(solution.suffix.lower(), "")  # an executable may be of any
    for include in subfolders(folder / "include"):
        applies = include.name.startswith(language) or include.name == "default"
        if applies and any(files_below(include)):
            yield str(include)
    yield from (str(folder / file) for file in files if ".files/" in file)
    if read_yaml(folder / "problem.yaml").get("constants"):
        yield f"`constants` in {folder / 'problem.yaml'}"


def read_limits(folder: Path, limits: dict[str, Any]) -> dict[str, Any]:
    values: dict[str, Any] = dict(DEFAULT_LIMITS)
    for name, pattern in TIME_LIMIT_FILES.items():
        if (folder / name).exists():
            text = read_text(folder / name).decode(errors="replace")
            if found := re.search(pattern, text):
                values["time_limit"] = number(found[1], "time_limit", folder / name)
    for theirs, ours in LIMITS.items():
        if limits.get(theirs) is not None:
            values[ours] = number(limits[theirs], ours, folder / "problem.yaml")
    return values


def data_files(folder: Path) -> list[str]:
    data = folder / "data"
    return [f"data/{file}" for file in files_below(data)] if data.is_dir() else []


def read_package(folder: Path, files: list[str], has_own_judge: bool, warn: Warn) -> Package:
    """Read problem.yaml. The folder's own checker or interactor replaces the validator."""
    path = folder / "problem.yaml"
    config = read_yaml(path)
    kinds = {*words(config.get("type")), *words(config.get("validation"))}
    if unsupported := kinds - SUPPORTED_KINDS:
        raise JudgeError(f"{path}: {min(unsupported)} problems are not supported")
    if kinds & {"scoring", "score"}:
        warn(f"{path}: a scoring problem is judged pass or fail")
    for part in ("static_validator", "graders"):
        if (folder / part).exists() or config.get(part):
            warn(f"{folder}: its {part} is not supported, and is ignored")

    limits = config.get("limits") or {}
    if not isinstance(limits, dict):
        raise JudgeError(f"{path}: limits must be lines of `key: value`")
    values = read_limits(folder, limits)
    if "interactive" in kinds:
        values["interactive"] = True
    if has_own_judge:
        return Package(values)

    flags = words(config.get("validator_flags")) + case_flags(folder, files)
    is_legacy = str(config.get("problem_format_version", "legacy")).startswith("legacy")
    new, old = folder / "output_validator", folder / "output_validators"
    if kinds & {"custom", "interactive"} or new.is_dir() or (old.is_dir() and not is_legacy):
        validator = find_validator(old if old.is_dir() and not new.is_dir() else new)
        given = limits.get("validation_time") or VALIDATION_SECONDS
        seconds = number(given, "time_limit", f"{path}: validation_time")
        return Package(values, Validator(validator, flags, seconds))
    return Package(values | comparison(flags, path))
