"""The keys of problem.toml and judge.toml: their defaults, their checks, and the files' format."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from judge.errors import JudgeError
from judge.problem.folders import PROBLEMS
from judge.problem.text import read_text

LARGEST_NUMBER = 1_000_000
IDENTITY = ("name", "url")  # these make no sense as defaults
UNITS = {"time_limit": "  # seconds of CPU time", "memory_limit": "  # MB"}


class Tolerance(NamedTuple):
    """Either error may be within its bound. Only a Kattis package sets them apart."""

    absolute: float
    relative: float


class Validator(NamedTuple):
    """A Kattis package's own checker or interactor."""

    path: Path
    flags: tuple[str, ...]
    seconds: float


class Settings(NamedTuple):
    name: str = ""
    url: str = ""
    time_limit: float = 2
    memory_limit: float = 256
    output_limit: float = 64
    exact: bool = False
    ignore_case: bool = False
    float_tolerance: Tolerance | None = None
    python: str = ""
    input_file: str = ""
    output_file: str = ""
    interactive: bool = False
    final_newline_counts: bool = False  # not a key: only a Kattis package is this exact


KEYS = [name for name in Settings._fields if name != "final_newline_counts"]


def is_plain_name(name: str) -> bool:
    fits = name.isprintable() and len(name.encode()) <= 255
    return fits and name not in (".", "..") and "/" not in name and "\\" not in name


def broken_rule(key: str, value: Any) -> str | None:
    """Return what the key's value has to be, if it is not that."""
    default = Settings._field_defaults[key]
    if isinstance(default, bool):
        return None if isinstance(value, bool) else "true or false"
    if key.endswith("_file"):
        return None if isinstance(value, str) and is_plain_name(value) else "a plain file name"
    if isinstance(default, str):
        return None if isinstance(value, str) else "text in quotes"
    may_be_zero = key == "float_tolerance"
    is_number = type(value) in (int, float)  # and not bool
    if is_number and (0 < value <= LARGEST_NUMBER or (may_be_zero and value == 0)):
        return None
    return f"a number {'from' if may_be_zero else 'above'} 0, up to {LARGEST_NUMBER:,}"


def checked(values: Mapping[str, Any], origin: object) -> dict[str, Any]:
    """Check the values, and return them as Settings holds them."""
    for key, value in values.items():
        if key not in KEYS:
            known = ", ".join(KEYS)
            raise JudgeError(f"{origin}: unknown key {key!r} (the keys are {known})")
        if rule := broken_rule(key, value):
            raise JudgeError(f"{origin}: {key} must be {rule}, not {value!r:.40}")
    held = dict(values)
    if "float_tolerance" in held:
        bound = held["float_tolerance"]
        held["float_tolerance"] = Tolerance(absolute=bound, relative=bound)
    return held


def read_toml(path: Path) -> dict[str, Any]:
    if not os.path.lexists(path):
        return {}
    import tomllib  # slow to import, and the file is optional

    try:
        values = checked(tomllib.loads(read_text(path).decode()), path)
    except UnicodeDecodeError:
        raise JudgeError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"{path}: {error}") from None
    if "/" in values.get("python", ""):
        values["python"] = str(path.absolute().parent / os.path.expanduser(values["python"]))
    return values


def read_defaults(folder: Path) -> dict[str, Any]:
    """Read every judge.toml on the way down to a problem. A nearer one wins."""
    problem = Path(os.path.abspath(folder))
    way_down = [*reversed(problem.parents), problem]
    if PROBLEMS.name in problem.parent.parts:  # what lies above the project is not part of it
        way_down = way_down[problem.parts.index(PROBLEMS.name) - 1 :]
    values: dict[str, Any] = {}
    for above in way_down:
        path = above / "judge.toml"
        values |= read_toml(path)
        if misplaced := [key for key in IDENTITY if key in values]:
            raise JudgeError(f"{path}: {misplaced[0]} belongs in one problem's problem.toml")
    return values


def to_toml(values: Mapping[str, str | float]) -> str:
    def written(value: str | float) -> str:
        if isinstance(value, bool):
            return "true" if value else "false"
        if not isinstance(value, str):
            return f"{value:g}"
        text = value.replace("\\", "\\\\").replace('"', '\\"')
        plain = (char if char.isprintable() else f"\\U{ord(char):08X}" for char in text)
        return f'"{"".join(plain)}"'

    keys = (key for key in KEYS if key in values)
    return "".join(f"{key} = {written(values[key])}{UNITS.get(key, '')}\n" for key in keys)
