"""Finds a problem's cases, under the names that people and their tools give them."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError, Warn
from judge.problem.settings import Settings

# Only cases lie in these, so half a pair of X.in and X.out there is an error. Elsewhere, and under
# the other names, it may be a scratch file.
STRICT_FOLDERS = ("samples", "test", "data")
CASE_FOLDERS = (*STRICT_FOLDERS, "tests")
NAME_PATTERNS = (
    r"(?P<key>.+)\.(?P<part>in|out|ans)(?:\.txt)?",  # 1.in, 1.out; Notepad adds .txt
    r"(?P<part>in|out|ans)(?P<key>(?:put)?[-_]?[0-9]+)\.txt",  # in1.txt, out_1.txt, input01.txt
    r"(?P<key>[0-9]+)(?P<part>|\.a)",  # Polygon's 04 and 04.a
)
POLYGON_PARTS = {"": "in", ".a": "ans"}
NOT_KATTIS_CASES = r"data/(invalid_[^/]*|valid_output|.*\.files)/"


class Case(NamedTuple):
    """One of the two files may be missing, which the verdict then reports."""

    name: str
    input: Path | None
    expected: Path | None


def natural_order(name: str) -> list[str | int]:
    """2 comes before 10."""
    parts = re.split(r"([0-9]+)", name)
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]


def files_below(folder: Path, visiting: frozenset[Path] = frozenset()) -> Iterator[str]:
    """Relative paths. Follows links, as Kattis packages need, but not round a loop."""
    real = folder.resolve()
    for entry in list(os.scandir(folder)) if real not in visiting else []:
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            below = files_below(folder / entry.name, visiting | {real})
            yield from (f"{entry.name}/{name}" for name in below)
        else:
            yield entry.name


def paired(
    folder: Path, files: Iterable[str], strict: bool, needs_answers: bool, warn: Warn
) -> list[Case]:
    """The cases among files that are given relative to the folder."""
    groups: dict[tuple[str, int, str], dict[str, Path]] = {}
    for file in sorted(files):
        above, slash, name = file.rpartition("/")
        for form, pattern in enumerate(NAME_PATTERNS):
            if match := re.fullmatch(pattern, name, re.IGNORECASE | re.DOTALL):
                path, part = folder / file, match["part"].lower()
                parts = groups.setdefault((above + slash, form, match["key"]), {})
                twin = parts.setdefault(POLYGON_PARTS.get(part, part), path)
                if twin is not path:
                    clash = f"{path} and {twin.name} are the same part of one case: keep one"
                    if strict and form == 0:
                        raise JudgeError(clash)
                    warn(clash)
                break
    cases = []
    for (above, form, key), parts in groups.items():
        stdin, expected = parts.get("in"), parts.get("ans") or parts.get("out")
        if (strict and form == 0) or (stdin and (expected or not needs_answers)):
            cases.append(Case(above + (stdin.stem if stdin and form else key), stdin, expected))
        else:
            missing = "expected output" if stdin else "input"
            warn(f"skipped {stdin or expected}: it looks like a case, but has no {missing}")
    return sorted(cases, key=lambda case: (natural_order(case.name), case.name))


def cases_below(folder: Path, settings: Settings, warn: Warn) -> list[Case]:
    return paired(folder, files_below(folder), True, not settings.interactive, warn)


def cases_beside(folder: Path, settings: Settings, warn: Warn) -> list[Case]:
    """Not what a run by hand leaves there: the problem's own two files, or a compiler's a.out."""
    names = (entry.name for entry in os.scandir(folder) if not entry.is_dir())
    skipped = {settings.input_file, settings.output_file}
    if not os.path.exists(folder / "a.in") or is_binary(folder / "a.out"):
        skipped.add("a.out")
    files = (name for name in names if name not in skipped and not name.startswith("."))
    return paired(folder, files, False, not settings.interactive, warn)


def is_binary(path: Path) -> bool:
    if not path.is_file():
        return False
    with open(path, "rb") as file:
        return b"\0\0\0\0" in file.read(64)


def find_cases(folder: Path, settings: Settings, warn: Warn) -> list[Case]:
    cases = []
    for name in filter(lambda name: (folder / name).is_dir(), CASE_FOLDERS):
        files = [f"{name}/{file}" for file in files_below(folder / name)]
        if (folder / "problem.yaml").exists():
            files = [file for file in files if not re.match(NOT_KATTIS_CASES, file)]
        cases += paired(folder, files, name in STRICT_FOLDERS, not settings.interactive, warn)
    return cases + cases_beside(folder, settings, warn)


def answer_path(stdin: Path) -> Path:
    """Where the expected output for this input belongs."""
    name, changes = re.subn(r"(?i)\.in(\.txt)?$", ".out", stdin.name)
    return stdin.with_name(
        name if changes else f"{name}.a" if name.isdecimal() else f"out{name[2:]}"
    )


def number_of(case: Case) -> int | None:
    digits = re.search("[0-9]+", case.name.rpartition("/")[2])
    return int(digits[0]) if digits else None


def select_cases(cases: list[Case], query: str) -> list[Case]:
    """By number, else by whole name or path, else by part of the name."""
    number = int(query) if re.fullmatch("[0-9]{1,255}", query) else -1
    return (
        [case for case in cases if number_of(case) == number]
        or [case for case in cases if query in (case.name, str(case.input or case.expected))]
        or [case for case in cases if query.casefold() in case.name.casefold()]
    )
