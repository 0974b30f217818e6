"""Which file in a problem's folder is the solution, and which are its helpers."""

import os
import re
from pathlib import Path
from typing import Literal, get_args

from judge.errors import JudgeError, Warn
from judge.problem.folders import HIDDEN, files_in
from judge.problem.template import is_untouched, text_of

Helper = Literal["brute", "gen", "checker", "interactor"]
Role = Literal["solution"] | Helper
HELPERS: tuple[Helper, ...] = get_args(Helper)
CPP = (".cpp", ".cc")
SUFFIXES = (".py", *CPP)  # the earlier one wins
OTHER_LANGUAGES = tuple(
    ".c .cs .d .go .hs .java .js .kt .ml .nim .pas .rb .rs .scala .swift .ts".split()
)
SOLUTION_FILES = tuple(  # here too
    stem + suffix for suffix in SUFFIXES for stem in ("solution", "main")
)
EQUALLY_NEW_SECONDS = 2  # git, or a copy, writes one file a moment after another
COMMENTS = {".py": rb"#[^\n]*", **dict.fromkeys(CPP, rb"(?s)//[^\n]*|/\*.*?\*/")}


def source_files(folder: Path) -> list[Path]:
    names = sorted(name for name in files_in(folder) if not name.startswith(HIDDEN))
    return [folder / name for suffix in SUFFIXES for name in names if name.endswith(suffix)]


def in_other_languages(folder: Path) -> list[str]:
    return sorted(name for name in files_in(folder) if name.endswith(OTHER_LANGUAGES))


def has_module_beside(source: Path, name: str) -> bool:
    return source.with_name(f"{name}.py").exists() or any(source.parent.glob(f"{name}/*.py"))


def polygon_checker(folder: Path) -> Path | None:
    check = folder / "check.cpp"
    if check.is_file() and ((folder / "problem.xml").exists() or b"testlib.h" in text_of(check)):
        return check
    return None


def solution_candidates(folder: Path) -> list[Path]:
    check = polygon_checker(folder)
    return [path for path in source_files(folder) if path.stem not in HELPERS and path != check]


def named_solutions(folder: Path) -> list[Path]:
    """Return the sources called solution or main, and then those named after the folder."""
    own_name = os.path.basename(os.path.abspath(folder)).casefold()
    candidates = solution_candidates(folder)
    usual = [folder / name for name in SOLUTION_FILES if folder / name in candidates]
    others = [path for path in candidates if path not in usual]
    return usual + [path for path in others if path.stem.casefold() == own_name]


def written_by_user(paths: list[Path]) -> list[Path]:
    """Leave out the files that are as the template made them, unless all are."""
    return [path for path in paths if not is_untouched(path)] or paths


def first_of(paths: list[Path], warn: Warn) -> Path:
    if len(paths) > 1:
        warn(f"using {paths[0]}, not {' or '.join(path.name for path in paths[1:])}")
    return paths[0]


def possible_solutions(folder: Path) -> list[Path]:
    """Return the solution, or where it should be; and then the files that lose to it."""
    candidates = written_by_user(solution_candidates(folder))
    if named := [path for path in named_solutions(folder) if path in candidates]:
        return named
    if len({path.stem for path in candidates}) > 1:
        names = ", ".join(path.name for path in candidates)
        advice = "call it solution.*, or use --solution"
        raise JudgeError(f"{folder}: the solution could be {names}; {advice}")
    if not candidates and (others := in_other_languages(folder)):
        advice = "for another language, give an executable with --solution"
        raise JudgeError(f"{folder / others[0]}: the judge runs Python and C++; {advice}")
    return candidates or [folder / "solution.py"]


def newer_cpp_rivals(folder: Path) -> list[Path]:
    """Return the C++ files that lose to a Python solution, although they were saved after it."""
    chosen, *others = possible_solutions(folder)
    rivals = [path for path in others if path.suffix in CPP and chosen.suffix == ".py"]
    return [
        path
        for path in rivals
        if path.stat().st_mtime > chosen.stat().st_mtime + EQUALLY_NEW_SECONDS
    ]


def is_blank(source: Path) -> bool:
    return source.is_file() and not re.sub(COMMENTS[source.suffix], b"", text_of(source)).strip()


def find_helper(files: list[Path], role: Helper, warn: Warn) -> Path | None:
    paths = written_by_user([path for path in files if path.stem == role])
    if role in ("checker", "interactor"):  # a blank one would pass every answer
        for path in [path for path in paths if is_blank(path)]:
            warn(f"{path} is blank, so it is not used")
            paths.remove(path)
    return first_of(paths, warn) if paths else None


def find_sources(folder: Path, solution: str | None, warn: Warn) -> dict[Role, Path]:
    """Find each role's file. `solution` is a path, or a bare name to look for in the folder."""
    sources: dict[Role, Path] = {}
    if solution is None:
        sources["solution"] = first_of(possible_solutions(folder), warn)
    elif "/" in solution or Path(solution).is_file():
        sources["solution"] = Path(solution)
    else:
        sources["solution"] = folder / solution
    files = source_files(folder)
    for role in HELPERS:
        if helper := find_helper(files, role, warn):
            sources[role] = helper
    return sources
