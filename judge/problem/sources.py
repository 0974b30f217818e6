"""Which file in a problem's folder is the solution, and which are its helpers."""

import os
from pathlib import Path
from typing import Literal, get_args

from judge.errors import JudgeError, Warn

Helper = Literal["brute", "gen", "checker", "interactor"]
Role = Literal["solution"] | Helper
HELPERS: tuple[Helper, ...] = get_args(Helper)
CPP = (".cpp", ".cc")
SUFFIXES = (".py", *CPP)  # the earlier one wins
HIDDEN = (".", "__")  # what starts so is neither a source file nor a problem


def source_files(folder: Path) -> list[Path]:
    names = (name for name in sorted(os.listdir(folder)) if not name.startswith(HIDDEN))
    paths = [folder / name for name in names if name.endswith(SUFFIXES)]
    return sorted(paths, key=lambda path: SUFFIXES.index(path.suffix))


def solution_candidates(folder: Path) -> list[Path]:
    return [path for path in source_files(folder) if path.stem not in HELPERS]


def first_of(paths: list[Path], warn: Warn) -> Path:
    for other in paths[1:]:
        if other.suffix != ".py":
            warn(f"using {paths[0]}, not {other.name}")
    return paths[0]


def find_solution(folder: Path, warn: Warn) -> Path:
    """If there is none, where it should be."""
    candidates = solution_candidates(folder)
    if usual := [path for path in candidates if path.stem in ("solution", "main")]:
        candidates = sorted(usual, key=lambda path: (path.suffix != ".py", path.stem == "main"))
    elif len({path.stem for path in candidates}) > 1:
        names = ", ".join(path.name for path in candidates)
        raise JudgeError(
            f"{folder}: the solution could be {names}; call it solution.*, or use --solution"
        )
    return first_of(candidates or [folder / "solution.py"], warn)


def find_sources(folder: Path, solution: str | None, warn: Warn) -> dict[Role, Path]:
    """`solution` is the user's own choice: a path, or a bare name to look for in the folder."""
    if solution is None:
        sources: dict[Role, Path] = {"solution": find_solution(folder, warn)}
    else:
        is_path = "/" in solution or os.path.isfile(solution)
        sources = {"solution": Path(solution) if is_path else folder / solution}
    files = source_files(folder)
    for role in HELPERS:
        if paths := [path for path in files if path.stem == role]:
            sources[role] = first_of(paths, warn)
    return sources
