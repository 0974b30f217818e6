"""A PROBLEM argument -> the problem folders that it means."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from judge.errors import JudgeError
from judge.problem.cases import CASE_FOLDERS, STRICT_FOLDERS, find_cases, natural_order
from judge.problem.settings import Settings, is_plain_name
from judge.problem.sources import HIDDEN, SUFFIXES, solution_candidates

PROBLEMS = Path("problems")
MARKERS = (*(f"solution{suffix}" for suffix in SUFFIXES), "problem.toml", "problem.yaml")
MOST_LISTED = 8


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
    if (
        real in visiting
        or holds(folder, ["pyvenv.cfg"])
        or not os.access(folder, os.R_OK | os.X_OK)
    ):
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


def known_problems() -> list[Path]:
    """Whatever lies directly in ./problems is a contest or a problem, even if it is empty."""
    found = [each for folder in subfolders(PROBLEMS) for each in problems_at(folder) or [folder]]
    return found or problems_at(Path())


def name_of(folder: Path, searched: Path | None = None) -> str:
    """Its path below a folder called problems, or else below the folder that was searched."""
    path = Path(os.path.abspath(folder))
    above = [parent for parent in path.parents if parent.name == PROBLEMS.name]
    above += [
        parent for parent in path.parents if searched and str(parent) == os.path.abspath(searched)
    ]
    return str(path.relative_to(above[0])) if above else path.name


def closeness(query: str, name: str) -> int:
    """3 for the whole name, 2 for its first word, 1 for any part, 0 for no match."""
    query, name = query.casefold(), name.casefold()
    return 3 if query == name else 2 if query == re.split(r"[\W_]", name)[0] else int(query in name)


def best_matches(query: str, known: list[Path]) -> list[Path]:
    """Problems and contests. The query's last part names one; any others, the folders above it."""
    words = query.strip("/").split("/")[::-1]
    folders = dict.fromkeys(each for problem in known for each in [*problem.parents, problem])
    scores = {}
    for folder in folders:
        names = folder.parts[folder.parts[:1] == PROBLEMS.parts :][::-1]
        score = list(map(closeness, words, names))
        if len(score) == len(words) and all(score):
            scores[folder] = score
    best = max(scores.values(), default=None)
    return [folder for folder in scores if scores[folder] == best]


def find_folders(query: str | None) -> list[Path]:
    """All the problems for None."""
    if query is None:
        if found := known_problems():
            return found
        raise JudgeError("no problems here: expected ./problems/NAME/, or to be in such a folder")
    path, top = Path(query), subfolders(PROBLEMS)
    if query and holds(path, [*MARKERS, *STRICT_FOLDERS]):
        return problems_at(path) or [path]
    # What is unique directly in ./problems keeps its meaning when a contest is added, unless it
    # is one letter, which is how a contest names its problems.
    in_top = [folder for folder in top if closeness(query, folder.name)]
    unique = in_top if len(in_top) == 1 else []
    matches = [folder for folder in top if folder == PROBLEMS / query] or unique * (len(query) > 1)
    if not matches and query and not unique and (found := problems_at(path)):
        return found
    known = [] if matches else known_problems()
    matches = matches or best_matches(query, known) or [path] * bool(query and path.is_dir())
    if len(matches) == 1:
        return problems_at(matches[0]) or matches
    names = [name_of(folder, Path()) for folder in matches or known]
    adjective = "ambiguous" if matches else "unknown"
    raise JudgeError(f"{adjective} problem {query!r} (candidates in ./problems: {listed(names)})")


def listed(names: list[str], most: int = MOST_LISTED) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return (", ".join(names[:most]) or "none") + more


def find_folder(query: str | None) -> Path:
    """For None, the problem whose folder we are in."""
    if query is None:
        here = [Path(), *([Path("..")] if Path.cwd().name in CASE_FOLDERS else [])]
        for folder in here:
            if problems_at(folder) == [folder]:
                return folder
        if solution_candidates(Path()) and not problems_at(Path()):  # it has no cases yet
            return Path()
        raise JudgeError("name a PROBLEM (with make, P=NAME), or go into its folder")
    folder, *others = find_folders(query)
    if others:
        raise JudgeError(f"{query} holds several problems: name one, such as {name_of(folder)}")
    return folder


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
