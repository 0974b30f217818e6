"""A PROBLEM argument -> the problem folders that it means."""

import re
from pathlib import Path

from judge.errors import JudgeError
from judge.problem.cases import STRICT_FOLDERS
from judge.problem.layout import MARKERS, PROBLEMS, holds, name_of, problems_at, subfolders
from judge.problem.sources import solution_candidates

MOST_LISTED = 8


def known_problems() -> list[Path]:
    """Whatever lies directly in ./problems is a contest or a problem, even if it is empty."""
    found = [each for folder in subfolders(PROBLEMS) for each in problems_at(folder) or [folder]]
    return found or problems_at(Path())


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


def meanings(query: str) -> list[Path]:
    """The problems or contests that the query may stand for."""
    path, top = Path(query), subfolders(PROBLEMS)
    if holds(path, [*MARKERS, *STRICT_FOLDERS]):
        return [path]
    if PROBLEMS / query in top:
        return [PROBLEMS / query]
    # What is unique directly in ./problems keeps its meaning when a contest is added, unless it
    # is one letter, which is how a contest names its problems.
    in_top = [folder for folder in top if closeness(query, folder.name)]
    if len(in_top) == 1 and len(query) > 1:
        return in_top
    if len(in_top) != 1 and problems_at(path):
        return [path]
    return best_matches(query, known_problems()) or ([path] if path.is_dir() else [])


def find_folders(query: str | None) -> list[Path]:
    """All the problems for None."""
    if query is None:
        if found := known_problems():
            return found
        raise JudgeError("no problems here: expected ./problems/NAME/, or to be in such a folder")
    matches = meanings(query) if query else []
    if len(matches) == 1:
        return problems_at(matches[0]) or matches
    names = [name_of(folder, Path()) for folder in matches or known_problems()]
    adjective = "ambiguous" if matches else "unknown"
    raise JudgeError(f"{adjective} problem {query!r} (candidates in ./problems: {listed(names)})")


def listed(names: list[str], most: int = MOST_LISTED) -> str:
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return (", ".join(names[:most]) or "none") + more


def find_folder(query: str | None) -> Path:
    """For None, the problem whose folder we are in."""
    if query is None:
        here = problems_at(Path())
        if here == [Path()] or (not here and solution_candidates(Path())):  # maybe no cases yet
            return Path()
        raise JudgeError("name a PROBLEM (with make, P=NAME), or go into its folder")
    folder, *others = find_folders(query)
    if others:
        raise JudgeError(f"{query} holds several problems: name one, such as {name_of(folder)}")
    return folder
