"""Which folders are problems, what they are called, and where a new one goes."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from judge.errors import JudgeError
from judge.problem.cases import CASE_FOLDERS, STRICT_FOLDERS, find_cases, natural_order
from judge.problem.settings import Settings, is_plain_name
from judge.problem.sources import HIDDEN, SUFFIXES, solution_candidates

PROBLEMS = Path("problems")
MARKERS = (*(f"solution{suffix}" for suffix in SUFFIXES), "problem.toml", "problem.yaml")


def holds(folder: Path, names: Iterable[str]) -> bool:
    return any(os.path.exists(folder / name) for name in names)


def subfolders(folder: Path) -> list[Path]:
    names = sorted(os.listdir(folder), key=natural_order) if folder.is_dir() else []
    paths = (folder / name for name in names if not name.startswith(HIDDEN))
    return [path for path in paths if path.is_dir()]


def problems_at(folder: Path, visiting: frozenset[Path] = frozenset()) -> list[Path]:
    """The folder itself if it is a problem, else the problems at any depth inside it."""
    if holds(folder, MARKERS):
        return [folder]
    real = folder.resolve()
    is_venv = holds(folder, ["pyvenv.cfg"])
    if real in visiting or is_venv or not os.access(folder, os.R_OK | os.X_OK):
        return []
    inside = {sub: problems_at(sub, visiting | {real}) for sub in subfolders(folder)}
    # A folder called test or data holds this one's cases, unless it is plainly a problem itself.
    for sub in [sub for sub in inside if sub.name in CASE_FOLDERS]:
        own = [] if solution_candidates(folder) else list(filter(solution_candidates, inside[sub]))
        if own or any(holds(each, MARKERS) for each in inside[sub]):
            continue
        if sub.name in STRICT_FOLDERS and has_cases(folder):
            return [folder]
        del inside[sub]
    nested = [problem for problems in inside.values() for problem in problems]
    is_problem = not nested and solution_candidates(folder) and has_cases(folder)
    return [folder] if is_problem else nested


def has_cases(folder: Path) -> bool:
    with suppress(JudgeError, OSError):  # judging it will report that
        return bool(find_cases(folder, Settings(), warn=lambda _: None))
    return True


def name_of(folder: Path, searched: Path | None = None) -> str:
    """Its path below a folder called problems, or else below the folder that was searched."""
    path = Path(os.path.abspath(folder))
    bases = [parent for parent in path.parents if parent.name == PROBLEMS.name]
    if searched and (base := Path(os.path.abspath(searched))) in path.parents:
        bases.append(base)
    return str(path.relative_to(bases[0])) if bases else path.name


def place_for(name: str, is_contest: bool = False) -> Path:
    """Where a new problem or contest of that name goes."""
    for part in name.split("/"):
        awkward = part.startswith((*HIDDEN, "-")) or part != part.strip()
        if not part or awkward or not is_plain_name(part):
            raise JudgeError(f"{name!r} is not a plain folder name, such as two_sum or abc341/a")
    folder = PROBLEMS / name
    for contest in [*folder.parents[:-2], *[folder] * is_contest]:
        if contest.is_file() or problems_at(contest) == [contest]:
            raise JudgeError(f"{contest} already exists, and is not a contest's folder")
    return folder
