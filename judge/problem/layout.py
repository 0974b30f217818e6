"""Which folders are problems, and what they are called. The rules are in docs/problems.md."""

import os
from collections.abc import Iterable
from enum import IntEnum
from pathlib import Path

from judge.errors import JudgeError
from judge.problem.cases import CASE_FOLDERS, STRICT_FOLDERS, is_input, paired, suggests_an_input
from judge.problem.folders import HIDDEN, PROBLEMS, files_below, files_in, is_foreign, subfolders
from judge.problem.sources import (
    SOLUTION_FILES,
    SUFFIXES,
    in_other_languages,
    named_solutions,
    solution_candidates,
)

SETTINGS_FILES = ("problem.toml", "problem.yaml")
MARKERS = (*SOLUTION_FILES, *SETTINGS_FILES)
SURE_MARKERS = [name for name in MARKERS if not name.startswith("main.")]  # a template has that too
INTERACTORS = [f"interactor{suffix}" for suffix in SUFFIXES]


class Completeness(IntEnum):
    """How much of a problem a folder holds."""

    NONE = 0
    LOOSE_FILES = 1  # a source file of any name, or an input
    MARKER = 2  # solution.py, main.cpp, problem.toml and the like
    CASE_FOLDER = 3  # a samples/, even if it is empty; or another folder of cases
    COMPLETE = 4  # a solution and cases


def holds(folder: Path, names: Iterable[str]) -> bool:
    return any(os.path.exists(folder / name) for name in names)


def has_cases(owner: Path, files: Iterable[str], strict: bool = False) -> bool:
    try:
        return bool(paired(owner, files, strict, needs_answers=not holds(owner, INTERACTORS)))
    except (JudgeError, OSError):  # judging will report that
        return True


def holds_cases(folder: Path) -> bool:
    """Tell whether a folder such as samples/ has cases for the folder above it."""
    strict = folder.name in STRICT_FOLDERS
    return folder.is_dir() and has_cases(folder.parent, files_below(folder), strict)


def completeness_of(folder: Path, has_filed_cases: bool) -> Completeness:
    files = files_in(folder)
    has_source = bool(files and solution_candidates(folder))
    if has_source and (has_filed_cases or has_cases(folder, files)):
        return Completeness.COMPLETE
    if has_filed_cases or (folder / "samples").is_dir():
        return Completeness.CASE_FOLDER
    if any(name in MARKERS for name in files):
        return Completeness.MARKER
    has_input = any(map(is_input, files))
    if PROBLEMS.name in Path(os.path.abspath(folder)).parent.parts:
        return Completeness.LOOSE_FILES if has_source or has_input else Completeness.NONE
    # Elsewhere, a source alone may be a library.
    return Completeness.LOOSE_FILES if has_source and has_input else Completeness.NONE


def has_code_and_inputs(folder: Path) -> bool:
    """Tell whether it has a source in any language, and an input anywhere below it."""
    has_code = solution_candidates(folder) or in_other_languages(folder)
    return bool(has_code) and any(map(suggests_an_input, files_below(folder, skip=is_foreign)))


def is_meant_as_problem(folder: Path, completeness: Completeness) -> bool:
    """Tell a problem, finished or not, from what may be a template, a library or scratch."""
    if completeness == Completeness.COMPLETE or holds(folder, SURE_MARKERS):
        return True
    return any(holds_cases(folder / name) for name in STRICT_FOLDERS)


def is_more_than_a_script(folder: Path, case_folders: list[Path]) -> bool:
    """Tell a problem that has others inside it from a contest that has a script with tests."""
    if holds(folder, [*MARKERS, "samples"]) or named_solutions(folder):
        return True
    strict = (sub for sub in case_folders if sub.name in STRICT_FOLDERS)
    return any(has_cases(folder, files_below(sub)) for sub in strict)


def sifted(found: dict[Path, Completeness]) -> dict[Path, bool]:
    """Say of each folder whether to judge it. Where there is nothing better, all are."""
    judged = {
        folder: is_meant_as_problem(folder, completeness) for folder, completeness in found.items()
    }
    return judged if any(judged.values()) else dict.fromkeys(found, True)


