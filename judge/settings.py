"""The keys of problem.toml: their defaults, their checks, and the file's format."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from judge.errors import JudgeError
from judge.text import read_clean

LARGEST_NUMBER = 1_000_000


class Settings(NamedTuple):
    time_limit: float = 2
    memory_limit: float = 256
    output_limit: float = 64
    exact: bool = False
    ignore_case: bool = False
    float_tolerance: float | None = None
    url: str = ""
    name: str = ""


def unmet_need(key: str, value: Any) -> str | None:
    """What the key needs, if the value is not that."""
    default = Settings._field_defaults[key]
    if isinstance(default, bool):
        return None if isinstance(value, bool) else "true or false"
    if isinstance(default, str):
        return None if isinstance(value, str) else "text in quotes"
    may_be_zero = key == "float_tolerance"
    is_number = type(value) in (int, float)  # and not bool
    if is_number and (0 < value <= LARGEST_NUMBER or (may_be_zero and value == 0)):
        return None
    return f"a number {'from' if may_be_zero else 'above'} 0, up to {LARGEST_NUMBER:,}"


def checked(values: Mapping[str, Any], origin: object) -> Settings:
    for key, value in values.items():
        if key not in Settings._fields:
            known = ", ".join(Settings._fields)
            raise JudgeError(f"{origin}: unknown key {key!r} (the keys are {known})")
        if need := unmet_need(key, value):
            raise JudgeError(f"{origin}: {key} must be {need}, not {value!r:.40}")
    return Settings(**values)


def read_settings(folder: Path) -> Settings:
    path = folder / "problem.toml"
    if not os.path.lexists(path):
        return Settings()
    import tomllib  # slow to import, and the file is optional

    try:
        return checked(tomllib.loads(read_clean(path).decode()), path)
    except UnicodeDecodeError:
        raise JudgeError(f"{path}: not UTF-8 text; save it as UTF-8") from None
    except ValueError as error:
        raise JudgeError(f"{path}: {error}") from None


def to_toml(settings: Settings) -> str:
    def quoted(text: str) -> str:
        text = text.replace("\\", "\\\\").replace('"', '\\"')
        plain = (char if char.isprintable() else f"\\U{ord(char):08X}" for char in text)
        return f'"{"".join(plain)}"'

    lines = [
        f"{key} = {quoted(text)}" for key in ("name", "url") if (text := getattr(settings, key))
    ]
    lines.append(f"time_limit = {settings.time_limit:g}  # seconds of CPU time")
    lines.append(f"memory_limit = {settings.memory_limit:g}  # MB")
    return "\n".join(lines) + "\n"
