"""Finds problems and their cases."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError
from judge.settings import Settings, read_settings

PROBLEMS = Path("problems")
HIDDEN = (".", "__")  # folders that start so are not problems
CASE_FOLDERS = ("samples", "test", "data")
# Notepad adds .txt.
CASE_FILE = re.compile(r"(.+)\.(in|out|ans)(\.txt)?", re.IGNORECASE | re.DOTALL)


class Problem(NamedTuple):
    folder: Path
    settings: Settings


class Case(NamedTuple):
    """One of the two files may be missing, which the verdict then reports."""

    name: str
    input: Path | None
    expected: Path | None


def name_of(folder: Path) -> str:
    return os.path.basename(os.path.abspath(folder))


def natural_order(name: str) -> list[str | int]:
    """2 comes before 10."""
    parts = re.split(r"([0-9]+)", name)
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]


def is_problem(folder: Path) -> bool:
    return any((folder / part).exists() for part in ("solution.py", "problem.toml", *CASE_FOLDERS))


def subfolders(folder: Path) -> list[Path]:
    names = sorted(os.listdir(folder), key=natural_order) if folder.is_dir() else []
    paths = (folder / name for name in names if not name.startswith(HIDDEN))
    return [path for path in paths if path.is_dir()]


def problems_at(folder: Path) -> list[Path]:
    """The folder itself if it is a problem, else the problems directly inside it."""
    return [folder] if is_problem(folder) else list(filter(is_problem, subfolders(folder)))


def find_folders(query: str | None) -> list[Path]:
    """The folders that a PROBLEM argument means; all of them for None."""
    known = subfolders(PROBLEMS)
    if query is None:
        if found := known or problems_at(Path()):
            return found
        raise JudgeError("no problems here: expected ./problems/NAME/, or to be in such a folder")
    path = Path(query)
    if query and is_problem(path):
        return [path]
    if PROBLEMS / query in known:
        return [PROBLEMS / query]
    matches = [folder for folder in known if query.casefold() in folder.name.casefold()]
    if len(matches) == 1:
        return matches
    if not matches and path.is_dir():
        return problems_at(path) or [path]
    candidates = ", ".join(folder.name for folder in matches or known) or "none"
    adjective = "ambiguous" if matches else "unknown"
    raise JudgeError(f"{adjective} problem {query!r} (candidates in ./problems: {candidates})")


def find_problem(query: str) -> Problem:
    folder, *others = find_folders(query)
    if others:
        raise JudgeError(f"{query} holds several problems: name one, such as {folder}")
    return Problem(folder, read_settings(folder))


def files_below(folder: Path, visiting: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Follows links, as Kattis packages need, but not round a loop. Skips hidden files."""
    real = folder.resolve()
    if real not in visiting:
        for entry in list(os.scandir(folder)):
            if entry.name.startswith("."):
                continue
            if entry.is_dir():
                yield from files_below(folder / entry.name, visiting | {real})
            else:
                yield folder / entry.name


def cases_below(folder: Path, prefix: str = "") -> list[Case]:
    files: dict[str, dict[str, Path]] = {}
    for path in files_below(folder):
        if match := CASE_FILE.fullmatch(path.name):
            name = prefix + "/".join([*path.parts[len(folder.parts) : -1], match[1]])
            twin = files.setdefault(name, {}).setdefault(match[2].lower(), path)
            if twin is not path:
                raise JudgeError(f"{path} and {twin.name} are the same part of one case: keep one")
    return [
        Case(name, files[name].get("in"), files[name].get("ans") or files[name].get("out"))
        for name in sorted(files, key=lambda name: (natural_order(name), name))
    ]


def find_cases(folder: Path) -> list[Case]:
    present = [name for name in CASE_FOLDERS if (folder / name).is_dir()]
    return [case for name in present for case in cases_below(folder / name, f"{name}/")]