class FolderWalk:
    """One walk down from a folder, which reads each real folder once."""

    def __init__(self, top: Path) -> None:
        self.top = top.resolve()
        self.seen = {self.top, *self.top.parents}

    def is_new(self, folder: Path) -> bool:
        """Note the folder as seen. A link is not new if the walk reaches its target anyway."""
        real = folder.resolve()
        if real in self.seen:
            return False
        if folder.is_symlink() and real.is_relative_to(self.top):
            parts = real.relative_to(self.top).parts
            if not any(part.startswith(HIDDEN) for part in parts):
                return False
        self.seen.add(real)
        return True

    def despite_its_name(self, folder: Path) -> dict[Path, Completeness]:
        """Return the problems at a folder called test, data or the like; none if it holds cases."""
        owner = folder.parent
        if holds(owner, MARKERS):
            is_problem = holds(folder, MARKERS) and holds(folder, CASE_FOLDERS)
            return self.problems(folder) if is_problem else {}
        found = self.problems(folder) if self.is_new(folder) else {}
        if solution_candidates(owner):  # then a script among its cases is no solution
            is_problem = any(holds(each, MARKERS) and holds(each, CASE_FOLDERS) for each in found)
        else:
            is_problem = any(holds(each, MARKERS) or solution_candidates(each) for each in found)
        return found if is_problem else {}

    def problems(self, folder: Path) -> dict[Path, Completeness]:
        """Return the problems at or below the folder."""
        if is_foreign(folder) or not folder.is_dir():
            return {}
        if holds(folder, ["problem.yaml"]):
            return {folder: Completeness.COMPLETE}
        subs = subfolders(folder)
        named = {sub: self.despite_its_name(sub) for sub in subs if sub.name in CASE_FOLDERS}
        case_folders = [sub for sub in named if not named[sub] and holds_cases(sub)]
        own = completeness_of(folder, has_filed_cases=bool(case_folders))
        if case_folders and named_solutions(folder):
            return {folder: own}

        inside: dict[Path, Completeness] = {}
        for sub in subs:
            if sub in named:
                inside |= named[sub]
            elif self.is_new(sub):
                inside |= self.problems(sub)
        if not (own or inside) and has_code_and_inputs(folder):
            own = Completeness.LOOSE_FILES
        plainest = max(inside.values(), default=Completeness.NONE)
        if plainest == Completeness.COMPLETE:
            is_both = own == Completeness.COMPLETE and is_more_than_a_script(folder, case_folders)
            return {folder: own} | inside if is_both else inside
        return {folder: own} if own and own >= plainest else inside

    def entries(self, folder: Path) -> dict[Path, bool]:
        """Return the problems in problems/, where a folder with none in it counts as one."""
        found: dict[Path, bool] = {}
        for sub in subfolders(folder):
            if self.is_new(sub) and not holds(sub, ["pyvenv.cfg"]):
                problems = self.problems(sub)
                has_links = not is_foreign(sub) and any(map(Path.is_symlink, subfolders(sub)))
                found |= sifted(problems) or ({} if has_links else {sub: True})
        return found


def problems_at(folder: Path) -> dict[Path, bool]:
    """Return what may be a problem at or below the folder, and whether to judge it unasked."""
    walk = FolderWalk(folder)
    if walk.top == PROBLEMS.resolve():
        return walk.entries(folder)
    return sifted(walk.problems(folder))


def can_hold_problems(folder: Path) -> bool:
    """Tell whether a new problem in this folder would be found, and would hide nothing."""
    if folder.is_file():
        return False
    own = FolderWalk(folder).problems(folder).get(folder, Completeness.NONE)
    return own < Completeness.CASE_FOLDER


def name_of(folder: Path, searched: Path | None = None) -> str:
    """Return its path below a folder called problems, or else below the searched folder."""
    path = Path(os.path.abspath(folder))
    bases = [parent for parent in path.parents if parent.name == PROBLEMS.name]
    if searched and (base := Path(os.path.abspath(searched))) in path.parents:
        bases.append(base)
    return str(path.relative_to(bases[0])) if bases else path.name
