"""A PROBLEM argument -> the problem folders that it means."""

import os
import re
from pathlib import Path

from judge.errors import JudgeError, Warn
from judge.problem.cases import CASE_FOLDERS, STRICT_FOLDERS, paired
from judge.problem.folders import PROBLEMS, files_in, is_foreign, listed, subfolders
from judge.problem.layout import MARKERS, SETTINGS_FILES, holds, holds_cases, name_of, problems_at
from judge.problem.sources import named_solutions, solution_candidates

HERE = Path()
WHOLE_NAME, FIRST_WORD, LETTER_BEFORE_DIGITS, ANY_PART, NO_MATCH = 4, 3, 2, 1, 0
PACKAGE_FILES = ("__init__.py", "conftest.py")  # as in our own judge/ and tests/


def is_plainly_a_problem(folder: Path) -> bool:
    return holds(folder, [*MARKERS, *STRICT_FOLDERS])


def has_source(folder: Path) -> bool:
    return not is_foreign(folder) and bool(solution_candidates(folder))


def everything() -> Path:
    """Return the folder that holds all the problems."""
    return PROBLEMS if subfolders(PROBLEMS) else HERE


def closeness(query: str, name: str) -> int:
    query, name = query.casefold(), name.casefold()
    if query == name:
        return WHOLE_NAME
    first_word = re.split(r"[\W_]", name)[0]
    if query == first_word:
        return FIRST_WORD
    if re.fullmatch(r"[a-z][0-9]+", first_word) and query == first_word[0]:
        return LETTER_BEFORE_DIGITS
    return ANY_PART if query in name else NO_MATCH


def best_matches(query: str) -> list[Path]:
    """Guess problems or contests. The query's last part names one; others, the folders above."""
    words = query.strip("/").split("/")
    top = everything()
    problems = problems_at(top)
    scores = {}
    for folder in dict.fromkeys(each for path in problems for each in [*path.parents, path]):
        names = folder.relative_to(top).parts if folder.is_relative_to(top) else ()
        score = list(map(closeness, reversed(words), reversed(names)))
        if len(score) == len(words) and NO_MATCH not in score:
            scores[folder] = score, len(names) == 1  # the top level breaks a tie
    best = max(scores.values(), default=None)
    return [folder for folder in scores if scores[folder] == best]


def meanings(query: str) -> list[Path]:
    """Return the problems or contests that the query may stand for. Exact names come first."""
    path = Path(query)
    if is_plainly_a_problem(path) or path in (HERE, PROBLEMS, Path("..")):
        return [path]
    if not query.startswith(("/", "./", "../")) and os.path.isdir(PROBLEMS / path):
        return [PROBLEMS / path]
    if not os.path.isdir(path):
        return best_matches(query)
    has_solution = has_source(path) and not holds(path, PACKAGE_FILES)
    if "/" in query or has_solution or problems_at(path):
        return [path]
    return best_matches(query) or [path]


def meaning(query: str) -> Path:
    matches = meanings(query) if query else []
    if len(matches) == 1:
        return matches[0]
    names = [name_of(folder, HERE) for folder in matches or problems_at(everything())]
    adjective = "ambiguous" if matches else "unknown"
    raise JudgeError(f"{adjective} problem {query!r} (candidates in ./problems: {listed(names)})")


def own_cases(contest: Path) -> list[str]:
    """Name its case folders, and the inputs of the cases that lie beside them."""
    filed = [name for name in CASE_FOLDERS if holds_cases(contest / name)]
    return filed + [case.input.name for case in paired(contest, files_in(contest)) if case.input]


def warn_of_unused_files(top: Path, problems: list[Path], warn: Warn) -> None:
    """Name the solutions, settings and cases that lie in a contest's own folder."""
    above = {folder for problem in problems for folder in problem.parents} - set(top.parents)
    in_use = above | set(problems)
    for contest in sorted(above - set(problems)):
        unused = [path.name for path in named_solutions(contest)]
        unused += [name for name in SETTINGS_FILES if os.path.exists(contest / name)]
        unused += own_cases(contest)
        if unused := [name for name in unused if contest / name not in in_use]:
            warn(f"{contest} holds problems, so its own {listed(unused)} is not used")


def find_folders(query: str | None, warn: Warn) -> list[Path]:
    """Return the problems that the query means, or all of them for None."""
    top = everything() if query is None else meaning(query)
    found = problems_at(top)
    if skipped := [str(folder) for folder in found if not found[folder]]:
        warn(f"not judged, for want of a Python or C++ solution with cases: {listed(skipped)}")
    if problems := [folder for folder in found if found[folder]]:
        warn_of_unused_files(top, problems, warn)
        return problems
    if query is None and not has_source(top):
        raise JudgeError("no problems here: expected ./problems/NAME/, or to be in such a folder")
    return [top]


def check_has_no_solution(contest: Path, problem: Path) -> None:
    """Refuse to take a problem inside the folder in place of the folder's own solution."""
    own = named_solutions(contest)
    if not own and own_cases(contest):
        own = solution_candidates(contest)
    if own:
        raise JudgeError(
            f"{own[0]} is not used, since the problem {problem} makes its folder a contest: "
            f"to use it, rename {problem} to .{problem.name}; or else name {problem}"
        )


def find_folder(query: str | None) -> Path:
    """Return the one problem that the query means; for None, the one whose folder we are in."""
    top = HERE if query is None else meaning(query)
    problems = [folder for folder, is_judged in problems_at(top).items() if is_judged]
    if top in problems or (not problems and (query or has_source(top))):
        return top
    if problems:
        check_has_no_solution(top, problems[0])
    if query is None:
        raise JudgeError("name a PROBLEM: with make, add P=NAME")
    if len(problems) > 1:
        example = name_of(problems[0])
        raise JudgeError(f"{query} holds several problems: name one, such as {example}")
    return problems[0]
